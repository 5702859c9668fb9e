package machine

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
	"github.com/runengine/runengine/pkg/runner"
)

// Each runner pod of an attempt is a worker's. An engine without spec.workers has one worker,
// of which the attempt says all, so its status does not list it.

// workers returns a list that the caller may change.
func (v view) workers() []v1alpha1.WorkerStatus {
	if len(v.status.Workers) > 0 {
		return slices.Clone(v.status.Workers)
	}
	attempt := v.attempt()
	return []v1alpha1.WorkerStatus{{
		PodName: attempt.PodName, PodUID: attempt.PodUID, MayHaveStarted: attempt.MayHaveStarted,
		StartTime: attempt.StartTime, ExitCode: attempt.ExitCode, Reason: attempt.Reason,
	}}
}

func (v view) workerOrigin(index int32) runner.Origin {
	origin := v.origin()
	origin.Worker = index
	return origin
}

// workerPod is nil if the objects lack it.
func (v view) workerPod(worker v1alpha1.WorkerStatus) *corev1.Pod {
	return v.ownPod(v.workerOrigin(worker.Index), worker.PodUID, v.attempt().FinishTime)
}

// runnerPods are those of the workers' pods that the objects have.
func (v view) runnerPods() (pods []*corev1.Pod) {
	for _, worker := range v.workers() {
		if pod := v.workerPod(worker); pod != nil {
			pods = append(pods, pod)
		}
	}
	return pods
}

// firstRunnerPod is that of the lowest worker, or nil.
func (v view) firstRunnerPod() *corev1.Pod {
	if pods := v.runnerPods(); len(pods) > 0 {
		return pods[0]
	}
	return nil
}

// unlaunched are the workers that have never had a pod.
func (v view) unlaunched() []v1alpha1.WorkerStatus {
	return slices.DeleteFunc(v.workers(), func(worker v1alpha1.WorkerStatus) bool { return worker.PodUID != "" || v.workerPod(worker) != nil })
}

// launched reports whether any worker has had a pod.
func (v view) launched() bool {
	return len(v.unlaunched()) < len(v.workers())
}

// spawnedPods are those that the manager did not make.
func (v view) spawnedPods() []*corev1.Pod {
	own := append(v.runnerPods(), v.teardownPod())
	return slices.DeleteFunc(slices.Clone(v.Objects.Pods), func(pod *corev1.Pod) bool {
		if slices.Contains(own, pod) {
			return true
		}
		_, ours := runner.OriginOf(pod)
		return ours
	})
}

// sweep keeps nothing until it is told to.
func (v view) sweep() sweep.Sweep {
	return sweep.Sweep{Snapshot: v.Snapshot, Status: v.status, Now: v.now, Runners: v.runnerPods(), Teardown: v.teardownPod()}
}
