package verbs

import (
	"context"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/printer"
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
		if output.Wanted() {
			return printer.PrintValue(output, runs)
		}
		if len(runs) == 0 {
			p.console.Note("Engine " + name + " has reported no run yet.")
		}
		return p.console.PrintHistory(runs, time.Now())
	})
}
