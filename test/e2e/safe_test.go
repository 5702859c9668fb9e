//go:build e2e

package e2e

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

var alreadyDone = outcome{v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone}

// awaitInit waits until the engine's status knows of that init container.
func (ns *namespace) awaitInit(engine *v1alpha1.RunEngine, name string) {
	ns.t.Helper()
	ns.awaitStatus(engine, "to run "+name, func(s *v1alpha1.RunEngineStatus) bool { return enginestate.LatestAttempt(s).StartedInit == name })
}

func TestRollbackToAnEarlierRunIDRunsNothing(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("migrate").RunID("41"))
	ns.awaitOutcome(engine, 1, completed)
	ns.edit(engine, func() { engine.Spec.RunID = "42" })
	ns.awaitOutcome(engine, 2, completed)
	ns.edit(engine, func() { engine.Spec.RunID = "41" })
	ns.awaitOutcome(engine, 3, alreadyDone)
	ns.wantRunnersEver(engine, 2)
}

func TestEditWhileAnInitContainerRunsIsForTheNextRun(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("migrate", printEnv).Env("VERSION", "old").InitContainer("schema", runnerImage, ns.script(awaitGate("go"))...))
	ns.awaitInit(engine, "schema")
	ns.edit(engine, func() { engine.Spec.Env[0].Value = "new" })
	ns.settle(engine)
	ns.open("go")

	ns.awaitOutcome(engine, 1, completed)
	ns.wantRunnersEver(engine, 1)
	expect.Contains(t, "the log", ns.logs(engine.Status.PodName), "VERSION=old\n")
	ns.wantCondition(engine, v1alpha1.ConditionReady, metav1.ConditionFalse)
}

func TestStopDuringAnInitContainerIsFollowedByTheTeardown(t *testing.T) {
	ns := parallel(t)
	cleanup := ns.undoWith()
	cleanup.Teardown.SkipContainers = []string{"inject"}
	engine := ns.submit(ns.engine("chaos").InitContainer("inject", runnerImage, ns.script(untilStopped)...).Cleanup(cleanup))
	ns.awaitInit(engine, "inject")
	ns.setState(engine, v1alpha1.EngineStateStop)
	ns.awaitOutcome(engine, 1, stopped)
	ns.wantTeardown(engine, v1alpha1.TeardownSucceeded, 1)
}

func TestInitContainerThatHasSucceededIsNotRepeatedByAnEditOrANewEngine(t *testing.T) {
	ns := parallel(t)
	migration := ns.engine("migrate").RunID("41").
		InitContainer("schema", runnerImage, ns.script()...).InitContainer("data", runnerImage, ns.script(exit(1))...)
	engine := ns.submit(migration)
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonInitFailed))
	ns.edit(engine, func() { engine.Spec.Template.Labels = map[string]string{"team": "shop"} })
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonInitFailed))
	ns.wantRunnersEver(engine, 1)

	ns.delete(engine)
	ns.awaitGone(engine)
	ns.awaitMessage(ns.submit(migration), v1alpha1.ReasonWaitingForRestart, "kubectl runengine acknowledge migrate")
}

func TestRestartWaitsForAPersonIfTheTeardownThenFails(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("chaos", untilStopped).Cleanup(ns.undoWith(exit(1))))
	ns.setState(engine, v1alpha1.EngineStateRestart)
	ns.await(engine, "to be blocked", func() bool { return enginestate.RunBlocked(engine) })
	ns.wantRunnersEver(engine, 1)

	t.Log("The damage holds a deletion, which does not try the teardown again.")
	ns.delete(engine)
	ns.await(engine, "to be held", func() bool { return enginestate.AnswersSpec(engine) && enginestate.DeletionHeld(engine) })
	expect.Equal(t, "tries of the teardown", len(ns.teardownsEver()), enginestate.TeardownTries)
	ns.plugin("acknowledge", "chaos").exits(0)
	ns.awaitGone(engine)
}

func TestDeletedEngineStaysWhileItsTeardownFails(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("chaos", untilStopped).Cleanup(ns.undoWith(exit(1))))
	ns.delete(engine)
	ns.await(engine, "to try a fourth time", func() bool {
		return engine.Status.Teardown != nil && engine.Status.Teardown.Try > enginestate.TeardownTries
	})
	expect.Contains(t, "the message", engine.Status.Message, "set engineState to kill")
	ns.setState(engine, v1alpha1.EngineStateKill)
	ns.awaitGone(engine)
}

func TestWorkerThatExitsZeroJustBeforeAStopHasSucceeded(t *testing.T) {
	ns := parallel(t)
	const script = `trap 'exit 0' TERM; [ "$RUNENGINE_WORKER" = 1 ] || { sleep 3; exit 0; }; sleep 3600 & wait`
	engine := ns.submit(ns.engine("load").Image(busyboxImage).Command("sh", "-c", script).Workers(v1alpha1.WorkersSpec{Count: 2}))
	ns.awaitStatus(engine, "to have both workers at work", func(s *v1alpha1.RunEngineStatus) bool {
		return len(s.Workers) == 2 && !slices.ContainsFunc(s.Workers, func(w v1alpha1.WorkerStatus) bool { return !w.MayHaveStarted })
	})
	ns.awaitPod(engine.Status.Workers[0].PodName, "to exit", func(pod *corev1.Pod) bool { return pod.Status.ContainerStatuses[0].State.Terminated != nil })
	ns.setState(engine, v1alpha1.EngineStateStop)

	ns.awaitOutcome(engine, 1, stopped)
	workers := engine.Status.Workers
	expect.Equal(t, "outcomes", []v1alpha1.Reason{workers[0].Reason, workers[1].Reason}, []v1alpha1.Reason{v1alpha1.ReasonRunnerSucceeded, v1alpha1.ReasonAborted})
}

func TestEngineThatIsCreatedFromItsOwnCopyWaits(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("backfill"))
	ns.awaitOutcome(engine, 1, completed)
	ns.awaitRelease(engine)
	copied := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Name: engine.Name, Annotations: engine.Annotations}, Spec: engine.Spec}
	ns.delete(engine)
	ns.awaitGone(engine)

	ns.create(copied)
	ns.awaitMessage(copied, v1alpha1.ReasonRestored, "restored copy")
	ns.plugin("acknowledge", "backfill", "--done").exits(0)
	ns.awaitOutcome(copied, 1, alreadyDone)
	ns.wantRunnersEver(copied, 0)
}

func TestKubectlApplyRepeatsNeitherARestartNorAStoppedRun(t *testing.T) {
	for _, state := range []v1alpha1.EngineState{v1alpha1.EngineStateRestart, v1alpha1.EngineStateActive} {
		t.Run(string(state), func(t *testing.T) {
			ns := parallel(t)
			engine, file := &v1alpha1.RunEngine{ObjectMeta: named("work")}, ns.file(ns.engine("work").State(state))
			ns.kubectl("apply", "-f", file)
			ns.awaitOutcome(engine, 1, completed)
			ns.setState(engine, v1alpha1.EngineStateStop)
			ns.awaitOutcome(engine, 1, completed)

			for range 2 {
				ns.kubectl("apply", "-f", file)
				ns.await(engine, "to be active", func() bool { return engine.Spec.EngineState == v1alpha1.EngineStateActive })
				ns.awaitOutcome(engine, 1, completed)
			}
			ns.wantRunnersEver(engine, 1)
		})
	}
}
