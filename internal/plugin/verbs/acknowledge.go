package verbs

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/predict"
)

func (p *plugin) acknowledgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "acknowledge NAME",
		Short: "Say that you have dealt with what a run left, and repeat nothing",
		Long: `Say that you have dealt with what a run has left behind. That frees its lock, lets a held deletion
go on, and lets the next runID, tick or request have its run. It also ends a run that waits for a
person, because its runID is unclear or its engine is a restored copy. It never repeats a run.

The exit code is 125 if there is nothing to acknowledge.`,
		Example: `  kubectl runengine acknowledge kill-cart
  kubectl runengine acknowledge migrate --done`,
	}
	done := cmd.Flags().Bool("done", false, "Also count the runID as succeeded, so that it does not run again")
	managerTimeout, dryRun := addManagerTimeoutFlag(cmd), addDryRunFlag(cmd)
	return p.withEngine(cmd, func(ctx context.Context, c *cluster.Client, engine *v1alpha1.RunEngine) error {
		action := predict.Acknowledge
		if *done {
			action = predict.MarkDone
		}
		if err := p.explain(ctx, c, engine, predict.Wish{Action: action}); err != nil {
			return err
		}
		if *dryRun {
			p.console.Note(nothingChanged)
			return nil
		}
		if _, err := c.Take(ctx, engine, action, asExplained(engine, action)); err != nil {
			return err
		}
		followed, err := c.AwaitAcknowledgement(ctx, engine, *managerTimeout)
		if err == nil {
			p.console.Note(followed)
		}
		return err
	})
}
