package integration

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestDeletionSeenBeforeExitZeroIsNotSuccess(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.delete(pod)
	e.awaitPhase(1, v1alpha1.PhaseFinalizing, v1alpha1.ReasonDisrupted)
	// Without an event, only the stored outcome tells which came first.
	w.manager.whileDown(func() {
		w.node.exit(pod, exit{})
		w.node.remove(pod)
	})

	expect.Equal(t, "exit code", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonDisrupted).ExitCode, new(int32(0)))
	w.expectGone(pod)
	e.expectRunners("1.1")
}

// podStatusHasGeneration reports whether a pod's status can show that it predates the pod's deletion.
func podStatusHasGeneration() bool { return kubernetesMinor >= 34 }

func TestWhichCameFirstWhileTheManagerWasDown(t *testing.T) {
	t.Parallel()
	phaseByStatus, reasonByStatus := v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded
	if !podStatusHasGeneration() {
		phaseByStatus, reasonByStatus = v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerLost
	}
	for name, tc := range map[string]struct {
		// In each, the runner exits 0.
		happens func(w *world, pod *corev1.Pod, now time.Time)
		phase   v1alpha1.Phase
		reason  v1alpha1.Reason
	}{
		"eviction, by the time of its mark": {func(w *world, pod *corev1.Pod, now time.Time) {
			w.evict(pod, now)
			w.node.exit(pod, exit{at: now.Add(time.Second)})
			w.node.remove(pod)
		}, v1alpha1.PhaseFailed, v1alpha1.ReasonDisrupted},
		"exit, by the time of the eviction's mark": {func(w *world, pod *corev1.Pod, now time.Time) {
			w.node.publishExit(pod, exit{at: now})
			w.evict(pod, now.Add(time.Second))
			w.node.finish(pod)
			w.node.remove(pod)
		}, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded},
		"eviction in the second of the exit, by the Killing event": {func(w *world, pod *corev1.Pod, now time.Time) {
			w.evict(pod, now)
			w.node.terminate(pod, exit{at: now})
		}, v1alpha1.PhaseFailed, v1alpha1.ReasonDisrupted},
		"kubelet eviction in the second of the exit": {func(w *world, pod *corev1.Pod, now time.Time) {
			w.node.kill(pod, exit{at: now})
			w.node.fail(pod, "Evicted", "The node was low on resource: memory.", disruptionTarget(corev1.PodReasonTerminationByKubelet, now))
		}, v1alpha1.PhaseFailed, v1alpha1.ReasonDisrupted},
		"deletion, by the Killing event": {func(w *world, pod *corev1.Pod, _ time.Time) {
			w.delete(pod)
			w.node.terminate(pod, exit{})
		}, v1alpha1.PhaseFailed, v1alpha1.ReasonDisrupted},
		"exit, by a status that predates the deletion": {func(w *world, pod *corev1.Pod, _ time.Time) {
			w.node.exit(pod, exit{})
			w.delete(pod)
		}, phaseByStatus, reasonByStatus},
		"exit in the second of the eviction, by a status that predates it": {func(w *world, pod *corev1.Pod, now time.Time) {
			w.node.exit(pod, exit{at: now})
			w.evict(pod, now)
		}, phaseByStatus, reasonByStatus},
		"nothing tells": {func(w *world, pod *corev1.Pod, _ time.Time) {
			w.delete(pod)
			w.node.exit(pod, exit{})
			w.node.remove(pod)
		}, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerLost},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e, pod := w.running(plain)
			w.manager.whileDown(func() { tc.happens(w, pod, time.Now()) })
			expect.Equal(t, "exit code", e.awaitEnd(1, tc.phase, tc.reason).ExitCode, new(int32(0)))
		})
	}
}

func TestVanishedPodIsLostAndNotReplaced(t *testing.T) {
	w := newWorld(t)
	w.waive(storedBeforeReleased)
	e, pod := w.running(plain)
	w.manager.whileDown(func() {
		w.removeFinalizer(pod, v1alpha1.FinalizerOutcome)
		w.node.remove(pod)
	})

	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerLost)
	expect.Contains(t, "the message", s.Message, pod.Name)
	expect.Equal(t, "exit code", s.ExitCode, nil)
	e.expectRunners("1.1")
}

func TestRunnerWithoutItsLabelIsStillFollowed(t *testing.T) {
	t.Parallel()
	unlabelled := func(t *testing.T) (*world, *engine, *corev1.Pod) {
		w := newWorld(t)
		e, pod := w.running(plain)
		w.update(pod, func() { delete(pod.Labels, v1alpha1.LabelEngineUID) })
		w.settle()
		expect.Equal(t, "phase", e.awaitAnswer().Phase, v1alpha1.PhaseRunning)
		return w, e, pod
	}
	t.Run("to its exit", func(t *testing.T) {
		_, e, pod := unlabelled(t)
		e.succeed(1, pod)
		e.expectRunners("1.1")
	})
	t.Run("through a stop", func(t *testing.T) {
		w, e, pod := unlabelled(t)
		e.setState(v1alpha1.EngineStateStop)
		w.node.terminate(pod, exit{code: sigterm})
		e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
		w.expectGone(pod)
	})
	t.Run("when that happens between its outcome and its release", func(t *testing.T) {
		w := newWorld(t)
		e, pod := w.running(plain)
		refusal := w.manager.always(calls("patch", "pods"), refuse(errInternal))
		w.node.exit(pod, exit{})
		w.awaitHits(refusal, 1)
		w.manager.whileDown(func() {
			w.update(pod, func() { delete(pod.Labels, v1alpha1.LabelEngineUID) })
			refusal.lift()
		})
		e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
		w.refresh(pod)
		expect.Equal(t, "the pod's finalizers", pod.Finalizers, nil)
	})
	t.Run("when its first release fails", func(t *testing.T) {
		w, e, pod := unlabelled(t)
		w.manager.once(calls("patch", "pods"), refuse(errInternal))
		e.succeed(1, pod)
		w.refresh(pod)
		expect.Equal(t, "the pod's finalizers", pod.Finalizers, nil)
	})
}
