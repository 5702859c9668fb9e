package integration

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
)

func TestFinishedRunIsNotRepeatedFromAStaleCache(t *testing.T) {
	t.Parallel()
	for name, isStale := range map[string]func(*v1alpha1.RunEngine) bool{
		"as created":       func(e *v1alpha1.RunEngine) bool { return len(e.Finalizers) == 0 },
		"just claimed":     func(e *v1alpha1.RunEngine) bool { return len(e.Finalizers) > 0 },
		"while it was run": func(e *v1alpha1.RunEngine) bool { return e.Status.Phase == v1alpha1.PhaseRunning },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e, pod := w.completed(plain)
			w.delete(pod)
			stale := filter(w.journal.all(), func(written entry) bool {
				version, ok := written.object.(*v1alpha1.RunEngine)
				return ok && isStale(version)
			})[0]

			w.manager.stop()
			catchUp := w.manager.rewindCache("runengines", stale.object.GetResourceVersion())
			attempts := w.manager.always(writes, (*openCall).send)
			w.manager.start()
			w.awaitHits(attempts, 2)
			catchUp()

			e.expectRunners("1.1")
			w.expectUntouched(e.RunEngine)
		})
	}
}

func TestPodMissingFromTheCacheIsNeitherLostNorRepeated(t *testing.T) {
	w := newWorld(t)
	w.settle()
	catchUp := w.manager.holdWatch("pods")
	e := w.apply(plain)
	pod := e.runner(1, 1)
	w.node.start(pod)
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.HistoryLimit = new(int32(1)) })
	e.awaitPhase(1, v1alpha1.PhaseRunning, v1alpha1.ReasonRunnerStarted)
	e.expectRunners("1.1")
	catchUp()
	e.succeed(1, pod)
}

func TestStopKeepsAnExitThatTheCacheHasNotSeen(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.manager.holdWatch("pods")
	w.node.exit(pod, exit{})
	e.setState(v1alpha1.EngineStateStop)
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}

func TestStopWaitsForPodsThatTheCacheHasNotSeen(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.manager.holdWatch("pods")
	child := e.spawnPod("child")
	e.setState(v1alpha1.EngineStateStop)
	for _, pod := range []*corev1.Pod{pod, child} {
		w.node.terminate(pod, exit{code: sigterm})
	}
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	w.expectGone(pod, child)
}

func TestTwoManagersMakeOnePodForEachRun(t *testing.T) {
	w := newWorld(t)
	w.addManager(lifecycle.Options{})
	e, pod := w.running(plain)
	for run := int32(2); run <= 3; run++ {
		e.setState(v1alpha1.EngineStateRestart)
		w.node.terminate(pod, exit{code: sigterm})
		pod = e.start(run)
	}
	expect.Equal(t, "history", outcomes(e.succeed(3, pod)), []string{"2 Stopped/Restarted", "1 Stopped/Restarted"})
	e.expectRunners("1.1", "2.1", "3.1")
	e.expectEvents("Normal RunStarted", "Normal RunStopped", "Normal RunStarted", "Normal RunStopped", "Normal RunStarted", "Normal RunCompleted")
}

func TestDeposedManagerDoesNotTouchTheNextRun(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	child := e.spawnPod("child")
	e.setState(v1alpha1.EngineStateStop)
	e.await("the sweep to wait", says("Waiting for"))
	deposed := w.manager
	deposed.holdWatch("runengines")
	paused, resume := pause()
	w.awaitHits(deposed.always(calls("list", "pods"), paused), 1)

	w.manager = w.addManager(lifecycle.Options{})
	w.node.terminate(pod, exit{code: sigterm})
	w.node.terminate(child, exit{code: sigterm})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	e.setState(v1alpha1.EngineStateActive)
	next := e.start(2)

	passes := deposed.always(calls("list", "jobs"), (*openCall).send)
	resume()
	w.awaitHits(passes, 3)
	w.expectUntouched(next)
	e.succeed(2, next)
}
