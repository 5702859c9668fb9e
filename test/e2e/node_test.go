//go:build e2e

package e2e

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestDeadNodeIsNamedAndKillEndsTheRun(t *testing.T) {
	ns := exclusive(t)
	engine := ns.start(ns.engine("stranded", untilStopped).TerminationGracePeriod(1))
	pod := ns.pod(engine.Status.PodName)

	ns.withoutKubelet(func() {
		ns.awaitMessage(engine, v1alpha1.ReasonNodeSilent, pod.Spec.NodeName)
		expect.Equal(t, "phase", engine.Status.Phase, v1alpha1.PhaseRunning)
		ns.setState(engine, v1alpha1.EngineStateStop)
		ns.awaitRemaining(engine, pod.Name)

		// With no other node, all that another run can do is to wait for one and be stopped.
		other := ns.submit(ns.engine("other"))
		ns.awaitMessage(other, "Unschedulable", "nodes are available")
		ns.setState(other, v1alpha1.EngineStateStop)
		ns.awaitOutcome(other, 1, stopped)

		ns.awaitRemaining(engine, pod.Name)
		ns.setState(engine, v1alpha1.EngineStateKill)
		ns.awaitOutcome(engine, 1, stopped)
		expect.Equal(t, "unconfirmed", leftoverNames(engine.Status.Cleanup.Unconfirmed), []string{pod.Name})
		expect.Contains(t, "message", engine.Status.Message, pod.Spec.NodeName)
		ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
		ns.awaitGone(pod)
		ns.awaitRelease(engine)
		ns.wantProcesses(1)
	})

	ns.awaitNoProcesses()
	ns.settle(engine)
	ns.awaitOutcome(engine, 1, stopped)
	ns.wantRunnersEver(engine, 1)
}
