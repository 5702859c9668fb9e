package attempt

import (
	"fmt"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// RetriesEachWorker reports whether a retry repeats only the worker that failed.
func RetriesEachWorker(v decide.View) bool {
	return v.Status.Queue != nil && !v.Status.Queue.RetriesAll
}

// asAttempt lets a worker's pod be judged by the rules for a single runner's.
func asAttempt(worker v1alpha1.WorkerStatus) *v1alpha1.Attempt {
	return &v1alpha1.Attempt{
		Reason: worker.Reason, Ruling: worker.Ruling, ExitCode: worker.ExitCode, MayHaveStarted: worker.MayHaveStarted,
		StartedInit: text.OnlyIf(worker.InitStarted, "one"), FinishedWork: text.OnlyIf(worker.Unclear, "some"),
		// Any other check ends the whole attempt.
		PodCheck: &v1alpha1.FiredPodCheck{Action: v1alpha1.ActionRetry},
	}
}

// retriesAlone reports whether a worker that has an outcome gets another pod. A yes is final only once it is closed.
func retriesAlone(v decide.View, worker v1alpha1.WorkerStatus) bool {
	attempt := asAttempt(worker)
	switch {
	case worker.Ruling == v1alpha1.RulingOpen:
		return true
	case !RetriesEachWorker(v) || v.Status.Queue.Draining || !inputsAvailable(v):
		return false
	case v.RunSettings().Once && v.WorkOf(attempt) == enginestate.UnclearWork:
		return false
	}
	return affordable(v, attempt, worker.Retries)
}

// retryWorkers gives those whose delay is over their next turn.
func retryWorkers(d *decide.Draft) {
	queue := d.Status.Queue
	alive := countWorkers(d.Status.Workers, func(worker v1alpha1.WorkerStatus) bool { return !worker.Closed })
	for i, worker := range d.Status.Workers {
		if worker.State != v1alpha1.WorkerBackingOff || worker.Index >= queue.Total {
			continue
		}
		if due := RetryTime(d.View, worker); !d.Reached(due) {
			d.WakeAt(due)
		} else if alive < int(queue.Parallelism) {
			paid := budgetFor(d.View, asAttempt(worker))
			forgetFailedSteps(d, worker)
			d.Status.Retries = paying(d.Status.Retries, paid)
			d.Status.Workers[i] = v1alpha1.WorkerStatus{
				Index: worker.Index, Value: worker.Value, Node: worker.Node, State: v1alpha1.WorkerPending,
				Retry: max(worker.Retry+1, queue.FirstRetry), Retries: paying(worker.Retries, paid),
			}
			queue.Pods, alive = queue.Pods+1, alive+1
		}
	}
}

// RetryTime is when a worker that is backing off may have its next pod.
func RetryTime(v decide.View, worker v1alpha1.WorkerStatus) time.Time {
	paid := budgetFor(v, asAttempt(worker))
	if paid == freeRetry {
		return time.Time{}
	}
	return worker.FinishTime.Add(backoffAfter(v, paying(worker.Retries, paid)))
}

// EndWorker gives a listed worker an outcome that its pod does not show. The pod is then stopped.
func EndWorker(d *decide.Draft, index int32, verdict runner.Verdict) {
	if i, found := place(d.Status.Workers, index); found && hasNoOutcome(d.Status.Workers[i]) {
		d.Status.Workers[i] = withOutcome(d.Status.Workers[i], verdict.Reason, verdict.Message)
		ruleOnWorker(d, &d.Status.Workers[i])
		tally(d, []decide.WorkerEnd{{Index: index, Verdict: verdict}})
	}
}

// rule lets the features set the ruling.
func rule(d *decide.Draft, ruling *v1alpha1.Ruling, failure decide.Failure) {
	failure.Ruling = *ruling
	for _, rules := range d.Points.Rulings {
		rules(d, &failure)
	}
	*ruling = failure.Ruling
}

// ruleOnWorker is for one that has just got its outcome.
func ruleOnWorker(d *decide.Draft, worker *v1alpha1.WorkerStatus) {
	if RetriesEachWorker(d.View) && !succeeded(*worker) {
		rule(d, &worker.Ruling, decide.Failure{Reason: worker.Reason, Pod: WorkerPod(d.View, *worker)})
	}
}

// ruleOnAttempt is asked when one gets its outcome, and when it is closed.
func ruleOnAttempt(d *decide.Draft, closed bool) {
	ended := d.Attempt()
	if RetriesEachWorker(d.View) || ended.PodUID == "" || enginestate.Succeeded(ended.Reason) || ended.Ruling == v1alpha1.RulingFailRun || closed != (ended.Ruling == v1alpha1.RulingOpen) {
		return
	}
	pod := WorkerPod(d.View, Worker(d.View, ptr.Deref(ended.Worker, 0)))
	rule(d, &ended.Ruling, decide.Failure{Reason: ended.Reason, Pod: pod, Closed: closed})
}

// noWorkerRetryNote is about the worker whose failure was the attempt's.
func noWorkerRetryNote(v decide.View) string {
	worker := Worker(v, ptr.Deref(v.Attempt().Worker, -1))
	switch wanted := affordable(v, asAttempt(worker), worker.Retries); {
	case wanted && worker.Unclear && v.RunSettings().Once:
		return "Under once it is not retried, because its work may have finished."
	case worker.Retry > v.Status.Queue.FirstRetry:
		return fmt.Sprintf("That was the last of its %d pods.", worker.Retry-v.Status.Queue.FirstRetry+1)
	}
	return ""
}
