package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
)

func (p *plugin) historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "history NAME",
		Short:   "List the engine's runs, newest first",
		Example: "  kubectl runengine history hello",
	}
	// The runs are a plain list, and -o name and the templates need a Kubernetes object.
	flags := &genericclioptions.PrintFlags{OutputFormat: new(""), JSONYamlPrintFlags: genericclioptions.NewJSONYamlPrintFlags()}
	output := addOutputFlags(cmd, flags, "the runs")
	// Runs have none. The flag comes with the formats, and cannot fail to be found.
	_ = cmd.Flags().MarkHidden("show-managed-fields")
	return p.withEngine(cmd, func(_ context.Context, _ *cluster, engine *v1alpha1.RunEngine) error {
		runs := enginestate.Runs(&engine.Status)
		if output.requested() {
			return printValue(output, runs)
		}
		if len(runs) == 0 {
			p.console.Note("Engine " + engine.Name + " has reported no run yet.")
		}
		for _, row := range historyRows(runs, time.Now()) {
			fmt.Fprintln(cmd.OutOrStdout(), row)
		}
		return nil
	})
}

func historyRows(runs []v1alpha1.PastRun, now time.Time) []string {
	rows := [][]string{{"RUN", "ID", "PHASE", "REASON", "EXIT", "ATTEMPTS", "AGE", "DURATION", "LEFT BEHIND"}}
	for _, run := range runs {
		rows = append(rows, []string{
			fmt.Sprint(run.Run), run.RunID, string(run.Phase), string(run.Reason), codeOrBlank(run.ExitCode), fmt.Sprint(run.Attempts),
			elapsed(run.StartTime, nil, now), elapsed(run.StartTime, run.FinishTime, now), run.LeftBehind,
		})
	}
	return table(rows)
}
