package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/record"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/runner"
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
	return p.withEngineName(cmd, func(ctx context.Context, c *cluster, name string) error {
		runs, err := p.readHistory(ctx, c, name)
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

// readHistory keeps to the newest engine of that name.
func (p *plugin) readHistory(ctx context.Context, c *cluster, name string) ([]listedRun, error) {
	engine, err := c.getEngine(ctx, name)
	if errors.Is(err, errNoEngine) {
		return p.readHistoryOfGoneEngine(ctx, c, name, err)
	}
	if err != nil {
		return nil, err
	}
	var records []v1alpha1.RunRecord
	index, err := c.indexRecords(ctx, name)
	if err == nil && len(index.of(engine.UID)) > 0 {
		records, err = c.summariesOf(ctx, engine.UID)
	}
	status := &engine.Status
	if err != nil && status.Record != nil && len(enginestate.Runs(status)) < int(status.Run) {
		p.console.WarnOf("Earlier runs are missing, because the records cannot be read", err)
	}
	p.noteNamesakes(c, name, index, engine.UID)
	return mergeRuns(status, records), nil
}

func (p *plugin) readHistoryOfGoneEngine(ctx context.Context, c *cluster, name string, gone error) ([]listedRun, error) {
	index, engine, err := c.findGoneEngine(ctx, name, gone)
	if err != nil {
		return nil, err
	}
	records, err := c.summariesOf(ctx, engine)
	if err != nil {
		return nil, err
	}
	p.console.Note("Engine " + name + " is gone. These runs are from its records.")
	p.noteNamesakes(c, name, index, engine)
	return mergeRuns(&v1alpha1.RunEngineStatus{}, records), nil
}

func (p *plugin) noteNamesakes(c *cluster, name string, index recordIndex, engine types.UID) {
	if others := len(index) - len(index.of(engine)); others > 0 {
		p.console.Note(fmt.Sprintf("Earlier engines of that name have left %s. See 'kubectl get rr -n %s -l %s=%s'.",
			count(others, "record"), c.namespace, v1alpha1.LabelEngine, runner.EngineLabel(name)))
	}
}

// mergeRuns is newest first, and never nil. Of a run that both know, the status has the later word.
func mergeRuns(status *v1alpha1.RunEngineStatus, records []v1alpha1.RunRecord) []listedRun {
	byNumber := map[int32]listedRun{}
	for _, r := range records {
		byNumber[r.Spec.Run] = listedRun{record.PastRun(&r), r.Spec.Trigger, r.Spec.RequestedWith, requesterOf(r.Spec.Request), r.Name}
	}
	for _, run := range enginestate.Runs(status) {
		listed := byNumber[run.Run]
		if listed.PastRun = run; run.Run == status.Run && status.Record != nil {
			listed.Trigger, listed.RequestedWith = status.Record.Trigger, status.Record.RequestedWith
		}
		if run.Run == status.Run {
			listed.RequestedBy = requesterOf(status.Request)
		}
		byNumber[run.Run] = listed
	}
	runs := slices.AppendSeq([]listedRun{}, maps.Values(byNumber))
	slices.SortFunc(runs, func(a, b listedRun) int { return cmp.Compare(b.Run, a.Run) })
	return runs
}

func requesterOf(request *v1alpha1.ServedRequest) string {
	return ptr.Deref(request, v1alpha1.ServedRequest{}).RequestedBy
}

func historyRows(runs []listedRun, now time.Time) []string {
	rows := [][]string{{"RUN", "ID", "PHASE", "REASON", "EXIT", "ATTEMPTS", "AGE", "DURATION", "TRIGGER", "WITH", "TICK", "REQUEST", "BY", "LEFT BEHIND"}}
	for _, run := range runs {
		var tick string
		if run.ScheduledTime != nil {
			tick = text.Time(run.ScheduledTime.Time)
		}
		rows = append(rows, []string{
			fmt.Sprint(run.Run), run.RunID, string(run.Phase), string(run.Reason), codeOrBlank(run.ExitCode), fmt.Sprint(run.Attempts),
			elapsed(run.StartTime, nil, now), elapsed(run.StartTime, run.FinishTime, now), string(run.Trigger), run.RequestedWith,
			tick, run.Request, run.RequestedBy, run.LeftBehind,
		})
	}
	return table(rows)
}
