package once

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// A marker gets the workers' values when it is taken, as they may be gone by the run's end.

func askedToContinue(v decide.View) bool {
	return v.Status.Continues != nil && v.Status.Continues.Asked
}

// markedWork lets a new run of a failed runID continue by itself.
func markedWork(v decide.View) *decide.Work {
	if !needsMarker(v) || v.Status.Once.Overridden {
		return nil
	}
	marker := earlierMarker(v)
	// Without an outcome, the marker may know less than the engine's own status.
	if marker.Workers == nil && marker.Steps == nil || marker.Outcome == "" && (marker.EngineUID == v.Engine.UID || marker.Steps == nil) && v.Status.Continues != nil && v.Status.Continues.Run > 0 {
		return nil
	}
	marked, steps := ptr.Deref(marker.Workers, v1alpha1.MarkedWorkers{}), ptr.Deref(marker.Steps, v1alpha1.MarkedSteps{})
	return &decide.Work{
		Steps: steps.All, RemovedSteps: steps.Removed, Total: marked.Total, List: worklist.List{Values: marked.Values, DoneBefore: marked.DoneBefore},
		Succeeded: indexes.Parse(marked.SucceededIndexes), TornDown: marked.TornDown || steps.TornDown,
	}
}

// hasPresentWorkers is false after a correction of them.
func hasPresentWorkers(v decide.View, marker *v1alpha1.RunMarker) bool {
	queue, marked := ptr.Deref(v.Status.Queue, v1alpha1.QueueStatus{}), ptr.Deref(marker.Workers, v1alpha1.MarkedWorkers{})
	return marked.Digest == queue.Values && marked.Total == queue.Total
}

// workersAtStart is for a run that has passed its checks, which have read the values.
func workersAtStart(v decide.View) *v1alpha1.MarkedWorkers {
	queue := v.Status.Queue
	if queue == nil {
		return nil
	}
	list, _ := attempt.Worklist(v, attempt.WorklistKey(v))
	return &v1alpha1.MarkedWorkers{Total: queue.Total, Digest: queue.Values, Values: list.Values, DoneBefore: list.DoneBefore, SucceededIndexes: queue.SucceededIndexes}
}

// workersAtEnd is nil if the marker lacks the run's values, or a person has said that all is done.
func workersAtEnd(v decide.View, marked *v1alpha1.MarkedWorkers) *v1alpha1.MarkedWorkers {
	queue := enginestate.QueueOf(v.Status)
	switch {
	case enginestate.SaidToBeDone(v.Status):
		return nil
	case !v.MayHaveWorked() && v.Status.Reason != v1alpha1.ReasonAlreadyDone:
		return marked
	case queue == nil || enginestate.StepPassed(*enginestate.PresentStep(v.Status)) || ptr.Deref(marked, v1alpha1.MarkedWorkers{}).Digest != queue.Values:
		return nil
	}
	ended := ptr.Deref(marked, v1alpha1.MarkedWorkers{})
	ended.Total, ended.SucceededIndexes, ended.UnclearIndexes = queue.Total, queue.SucceededIndexes, queue.UnclearIndexes
	ended.TornDown = enginestate.TornDown(v.Status)
	return &ended
}

// clearByWorker reports whether the marker tells of each worker that it is done, or is not.
func clearByWorker(v decide.View, marked *v1alpha1.MarkedWorkers) bool {
	return marked != nil && attempt.RetriesEachWorker(v) && marked.UnclearIndexes == "" && !mayBeUndone(marked)
}

func mayBeUndone(marked *v1alpha1.MarkedWorkers) bool {
	return marked != nil && marked.TornDown && (marked.SucceededIndexes != "" || len(marked.DoneBefore) > 0)
}

// aboutWorkers ends in a space, unless it is empty.
func aboutWorkers(v decide.View, marker *v1alpha1.RunMarker) string {
	marked := marker.Workers
	switch {
	case marked == nil:
		return ""
	case marker.Outcome == "":
		return "It is not known which of its workers succeeded, so engineState continue may run any of them again. "
	case mayBeUndone(marked) && marker.Steps == nil && !enginestate.SurvivesTeardown(v.Spec, ""):
		return "The teardown may have undone the workers that succeeded, so engineState continue runs all again, unless workers.survivesTeardown is set. "
	}
	var names []string
	for index := range indexes.Parse(marked.UnclearIndexes).All() {
		names = append(names, fmt.Sprint(index))
		if int(index) < len(marked.Values) {
			names[len(names)-1] = text.Line(marked.Values[index], 40)
		}
	}
	return text.OnlyIf(len(names) > 0, "These workers may have finished: "+text.List(names, 3)+". ") +
		"With engineState continue, only what has not succeeded runs. "
}
