package simulation

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/podtest"
)

const (
	sidecarName = "sidecar"
	initName    = "init"
)

func (w *world) workersSpec() v1alpha1.WorkersSpec {
	return ptr.Deref(w.manifest.Spec.Workers, v1alpha1.WorkersSpec{Count: 1})
}

// coworkers are the runners of the workload's attempt, itself included.
func (w *world) coworkers(of *workload) []*workload {
	return filter(w.workloadsOf(of.engine), func(wl *workload) bool {
		return wl.isRunner() && of.isRunner() && wl.slot.Run == of.slot.Run && wl.slot.Attempt == of.slot.Attempt
	})
}

// held reports whether a kubelet would fail to work out the pod's mounts.
func (wl *workload) held() bool {
	return wl.hasBarrier && !wl.main.ran() && (wl.pod == nil || wl.pod.Annotations[v1alpha1.AnnotationStart] == "")
}

func hasBarrier(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Containers[0].VolumeMounts, func(mount corev1.VolumeMount) bool { return mount.SubPathExpr != "" })
}

func (wl *workload) reportBarrier(container string, pod *corev1.Pod) {
	wl.reachedBarrier = true
	podtest.AtBarrier(container)(pod)
}

func (w *world) checkStartsTogether(started *workload) {
	if spec := w.workersSpec(); spec.StartTogether {
		w.tally["a start together"]++
		if ready := filter(w.coworkers(started), func(wl *workload) bool { return wl.reachedBarrier }); len(ready) < int(spec.Count) {
			w.breaks(startsTogether, "%s starts when %d are ready", started.name, len(ready))
		}
	}
}

func (w *world) guardExits(c *choice) {
	wl := w.choose(c, func(wl *workload) bool { return wl.isRunner() && wl.main.alive() && wl.sidecar.alive() && !wl.stopping })
	if wl != nil && len(w.manifest.Spec.Guards) > 0 {
		w.narrate("the guard of %s exits", wl.name)
		wl.sidecar.ended, wl.sidecar.code, wl.tripped = w.stamp(), 1, true
	}
}

// checkGuards is for each pod that the manager creates.
func (w *world) checkGuards(created *workload) {
	if created.isTeardown() && created.hasSidecar && len(w.manifest.Spec.Guards) > 0 {
		w.breaks(staysGuarded, "%s has the guard", created.name)
	}
	for _, wl := range w.workloadsOf(created.engine) {
		if created.isRunner() && wl.outcome == v1alpha1.ReasonGuardTripped && wl.slot.Run == created.slot.Run && wl.slot.Attempt < created.slot.Attempt {
			w.breaks(staysGuarded, "%s follows %s", created.name, wl.name)
		}
	}
}

// outcomeOf is empty once a later attempt has taken the worker's place in the status.
func outcomeOf(wl *workload, attempt v1alpha1.Attempt, status *v1alpha1.RunEngineStatus) (outcome v1alpha1.Reason, known bool) {
	switch {
	case len(status.Workers) == 0:
		return attempt.Reason, true
	case attempt.Number != status.Attempt:
		return "", false
	}
	outcome = status.Workers[wl.slot.Worker].Reason
	if asked := attempt.Reason == v1alpha1.ReasonStopRequested || attempt.Reason == v1alpha1.ReasonRestarted; asked && outcome == v1alpha1.ReasonAborted {
		return attempt.Reason, true
	}
	return outcome, true
}

// checkWorkers is for each status.
func (w *world) checkWorkers(engine *v1alpha1.RunEngine) {
	status, spec := &engine.Status, w.workersSpec()
	failed := filter(status.Workers, func(worker v1alpha1.WorkerStatus) bool {
		return !slices.Contains([]v1alpha1.Reason{"", v1alpha1.ReasonRunnerSucceeded, v1alpha1.ReasonAborted}, worker.Reason)
	})
	if atWork := status.Phase == v1alpha1.PhaseRunning || status.Phase == v1alpha1.PhaseInitialized; atWork && len(failed) > int(spec.TolerateFailures) {
		w.breaks(honestOutcome, "%d workers have failed, and the attempt goes on", len(failed))
	}
	if status.Phase != v1alpha1.PhaseCompleted || status.Reason == v1alpha1.ReasonAlreadyDone {
		return
	}
	succeeded := filter(w.workloadsOf(engine.UID), func(wl *workload) bool {
		return wl.isRunner() && wl.slot.Run == status.Run && wl.slot.Attempt == status.Attempt && wl.succeeded() && !wl.tripped
	})
	if len(succeeded) < int(spec.Count-spec.TolerateFailures) {
		w.breaks(honestOutcome, "run %d is Completed, and %d runners of it succeeded", status.Run, len(succeeded))
	}
	if len(failed) > 0 {
		w.tally["a failure that was tolerated"]++
	}
}
