package jobs

import (
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// workersOf also has an entry for a single runner, which the status does not list.
func workersOf(status *v1alpha1.RunEngineStatus) []v1alpha1.WorkerStatus {
	if len(status.Workers) > 0 {
		return status.Workers
	}
	attempt := enginestate.LatestAttempt(status)
	only := v1alpha1.WorkerStatus{PodName: attempt.PodName, PodUID: attempt.PodUID}
	if status.Phase == v1alpha1.PhaseRunning {
		only.State = v1alpha1.WorkerRunning
	}
	return []v1alpha1.WorkerStatus{only}
}

// countPods is about the latest attempt's runner pods.
func countPods(status *v1alpha1.RunEngineStatus) (active, ready, terminating int32) {
	if status.Phase.Final() || enginestate.LatestAttempt(status).FinishTime != nil {
		return 0, 0, 0
	}
	for _, worker := range workersOf(status) {
		switch {
		case worker.PodUID == "" || worker.State == v1alpha1.WorkerEnded && worker.FinishTime != nil:
		case status.Phase == v1alpha1.PhaseFinalizing:
			terminating++
		case worker.State == v1alpha1.WorkerRunning && !mayBeUnready(status.Pods, worker.PodName):
			active, ready = active+1, ready+1
		default:
			active++
		}
	}
	return active, ready, terminating
}

// mayBeUnready goes by status.pods, which has the worst first and is cut short.
func mayBeUnready(pods []v1alpha1.PodSummary, name string) bool {
	if i := slices.IndexFunc(pods, func(pod v1alpha1.PodSummary) bool { return pod.Name == name }); i >= 0 {
		return pods[i].State == v1alpha1.PodNotReady
	}
	return len(pods) == enginestate.MaxPods && pods[len(pods)-1].State != v1alpha1.PodRunning
}

// succeededIndexes is for an engine that is over. A Job that fails never gets them all, since some tools take that for its success.
func succeededIndexes(engine *v1alpha1.RunEngine, complete bool) (indexes []int32) {
	workers := engine.Status.Workers
	if complete && (len(workers) == 0 || engine.Status.Reason == v1alpha1.ReasonAlreadyDone) {
		for index := range ptr.Deref(engine.Spec.Workers, v1alpha1.WorkersSpec{Count: 1}).Count {
			indexes = append(indexes, index)
		}
		return indexes
	}
	for _, worker := range workers {
		if worker.Reason == v1alpha1.ReasonRunnerSucceeded {
			indexes = append(indexes, worker.Index)
		}
	}
	if !complete && len(indexes) == len(workers) {
		return nil
	}
	return indexes
}

// withSuccesses fits them to spec.completions, which can be edited while an indexed Job runs.
func withSuccesses(end *outcome, engine *v1alpha1.RunEngine, job *batchv1.Job) *outcome {
	fitted, indexes := *end, succeededIndexes(engine, end.complete)
	if wanted := job.Spec.Completions; wanted != nil {
		indexes = slices.DeleteFunc(indexes, func(index int32) bool { return index >= *wanted })
		switch all := len(indexes) == int(*wanted); {
		case end.complete && !all:
			fitted = *failure(v1alpha1.ReasonUnsupportedField, fmt.Sprintf(
				"spec.completions is now %d, and the run has done only %d of those. It keeps the number of workers that it began with.", *wanted, len(indexes)))
		case !end.complete && all:
			indexes = nil
		}
	}
	fitted.succeeded = indexes
	return &fitted
}

// indexRanges writes rising indexes as status.completedIndexes has them, such as 0-2,5.
func indexRanges(indexes []int32) string {
	var ranges []string
	for len(indexes) > 0 {
		n := 1
		for n < len(indexes) && indexes[n] == indexes[n-1]+1 {
			n++
		}
		switch first, last := indexes[0], indexes[n-1]; n {
		case 1:
			ranges = append(ranges, fmt.Sprint(first))
		case 2:
			ranges = append(ranges, fmt.Sprintf("%d,%d", first, last))
		default:
			ranges = append(ranges, fmt.Sprintf("%d-%d", first, last))
		}
		indexes = indexes[n:]
	}
	return strings.Join(ranges, ",")
}
