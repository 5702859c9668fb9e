package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/follow"
)

func (p *plugin) stopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "stop NAME",
		Short:   "End the run and wait for its cleanup",
		Long:    "End the run and wait for its cleanup. The exit code is 125 if that left something.",
		Example: "  kubectl runengine stop long-run",
	}
	force := cmd.Flags().Bool("force", false, "Give pods one second, and give up on a cleanup that is stuck")
	wait := cmd.Flags().Bool("wait", true, "Wait until the run has ended")
	output := addEngineOutputFlags(cmd, "the engine")
	return p.withEngine(cmd, func(ctx context.Context, c *cluster, engine *v1alpha1.RunEngine) error {
		state := v1alpha1.EngineStateStop
		if *force {
			state = v1alpha1.EngineStateKill
		}
		engine, err := c.stopEngine(ctx, engine, state)
		if err != nil {
			return err
		}
		note := fmt.Sprintf("Engine %s is set to %s.", engine.Name, engine.Spec.EngineState)
		if engine.Status.Phase.Final() {
			note += " Nothing was running."
		}
		p.console.Note(note)
		if !*wait {
			return output.printEngine(engine)
		}

		f := p.newFollower(c, engine, follow.LatestRun(engine))
		if err := f.awaitOutcome(ctx); err != nil {
			return err
		}
		if err := output.printEngine(f.Engine); err != nil || f.Outcome.LeftBehind == "" {
			return err
		}
		return exitFailed
	})
}

func (p *plugin) restartCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "restart NAME",
		Short:   "End the run, if any, and start exactly one more",
		Example: "  kubectl runengine restart hello --follow",
	}
	follows := cmd.Flags().BoolP("follow", "f", false, "Follow the new run as run does, with its interrupts and exit codes")
	output, managerTimeout := addEngineOutputFlags(cmd, "the engine"), addManagerTimeoutFlag(cmd)
	return p.withEngineName(cmd, func(ctx context.Context, c *cluster, name string) error {
		if *follows && output.requested() {
			return errors.New("--output does not go with --follow, because stdout is then the runner's log")
		}
		// This comes first: while signals are caught, a cluster that does not answer could not be left.
		engine, err := c.getEngine(ctx, name)
		if err != nil {
			return err
		}
		var signals <-chan os.Signal
		if *follows {
			signals = catchSignals(ctx)
		}
		if engine, err = c.restartEngine(ctx, engine); err != nil {
			return err
		}
		next := follow.RunAfterRestart(engine)
		p.console.Note(fmt.Sprintf("Engine %s restarts as run %d.", name, next.Number))
		if !*follows {
			return output.printEngine(engine)
		}

		f := p.newFollower(c, engine, next)
		if err := f.followOwnRun(ctx, signals, *managerTimeout); err != nil {
			return err
		}
		return exitFor(*f.Outcome)
	})
}
