//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/cluster"
)

func TestRunnerThatExitsZeroCompletes(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("plain", say("done")))

	ns.awaitOutcome(engine, 1, completed)
	ns.wantExitCode(engine, 0)
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
	ns.wantRetained(engine.Status.PodName)
	expect.Equal(t, "node", enginestate.LatestAttempt(&engine.Status).Node, ns.pod(engine.Status.PodName).Spec.NodeName)
	expect.Equal(t, "logs", ns.logs(engine.Status.PodName), readyLine+"done\n")
	ns.awaitRelease(engine)
	ns.awaitEvents(engine, v1alpha1.EventRunStarted, v1alpha1.EventRunCompleted)
}

func TestRunnerThatExitsThreeFailsAfterOneAttempt(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("failing", leaveMessage("table users is locked"), exit(3)))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	ns.wantExitCode(engine, 3)
	expect.Contains(t, "message", engine.Status.Message, "code 3", "table users is locked")
	ns.awaitRelease(engine)
	ns.settle(engine)
	expect.Equal(t, "attempt", engine.Status.Attempt, 1)
	ns.wantRunnersEver(engine, 1)
	ns.awaitEvents(engine, v1alpha1.EventRunStarted, v1alpha1.EventRunFailed)
}

func TestCommandThatDoesNotExistFailsAndIsNamed(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("typo").Command("/no-such-program"))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	ns.wantExitCode(engine, 128)
	expect.Contains(t, "message", engine.Status.Message, "/no-such-program")
	expect.Equal(t, "attempts", len(engine.Status.Attempts), 1)
	if started := enginestate.LatestAttempt(&engine.Status).StartTime; started != nil && started.Before(&engine.CreationTimestamp) {
		t.Errorf("the attempt started at %v, before its engine was created", started)
	}
}

func TestFailedInitContainerFailsTheRun(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("init").InitContainer("prepare", runnerImage, ns.script(leaveMessage("no such bucket"), exit(4))...))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonInitFailed))
	expect.Contains(t, "message", engine.Status.Message, "prepare", "no such bucket")
	ns.wantRetained(engine.Status.PodName)
}

func TestRunnerCompletesBesideAnEndlessSidecar(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("sidecar", awaitGate("finish"), say("done")).
		Container("proxy", runnerImage, ns.script(ignoreTerm)...).TerminationGracePeriod(2))
	ns.awaitPod(engine.Status.PodName, "to run both containers", cluster.Ready)
	ns.wantProcesses(2)
	ns.open("finish")

	ns.awaitOutcome(engine, 1, completed)
	ns.wantExitCode(engine, 0)
	ns.wantRetained(engine.Status.PodName)
	expect.Equal(t, "logs", ns.kubectl("logs", engine.Status.PodName), readyLine+"done\n")
}

func TestFailingSidecarDoesNotDecideTheOutcome(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("sidecar", awaitGate("finish")).Container("proxy", runnerImage, ns.script(exit(1))...))
	ns.awaitPod(engine.Status.PodName, "to lose its sidecar", func(pod *corev1.Pod) bool {
		return slices.ContainsFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.State.Terminated != nil })
	})
	ns.open("finish")

	ns.awaitOutcome(engine, 1, completed)
}

func TestNativeSidecarIsWaitedForAndDoesNotDecide(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("native", awaitGate("finish")).TerminationGracePeriod(endlessGrace).
		NativeSidecar("proxy", runnerImage, ns.script(awaitTerm, awaitGate("flushed"), exit(1))...))
	ns.open("finish")

	expect.Eventually(ns.t, "the runner to exit", func() error { return expect.That(len(ns.processes()) == 1, "the sidecar is not alone") })
	ns.settle(engine)
	ns.wantCondition(engine, v1alpha1.ConditionFinished, metav1.ConditionFalse)

	ns.open("flushed")
	ns.awaitOutcome(engine, 1, completed)
	ns.wantRetained(engine.Status.PodName)
}

func TestEvictionAnsweredWithExitZeroIsDisrupted(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("evicted", awaitTerm, exit(0)))
	pod := ns.pod(engine.Status.PodName)
	ns.must(api.SubResource("eviction").Create(ns.ctx, pod, &policyv1.Eviction{}))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonDisrupted))
	ns.wantExitCode(engine, 0)
	expect.Contains(t, "message", engine.Status.Message, "evicted")
	ns.awaitGone(pod)
	ns.wantRunnersEver(engine, 1)
}

func TestPodDeletionAnsweredWithExitZeroIsDisrupted(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("deleted", awaitTerm, exit(0)))
	pod := ns.pod(engine.Status.PodName)
	ns.delete(pod)

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonDisrupted))
	ns.wantExitCode(engine, 0)
	ns.awaitGone(pod)
	ns.wantRunnersEver(engine, 1)
}

func TestForcedPodDeletionEndsTheRunOnlyWhenTheRunnerIsDead(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("forced", ignoreTerm))
	ns.delete(ns.pod(engine.Status.PodName), client.GracePeriodSeconds(0))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonDisrupted))
	ns.wantProcesses(0)
	ns.awaitNothingLeft()
}

func TestLivenessKillAnsweredWithExitZeroIsNoSuccess(t *testing.T) {
	ns := parallel(t)
	// The probe passes until the shell has set its trap.
	engine := ns.submit(ns.engine("hung").Image(busyboxImage).
		Command("sh", "-c", `trap "exit 0" TERM; touch /hung; sleep 86400 & wait`).
		Runner(func(c *corev1.Container) {
			c.LivenessProbe = &corev1.Probe{
				ProbeHandler:  corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"test", "!", "-e", "/hung"}}},
				PeriodSeconds: 1, TimeoutSeconds: 30, FailureThreshold: 1,
			}
		}))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	ns.wantExitCode(engine, 0)
	expect.Contains(t, "message", strings.ToLower(engine.Status.Message), "liveness")
}

func TestTimeoutKeepsTheRunnerPodAndItsLogs(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("slow", awaitTerm, say("stopped at row 7"), exit(143)).Runner(logInStatus))
	// Set only now, or a slow start would use it up.
	ns.edit(engine, func() { engine.Spec.TimeoutSeconds = new(int32(1)) })

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonTimedOut))
	ns.wantExitCode(engine, 143)
	ns.wantRetained(engine.Status.PodName)
	expect.Contains(t, "logs", ns.logs(engine.Status.PodName), "stopped at row 7")
	expect.Contains(t, "output", enginestate.LatestAttempt(&engine.Status).Output, "stopped at row 7")
}

func TestTimeoutCountsWaiting(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("waiting").Image(unpullableImage).Timeout(3))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonTimedOut))
	ns.wantNothingLeft()
}
