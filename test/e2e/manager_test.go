//go:build e2e

package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/cluster"
	"github.com/runengine/runengine/test/internal/controlplane"
)

func TestManagerRunsNonRootUnderRestrictedPodSecurity(t *testing.T) {
	ns := parallel(t)
	system := &corev1.Namespace{ObjectMeta: named(cluster.ManagerNamespace)}
	ns.must(ns.read(system))
	expect.Equal(t, "enforced level", system.Labels["pod-security.kubernetes.io/enforce"], "restricted")

	managers := ns.nodeProcesses("/manager")
	if len(managers) != 1 || managers[0].uid == "0" {
		t.Errorf("the node runs %v, want one manager that is not root", managers)
	}
}

func TestManagerThatWasDownTellsAnExitFromADeletion(t *testing.T) {
	ns := exclusive(t)
	finishing := ns.start(ns.engine("finishing", awaitGate("finish")))
	interrupted := ns.start(ns.engine("interrupted", awaitTerm, exit(0)))

	ns.withoutManager(func() {
		ns.open("finish")
		ns.delete(ns.awaitPod(finishing.Status.PodName, "to finish", podstatus.Finished))
		ns.delete(ns.pod(interrupted.Status.PodName))
		// The kubelet's own last delete hides when the first one came.
		ns.awaitPod(interrupted.Status.PodName, "to be deleted by its kubelet", func(pod *corev1.Pod) bool {
			return pod.Status.Phase == corev1.PodSucceeded && ptr.Equal(pod.DeletionGracePeriodSeconds, new(int64(0)))
		})
	})

	minor, err := controlplane.MinorVersion(api.Config)
	ns.must(err)
	if minor >= 34 {
		ns.awaitOutcome(finishing, 1, completed)
	} else {
		// Its pod has no status.observedGeneration to show that the exit came first.
		ns.awaitOutcome(finishing, 1, failed(v1alpha1.ReasonRunnerLost))
	}
	ns.awaitOutcome(interrupted, 1, failed(v1alpha1.ReasonDisrupted))
	ns.awaitNothingLeft()
	ns.wantRunnersEver(finishing, 1)
	ns.wantRunnersEver(interrupted, 1)
}

func TestManagerRestartRepeatsNoRunAndLosesNoTrigger(t *testing.T) {
	ns := exclusive(t)
	done := ns.submit(ns.engine("done"))
	again := ns.submit(ns.engine("again"))
	running := ns.start(ns.engine("running", awaitGate("finish")))
	ns.awaitOutcome(done, 1, completed)
	ns.awaitOutcome(again, 1, completed)
	ns.awaitRelease(done)

	ns.withoutManager(func() {
		pod := ns.pod(done.Status.PodName)
		ns.delete(pod)
		ns.awaitGone(pod)
		ns.setState(again, v1alpha1.EngineStateRestart)
		ns.plugin("run", "unserved", "--image", busyboxImage, "--pickup-timeout", "1s").exits(125, "no manager has picked up engine unserved")
	})

	ns.open("finish")
	for engine, runs := range map[*v1alpha1.RunEngine]int32{done: 1, running: 1, again: 2} {
		ns.settle(engine)
		ns.awaitOutcome(engine, runs, completed)
		ns.wantRunnersEver(engine, int(runs))
	}
}
