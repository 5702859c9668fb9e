package page

import (
	"fmt"
	"net/url"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// history is newest first.
type history struct {
	runs    []describe.ListedRun
	remarks []string
}

type runsTab struct {
	Remarks    []string
	Plots      []plot
	Rows       []runRow
	Comparison *comparison
}

type runRow struct {
	runName
	State                                                      badge
	Reason, Exit, Age, Took, Origin, Step, Workers, LeftBehind string
	Values                                                     []string
	// Tabs are those of the run's page.
	Tabs []link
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
			run.TakeProgress(&status)
		}
		row := runRow{
			runName: nameOfRun(runs, i), State: phaseBadge(run.Phase), Reason: string(run.Reason), Exit: describe.CodeOrBlank(run.ExitCode), LeftBehind: run.LeftBehind,
			Age: describe.Elapsed(run.StartTime, nil, now), Took: describe.Elapsed(run.StartTime, run.FinishTime, now),
			Step: text.OnlyIf(run.Phase != v1alpha1.PhaseCompleted, run.Step), Workers: run.Workers, Origin: joinFacts(string(run.Trigger), run.RunID, run.Request, run.RequestedBy),
			Values: describe.ValueRows(run.Parameters),
		}
		row.Tabs = tabsOfRun(refOf(key.Namespace, run), "none")
		tab.Rows = append(tab.Rows, row)
	}
	if engine != nil && engine.Status.Run > 0 && engine.Status.Record == nil {
		tab.Remarks = append(slices.Clone(tab.Remarks), "This engine's latest run has no record, so it will leave no logs, outputs or inputs. spec.records asks for one.")
	}
	tab.Plots, tab.Comparison = plotsOf(runs), compareRuns(key, runs, numberIn(query, "from"), numberIn(query, "to"))
	return tab
}

func refOf(namespace string, run describe.ListedRun) cluster.RunRef {
	return cluster.RunRef{Engine: types.NamespacedName{Namespace: namespace, Name: run.Engine}, UID: run.EngineUID, Number: run.Run}
}

// runName tells a run from the others of its series, whose numbers repeat from engine to engine.
type runName struct {
	// ID is the run's number, if it is of the page's own engine.
	ID    int32
	Label string
}

// otherRunsFrom is beyond the number of any run.
const otherRunsFrom = 1 << 30

// nameOfRun takes the runs newest first.
func nameOfRun(runs []describe.ListedRun, i int) runName {
	run := runs[i]
	name := runName{run.Run, fmt.Sprint(run.Run)}
	if run.OfOtherEngine {
		name.ID = otherRunsFrom + int32(len(runs)-i)
	}
	switch {
	case slices.ContainsFunc(runs[:i], func(later describe.ListedRun) bool {
		return later.Engine == run.Engine && later.EngineUID != run.EngineUID
	}):
		name.Label += " of an earlier " + run.Engine
	case slices.ContainsFunc(runs, func(other describe.ListedRun) bool { return other.Engine != run.Engine }):
		name.Label += " of " + run.Engine
	}
	return name
}
