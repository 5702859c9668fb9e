package attempt

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// This file is for the workers that have no outcome when their attempt gets its own.

// abortWorkers leaves open those that may just have finished by themselves, which only their dead pods can tell.
func abortWorkers(d *decide.Draft) {
	for i, worker := range d.Status.Workers {
		switch pod := WorkerPod(d.View, worker); {
		case worker.Reason != "":
		case pod == nil || pod.DeletionTimestamp != nil || !worker.MayHaveStarted:
			d.Status.Workers[i] = withOutcome(worker, v1alpha1.ReasonAborted, "")
		case worker.FinishTime != nil:
			// Its exit is known to have come before the manager's signal.
			d.Status.Workers[i].State = v1alpha1.WorkerEnded
		}
	}
}

// overtakenPod is the dead pod to judge such a worker by, or nil if it cannot have succeeded.
func overtakenPod(v decide.View, worker v1alpha1.WorkerStatus) *corev1.Pod {
	pod := WorkerPod(v, worker)
	switch {
	case worker.Reason != "" || pod == nil || !ptr.Equal(worker.ExitCode, new(int32(0))):
		return nil
	case worker.State == v1alpha1.WorkerEnded:
		return runner.AsBeforeItsSweep(pod)
	case pod.Status.Reason != "":
		// It was halted, and only clocks could say what came first.
		return nil
	}
	return pod
}

// overtakenWithoutEvents are the pods whose events judgeOvertaken lacks.
func overtakenWithoutEvents(v decide.View) (pods []*corev1.Pod) {
	for _, worker := range ObservedWorkers(v) {
		if pod := overtakenPod(v, worker); pod != nil && VerdictOn(v, pod).NeedsEvents {
			pods = append(pods, pod)
		}
	}
	return pods
}

// judgeOvertaken gives each its outcome. In doubt that is Aborted.
func judgeOvertaken(v decide.View, workers []v1alpha1.WorkerStatus) []v1alpha1.WorkerStatus {
	for i, worker := range workers {
		if pod := overtakenPod(v, worker); pod != nil && verdictOnWorker(v, worker, pod, ReadReports(v, []*corev1.Pod{pod}, nil)).Reason == v1alpha1.ReasonRunnerSucceeded {
			workers[i] = withOutcome(worker, v1alpha1.ReasonRunnerSucceeded, "")
		} else if worker.Reason == "" {
			workers[i] = withOutcome(worker, v1alpha1.ReasonAborted, "")
		}
	}
	return workers
}
