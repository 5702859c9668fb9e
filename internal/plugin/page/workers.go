package page

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// progressView is a run's workers as a bar and in words.
type progressView struct {
	describe.Progress
	// OfStep is also set after the run's end.
	OfStep string
	Parts  []barPart
}

// barPart has percentages.
type barPart struct {
	Tone        tone
	Left, Width string
}

// progressViewOf is nil unless the run has several workers.
func progressViewOf(status *v1alpha1.RunEngineStatus) *progressView {
	view := &progressView{Progress: describe.ProgressOf(status), OfStep: status.Step}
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

// shownWorkers keeps a wide queue's page small, and prefers the workers that have failed.
func shownWorkers(status *v1alpha1.RunEngineStatus) []v1alpha1.WorkerStatus {
	workers := slices.Clone(status.Workers)
	if len(workers) <= enginestate.ShortQueue {
		return workers
	}
	rank := map[bool]int{true: 0, false: 1}
	slices.SortStableFunc(workers, func(a, b v1alpha1.WorkerStatus) int {
		return cmp.Compare(rank[enginestate.WorkerFailed(a)], rank[enginestate.WorkerFailed(b)])
	})
	return workers[:enginestate.ShortQueue]
}

type workerChoice struct{ Index, Name string }

// workerChoices has every worker of a short queue, and of a long one those that are listed and the one that is chosen.
// Only those of the present run and step have values, since another's list may differ.
func workerChoices(engine *v1alpha1.RunEngine, run int32, step string, chosen *int32) (choices []workerChoice) {
	status, offered := &engine.Status, sets.New[int32]()
	onlyPresent := true
	for _, name := range append(describe.StepsOfRun(nil, status), status.Step) {
		if total := describe.WorkersOfStep(status, name); total > 0 && (step == "" || step == name) {
			onlyPresent = onlyPresent && name == status.Step
			if total <= enginestate.ShortQueue {
				offered.Insert(slices.Collect(indexes.First(int32(total)).All())...)
			}
		}
	}
	if run != status.Run || !onlyPresent || step != "" && step != status.Step {
		status = &v1alpha1.RunEngineStatus{}
	}
	for _, worker := range shownWorkers(status) {
		offered.Insert(worker.Index)
	}
	if chosen != nil {
		offered.Insert(*chosen)
	}
	for _, index := range sets.List(offered) {
		choices = append(choices, workerChoice{fmt.Sprint(index), enginestate.WorkerName(describe.ListedWorker(status, index))})
	}
	return choices
}
