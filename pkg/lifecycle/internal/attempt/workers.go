package attempt

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// asPodShows is the worker with what its pod shows.
func asPodShows(worker v1alpha1.WorkerStatus, pod *corev1.Pod) v1alpha1.WorkerStatus {
	if worker.Closed {
		return worker
	}
	state := runner.WorkOf(pod)
	worker.InitStarted = worker.InitStarted || runner.StartedInit(pod) != ""
	worker.NotReady = state.Started && state.FinishTime == nil && podstatus.Condition(pod, corev1.PodReady).Status != corev1.ConditionTrue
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
	if d.Status.Queue != nil {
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
	step := enginestate.PresentStep(d.Status)
	step.StartTime = cmp.Or(step.StartTime, attempt.StartTime)
	// A run that has no settings takes corrections until its runner starts.
	if attempt.MayHaveStarted || d.Status.Settings != nil && d.WorkOf(attempt) != enginestate.NoWork {
		d.Status.MayHaveStarted = true
	}
	if d.RunSettings().Once && attempt.FinishedWork == "" {
		// A worker's pod may be gone by the attempt's end.
		s := SweepOf(d.View)
		noteFinishedWork(d, slices.DeleteFunc(slices.Clone(workers), func(w v1alpha1.WorkerStatus) bool {
			pod := WorkerPod(d.View, w)
			return w.Reason == "" || pod == nil || !s.Dead(pod)
		}))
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
	if speaksForAll := !RetriesEachWorker(d.View) && len(workers) == 1 || attempt.Worker != nil; speaksForAll {
		attempt.ExitCode, attempt.Output = cmp.Or(attempt.ExitCode, lead.ExitCode), cmp.Or(attempt.Output, text.Tail(state.Output, enginestate.MaxOutput))
		d.Status.ExitCode = attempt.ExitCode
	}
}

// OutcomeStored reports whether nothing that is done to the pod can change its worker's outcome any more.
func OutcomeStored(v decide.View, pod *corev1.Pod) bool {
	i, found := place(v.Engine.Status.Workers, runner.WorkerOf(pod))
	return found && v.Engine.Status.Workers[i].PodUID == pod.UID && v.Engine.Status.Workers[i].Reason != ""
}

// stopEndedWorkers leaves nothing of theirs to run unguarded, or to hold room that another worker waits for.
func stopEndedWorkers(d *decide.Draft) {
	s := SweepOf(d.View)
	for _, pod := range s.Runners {
		if pod.DeletionTimestamp != nil || s.Dead(pod) || !OutcomeStored(d.View, pod) {
			continue
		}
		if Worker(d.View, runner.WorkerOf(pod)).Reason == v1alpha1.ReasonScaledDown {
			d.CleanUp(s.Removal(pod))
		} else {
			d.CleanUp(s.HaltOrRemoval(pod))
		}
		d.WakeAt(timing.Termination.NextCheck(pod.CreationTimestamp.Time, d.Now))
	}
}

// Tend is for the pods of an attempt that goes on.
func Tend(d *decide.Draft) {
	for _, pod := range RunnerPods(d.View) {
		DisplaceForVolumes(d, pod, v1alpha1.RoleRunner)
	}
	FollowParallelism(d)
	d.Call(d.Points.Tend)
	stopEndedWorkers(d)
}
