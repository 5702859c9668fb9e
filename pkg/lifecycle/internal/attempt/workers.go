package attempt

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// listWorkers is for an attempt that has no pod yet.
func listWorkers(d *decide.Draft) {
	d.Status.Workers = nil
	for index := range d.Status.Inputs.Workers.Count {
		d.Status.Workers = append(d.Status.Workers, v1alpha1.WorkerStatus{Index: index, State: v1alpha1.WorkerPending})
	}
}

// asPodShows is the worker with what its pod shows.
func asPodShows(worker v1alpha1.WorkerStatus, pod *corev1.Pod) v1alpha1.WorkerStatus {
	state := runner.WorkOf(pod)
	worker.PodName, worker.PodUID, worker.Node = pod.Name, pod.UID, text.Line(pod.Spec.NodeName, enginestate.MaxWorkerNode)
	worker.StartTime, worker.FinishTime = cmp.Or(worker.StartTime, state.StartTime), cmp.Or(worker.FinishTime, state.FinishTime)
	worker.ExitCode, worker.MayHaveStarted = cmp.Or(worker.ExitCode, state.ExitCode), worker.MayHaveStarted || state.Started
	switch {
	case worker.State == v1alpha1.WorkerEnded || worker.Reason != "":
	case worker.MayHaveStarted:
		worker.State = v1alpha1.WorkerRunning
	case runner.ReadyToStart(pod):
		worker.State = v1alpha1.WorkerReady
	default:
		worker.State = v1alpha1.WorkerPending
	}
	return worker
}

// withOutcome keeps the end of a message, since its beginning only names the pod.
func withOutcome(worker v1alpha1.WorkerStatus, outcome v1alpha1.Reason, message string) v1alpha1.WorkerStatus {
	worker.State, worker.Reason = v1alpha1.WorkerEnded, outcome
	if outcome != v1alpha1.ReasonRunnerSucceeded {
		worker.Message = text.Tail(text.Line(message, enginestate.MaxMessage), enginestate.MaxWorkerMessage)
	}
	return worker
}

// ObservedWorkers are the workers with what their pods show.
func ObservedWorkers(v decide.View) []v1alpha1.WorkerStatus {
	workers := Workers(v)
	for i, worker := range workers {
		if pod := WorkerPod(v, worker); pod != nil {
			workers[i] = asPodShows(worker, pod)
		}
	}
	return workers
}

// NoteWorkers lists them, and sums them up in the attempt.
func NoteWorkers(d *decide.Draft, workers []v1alpha1.WorkerStatus) {
	if len(d.Status.Workers) > 0 {
		d.Status.Workers = workers
	}
	attempt := d.Attempt()
	for _, worker := range workers {
		if pod := WorkerPod(d.View, worker); pod != nil {
			attempt.StartedInit = cmp.Or(runner.StartedInit(pod), attempt.StartedInit)
		}
		if attempt.StartTime == nil || worker.StartTime.Before(attempt.StartTime) {
			attempt.StartTime = worker.StartTime
		}
		attempt.MayHaveStarted = attempt.MayHaveStarted || worker.MayHaveStarted
	}
	// A run that has no settings takes corrections until its runner starts.
	if attempt.MayHaveStarted || d.Status.Settings != nil && d.WorkOf(attempt) != enginestate.NoWork {
		d.Status.MayHaveStarted = true
	}
	if d.RunSettings().Once {
		// A worker's pod may be gone by the attempt's end.
		noteFinishedWork(d, slices.DeleteFunc(slices.Clone(workers), func(w v1alpha1.WorkerStatus) bool { return !over(d.View, w) }))
	}
	if attempt.MayHaveStarted && d.Status.Phase == v1alpha1.PhaseInitialized {
		d.Status.Phase = v1alpha1.PhaseRunning
	}
	noteLead(d, workers)
}

// noteLead gives the attempt the pod of the worker that has decided it, or else the first that there is.
func noteLead(d *decide.Draft, workers []v1alpha1.WorkerStatus) {
	attempt := d.Attempt()
	i := slices.IndexFunc(workers, func(worker v1alpha1.WorkerStatus) bool {
		return worker.PodUID != "" && (attempt.Worker == nil || *attempt.Worker == worker.Index)
	})
	if i < 0 {
		return
	}
	lead, firstSeen := workers[i], attempt.PodUID == ""
	attempt.PodName, attempt.PodUID, d.Status.PodName = lead.PodName, lead.PodUID, lead.PodName
	pod := WorkerPod(d.View, lead)
	if pod == nil {
		return
	}
	if slot, ours := runner.SlotOf(pod); ours && firstSeen {
		// A create that seemed to fail may have used inputs that were edited since.
		d.Status.Inputs.Run, d.Status.Inputs.Teardown = slot.Digest, slot.HasTeardown
	}
	state := runner.WorkOf(pod)
	attempt.Node, attempt.Image = pod.Spec.NodeName, text.Line(state.Image, enginestate.MaxCause)
	if speaksForAll := len(workers) == 1 || attempt.Worker != nil; speaksForAll {
		attempt.ExitCode, attempt.Output = cmp.Or(attempt.ExitCode, lead.ExitCode), cmp.Or(attempt.Output, text.Tail(state.Output, enginestate.MaxOutput))
		d.Status.ExitCode = attempt.ExitCode
	}
}

// OutcomeStored reports whether nothing that is done to the pod can change its worker's outcome any more.
func OutcomeStored(v decide.View, pod *corev1.Pod) bool {
	return slices.ContainsFunc(v.Engine.Status.Workers, func(worker v1alpha1.WorkerStatus) bool { return worker.PodUID == pod.UID && worker.Reason != "" })
}

// stopEndedWorkers leaves nothing of theirs to run unguarded, or to hold room that another worker waits for.
func stopEndedWorkers(d *decide.Draft) {
	s := SweepOf(d.View)
	for _, pod := range s.Runners {
		if OutcomeStored(d.View, pod) && !s.Dead(pod) && pod.DeletionTimestamp == nil {
			d.CleanUp(s.HaltOrRemoval(pod))
			d.WakeAt(timing.Termination.NextCheck(pod.CreationTimestamp.Time, d.Now))
		}
	}
}

// mayLeaveEarly is for a worker's pod that is deleted, as by a drain, which waits for it. One that
// has left a change stays, or another worker's report could hide that.
func mayLeaveEarly(v decide.View, pod *corev1.Pod) bool {
	return pod.DeletionTimestamp != nil && v.Status.Phase == v1alpha1.PhaseRunning && v.Attempt().MayHaveStarted && SweepOf(v).Dead(pod) &&
		OutcomeStored(v, pod) && !needed(v, pod) && len(ReadReports(v, []*corev1.Pod{pod}, nil).Open().Targets) == 0
}

func needed(v decide.View, pod *corev1.Pod) bool {
	return slices.ContainsFunc(v.Points.NeedsPod, func(needs func(decide.View, *corev1.Pod) bool) bool { return needs(v, pod) })
}

// Tend is for the pods of an attempt that goes on.
func Tend(d *decide.Draft) {
	for _, pod := range RunnerPods(d.View) {
		DisplaceForVolumes(d, pod, v1alpha1.RoleRunner)
	}
	d.Call(d.Points.Tend)
	stopEndedWorkers(d)
}
