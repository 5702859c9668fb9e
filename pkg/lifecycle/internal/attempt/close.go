package attempt

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// NoteEnd takes the last reports, and closes the attempt once its pods are dead. It
// leaves the waiting to the sweep. From the teardown on, the reports are the teardown's.
func NoteEnd(v decide.View) decide.Result {
	if v.Status.Teardown != nil {
		return decide.Result{}
	}
	if reads := sweepReads(v); len(reads) > 0 {
		return decide.Needs(reads...)
	}
	d, s := v.Draft(), SweepOf(v)
	reported := ReadReports(v, s.Runners, SpawnedPods(v))
	noteReports(d, reported)
	for _, pod := range s.Runners {
		KeepLabelled(d, pod)
	}
	for i, worker := range d.Status.Workers {
		if pod := WorkerPod(v, worker); pod != nil {
			d.Status.Workers[i] = reported.Of(pod).into(asPodShows(worker, pod), len(d.Status.Workers))
		}
	}
	if alive := slices.ContainsFunc(s.Runners, func(pod *corev1.Pod) bool { return !s.Dead(pod) }); v.Attempt().FinishTime == nil && (!alive || s.GivingUp()) {
		if pods := overtakenWithoutEvents(d.View); len(pods) > 0 {
			return decide.Needs(effect.ReadEvents{Pods: pods})
		}
		closeAttempt(d)
	}
	return decide.Result{}.From(d)
}

// closeAttempt notes the death of all workers.
func closeAttempt(d *decide.Draft) {
	workers := judgeOvertaken(d.View, ObservedWorkers(d.View))
	var finished *metav1.Time
	for i, worker := range workers {
		var state runner.State
		if pod := WorkerPod(d.View, worker); pod != nil {
			state = runner.WorkOf(pod)
		}
		workers[i].MayHaveStarted = worker.MayHaveStarted || worker.PodUID != "" && !state.NeverStarted
		if end := cmp.Or(state.FinishTime, d.Timestamp()); finished == nil || finished.Before(end) {
			finished = end
		}
	}
	NoteWorkers(d, workers)
	noteFinishedWork(d, workers)
	noteLostReports(d, workers)
	noteFiles(d)
	d.Attempt().FinishTime = finished
}
