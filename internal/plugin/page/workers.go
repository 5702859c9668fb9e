package page

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// progressView is a run's workers as a bar.
type progressView struct {
	describe.Progress
	Parts []barPart
}

// barPart has percentages.
type barPart struct {
	Tone        tone
	Left, Width string
}

// progressViewOf is nil unless the run has several workers.
func progressViewOf(status *v1alpha1.RunEngineStatus) *progressView {
	view := &progressView{Progress: describe.ProgressOf(status)}
	if view.Total == 0 {
		return nil
	}
	var before int
	percent := func(count int) float64 { return 100 * float64(count) / float64(view.Total) }
	for _, part := range []struct {
		tone  tone
		count int
	}{{good, view.Succeeded}, {busy, view.Running}, {bad, view.Failed}} {
		// The failures are drawn last, so that one among thousands stays in sight.
		width := max(percent(part.count), minBarPercent)
		if part.count > 0 {
			view.Parts = append(view.Parts, barPart{part.tone, fmt.Sprintf("%.1f%%", min(percent(before), 100-width)), fmt.Sprintf("%.1f%%", width)})
		}
		before += part.count
	}
	return view
}

// shownWorkers keeps a wide queue's page small, and prefers the workers that have failed, and then those at work.
func shownWorkers(status *v1alpha1.RunEngineStatus, most int) []v1alpha1.WorkerStatus {
	workers := slices.Clone(status.Workers)
	if len(workers) <= most {
		return workers
	}
	rank := func(w v1alpha1.WorkerStatus) int {
		return slices.Index([]bool{enginestate.WorkerFailed(w), w.Reason == "", true}, true)
	}
	slices.SortStableFunc(workers, func(a, b v1alpha1.WorkerStatus) int { return cmp.Compare(rank(a), rank(b)) })
	return workers[:most]
}

type workerChoice struct{ Index, Name string }

// workerChoices has every worker of a short queue, and of a long one those that are listed and the one that is chosen.
// Only those of the run's last step have values, since another's list may differ.
func workerChoices(run *shownRun, step string, chosen *int32) (choices []workerChoice) {
	status, offered := run.status, sets.New[int32]()
	onlyLast := true
	for _, name := range append(describe.StepsOfRun(nil, status), status.Step) {
		if total := describe.WorkersOfStep(status, name); total > 0 && (step == "" || step == name) {
			onlyLast = onlyLast && name == status.Step
			if total <= enginestate.ShortQueue {
				offered.Insert(slices.Collect(indexes.First(int32(total)).All())...)
			}
		}
	}
	nameOf := func(index int32) string { return fmt.Sprint(index) }
	if onlyLast && (step == "" || step == status.Step) {
		nameOf = workerNames(run)
		for _, worker := range shownWorkers(status, enginestate.ShortQueue) {
			offered.Insert(worker.Index)
		}
	}
	if chosen != nil {
		offered.Insert(*chosen)
	}
	for _, index := range sets.List(offered) {
		choices = append(choices, workerChoice{fmt.Sprint(index), nameOf(index)})
	}
	return choices
}

// workerNames gives a worker's value where that is known, and else its index.
func workerNames(run *shownRun) func(int32) string {
	values := sync.OnceValue(func() []string { return cluster.ValuesOfWorkers(run.spec(), run.status) })
	return func(index int32) string {
		worker := describe.ListedWorker(run.status, index)
		if worker.Value == "" && int(index) < len(values()) {
			return values()[index]
		}
		return enginestate.WorkerName(worker)
	}
}
