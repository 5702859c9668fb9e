//go:build e2e

package e2e

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestStopKeepsTheExitCodeAndLastOutput(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("stopped", awaitTerm, say("stopped at row 7"), exit(143)).Runner(logInStatus))
	ns.setState(engine, v1alpha1.EngineStateStop)

	ns.awaitOutcome(engine, 1, stopped)
	ns.wantNothingLeft()
	ns.wantExitCode(engine, 143)
	expect.Contains(t, "output", enginestate.LatestAttempt(&engine.Status).Output, "stopped at row 7")
	ns.awaitRelease(engine)
	ns.awaitEvents(engine, v1alpha1.EventRunStarted, v1alpha1.EventRunStopped)
}

func TestStopAnsweredWithExitZeroIsNoSuccess(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("polite", awaitTerm, exit(0)))
	ns.setState(engine, v1alpha1.EngineStateStop)

	ns.awaitOutcome(engine, 1, stopped)
	ns.wantExitCode(engine, 0)
}

func TestStopAfterTheEndChangesNothing(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("done"))
	ns.awaitOutcome(engine, 1, completed)

	for _, state := range []v1alpha1.EngineState{v1alpha1.EngineStateStop, v1alpha1.EngineStateKill} {
		ns.setState(engine, state)
		ns.awaitOutcome(engine, 1, completed)
		ns.wantRetained(engine.Status.PodName)
	}
}

func TestKillDoesNotWaitForTheGracePeriod(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("deaf", ignoreTerm).TerminationGracePeriod(endlessGrace))
	ns.wantProcesses(1)
	ns.setState(engine, v1alpha1.EngineStateKill)

	ns.awaitOutcome(engine, 1, stopped)
	ns.wantGrace(engine.Status.PodName, 1)
	// A kill waits only 10 s for the node, which a busy one can miss. The status must then say so.
	if cleanup := engine.Status.Cleanup; cleanup != nil && len(cleanup.Unconfirmed) > 0 {
		expect.Equal(t, "unconfirmed", leftoverNames(cleanup.Unconfirmed), []string{engine.Status.PodName})
		ns.awaitNoProcesses()
		return
	}
	ns.wantExitCode(engine, 137)
	ns.wantNothingLeft()
}

func TestActiveAfterStopStartsANewRun(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("resumed", untilStopped))
	ns.setState(engine, v1alpha1.EngineStateStop)
	ns.awaitOutcome(engine, 1, stopped)

	ns.setState(engine, v1alpha1.EngineStateActive)
	ns.awaitRunning(engine, 2)
	ns.wantHistory(engine, stopped)
	ns.wantRunnersEver(engine, 2)
}

func TestActiveDuringAStopWaitsForTheCleanup(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("resumed", awaitTerm, awaitGate("die")).TerminationGracePeriod(endlessGrace))
	first := engine.Status.PodName
	ns.setState(engine, v1alpha1.EngineStateStop)
	ns.awaitRemaining(engine, first)

	ns.setState(engine, v1alpha1.EngineStateActive)
	ns.awaitRemaining(engine, first)
	ns.wantRunnersEver(engine, 1)

	ns.open("die")
	ns.awaitRunning(engine, 2)
	ns.wantHistory(engine, stopped)
	ns.awaitScripts(engine.Status.PodName)
	ns.setState(engine, v1alpha1.EngineStateStop)
	ns.awaitOutcome(engine, 2, stopped)
}

func TestEngineCreatedStoppedRunsOnlyWhenActive(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("held").State(v1alpha1.EngineStateStop))
	ns.awaitOutcome(engine, 0, stopped)
	ns.wantRunnersEver(engine, 0)

	ns.setState(engine, v1alpha1.EngineStateActive)
	ns.awaitOutcome(engine, 1, completed)
}

func TestRestartCreatesTheNewPodOnlyAfterASlowRunnerHasDied(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("slow", awaitTerm, sleep(10), exit(143)).TerminationGracePeriod(30))
	ns.setState(engine, v1alpha1.EngineStateRestart)

	ns.awaitRunning(engine, 2)
	ns.wantRunnersEver(engine, 2)
	ns.wantOneRunnerAtATime()
	ns.wantProcesses(1)
	ns.wantHistory(engine, restarted)
	expect.Equal(t, "exit code of run 1", engine.Status.History[0].ExitCode, new(int32(143)))
	expect.Equal(t, "engineState", engine.Spec.EngineState, v1alpha1.EngineStateActive)
}

func TestRestartAfterTheEndRunsExactlyOnceMore(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("again", printEnv))
	ns.awaitOutcome(engine, 1, completed)

	ns.setState(engine, v1alpha1.EngineStateRestart)
	ns.awaitOutcome(engine, 2, completed)
	ns.wantRetained(engine.Status.PodName)
	expect.Contains(t, "logs", ns.logs(engine.Status.PodName), "RUNENGINE_RUN=2\n")
	ns.settle(engine)
	ns.wantHistory(engine, completed)
	ns.wantRunnersEver(engine, 2)
	ns.awaitEvents(engine, v1alpha1.EventRunStarted, v1alpha1.EventRunCompleted, v1alpha1.EventRunStarted, v1alpha1.EventRunCompleted)
}

func TestNewRunIDQueuesBehindTheRunInProgress(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("release", awaitGate("finish"), printEnv).RunID("v1"))
	ns.edit(engine, func() { engine.Spec.RunID = "v2" })
	ns.awaitRunning(engine, 1)

	ns.open("finish")
	ns.awaitOutcome(engine, 2, completed)
	ns.wantHistory(engine, completed)
	expect.Contains(t, "logs", ns.logs(engine.Status.PodName), "RUNENGINE_RUN_ID=v2\n")
}

func TestNewRunIDReplacesTheRunInProgress(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("release", untilStopped).RunID("v1").RerunPolicy(v1alpha1.RerunPolicyReplace))
	ns.edit(engine, func() { engine.Spec.RunID = "v2" })

	ns.awaitRunning(engine, 2)
	ns.wantHistory(engine, restarted)
	expect.Equal(t, "runID", engine.Status.RunID, "v2")
}

func TestRevertedStopDoesNotRepeatARunID(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("release", untilStopped).RunID("v1"))
	ns.setState(engine, v1alpha1.EngineStateStop)
	ns.awaitOutcome(engine, 1, stopped)

	ns.setState(engine, v1alpha1.EngineStateActive)
	ns.awaitOutcome(engine, 1, stopped)
	ns.wantRunnersEver(engine, 1)
}
