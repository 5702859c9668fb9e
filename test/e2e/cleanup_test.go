//go:build e2e

package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestPolicyDecidesAboutWhatIsFinished(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		policy   v1alpha1.CleanupPolicy
		exitCode int
		want     outcome
		retained bool
	}{
		"Retain":                      {v1alpha1.CleanupPolicyRetain, 0, completed, true},
		"Delete":                      {v1alpha1.CleanupPolicyDelete, 1, failed(v1alpha1.ReasonRunnerFailed), false},
		"DeleteOnSuccess, completing": {v1alpha1.CleanupPolicyDeleteOnSuccess, 0, completed, false},
		"DeleteOnSuccess, failing":    {v1alpha1.CleanupPolicyDeleteOnSuccess, 1, failed(v1alpha1.ReasonRunnerFailed), true},
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			brief, endless := ns.podSpec(shortGrace, say("result")), ns.podSpec(shortGrace, untilStopped)
			engine := ns.start(ns.engine("spawner",
				ns.spawnPod("brief-pod", brief), ns.spawnJob("brief-job", brief),
				ns.spawnPod("endless-pod", endless), ns.spawnJob("endless-job", endless),
				awaitGate("finish"), exit(tc.exitCode),
			).Cleanup(v1alpha1.CleanupSpec{Policy: tc.policy}))
			ns.awaitPod("brief-pod", "to finish", podstatus.Finished)
			ns.awaitJobComplete("brief-job")
			jobPod := ns.awaitJobPod("brief-job")
			ns.awaitScripts("endless-pod", ns.awaitJobPod("endless-job"))
			ns.open("finish")

			ns.awaitOutcome(engine, 1, tc.want)
			if !tc.retained {
				ns.wantNothingLeft()
				return
			}
			ns.wantRetained(engine.Status.PodName, "brief-pod", jobPod)
			expect.Equal(t, "Jobs", names(ns.jobs()), []string{"brief-job"})
			expect.Contains(t, "logs of the pod", ns.logs("brief-pod"), "result")
			expect.Contains(t, "logs of the Job", ns.logs(jobPod), "result")

			// With its finalizer gone, only owner references can remove the rest.
			ns.awaitRelease(engine)
			ns.delete(engine)
			ns.awaitNothingLeft()
		})
	}
}

// startFamily starts a runner that spawns a pod and a Job, and waits until all three run.
func (ns *namespace) startFamily() *v1alpha1.RunEngine {
	ns.t.Helper()
	child := ns.podSpec(shortGrace, untilStopped)
	engine := ns.start(ns.engine("family", ns.spawnPod("child", child), ns.spawnJob("batch", child), untilStopped))
	ns.awaitScripts("child", ns.awaitJobPod("batch"))
	ns.wantProcesses(3)
	return engine
}

func TestStopLeavesNoProcessOnTheNode(t *testing.T) {
	ns := parallel(t)
	engine := ns.startFamily()
	ns.setState(engine, v1alpha1.EngineStateStop)

	ns.awaitOutcome(engine, 1, stopped)
	ns.wantNothingLeft()
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
	// The garbage collector may be the first to delete the Job's pod.
	pods := min(max(engine.Status.Cleanup.Removed["Pod"], 2), 3)
	expect.Equal(t, "receipt", engine.Status.Cleanup, &v1alpha1.CleanupStatus{Removed: map[string]int32{"Pod": pods, "Job": 1}})
}

func TestStopTouchesOnlyItsOwnRun(t *testing.T) {
	ns := parallel(t)
	ns.create(&corev1.Pod{ObjectMeta: named("bystander"), Spec: ns.podSpec(shortGrace, untilStopped)})
	neighbour := ns.start(ns.engine("neighbour", untilStopped))
	engine := ns.start(ns.engine("stopped", untilStopped))
	ns.awaitScripts("bystander")
	ns.setState(engine, v1alpha1.EngineStateStop)

	ns.awaitOutcome(engine, 1, stopped)
	expect.Equal(t, "pods", names(ns.pods()), []string{"bystander", neighbour.Status.PodName})
	ns.wantProcesses(2)
}

func TestStopRemovesSpawnedPodsThatAreStillPending(t *testing.T) {
	ns := parallel(t)
	unscheduled, unpullable := ns.podSpec(shortGrace), ns.podSpec(shortGrace)
	unscheduled.NodeSelector = map[string]string{"no": "such-node"}
	unpullable.Containers[0].Image = unpullableImage
	engine := ns.start(ns.engine("spawner",
		ns.spawnPod("unscheduled", unscheduled), ns.spawnPod("unpullable", unpullable), ns.spawnJob("batch", unpullable), untilStopped))
	ns.awaitJobPod("batch")
	ns.awaitPod("unpullable", "to reach its node", func(pod *corev1.Pod) bool { return pod.Status.StartTime != nil })
	ns.setState(engine, v1alpha1.EngineStateStop)

	ns.awaitOutcome(engine, 1, stopped)
	ns.wantNothingLeft()
}

func TestStopWaitsForUnlabelledJobPods(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("spawner", ns.spawnJob("batch", ns.podSpec(endlessGrace, awaitTerm, awaitGate("die"))), untilStopped))
	jobPod := ns.awaitJobPod("batch")
	ns.awaitScripts(jobPod)
	expect.Equal(t, "the Job pod's run label", ns.pod(jobPod).Labels[v1alpha1.LabelEngineUID], "")
	ns.setState(engine, v1alpha1.EngineStateStop)

	ns.awaitRemaining(engine, "batch", jobPod)
	ns.wantGrace(jobPod, endlessGrace)
	ns.wantProcesses(1)

	ns.open("die")
	ns.awaitOutcome(engine, 1, stopped)
	ns.wantNothingLeft()
}

func TestStopRemovesWhatTheRunnerSpawnsWhileDying(t *testing.T) {
	ns := parallel(t)
	child := ns.podSpec(2, untilStopped)
	engine := ns.start(ns.engine("spawner", awaitTerm, ns.spawnPod("late-pod", child), ns.spawnJob("late-job", child), exit(143)).
		TerminationGracePeriod(endlessGrace))
	ns.setState(engine, v1alpha1.EngineStateStop)

	ns.awaitOutcome(engine, 1, stopped)
	// Any other code would mean that a spawn failed.
	ns.wantExitCode(engine, 143)
	ns.wantNothingLeft()
}

func TestCleanupsGracePeriodReachesJobPods(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		cleanup v1alpha1.CleanupSpec
		want    int64
	}{
		"Force":    {v1alpha1.CleanupSpec{Mode: v1alpha1.CleanupModeForce}, 1},
		"Graceful": {v1alpha1.CleanupSpec{GracePeriodSeconds: new(int32(3))}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			deaf := ns.podSpec(endlessGrace, ignoreTerm)
			engine := ns.start(ns.engine("spawner", ns.spawnPod("child", deaf), ns.spawnJob("batch", deaf), ignoreTerm).
				TerminationGracePeriod(endlessGrace).Cleanup(tc.cleanup))
			pods := []string{engine.Status.PodName, "child", ns.awaitJobPod("batch")}
			ns.awaitScripts(pods...)
			ns.setState(engine, v1alpha1.EngineStateStop)

			ns.awaitOutcome(engine, 1, stopped)
			ns.wantNothingLeft()
			for _, pod := range pods {
				ns.wantGrace(pod, tc.want)
			}
		})
	}
}

func TestRestartClearsTheWayForObjectsOfTheSameNames(t *testing.T) {
	ns := parallel(t)
	child := ns.podSpec(shortGrace)
	engine := ns.start(ns.engine("spawner", ns.spawnPod("child", child), ns.spawnJob("batch", child), awaitGate("finish")))
	ns.awaitPod("child", "to finish", podstatus.Finished)
	ns.awaitJobComplete("batch")
	ns.open("finish")
	ns.awaitOutcome(engine, 1, completed)

	// The runner fails if either name is taken.
	ns.setState(engine, v1alpha1.EngineStateRestart)
	ns.awaitOutcome(engine, 2, completed)
}

func TestCleanupStuckOnAFinalizerSaysSoAndRecovers(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("spawner", ns.spawnPod("held", ns.podSpec(1)), untilStopped).
		Cleanup(v1alpha1.CleanupSpec{StuckAfterSeconds: new(int32(1))}))
	held := ns.awaitPod("held", "to finish", podstatus.Finished)
	ns.edit(held, func() { held.Finalizers = []string{otherFinalizer} })
	ns.setState(engine, v1alpha1.EngineStateStop)

	ns.awaitMessage(engine, v1alpha1.ReasonStopRequested, "stuck on Pod held")
	expect.Contains(t, "message", engine.Status.Message, otherFinalizer)
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)

	ns.edit(held, func() { held.Finalizers = nil })
	ns.awaitOutcome(engine, 1, stopped)
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
	ns.wantNothingLeft()
}
