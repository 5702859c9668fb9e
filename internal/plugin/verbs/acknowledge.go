package verbs

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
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
	managerTimeout := addManagerTimeoutFlag(cmd)
	return p.withEngine(cmd, func(ctx context.Context, c *cluster.Client, engine *v1alpha1.RunEngine) error {
		meant, err := describe.AcknowledgementOf(engine, *done)
		if err != nil {
			return err
		}
		p.console.Note(fmt.Sprintf("Acknowledging run %d of engine %s: %s", engine.Status.Run, engine.Name, meant.Subject))
		p.console.Note(strings.Join(meant.Effects, " "))
		followed, err := c.Acknowledge(ctx, engine, *done, *managerTimeout)
		if err == nil {
			p.console.Note(followed)
		}
		return err
	})
}
