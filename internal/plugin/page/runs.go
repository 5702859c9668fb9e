package page

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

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

func readHistory(ctx context.Context, client *cluster.Client, name string) (history, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	var said remarks
	runs, err := client.Telling(&said).ReadHistory(ctx, name)
	return history{runs, said}, err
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
	Log, Files                                                 string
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
	if !run.OfOtherEngine {
		return runName{run.Run, fmt.Sprint(run.Run)}
	}
	return runName{otherRunsFrom + int32(len(runs)-i), fmt.Sprintf("%d of %s", run.Run, run.Engine)}
}

// comparison is what differs between the inputs of two runs.
type comparison struct {
	Key      types.NamespacedName
	Runs     []runName
	From, To runName
	Changes  []inputChange
	// SpecDiffers is true if the digests do. A record keeps no more of a pod than its image.
	SpecDiffers bool
}

type inputChange struct{ Input, From, To string }

// compareRuns takes the runs newest first, and by default the latest two whose inputs are known. It is nil without two.
func compareRuns(key types.NamespacedName, runs []describe.ListedRun, from, to *int32) *comparison {
	runs = slices.DeleteFunc(slices.Clone(runs), func(run describe.ListedRun) bool { return run.Summary == nil })
	if len(runs) < 2 {
		return nil
	}
	c := &comparison{Key: key}
	for i := range runs {
		c.Runs = append(c.Runs, nameOfRun(runs, i))
	}
	choose := func(wanted *int32, fallback int) (runName, *v1alpha1.RunRecord) {
		i := slices.IndexFunc(c.Runs, func(run runName) bool { return wanted != nil && run.ID == *wanted })
		if i < 0 {
			i = fallback
		}
		return c.Runs[i], runs[i].Summary
	}
	var earlier, later *v1alpha1.RunRecord
	c.From, earlier = choose(from, 1)
	c.To, later = choose(to, 0)
	c.SpecDiffers = earlier.Spec.Digest != later.Spec.Digest
	before, after := inputsOf(earlier), inputsOf(later)
	for _, input := range sets.List(sets.KeySet(before).Union(sets.KeySet(after))) {
		if before[input] != after[input] {
			c.Changes = append(c.Changes, inputChange{input, before[input], after[input]})
		}
	}
	return c
}

func inputsOf(r *v1alpha1.RunRecord) map[string]string {
	inputs := map[string]string{"runID": r.Spec.RunID, "Digest": r.Spec.Digest}
	for _, attempt := range r.Status.Attempts {
		if attempt.Image != "" {
			inputs["Image"+text.OnlyIf(attempt.Step != "", " of step "+attempt.Step)] = attempt.Image
		}
	}
	for name, value := range r.Spec.Parameters {
		inputs["Parameter "+name] = strconv.Quote(value)
	}
	return inputs
}
