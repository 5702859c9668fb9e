package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/follow"
)

func (p *plugin) logsCommand() *cobra.Command {
	log := &follow.RunLog{Listener: p.console}
	cmd := &cobra.Command{
		Use:   "logs NAME",
		Short: "Print the runner's log",
		Long: `Print the log of the present run's latest attempt. Where a pod is gone, print the
last output that the engine's status kept. An interrupt leaves the run alone.`,
		Example: "  kubectl runengine logs hello --all",
		PreRunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("attempt") && (log.OnlyAttempt < 1 || log.All) {
				return errors.New("--attempt takes a number from 1, and does not go with --all")
			}
			return nil
		},
	}
	follows := cmd.Flags().BoolP("follow", "f", false, "Go on, through later attempts, until the run ends")
	cmd.Flags().Int32Var(&log.OnlyAttempt, "attempt", 0, "Print only this attempt, counted from 1")
	cmd.Flags().BoolVar(&log.All, "all", false, "Print every attempt, and each teardown on stderr")
	return p.withEngine(cmd, func(ctx context.Context, c *cluster, engine *v1alpha1.RunEngine) error {
		f := p.newFollower(c, engine, follow.LatestRun(engine))
		f.Log, log.Pods, log.FromAttempt = log, c.pods, engine.Status.Attempt
		if *follows && enginestate.RestartPending(engine) {
			f.Run, log.FromAttempt = follow.RunAfterRestart(engine), 1
		}
		if err := printLog(ctx, f, *follows); err != nil {
			return err
		}
		switch status := f.Engine.Status; {
		case log.Err != nil || p.console.lostOutput():
			return exitFailed
		case log.Exists(f.Run.Number):
			return nil
		case log.OnlyAttempt > max(status.Attempt, 1):
			return fmt.Errorf("run %d has no attempt %d: its latest is %d", f.Run.Number, log.OnlyAttempt, max(status.Attempt, 1))
		default:
			return fmt.Errorf("there is no log, because the runner has not started. The engine is %s/%s: %s", status.Phase, status.Reason, status.Message)
		}
	})
}

func printLog(ctx context.Context, f *consoleFollower, follows bool) error {
	switch err := f.Log.ListPods(ctx, f.Engine); {
	case err != nil:
		return err
	case !follows:
		f.Log.CopySoFar(ctx, &f.Engine.Status, f.Run.Number)
		return nil
	case f.Log.OnlyAttempt > 0:
		defer f.console.endProgress()
		return cmp.Or(f.Follow(ctx), f.explainOutcomeErr())
	}
	return f.awaitOutcome(ctx)
}
