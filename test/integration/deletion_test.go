package integration

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestDeletedEngineStaysUntilItsRunIsGone(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	child := e.spawnPod("child")
	w.delete(e.RunEngine)
	w.node.terminate(pod, exit{code: sigterm})
	w.settle()
	e.awaitPhase(1, v1alpha1.PhaseFinalizing, v1alpha1.ReasonEngineDeleted)

	w.node.terminate(child, exit{code: sigterm})
	w.awaitGone(e.RunEngine)
	w.expectGone(pod, child)
}

func TestDeletionLeavesTheEnginesOtherFinalizer(t *testing.T) {
	t.Parallel()
	check := func(t *testing.T, e *engine, run int32) {
		e.awaitEnd(run, v1alpha1.PhaseStopped, v1alpha1.ReasonEngineDeleted)
		expect.Equal(t, "finalizers", e.Finalizers, []string{foreignFinalizer})
	}
	t.Run("before the manager has seen it", func(t *testing.T) {
		w := newWorld(t)
		w.manager.stop()
		e := w.apply(plain.Finalizer(foreignFinalizer))
		w.delete(e.RunEngine)
		w.manager.start()
		check(t, e, 0)
		e.expectRunners()
	})
	t.Run("while its pod is being created", func(t *testing.T) {
		w := newWorld(t)
		paused, resume := pause()
		create := w.manager.once(calls("create", "pods"), paused)
		e := w.apply(plain.Finalizer(foreignFinalizer))
		w.awaitHits(create, 1)
		w.delete(e.RunEngine)
		resume()
		check(t, e, 1)
		w.expectGone(e.runner(1, 1))
	})
}

func TestForegroundDeletionIsNoDisruption(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.manager.whileDown(func() {
		w.delete(e.RunEngine, client.PropagationPolicy(metav1.DeletePropagationForeground))
		w.delete(pod)
		w.node.terminate(pod, exit{})
	})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonEngineDeleted)
	w.expectGone(pod)
}

func TestPodsOfAnEngineThatIsGoneAreReleased(t *testing.T) {
	t.Parallel()
	orphan := func(t *testing.T, then func(*world)) *corev1.Pod {
		w := newWorld(t)
		e, pod := w.running(plain)
		w.addFinalizer(pod, foreignFinalizer)
		w.manager.whileDown(func() {
			w.removeFinalizer(e.RunEngine, v1alpha1.FinalizerCleanup)
			w.delete(e.RunEngine)
			then(w)
		})
		w.eventually("the pod's release", func() bool { return w.refresh(pod) && len(pod.Finalizers) < 2 })
		return pod
	}
	t.Run("for good", func(t *testing.T) {
		expect.Equal(t, "finalizers", orphan(t, func(*world) {}).Finalizers, []string{foreignFinalizer})
	})
	t.Run("and replaced by one of the same name", func(t *testing.T) {
		expect.Equal(t, "finalizers", orphan(t, func(w *world) { w.apply(plain) }).Finalizers, []string{foreignFinalizer})
	})
}

func TestPodIsNotReleasedBecauseTheCacheLacksItsEngine(t *testing.T) {
	w := newWorld(t)
	var before v1alpha1.RunEngineList
	w.must(admin.List(w.ctx, &before, client.InNamespace(w.namespace)))
	e, pod := w.running(plain)

	w.manager.stop()
	catchUp := w.manager.rewindCache("runengines", before.ResourceVersion)
	lookUp := w.manager.once(calls("get", "runengines"), (*openCall).send)
	w.manager.start()
	w.awaitHits(lookUp, 1)
	catchUp()
	w.settle()
	w.expectUntouched(pod)
	e.succeed(1, pod)
}
