package integration

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func forEachHalt(t *testing.T, test func(*testing.T, v1alpha1.EngineState)) {
	t.Parallel()
	for _, state := range []v1alpha1.EngineState{v1alpha1.EngineStateStop, v1alpha1.EngineStateKill} {
		t.Run(string(state), func(t *testing.T) { test(t, state) })
	}
}

func TestHaltEndsARunAndActiveStartsAnother(t *testing.T) {
	forEachHalt(t, func(t *testing.T, halt v1alpha1.EngineState) {
		w := newWorld(t)
		e, pod := w.running(plain)
		e.setState(halt)
		w.node.terminate(pod, exit{code: sigterm, message: "stopped at row 7"})

		s := e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
		expect.Equal(t, "exit code", s.ExitCode, new(int32(sigterm)))
		expect.Equal(t, "output", s.Attempts[0].Output, "stopped at row 7")
		w.expectGone(pod)

		e.setState(v1alpha1.EngineStateActive)
		e.complete(2)
		e.expectRunners("1.1", "2.1")
	})
}

func TestHaltAfterARunChangesNothingAndActiveStartsAnother(t *testing.T) {
	forEachHalt(t, func(t *testing.T, halt v1alpha1.EngineState) {
		w := newWorld(t)
		e, pod := w.completed(plain)
		w.refresh(pod)
		finished := e.Status.FinishTime
		e.setState(halt)
		w.settle()
		expect.Equal(t, "finishTime", e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded).FinishTime, finished)
		w.expectUntouched(pod)

		e.setState(v1alpha1.EngineStateActive)
		e.start(2)
		w.expectGone(pod)
	})
}

func TestEngineCreatedHaltedWaitsAtRunZero(t *testing.T) {
	forEachHalt(t, func(t *testing.T, halt v1alpha1.EngineState) {
		w := newWorld(t)
		e := w.apply(plain.State(halt).TTL(0))
		expectCondition(t, e.awaitEnd(0, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested), v1alpha1.ConditionStalled, metav1.ConditionFalse)
		e.expectRunners()

		e.setState(v1alpha1.EngineStateActive)
		e.start(1)
		expect.Equal(t, "history", outcomes(e.Status), nil)
	})
}

func TestEngineCreatedWithRestartRunsOnce(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.State(v1alpha1.EngineStateRestart))
	e.expectRunners("1.1")
	expect.Equal(t, "engineState", e.Spec.EngineState, v1alpha1.EngineStateActive)
}

func TestStopBeforeTheFirstReportRemovesThePod(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain)
	pod := e.runner(1, 1)
	e.setState(v1alpha1.EngineStateStop)
	expect.Equal(t, "mayHaveStarted", e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested).MayHaveStarted, false)
	w.expectGone(pod)
}

func TestExitZeroOnAStopIsNotSuccess(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
}

func TestRunnerThatHadExitedKeepsItsOutcomeOnAStop(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.manager.whileDown(func() {
		w.node.exit(pod, exit{code: 3})
		e.setState(v1alpha1.EngineStateStop)
	})
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
}

func TestNewRunWaitsForTheOldRunnerToDie(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		states  []v1alpha1.EngineState
		outcome string
	}{
		"restart":              {[]v1alpha1.EngineState{v1alpha1.EngineStateRestart}, "1 Stopped/Restarted"},
		"restart twice":        {[]v1alpha1.EngineState{v1alpha1.EngineStateRestart, v1alpha1.EngineStateRestart}, "1 Stopped/Restarted"},
		"active during a stop": {[]v1alpha1.EngineState{v1alpha1.EngineStateStop, v1alpha1.EngineStateActive}, "1 Stopped/StopRequested"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e, pod := w.running(plain)
			for _, state := range tc.states {
				e.setState(state)
				e.await("the request to be answered", func(v1alpha1.RunEngineStatus) bool { return e.Spec.EngineState != v1alpha1.EngineStateRestart })
			}
			e.expectRunners("1.1")
			expect.Contains(t, "the message", e.awaitAnswer().Message, pod.Name)

			w.node.terminate(pod, exit{code: sigterm})
			e.complete(2)
			expect.Equal(t, "history", outcomes(e.Status), []string{tc.outcome})
			e.expectRunners("1.1", "2.1")
		})
	}
}

func TestStopCancelsARestartThatIsUnderWay(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	e.setState(v1alpha1.EngineStateRestart)
	w.awaitDeleting(pod)
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonRestarted)
	e.expectRunners("1.1")
}

func TestRestartBeforeTheFirstReportGivesOneNewRun(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain)
	e.runner(1, 1)
	e.setState(v1alpha1.EngineStateRestart)
	e.complete(2)
	e.expectRunners("1.1", "2.1")
}

func TestRestartWritesNothingElseInTheSpec(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.RunID("v1").Env("MODE", "up"))
	before := e.Spec.DeepCopy()
	e.setState(v1alpha1.EngineStateRestart)
	e.start(2)
	expect.Equal(t, "spec", &e.Spec, before)
}
