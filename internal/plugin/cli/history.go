package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

func (p *plugin) historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history NAME",
		Short: "List the runs of an engine's series, newest first",
		Long: `List the runs of a series, newest first. NAME is an engine, also one that is gone, or a series,
such as a CronJob's name. Where several engines have run, each run has its record,
which logs and files take as rr/RECORD.`,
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
	rows := [][]string{{"RUN", "ID", "PHASE", "REASON", "EXIT", "ATTEMPTS", "AGE", "DURATION", "TRIGGER", "WITH", "TICK", "REQUEST", "BY", "ACKNOWLEDGED", "RECORD", "LEFT BEHIND"}}
	severalEngines := slices.ContainsFunc(runs, func(run cluster.ListedRun) bool { return run.OfOtherEngine })
	for _, run := range runs {
		var tick, acknowledged, record string
		if run.ScheduledTime != nil {
			tick = text.Time(run.ScheduledTime.Time)
		}
		if given := run.Acknowledgement; given != nil {
			if acknowledged = text.Time(given.Time.Time); given.Done {
				acknowledged += " as done"
			}
		}
		// A record's name begins with its engine's.
		if severalEngines && run.Record != "" {
			record = "rr/" + run.Record
		}
		rows = append(rows, []string{
			fmt.Sprint(run.Run), run.RunID, string(run.Phase), string(run.Reason), describe.CodeOrBlank(run.ExitCode), fmt.Sprint(run.Attempts),
			describe.Elapsed(run.StartTime, nil, now), describe.Elapsed(run.StartTime, run.FinishTime, now), string(run.Trigger), run.RequestedWith,
			tick, run.Request, run.RequestedBy, acknowledged, record, run.LeftBehind,
		})
	}
	return table(rows)
}
