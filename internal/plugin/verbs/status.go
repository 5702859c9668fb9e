package verbs

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/printer"
)

func (p *plugin) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "status NAME",
		Short:   "Show what an engine is doing, why, and what to do next",
		Example: "  kubectl runengine status hello",
	}
	output := addEngineOutputFlags(cmd, "the engine")
	allWorkers := cmd.Flags().Bool("all-workers", false, "Give each worker a whole row, however many there are")
	return p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		engine, err := c.GetEngineOrStandIn(ctx, name)
		if err != nil {
			return err
		}
		c.WarnOfFailedJob(ctx, engine)
		if output.Wanted() {
			return output.Print(engine)
		}
		tails := c.ReadLogTails(ctx, engine, engine.Status.Run)
		if tails.Problem != "" {
			p.console.Note(tails.Problem)
		}
		if c.WasUnlocked(ctx, engine) {
			engine.Status.Lock.State = v1alpha1.LockReleased
		}
		unfinished, err := c.UnfinishedRequests(ctx, engine.Name)
		if err != nil && enginestate.RunsOnDemand(&engine.Spec) {
			p.console.Warn(describe.Because("The requests that wait are not shown", err))
		}
		return p.console.PrintStatus(printer.Status{Engine: engine, Tails: tails, Waiting: requestqueue.Unserved(unfinished, &engine.Status), AllWorkers: *allWorkers})
	})
}
