package ui

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// history is newest first.
type history struct {
	runs    []cluster.ListedRun
	remarks []string
}

func readHistory(ctx context.Context, client *cluster.Client, name string) (history, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	var said remarks
	runs, err := client.Telling(&said).ReadHistory(ctx, name)
	return history{runs, said.all()}, err
}

type runsTab struct {
	Remarks    []string
	Plots      []plot
	Rows       []runRow
	Comparison *comparison
}

type runRow struct {
	runName
	State                                       badge
	Reason, Exit, Age, Took, Origin, LeftBehind string
	Log, Files                                  string
}

// runsTabOf takes nil for an engine that is gone.
func runsTabOf(key types.NamespacedName, engine *v1alpha1.RunEngine, past history, query url.Values, now time.Time) *runsTab {
	runs := slices.Clone(past.runs)
	tab := &runsTab{Remarks: past.remarks}
	for i, run := range runs {
		isPresent := engine != nil && !run.OfOtherEngine && run.Run == engine.Status.Run
		if isPresent {
			// The status has all that a record would, and has it sooner.
			status := engine.Status
			status.Record = &v1alpha1.RecordStatus{Trigger: run.Trigger}
			runs[i].Summary = record.Of(engine, &status)
		}
		row := runRow{
			runName: nameOfRun(runs, i), State: phaseBadge(run.Phase), Reason: string(run.Reason), Exit: describe.CodeOrBlank(run.ExitCode), LeftBehind: run.LeftBehind,
			Age: describe.Elapsed(run.StartTime, nil, now), Took: describe.Elapsed(run.StartTime, run.FinishTime, now),
			Origin: joinFacts(string(run.Trigger), run.RunID, run.Request, run.RequestedBy),
		}
		// The page of a record's name has that run's log and files.
		owner := key
		if run.OfOtherEngine {
			owner.Name = run.Record
		}
		if isPresent || run.Record != "" {
			row.Log = addressOf("engine", owner, "tab", "log", "run", fmt.Sprint(run.Run))
			row.Files = addressOf("engine", owner, "tab", "files", "run", fmt.Sprint(run.Run))
		}
		tab.Rows = append(tab.Rows, row)
	}
	if engine != nil && engine.Status.Run > 0 && engine.Status.Record == nil {
		tab.Remarks = append(slices.Clone(tab.Remarks), "This engine's latest run has no record, so it will leave no logs, outputs or inputs. spec.records asks for one.")
	}
	tab.Plots, tab.Comparison = plotsOf(runs), compareRuns(key, runs, numberIn(query, "from"), numberIn(query, "to"))
	return tab
}
