//go:build e2e

package e2e

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

const otherFinalizer = "example.com/hold"

func TestDeletedEngineStaysUntilItsRunIsGone(t *testing.T) {
	t.Parallel()
	for _, propagation := range []metav1.DeletionPropagation{
		metav1.DeletePropagationBackground, metav1.DeletePropagationForeground, metav1.DeletePropagationOrphan,
	} {
		t.Run(string(propagation), func(t *testing.T) {
			ns := parallel(t)
			engine := ns.start(ns.engine("deleted",
				ns.spawnPod("lingering", ns.podSpec(endlessGrace, awaitTerm, awaitGate("die"))),
				ns.spawnJob("batch", ns.podSpec(shortGrace, untilStopped)), untilStopped))
			ns.awaitScripts("lingering", ns.awaitJobPod("batch"))
			ns.delete(engine, client.PropagationPolicy(propagation))

			ns.awaitRemaining(engine, "lingering")
			expect.Equal(t, "reason", engine.Status.Reason, v1alpha1.ReasonEngineDeleted)

			ns.open("die")
			ns.awaitGone(engine)
			ns.wantNothingLeft()
			ns.wantRunnersEver(engine, 1)
		})
	}
}

func TestOrphanDeletionOfAFinishedEngineKeepsItsPod(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("done"))
	ns.awaitOutcome(engine, 1, completed)
	ns.awaitRelease(engine)
	ns.delete(engine, client.PropagationPolicy(metav1.DeletePropagationOrphan))

	ns.awaitGone(engine)
	ns.wantRetained(engine.Status.PodName)
}

func TestDeletionRightAfterCreationLeavesNoPodAndTheOtherFinalizer(t *testing.T) {
	t.Parallel()
	for name, moment := range map[string]func(*namespace){
		"at once": func(*namespace) {},
		"once the pod exists": func(ns *namespace) {
			expect.Eventually(ns.t, "a pod", func() error { return expect.That(len(ns.pods()) > 0, "there is none") })
		},
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			engine := ns.submit(ns.engine("fleeting", untilStopped).TerminationGracePeriod(2).Finalizer(otherFinalizer))
			moment(ns)
			ns.delete(engine)

			ns.awaitStatus(engine, "to end", func(s *v1alpha1.RunEngineStatus) bool { return s.Phase.Final() })
			expect.Equal(t, "reason", engine.Status.Reason, v1alpha1.ReasonEngineDeleted)
			ns.wantNothingLeft()
			ns.await(engine, "to lose our finalizer", func() bool { return !slices.Contains(engine.Finalizers, v1alpha1.FinalizerCleanup) })
			expect.Equal(t, "finalizers", engine.Finalizers, []string{otherFinalizer})

			ns.edit(engine, func() { engine.Finalizers = nil })
			ns.awaitGone(engine)
		})
	}
}

func TestNamespaceDeletedDuringARunGoesAway(t *testing.T) {
	ns := parallel(t)
	ns.startFamily()
	object := &corev1.Namespace{ObjectMeta: named(ns.name)}
	ns.delete(object)

	ns.awaitGone(object)
	ns.wantProcesses(0)
}

func TestPodIsReleasedWhenItsEngineIsRemovedByHand(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("forced", awaitTerm, awaitGate("die")).TerminationGracePeriod(endlessGrace))
	ns.delete(engine)
	ns.awaitRemaining(engine, engine.Status.PodName)
	ns.edit(engine, func() { engine.Finalizers = nil })
	ns.awaitGone(engine)

	ns.open("die")
	ns.awaitNothingLeft()
}

func TestTTLDeletesTheEngineAndWhatItRetained(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("brief", awaitGate("finish")).TTL(1))
	ns.open("finish")

	ns.awaitGone(engine)
	ns.awaitNothingLeft()
	ns.awaitEvents(engine, v1alpha1.EventRunStarted, v1alpha1.EventRunCompleted)
}
