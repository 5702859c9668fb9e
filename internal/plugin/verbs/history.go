package verbs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/prometheus/common/model"
	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/printer"
)

// firstScreen is how many runs are printed before the others are read.
const firstScreen = 60

type historyOptions struct {
	*selection
	since  model.Duration
	failed bool
	output *printer.Objects
}

func (o *historyOptions) query() cluster.RunQuery {
	query := cluster.RunQuery{Selector: o.labels, Failed: o.failed}
	if o.since > 0 {
		query.Since = time.Now().Add(-time.Duration(o.since))
	}
	return query
}

func (p *plugin) historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history [NAME]",
		Short: "List runs, newest first, with who asked for each",
		Long: `List the runs of a series, newest first. NAME is an engine, also one that is gone, or a series,
such as a CronJob's name. With no name it lists every run that has a record, and says where some
were pruned. logs and files take a run's record as rr/RECORD.`,
		Example: `  kubectl runengine history hello
  kubectl runengine history -A --since 7d --failed`,
	}
	// The runs are a plain list, and -o name and the templates need a Kubernetes object.
	flags := &genericclioptions.PrintFlags{OutputFormat: new(""), JSONYamlPrintFlags: genericclioptions.NewJSONYamlPrintFlags()}
	o := &historyOptions{selection: addSelectionFlags(cmd), output: addOutputFlags(cmd, flags, "the runs")}
	// Runs have none. The flag comes with the formats, and cannot fail to be found.
	_ = cmd.Flags().MarkHidden("show-managed-fields")
	cmd.Flags().Var(&o.since, "since", "Take only the runs that have ended within this time, such as 12h or 7d")
	cmd.Flags().BoolVar(&o.failed, "failed", false, "Take only the runs that failed or left something")
	ofSeries := p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		return p.historyOfSeries(ctx, c, name, o)
	}).RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case o.since <= 0 && cmd.Flags().Changed("since"):
			return errors.New("--since takes a time above 0")
		case len(args) == 0:
			return p.historyOfAll(cmd.Context(), o)
		case o.allNamespaces || cmd.Flags().Changed("selector"):
			return errors.New("--all-namespaces and --selector go only without a name")
		}
		return ofSeries(cmd, args)
	}
	return cmd
}

func (p *plugin) historyOfSeries(ctx context.Context, c *cluster.Client, name string, o *historyOptions) error {
	runs, err := c.ReadHistory(ctx, name)
	if err != nil {
		return err
	}
	hasRun, query := len(runs) > 0, o.query()
	runs = slices.DeleteFunc(runs, func(run describe.ListedRun) bool {
		return query.Failed && !run.EndedBadly() || run.FinishTime != nil && run.FinishTime.Time.Before(query.Since)
	})
	switch {
	case o.output.Wanted():
		return printer.PrintValue(o.output, runs)
	case !hasRun:
		p.console.Note("Engine " + name + " has reported no run yet.")
	case len(runs) == 0:
		p.console.Note("No run of " + name + " matches.")
	}
	return p.console.PrintHistory(runs, time.Now())
}

func (p *plugin) historyOfAll(ctx context.Context, o *historyOptions) error {
	c, err := p.connectTo(o.selection)
	if err != nil {
		return err
	}
	index, err := c.IndexRuns(ctx, o.query())
	if err != nil {
		return err
	}
	if len(index.Entries) == 0 && !o.output.Wanted() {
		p.console.Note("No recorded run " + o.describe(c) + " matches.")
	}
	first, table := len(index.Entries), p.console.NewAllRuns(o.allNamespaces)
	if !o.output.Wanted() && first > 2*firstScreen {
		first = firstScreen
	}
	show := func(entries []record.Entry, moreFollow bool) error {
		switch runs, err := c.ReadRuns(ctx, entries); {
		case err != nil:
			return err
		case o.output.Wanted():
			return printer.PrintValue(o.output, runs)
		default:
			return table.Print(runs, moreFollow)
		}
	}
	rest := index.Entries[first:]
	err = show(index.Entries[:first], len(rest) > 0)
	if err == nil && len(rest) > 0 {
		err = show(rest, false)
	}
	p.tellOfPruning(index.Gaps, o)
	return err
}

func (p *plugin) tellOfPruning(gaps []record.Gap, o *historyOptions) {
	for _, gap := range gaps[:min(len(gaps), printer.MaxRows)] {
		p.console.Warn(describe.Gap(gap))
	}
	if more := len(gaps) - printer.MaxRows; more > 0 {
		p.console.Warn(fmt.Sprintf("%d more series lack runs, or may. spec.records.keep says how many are kept.", more))
	}
	if time.Duration(o.since) > record.DefaultTTL {
		p.console.Warn("A record is deleted after 30 days, unless spec.records.ttlSeconds says otherwise.")
	}
}
