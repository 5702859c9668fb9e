package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

func (p *plugin) stopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stop (NAME | --all)",
		Short: "End the run and wait for its cleanup",
		Long: `End the run and wait for its cleanup. The exit code is 125 if that left something.

--all stops every engine that has a run under way or due, or a schedule that is not
paused. It goes on past one that it cannot stop, and then exits with 125.`,
		Example: `  kubectl runengine stop long-run
  kubectl runengine stop --all -A -l kind=chaos`,
	}
	force := cmd.Flags().Bool("force", false, "Give pods one second, and give up on a cleanup that is stuck")
	wait := cmd.Flags().Bool("wait", true, "Wait until the run has ended")
	all := cmd.Flags().Bool("all", false, "Stop every engine of the namespace that is not finished")
	selection, output := addSelectionFlags(cmd), addEngineOutputFlags(cmd, "the engine, or with --all those that were stopped,")
	state := func() v1alpha1.EngineState {
		if *force {
			return v1alpha1.EngineStateKill
		}
		return v1alpha1.EngineStateStop
	}
	stopOne := p.withEngine(cmd, func(ctx context.Context, c *cluster.Client, engine *v1alpha1.RunEngine) error {
		engine, err := c.StopEngine(ctx, engine, state())
		if err != nil {
			return err
		}
		note := fmt.Sprintf("Engine %s is set to %s.", engine.Name, engine.Spec.EngineState)
		if engine.Status.Phase.Final() {
			note += " Nothing was running."
		}
		p.console.Note(note + " " + describe.Pause(engine))
		if !*wait {
			return output.printEngine(engine)
		}

		f := p.newFollower(c, engine, follow.LatestRun(engine))
		if err := f.awaitOutcome(ctx); errors.Is(err, follow.ErrIdle) {
			return output.printEngine(f.Engine)
		} else if err != nil {
			return err
		}
		if err := output.printEngine(f.Engine); err != nil || f.Outcome.LeftBehind == "" {
			return err
		}
		return exitFailed
	}).RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case !*all && selection.given():
			return errors.New("--all-namespaces and --selector go only with --all")
		case !*all:
			return stopOne(cmd, args)
		case len(args) > 0:
			return errors.New("name one engine or give --all, not both")
		}
		stopped, err := p.stopAll(cmd.Context(), selection, state(), *wait)
		if err != nil && len(stopped) == 0 {
			return err
		}
		return errors.Join(err, output.printEngines(stopped))
	}
	return cmd
}
