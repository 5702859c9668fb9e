package machine

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/runner"
)

// listWorkers is for an attempt that has no pod yet.
func (d *decision) listWorkers() {
	d.status.Workers = nil
	for index := range d.status.Inputs.Workers.Count {
		d.status.Workers = append(d.status.Workers, v1alpha1.WorkerStatus{Index: index, State: v1alpha1.WorkerPending})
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

// observedWorkers are the workers with what their pods show.
func (v view) observedWorkers() []v1alpha1.WorkerStatus {
	workers := v.workers()
	for i, worker := range workers {
		if pod := v.workerPod(worker); pod != nil {
			workers[i] = asPodShows(worker, pod)
		}
	}
	return workers
}

// recordWorkers stores them, and sums them up in the attempt.
func (d *decision) recordWorkers(workers []v1alpha1.WorkerStatus) {
	if len(d.status.Workers) > 0 {
		d.status.Workers = workers
	}
	attempt := d.attempt()
	for _, worker := range workers {
		if pod := d.workerPod(worker); pod != nil {
			attempt.StartedInit = cmp.Or(runner.StartedInit(pod), attempt.StartedInit)
		}
		if attempt.StartTime == nil || worker.StartTime.Before(attempt.StartTime) {
			attempt.StartTime = worker.StartTime
		}
		attempt.MayHaveStarted = attempt.MayHaveStarted || worker.MayHaveStarted
	}
	// A run that has no settings takes corrections until its runner starts.
	if attempt.MayHaveStarted || d.status.Settings != nil && d.workOf(attempt) != enginestate.NoWork {
		d.status.MayHaveStarted = true
	}
	if d.settings().Once {
		// A worker's pod may be gone by the attempt's end.
		d.recordFinishedWork(slices.DeleteFunc(slices.Clone(workers), func(w v1alpha1.WorkerStatus) bool { return !d.over(w) }))
	}
	if attempt.MayHaveStarted && d.status.Phase == v1alpha1.PhaseInitialized {
		d.status.Phase = v1alpha1.PhaseRunning
	}
	d.recordLead(workers)
}

// recordLead gives the attempt the pod of the worker that has decided it, or else the first that there is.
func (d *decision) recordLead(workers []v1alpha1.WorkerStatus) {
	attempt := d.attempt()
	i := slices.IndexFunc(workers, func(worker v1alpha1.WorkerStatus) bool {
		return worker.PodUID != "" && (attempt.Worker == nil || *attempt.Worker == worker.Index)
	})
	if i < 0 {
		return
	}
	lead, firstSeen := workers[i], attempt.PodUID == ""
	attempt.PodName, attempt.PodUID, d.status.PodName = lead.PodName, lead.PodUID, lead.PodName
	pod := d.workerPod(lead)
	if pod == nil {
		return
	}
	if origin, ours := runner.OriginOf(pod); ours && firstSeen {
		// A create that seemed to fail may have used inputs that were edited since.
		d.status.Inputs.Run, d.status.Inputs.Teardown = origin.Digest, origin.HasTeardown
	}
	state := runner.WorkOf(pod)
	attempt.Node, attempt.Image = pod.Spec.NodeName, text.Line(state.Image, enginestate.MaxCause)
	if speaksForAll := len(workers) == 1 || attempt.Worker != nil; speaksForAll {
		attempt.ExitCode, attempt.Output = cmp.Or(attempt.ExitCode, lead.ExitCode), cmp.Or(attempt.Output, text.Tail(state.Output, enginestate.MaxOutput))
		d.status.ExitCode = attempt.ExitCode
	}
}
