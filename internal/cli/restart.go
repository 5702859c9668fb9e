package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/internal/cluster"
	"github.com/runengine/runengine/internal/describe"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/follow"
)

func (p *plugin) restartCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restart NAME",
		Short: "End the run, if any, and start exactly one more",
		Long: `End the run, if any, and start exactly one more.

An engine with spec.approval, or with a parameter that has no default, runs only on request.
There a restart ends the run and acknowledges what its cleanup left, but starts nothing.`,
		Example: "  kubectl runengine restart hello --follow",
	}
	follows := cmd.Flags().BoolP("follow", "f", false, "Follow the new run as run does, with its interrupts and exit codes")
	output, managerTimeout := addEngineOutputFlags(cmd, "the engine"), addManagerTimeoutFlag(cmd)
	report, worker := addJUnitFlag(cmd), addWorkerFlag(cmd, "With --follow, print only this worker's log, with no prefix")
	return p.reporting(report, p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		if report.path != "" && !*follows {
			return errors.New("--junit goes only with --follow")
		}
		if worker.index != nil && !*follows {
			return errors.New("--worker goes only with --follow")
		}
		if *follows && output.requested() {
			return errors.New("--output does not go with --follow, because stdout is then the runner's log")
		}
		// This comes first: while signals are caught, a cluster that does not answer could not be left.
		engine, err := c.GetEngine(ctx, name)
		if err != nil {
			return err
		}
		if *follows && enginestate.NeedsRequest(&engine.Spec) {
			return fmt.Errorf("only a request starts engine %s, so a restart has no run to follow, and none was made. To ask for a run: %s", name, describe.CommandToRun(engine))
		}
		if err := cluster.CheckWorker(worker.index, cluster.WorkersIn(&engine.Spec)); err != nil {
			return err
		}
		var signals <-chan os.Signal
		if *follows {
			signals = catchSignals(ctx)
		}
		if engine, err = c.RestartEngine(ctx, engine); err != nil {
			return err
		}
		if enginestate.NeedsRequest(&engine.Spec) {
			p.console.Note(fmt.Sprintf("Engine %s is set to restart, which ends any run and acknowledges what that left. It starts no run, as only a request does: %s",
				name, describe.CommandToRun(engine)))
			if *follows {
				return exitFailed
			}
			return output.printEngine(engine)
		}
		next := follow.RunAfterRestart(engine)
		p.console.Note(fmt.Sprintf("Engine %s restarts as run %d.", name, next.Number))
		if !*follows {
			return output.printEngine(engine)
		}

		f := p.newFollower(c, engine, next)
		report.follower = f
		if err := f.followOwnRun(ctx, signals, *managerTimeout, worker.index); err != nil {
			return err
		}
		return exitFor(*f.Outcome)
	}))
}
