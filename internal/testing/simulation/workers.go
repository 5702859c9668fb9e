package simulation

import (
	"cmp"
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

// workersSpec always has a count.
func (w *world) workersSpec(step string) v1alpha1.WorkersSpec {
	spec := ptr.Deref(w.stepSpec(step).Workers, v1alpha1.WorkersSpec{Count: 1})
	spec.Count += int32(len(spec.Values))
	return spec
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
	if spec, r := w.workersSpec(started.slot.Step), w.runOf(started.runKey()); spec.StartTogether {
		skipped := w.doneBefore(r).Len() + len(r.progress.of(started.slot.Step).successes)
		w.tally["a start together"]++
		if ready := filter(w.coworkers(started), func(wl *workload) bool { return wl.reachedBarrier }); len(ready)+skipped < int(spec.Count) {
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

// outcomeOf is not known once a later pod has taken the worker's place in the status.
func (w *world) outcomeOf(wl *workload, attempt v1alpha1.Attempt, status *v1alpha1.RunEngineStatus) (outcome v1alpha1.Reason, known bool) {
	i := slices.IndexFunc(status.Workers, func(worker v1alpha1.WorkerStatus) bool { return worker.Index == wl.slot.Worker })
	later := func(other *workload) bool {
		return other.slot.Worker == wl.slot.Worker && other.slot.Retry > wl.slot.Retry
	}
	switch {
	case w.stepSpec(wl.slot.Step).Workers == nil && attempt.Reason == v1alpha1.ReasonStepPassed:
		return v1alpha1.ReasonRunnerSucceeded, true
	case w.stepSpec(wl.slot.Step).Workers == nil:
		return attempt.Reason, true
	case attempt.Number != status.Attempt:
		return "", false
	case i < 0:
		return v1alpha1.ReasonRunnerSucceeded, lists(status.Queue.SucceededIndexes, wl.slot.Worker) && !slices.ContainsFunc(w.coworkers(wl), later)
	case status.Workers[i].Retry != wl.slot.Retry:
		return "", false
	}
	outcome = status.Workers[i].Reason
	if asked := attempt.Reason == v1alpha1.ReasonStopRequested || attempt.Reason == v1alpha1.ReasonRestarted; asked && outcome == v1alpha1.ReasonAborted {
		return cmp.Or(wl.outcome, attempt.Reason), true
	}
	return outcome, true
}

// checkWorkers is for each status.
func (w *world) checkWorkers(engine *v1alpha1.RunEngine) {
	r, status, spec := w.run(), &engine.Status, w.workersSpec(engine.Status.Step)
	queue := ptr.Deref(status.Queue, v1alpha1.QueueStatus{})
	r.attempt, r.teardownBegun, r.failedWorkers = status.Attempt, status.Teardown != nil, queue.Failed
	allAtOnce := spec.Parallelism == 0 && spec.Canary == 0
	atWork := status.Phase == v1alpha1.PhaseRunning || status.Phase == v1alpha1.PhaseInitialized
	switch {
	case !atWork || queue.Failed <= spec.TolerateFailures || spec.OnFailure == v1alpha1.OnFailureContinue:
	case spec.OnFailure == v1alpha1.OnFailureAbort || allAtOnce:
		w.breaks(honestOutcome, "%d workers have failed, and the attempt goes on", queue.Failed)
	default:
		w.tally["a queue that drains"]++
		r.drainingAttempt = status.Attempt
	}
	if status.Phase != v1alpha1.PhaseCompleted || status.Reason == v1alpha1.ReasonAlreadyDone || w.hasSteps() {
		return
	}
	succeeded := w.doneBefore(r)
	for _, wl := range w.podsOf(r) {
		if wl.isRunner() && wl.slot.Attempt == status.Attempt && wl.succeeded() && !wl.tripped {
			succeeded.Insert(wl.part)
		}
	}
	if succeeded.Len() < int(max(spec.Count-spec.TolerateFailures, queue.Succeeded)) {
		w.breaks(honestOutcome, "run %d is Completed, and %d runners of it succeeded", status.Run, succeeded.Len())
	}
	for what, reached := range map[string]bool{"a failure that was tolerated": queue.Failed > 0, "a long queue that completes": queue.Long, "a run that skips": queue.Skipped > 0} {
		if reached {
			w.tally[what]++
		}
	}
}
