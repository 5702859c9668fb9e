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
		run := follow.LatestRun(engine)
		log.Pods, log.FromAttempt = c.pods, engine.Status.Attempt
		if *follows && enginestate.RestartPending(engine) {
			run, log.FromAttempt = follow.RunAfterRestart(engine), 1
		} else if unserved := unservedRequest(engine); unserved != "" {
			p.console.Warn(fmt.Sprintf("This is the log of run %d. %s", run.Number, unserved))
		}
		f := p.newFollower(c, engine, run)
		f.Log = log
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

// unservedRequest says why the latest run may not be the one that the reader has asked for, if so.
func unservedRequest(engine *v1alpha1.RunEngine) string {
	switch status := &engine.Status; {
	case status.Run == 0:
		return ""
	case enginestate.NewRunID(&engine.Spec, status):
		return fmt.Sprintf("The run for runID %q has not begun.", engine.Spec.RunID)
	case enginestate.RestartPending(engine):
		return "The run after the restart has not begun."
	case !enginestate.AnswersSpec(engine):
		return "The manager has not answered the last change yet."
	case enginestate.RunOutdated(status):
		return "The inputs have been edited since, and the edit has not run."
	}
	return ""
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
