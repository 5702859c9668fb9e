package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/runengine/runengine/internal/cluster"
	"github.com/runengine/runengine/internal/describe"
	"github.com/runengine/runengine/internal/text"
)

func (p *plugin) historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "history NAME",
		Short:   "List the engine's runs, newest first",
		Long:    "List the runs that the engine's status or its records have, newest first, also for an engine that is gone.",
		Example: "  kubectl runengine history hello",
	}
	// The runs are a plain list, and -o name and the templates need a Kubernetes object.
	flags := &genericclioptions.PrintFlags{OutputFormat: new(""), JSONYamlPrintFlags: genericclioptions.NewJSONYamlPrintFlags()}
	output := addOutputFlags(cmd, flags, "the runs")
	// Runs have none. The flag comes with the formats, and cannot fail to be found.
	_ = cmd.Flags().MarkHidden("show-managed-fields")
	return p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		runs, err := c.ReadHistory(ctx, name)
		if err != nil {
			return err
		}
		if output.requested() {
			return printValue(output, runs)
		}
		if len(runs) == 0 {
			p.console.Note("Engine " + name + " has reported no run yet.")
		}
		for _, row := range historyRows(runs, time.Now()) {
			fmt.Fprintln(cmd.OutOrStdout(), row)
		}
		return nil
	})
}

func historyRows(runs []cluster.ListedRun, now time.Time) []string {
	rows := [][]string{{"RUN", "ID", "PHASE", "REASON", "EXIT", "ATTEMPTS", "AGE", "DURATION", "TRIGGER", "WITH", "TICK", "REQUEST", "BY", "LEFT BEHIND"}}
	for _, run := range runs {
		var tick string
		if run.ScheduledTime != nil {
			tick = text.Time(run.ScheduledTime.Time)
		}
		rows = append(rows, []string{
			fmt.Sprint(run.Run), run.RunID, string(run.Phase), string(run.Reason), describe.CodeOrBlank(run.ExitCode), fmt.Sprint(run.Attempts),
			describe.Elapsed(run.StartTime, nil, now), describe.Elapsed(run.StartTime, run.FinishTime, now), string(run.Trigger), run.RequestedWith,
			tick, run.Request, run.RequestedBy, run.LeftBehind,
		})
	}
	return table(rows)
}
