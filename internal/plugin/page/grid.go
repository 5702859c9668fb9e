package page

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const (
	// maxNamedFailures keeps the page small if all of a long queue fails.
	maxNamedFailures = 200
	// A grid is about four times as wide as high, and grows by columnsAtOnce.
	columnsAtOnce = 25
	// maxCellPixels keeps a few workers from filling the screen.
	maxCellPixels = 26
)

// queueView is a run's workers as a grid, in the order of their list, and names those that have failed.
type queueView struct {
	describe.Progress
	OfStep               string
	Columns, Rows, Width int
	// Stripes draw all cells, a path for each tone. Cells are those that lead to a log, and lie on top.
	Stripes  []stripe
	Cells    []cell
	Failures []failure
	// Remarks say what is left out.
	Remarks []string
}

type stripe struct {
	Tone tone
	Path string
}

type cell struct {
	X, Y           int
	Tone           tone
	Label, Address string
}

type failure struct{ Name, Why, Address string }

// waiting is the tone of a worker that has had no turn.
const waiting tone = "waiting"

// queueViewOf is nil unless the run has several workers.
func queueViewOf(run *shownRun) *queueView {
	status := run.status
	view := &queueView{Progress: describe.ProgressOf(status), OfStep: status.Step}
	if view.Total == 0 {
		return nil
	}
	queue, nameOf := enginestate.QueueOf(status), workerNames(run)
	tones := tonesOfWorkers(status, queue)
	logOf := func(index int32) string {
		return addressOfRun("run", run.RunRef, "tab", "log", "step", status.Step, "worker", fmt.Sprint(index))
	}
	var failed []int32
	for index, t := range tones {
		if t == bad {
			failed = append(failed, int32(index))
		}
	}
	named := failed[:min(len(failed), maxNamedFailures)]
	for _, index := range named {
		worker := describe.ListedWorker(status, index)
		view.Failures = append(view.Failures, failure{nameOf(index), cmp.Or(worker.Message, joinFacts(string(worker.Reason), placeAndExit("", "", worker.ExitCode))), logOf(index)})
	}
	if more := failed[len(named):]; len(more) > 0 {
		view.Remarks = append(view.Remarks, fmt.Sprintf("%d more have failed, with the numbers %s.", len(more), text.Line(indexes.Of(more...).String(), 2000)))
	}
	if queue.Succeeded > 0 && queue.SucceededIndexes == "" || queue.Failed > 0 && queue.FailedIndexes == "" {
		view.Remarks = append(view.Remarks, "The record had no room to say which workers have succeeded or failed, so there is no grid, and only some failures are named.")
		return view
	}
	view.layOut(tones)
	linked := indexes.Of(named...)
	for _, worker := range shownWorkers(status, enginestate.ShortQueue) {
		linked = linked.With(indexes.Of(worker.Index))
	}
	for index := range linked.Among(indexes.First(queue.Total)).All() {
		label := nameOf(index) + ": " + cmp.Or(describe.WorkerState(describe.ListedWorker(status, index)), "Failed")
		view.Cells = append(view.Cells, cell{int(index) % view.Columns, int(index) / view.Columns, tones[index], label, logOf(index)})
	}
	return view
}

// tonesOfWorkers is by index.
func tonesOfWorkers(status *v1alpha1.RunEngineStatus, queue *v1alpha1.QueueStatus) []tone {
	tones := slices.Repeat([]tone{waiting}, int(queue.Total))
	set := func(index int32, t tone) {
		if index >= 0 && index < queue.Total {
			tones[index] = t
		}
	}
	for _, worker := range status.Workers {
		switch {
		case enginestate.WorkerFailed(worker) && queue.FailedIndexes == "" && queue.Failed > 0:
			set(worker.Index, bad)
		case worker.Reason != "":
			// It is due a retry, or was cut short.
			set(worker.Index, warning)
		default:
			set(worker.Index, busy)
		}
	}
	for t, list := range map[tone]string{good: queue.SucceededIndexes, bad: queue.FailedIndexes} {
		for index := range indexes.Parse(list).Among(indexes.First(queue.Total)).All() {
			set(index, t)
		}
	}
	return tones
}

// layOut draws each row's cells of one tone as one line, which the style sheet cuts into dashes.
func (v *queueView) layOut(tones []tone) {
	v.Columns = min(len(tones), columnsAtOnce*int(math.Ceil(math.Sqrt(float64(4*len(tones)))/columnsAtOnce)))
	v.Rows, v.Width = (len(tones)+v.Columns-1)/v.Columns, v.Columns*maxCellPixels
	paths := map[tone][]byte{}
	for first, end := 0, 1; first < len(tones); first, end = end, end+1 {
		for end < len(tones) && end%v.Columns != 0 && tones[end] == tones[first] {
			end++
		}
		paths[tones[first]] = fmt.Appendf(paths[tones[first]], "M%d %d.4h%d", first%v.Columns, first/v.Columns, end-first)
	}
	for _, t := range slices.Sorted(maps.Keys(paths)) {
		v.Stripes = append(v.Stripes, stripe{t, string(paths[t])})
	}
}
