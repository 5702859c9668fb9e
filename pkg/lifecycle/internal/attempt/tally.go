package attempt

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// tally closes the workers whose pods are dead, and counts those whose ends are final. It takes the verdicts that are new.
func tally(d *decide.Draft, ends []decide.WorkerEnd) {
	queue := d.Status.Queue
	if queue == nil {
		return
	}
	s, failed := SweepOf(d.View), indexes.Parse(queue.FailedIndexes)
	var successes []int32
	var failures []v1alpha1.WorkerStatus
	for i := range d.Status.Workers {
		worker := &d.Status.Workers[i]
		if queue.Draining && worker.PodUID == "" && worker.Reason == "" {
			*worker = withOutcome(*worker, v1alpha1.ReasonAborted, "")
		}
		if pod := WorkerPod(d.View, *worker); worker.Reason != "" && !worker.Closed && (pod == nil || s.Dead(pod)) {
			closeWorker(d, worker)
		}
		switch {
		case worker.Index >= queue.Total || failed.Has(worker.Index):
		case succeeded(*worker):
			successes = append(successes, worker.Index)
		case worker.Reason == "":
		case retriesAlone(d.View, *worker):
			worker.State = v1alpha1.WorkerEnded
			if worker.Closed && d.Attempt().Reason == "" {
				worker.State = v1alpha1.WorkerBackingOff
			}
		default:
			worker.State = v1alpha1.WorkerEnded
			if enginestate.WorkerFailed(*worker) || worker.Unclear && worker.Reason == v1alpha1.ReasonScaledDown && !queue.Draining {
				failures = append(failures, *worker)
			}
		}
	}
	slices.SortStableFunc(failures, func(a, b v1alpha1.WorkerStatus) int {
		return cmp.Or(a.FinishTime, d.Timestamp()).Compare(cmp.Or(b.FinishTime, d.Timestamp()).Time)
	})
	for _, worker := range failures {
		failed = failed.With(indexes.Of(worker.Index))
		noteFailure(d, worker, ends, failed.Len())
	}
	enginestate.SetEnded(queue, indexes.Parse(queue.SucceededIndexes).With(indexes.Of(successes...)), failed)
}

// closeWorker notes what only a pod that is dead, gone or given up on can tell.
func closeWorker(d *decide.Draft, worker *v1alpha1.WorkerStatus) {
	pod := WorkerPod(d.View, *worker)
	worker.MayHaveStarted = worker.MayHaveStarted || worker.PodUID != "" && (pod == nil || !runner.WorkOf(pod).NeverStarted)
	worker.Closed, worker.NotReady = true, false
	if worker.MayHaveStarted {
		d.Attempt().MayHaveStarted, d.Status.MayHaveStarted = true, true
	}
	if succeeded(*worker) {
		return
	}
	queue := d.Status.Queue
	worker.FinishTime, worker.Unclear = cmp.Or(worker.FinishTime, d.Timestamp()), finishedWorkOf(d.View, *worker) != ""
	worker.Unclear = d.WorkOf(asAttempt(*worker)) == enginestate.UnclearWork
	if worker.Unclear && d.RunSettings().Once {
		queue.UnclearIndexes = indexes.Parse(queue.UnclearIndexes).With(indexes.Of(worker.Index)).String()
	}
	if worker.Ruling == v1alpha1.RulingOpen {
		rule(d, &worker.Ruling, decide.Failure{Reason: worker.Reason, Pod: pod, Closed: true})
	}
	// Work is not repeated on top of what it has changed.
	unreported := leftUnreported(d.View, *worker)
	d.Attempt().Unreported = d.Attempt().Unreported || unreported
	if !queue.RetriesAll && worker.Ruling != v1alpha1.RulingFailRun && (unreported || len(changesOf(d.View, *worker)) > 0) {
		worker.Ruling = v1alpha1.RulingFailWorker
	}
}

// noteFailure is for a worker that has failed for good, as one of so many.
func noteFailure(d *decide.Draft, worker v1alpha1.WorkerStatus, ends []decide.WorkerEnd, failed int32) {
	queue := d.Status.Queue
	canary := queue.Succeeded-queue.Skipped < d.Status.Inputs.Workers.Canary
	endsAll := worker.Ruling == v1alpha1.RulingFailRun || atBarriers(d.View)
	if failed <= queue.Tolerated && !canary && !endsAll {
		return
	}
	if queue.Failure == nil || endsAll && queue.OnFailure != v1alpha1.OnFailureAbort {
		message := worker.Message
		if i := slices.IndexFunc(ends, func(end decide.WorkerEnd) bool { return end.Index == worker.Index }); i >= 0 {
			message = ends[i].Message
		} else if pod := WorkerPod(d.View, worker); pod != nil && VerdictOn(d.View, pod).Reason == worker.Reason {
			message = VerdictOn(d.View, pod).Message
		}
		message = text.OnlyIf(worker.Value != "", fmt.Sprintf("Value %q: ", worker.Value)) + message
		queue.Failure = &v1alpha1.WorkerFailure{Worker: worker.Index, Reason: OutcomeOf(asAttempt(worker)), Message: text.Line(message, enginestate.MaxMessage)}
	}
	if endsAll {
		queue.OnFailure = v1alpha1.OnFailureAbort
	}
	queue.Draining = queue.Draining || canary || queue.OnFailure != v1alpha1.OnFailureContinue
}

// FailureOf is the end that fails a queue's attempt. More workers must have failed than are tolerated.
func FailureOf(v decide.View) decide.WorkerEnd {
	queue := v.Status.Queue
	// Those that failed before a Job's suspension have left no outcome.
	first := ptr.Deref(queue.Failure, v1alpha1.WorkerFailure{Worker: -1, Reason: v1alpha1.ReasonRunnerFailed})
	if queue.OnFailure == v1alpha1.OnFailureAbort && queue.Failure != nil {
		return decide.WorkerEnd{Index: first.Worker, Verdict: Verdict(first.Reason, "%s", first.Message)}
	}
	summary := fmt.Sprintf("%d of %d workers failed: %s.", queue.Failed, queue.Total, enginestate.FailedWorkers(queue, v.Status.Workers, 5))
	if rest := queue.Total - queue.Succeeded - queue.Failed; rest > 0 {
		summary += fmt.Sprintf(" %d succeeded, and %d did not get their turn or finish.", queue.Succeeded, rest)
	}
	return decide.WorkerEnd{Index: first.Worker, Verdict: Verdict(first.Reason, "%s", text.Paragraph(summary, first.Message))}
}

// endOfQueue is empty while the attempt goes on.
func endOfQueue(v decide.View, reported Reports) decide.WorkerEnd {
	queue, workers := v.Status.Queue, v.Status.Workers
	failed := indexes.Parse(queue.FailedIndexes)
	unsettled := func(worker v1alpha1.WorkerStatus) bool {
		return worker.Index < queue.Total && isUnderWay(worker) && !failed.Has(worker.Index)
	}
	switch fails := queue.Failure != nil || queue.Failed > queue.Tolerated; {
	case fails && queue.OnFailure == v1alpha1.OnFailureAbort:
		return FailureOf(v)
	case slices.ContainsFunc(workers, unsettled), !queue.Draining && queue.Succeeded+queue.Failed < queue.Total:
		return decide.WorkerEnd{}
	case fails:
		return FailureOf(v)
	}
	first := v1alpha1.WorkerStatus{Index: -1}
	if i := slices.IndexFunc(workers, succeeded); i >= 0 {
		first = workers[i]
	}
	if step := FailedStep(reported.withoutWorkersFailures(v.Status.Steps, workers)); step != nil {
		return decide.WorkerEnd{Index: first.Index, Verdict: stepFailed(step, cmp.Or(first.PodName, v.Status.PodName))}
	}
	return decide.WorkerEnd{Index: first.Index, Verdict: Verdict(v1alpha1.ReasonRunnerSucceeded, "%s", describeSuccess(v, first))}
}

func describeSuccess(v decide.View, first v1alpha1.WorkerStatus) string {
	queue := v.Status.Queue
	skipped := text.OnlyIf(queue.Skipped > 0, fmt.Sprintf(" %d of them did so in an earlier run.", queue.Skipped))
	switch {
	case queue.Failed > 0:
		return fmt.Sprintf("%d of %d workers exited 0.%s These failed, which is tolerated: %s.", queue.Succeeded, queue.Total, skipped, enginestate.FailedWorkers(queue, v.Status.Workers, 5))
	case queue.Succeeded < queue.Total:
		return fmt.Sprintf("%d of %d workers exited 0, which is enough.%s", queue.Succeeded, queue.Total, skipped)
	case queue.Total > 1 || first.PodName == "":
		return fmt.Sprintf("All %d workers exited 0.%s", queue.Total, skipped)
	}
	return fmt.Sprintf("The runner in pod %s exited 0.", first.PodName)
}
