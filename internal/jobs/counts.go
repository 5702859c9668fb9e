package jobs

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
)

// workersOf also has an entry for a single runner, which the status does not list.
func workersOf(status *v1alpha1.RunEngineStatus) []v1alpha1.WorkerStatus {
	if enginestate.QueueOf(status) != nil {
		return status.Workers
	}
	attempt := enginestate.LatestAttempt(status)
	only := v1alpha1.WorkerStatus{PodUID: attempt.PodUID, Reason: attempt.Reason, NotReady: slices.ContainsFunc(status.Pods, func(pod v1alpha1.PodSummary) bool {
		return pod.Name == attempt.PodName && pod.State != v1alpha1.PodRunning && pod.State != v1alpha1.PodSucceeded
	})}
	if status.Phase == v1alpha1.PhaseRunning {
		only.State = v1alpha1.WorkerRunning
	}
	return []v1alpha1.WorkerStatus{only}
}

// countPods is for a Job that has not ended, and has counted so many successes. It is active even while it waits or
// cleans up: scripts take a Job with no active pod for done, and a queue takes away the quota that its teardown needs.
func countPods(engine *v1alpha1.RunEngine, counted int32) (active, ready, terminating int32) {
	status := &engine.Status
	// A success that is held back stays a ready pod, or a queue would evict the Job for lack of one.
	ready = max(successes(status)-counted, 0)
	active = ready
	for _, worker := range workersOf(status) {
		switch {
		case worker.PodUID == "" || worker.Closed || worker.Reason == v1alpha1.ReasonRunnerSucceeded:
		case status.Phase.Final() || enginestate.LatestAttempt(status).FinishTime != nil:
		case status.Phase == v1alpha1.PhaseFinalizing || worker.Reason != "":
			terminating++
		case worker.State == v1alpha1.WorkerRunning && !worker.NotReady:
			active, ready = active+1, ready+1
		default:
			active++
		}
	}
	if paused := engine.Spec.Job != nil && engine.Spec.Job.Paused; !paused || terminating > 0 || status.Phase == v1alpha1.PhaseFinalizing {
		active = max(active, 1)
	}
	return active, ready, terminating
}

func successes(status *v1alpha1.RunEngineStatus) int32 {
	switch queue := enginestate.QueueOfRun(status); {
	case queue != nil:
		return queue.Succeeded
	case enginestate.LatestAttempt(status).Reason == v1alpha1.ReasonRunnerSucceeded:
		return 1
	}
	return 0
}

func indexed(job *batchv1.Job) bool {
	return ptr.Deref(job.Spec.CompletionMode, "") == batchv1.IndexedCompletion
}

// succeededIndexes leaves out those that a retry may yet repeat.
func succeededIndexes(engine *v1alpha1.RunEngine, end *outcome) indexes.Set {
	switch queue, complete := enginestate.QueueOfRun(&engine.Status), end != nil && end.complete; {
	case engine.Spec.Job != nil && !enginestate.HasTeardown(&engine.Spec) && engine.Status.Phase == v1alpha1.PhaseStopped && enginestate.LatestAttempt(&engine.Status).PodUID == "":
		// It was stopped before it took over what the Job had done.
		return indexes.Parse(engine.Spec.Job.Before.SucceededIndexes)
	case complete && (queue == nil || engine.Status.Reason == v1alpha1.ReasonAlreadyDone):
		return indexes.First(ptr.Deref(engine.Spec.Workers, v1alpha1.WorkersSpec{Count: 1}).Count)
	case queue == nil || queue.RetriesAll && end == nil:
		return indexes.Set{}
	default:
		return indexes.Parse(queue.SucceededIndexes)
	}
}

// countEnded sets the counts that may not fall. end is nil while the Job goes on.
func countEnded(job *batchv1.Job, engine *v1alpha1.RunEngine, end *outcome) {
	status, complete := &job.Status, end != nil && end.complete
	status.Failed = max(status.Failed, failedPods(engine, end))
	all, listed := indexes.First(ptr.Deref(job.Spec.Completions, enginestate.MaxWorkers)), indexes.Parse(status.CompletedIndexes)
	succeeded := succeededIndexes(engine, end).With(listed).Among(all)
	// Some take the count for the Job's success, so the last one waits for that.
	switch {
	case complete:
	case job.Spec.Completions == nil:
		// There, any success is the Job's, unless its other pods have failed it.
		if end == nil || engine.Status.Phase != v1alpha1.PhaseFailed {
			succeeded = indexes.Set{}
		}
	case succeeded.Len() == all.Len():
		last := all.Len() - 1
		for index := range succeeded.Without(listed).All() {
			last = index
		}
		succeeded = succeeded.Without(indexes.Of(last))
	}
	if !indexed(job) {
		status.Succeeded = max(status.Succeeded, succeeded.Len())
		return
	}
	// Kubernetes lets the count fall only where completions can be edited.
	if succeeded.Len() >= status.Succeeded || ptr.Equal(job.Spec.Completions, job.Spec.Parallelism) {
		status.Succeeded, status.CompletedIndexes = succeeded.Len(), succeeded.String()
	}
	if job.Spec.BackoffLimitPerIndex != nil {
		failed := indexes.Parse(ptr.Deref(status.FailedIndexes, "")).With(failedIndexes(engine))
		status.FailedIndexes = new(failed.Among(all).Without(indexes.Parse(status.CompletedIndexes)).String())
	}
}

// failedIndexes leaves out one that had retries left when it failed the whole Job.
func failedIndexes(engine *v1alpha1.RunEngine) indexes.Set {
	failed := indexes.Parse(ptr.Deref(enginestate.QueueOfRun(&engine.Status), v1alpha1.QueueStatus{}).FailedIndexes)
	for _, worker := range engine.Status.Workers {
		if worker.Ruling == v1alpha1.RulingFailRun && worker.Retries.Limit < ptr.Deref(engine.Spec.Retry.Limit, 0) {
			failed = failed.Without(indexes.Of(worker.Index))
		}
	}
	return failed
}

// recounted is a Job with no engine, without the indexes that an edit has dropped. Unless it may complete, one success is always missing.
func recounted(job *batchv1.Job, mayComplete bool) *batchv1.Job {
	job = job.DeepCopy()
	all := indexes.First(ptr.Deref(job.Spec.Completions, 0))
	if status := &job.Status; indexed(job) && ptr.Equal(job.Spec.Completions, job.Spec.Parallelism) {
		succeeded := indexes.Parse(status.CompletedIndexes).Among(all)
		if !mayComplete && succeeded.Len() == all.Len() {
			succeeded = indexes.First(all.Len() - 1)
		}
		status.Succeeded, status.CompletedIndexes = succeeded.Len(), succeeded.String()
	}
	if job.Spec.BackoffLimitPerIndex != nil {
		job.Status.FailedIndexes = new(indexes.Parse(ptr.Deref(job.Status.FailedIndexes, "")).Among(all).String())
	}
	return job
}

// failedPods also counts those that a Job's failure has cut short, as Kubernetes does.
func failedPods(engine *v1alpha1.RunEngine, end *outcome) int32 {
	status, last := &engine.Status, enginestate.LatestAttempt(&engine.Status)
	if engine.Spec.Job == nil {
		return failedBefore(engine) + failedAttempts(engine)
	}
	failed := status.Job.Failed
	if end == nil || end.complete || status.Phase == v1alpha1.PhaseCompleted {
		return failed
	}
	if status.Queue == nil && last.PodUID != "" && last.Ruling == "" {
		failed++
	}
	for _, worker := range status.Workers {
		counted := worker.Ruling != "" || last.Ruling != "" && ptr.Equal(last.Worker, &worker.Index)
		if worker.PodUID != "" && !counted && worker.Reason != v1alpha1.ReasonRunnerSucceeded && worker.Reason != v1alpha1.ReasonScaledDown {
			failed++
		}
	}
	return failed
}

// progressOf is what a resumed Job's engine begins with.
func progressOf(job *batchv1.Job) v1alpha1.JobProgress {
	status, note := &job.Status, noteOn(job)
	progress := v1alpha1.JobProgress{
		Failed: status.Failed, SucceededIndexes: status.CompletedIndexes, FailedIndexes: ptr.Deref(status.FailedIndexes, ""), Failures: note.Failures, Steps: note.Steps,
	}
	if !indexed(job) {
		progress.SucceededIndexes = indexes.First(status.Succeeded).String()
	}
	return progress
}
