package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/internal/follow"
)

func (p *plugin) restartCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "restart NAME",
		Short:   "End the run, if any, and start exactly one more",
		Example: "  kubectl runengine restart hello --follow",
	}
	follows := cmd.Flags().BoolP("follow", "f", false, "Follow the new run as run does, with its interrupts and exit codes")
	output, managerTimeout := addEngineOutputFlags(cmd, "the engine"), addManagerTimeoutFlag(cmd)
	report := addJUnitFlag(cmd)
	return p.reporting(report, p.withEngineName(cmd, func(ctx context.Context, c *cluster, name string) error {
		if report.path != "" && !*follows {
			return errors.New("--junit goes only with --follow")
		}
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
		report.follower = f
		if err := f.followOwnRun(ctx, signals, *managerTimeout); err != nil {
			return err
		}
		return exitFor(*f.Outcome)
	}))
}
