package machine

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/runner"
)

// workerEnd is an outcome that a worker is given in this decision.
type workerEnd struct {
	index int
	runner.Verdict
}

// followRunners records what the attempt's pods show. It is done if the attempt goes on, or its pods are yet to be created.
func followRunners(v view) result {
	if reads := v.absenceReads(); len(reads) > 0 {
		return needs(reads...)
	}
	if !v.launched() {
		return result{}
	}
	d, workers, pods := v.draft(), v.observedWorkers(), v.runnerPods()
	reported := v.readReports(pods, v.spawnedPods())
	d.recordReports(reported)
	var ends []workerEnd
	var awaited []*corev1.Pod
	var verdicts []runner.Verdict
	for i, worker := range workers {
		pod := v.workerPod(worker)
		if pod != nil {
			d.keepLabelled(pod)
			workers[i] = reported.of(pod).into(worker, len(workers))
		}
		switch verdict := v.verdictOnWorker(worker, pod, reported); {
		case undecided(verdict):
			awaited, verdicts = append(awaited, pod), append(verdicts, verdict)
		case verdict.Reason != "":
			workers[i], ends = withOutcome(workers[i], verdict.Reason, verdict.Message), append(ends, workerEnd{i, verdict})
		}
	}
	d.awaitVerdicts(awaited, verdicts)
	d.recordWorkers(workers)
	switch end := d.decisiveEnd(workers, ends, reported); {
	case end.Reason != "":
		if trip := tripInDoubt(workers, awaited); trip.Reason != "" && end.Reason != trip.Reason {
			end, workers[trip.index] = trip, withOutcome(workers[trip.index], trip.Reason, trip.Message)
		}
		d.takeOutcomeOf(workers, end)
		return endAs(end.Reason, "%s", end.Message).from(d)
	case len(awaited) > 0 && len(awaited) == countWorkers(workers, hasNoOutcome):
		if err := v.Fetched.EventsFailure; err != nil {
			return waitAs(v1alpha1.ReasonRunnerExited, "Pod %s has exited. Whether the kubelet had stopped it shows in its events, which cannot be read yet: %v", awaited[0].Name, err).from(d)
		}
		d.transient = true
		return waitAs(v1alpha1.ReasonRunnerExited, "Waiting for node %s to confirm how pod %s ended.", awaited[0].Spec.NodeName, awaited[0].Name).from(d)
	}
	d.describeAttempt()
	return result{}.from(d)
}

func hasNoOutcome(worker v1alpha1.WorkerStatus) bool { return worker.Reason == "" }

func succeeded(worker v1alpha1.WorkerStatus) bool {
	return worker.Reason == v1alpha1.ReasonRunnerSucceeded
}

func countWorkers(workers []v1alpha1.WorkerStatus, counts func(v1alpha1.WorkerStatus) bool) (n int) {
	for _, worker := range workers {
		if counts(worker) {
			n++
		}
	}
	return n
}

// decisiveEnd is a tripped guard, the failure that is one too many, or the last worker's end. It is empty if there is none.
func (v view) decisiveEnd(workers []v1alpha1.WorkerStatus, ends []workerEnd, reported reports) workerEnd {
	if i := slices.IndexFunc(ends, func(end workerEnd) bool { return end.Reason == v1alpha1.ReasonGuardTripped }); i >= 0 {
		return ends[i]
	}
	failures := slices.DeleteFunc(slices.Clone(ends), func(end workerEnd) bool { return end.Reason == v1alpha1.ReasonRunnerSucceeded })
	slices.SortStableFunc(failures, func(a, b workerEnd) int {
		return cmp.Or(workers[a.index].FinishTime, v.timestamp()).Compare(cmp.Or(workers[b.index].FinishTime, v.timestamp()).Time)
	})
	failed := len(workers) - countWorkers(workers, hasNoOutcome) - countWorkers(workers, succeeded)
	if excess := failed - v.toleratedFailures(); excess > 0 && len(failures) > 0 {
		return failures[max(0, len(failures)-excess)]
	}
	if slices.ContainsFunc(workers, hasNoOutcome) || len(ends) == 0 {
		return workerEnd{}
	}
	first := slices.IndexFunc(workers, succeeded)
	switch step, spawned := failedStep(reported.withoutWorkersFailures(v.status.Steps, workers)), v.spawnedFailure(lastExit(workers)); {
	case step != nil:
		return workerEnd{first, stepFailed(step, workers[first].PodName)}
	case spawned != "":
		return workerEnd{first, failure(v1alpha1.ReasonStepFailed, "%s", spawned)}
	case failed > 0:
		return workerEnd{first, failure(v1alpha1.ReasonRunnerSucceeded, "%d of %d workers exited 0, and tolerateFailures covers the rest; see status.workers.", len(workers)-failed, len(workers))}
	case len(workers) > 1:
		return workerEnd{first, failure(v1alpha1.ReasonRunnerSucceeded, "All %d workers exited 0.", len(workers))}
	}
	return ends[0]
}

// tripInDoubt is a guard's exit in a pod whose verdict must wait. It counts if the attempt cannot, as another failure might be retried.
func tripInDoubt(workers []v1alpha1.WorkerStatus, awaited []*corev1.Pod) workerEnd {
	for _, pod := range awaited {
		if trip := runner.TripOf(pod); trip != nil {
			i := slices.IndexFunc(workers, func(worker v1alpha1.WorkerStatus) bool { return worker.PodUID == pod.UID })
			return workerEnd{i, failure(v1alpha1.ReasonGuardTripped, "%s", trip.Message)}
		}
	}
	return workerEnd{}
}

func lastExit(workers []v1alpha1.WorkerStatus) (last *metav1.Time) {
	for _, worker := range workers {
		if last == nil || last.Before(worker.FinishTime) {
			last = worker.FinishTime
		}
	}
	return last
}

// toleratedFailures is 0 until workers that start together have done so.
func (v view) toleratedFailures() int {
	if v.atBarriers() {
		return 0
	}
	return int(v.status.Inputs.Workers.TolerateFailures)
}

// takeOutcomeOf makes the worker's exit code and output the attempt's.
func (d *decision) takeOutcomeOf(workers []v1alpha1.WorkerStatus, end workerEnd) {
	attempt := d.attempt()
	if len(d.status.Workers) > 0 {
		attempt.Worker, attempt.ExitCode, attempt.Output, d.status.ExitCode = &workers[end.index].Index, nil, "", nil
		d.recordLead(d.workers())
	}
	if end.Reason == v1alpha1.ReasonGuardTripped {
		attempt.Output = text.Tail(runner.TripOf(d.workerPod(workers[end.index])).Output, enginestate.MaxOutput)
	}
}

// recordRunnersEnd takes the last reports, and closes the attempt once its pods are dead. It
// leaves the waiting to the sweep. From the teardown on, the reports are the teardown's.
func recordRunnersEnd(v view) result {
	if v.status.Teardown != nil {
		return result{}
	}
	if reads := v.sweepReads(); len(reads) > 0 {
		return needs(reads...)
	}
	d, s := v.draft(), v.sweep()
	reported := v.readReports(s.Runners, v.spawnedPods())
	d.recordReports(reported)
	for _, pod := range s.Runners {
		d.keepLabelled(pod)
	}
	for i, worker := range d.status.Workers {
		if pod := v.workerPod(worker); pod != nil {
			d.status.Workers[i] = reported.of(pod).into(asPodShows(worker, pod), len(d.status.Workers))
		}
	}
	if alive := slices.ContainsFunc(s.Runners, func(pod *corev1.Pod) bool { return !s.Dead(pod) }); v.attempt().FinishTime == nil && (!alive || s.GivingUp()) {
		if pods := d.overtakenWithoutEvents(); len(pods) > 0 {
			return needs(effect.ReadEvents{Pods: pods})
		}
		d.closeAttempt()
	}
	return result{}.from(d)
}

// closeAttempt records the death of all workers.
func (d *decision) closeAttempt() {
	workers := d.judgeOvertaken(d.observedWorkers())
	var finished *metav1.Time
	for i, worker := range workers {
		var state runner.State
		if pod := d.workerPod(worker); pod != nil {
			state = runner.WorkOf(pod)
		}
		workers[i].MayHaveStarted = worker.MayHaveStarted || worker.PodUID != "" && !state.NeverStarted
		if end := cmp.Or(state.FinishTime, d.timestamp()); finished == nil || finished.Before(end) {
			finished = end
		}
	}
	d.recordWorkers(workers)
	d.recordFinishedWork(workers)
	d.recordLostReports(workers)
	d.recordFiles()
	d.attempt().FinishTime = finished
}
