package cli

import (
	"context"
	"fmt"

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
