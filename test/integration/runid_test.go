package integration

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestWithOnceOffEachChangeOfRunIDStartsOneRun(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.RunID("v1").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Once = new(false) }))
	for i, id := range []string{"v2", "v1"} {
		e.setRunID(id)
		e.complete(int32(i + 2))
		expect.Equal(t, "runID", e.Status.RunID, id)
	}
	e.setRunID("")
	e.expectRunners("1.1", "2.1", "3.1")
}

func TestQueuedRunIDsGiveOneRunAfterThePresentOne(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.RunID("v1"))
	for _, id := range []string{"v2", "v3"} {
		e.setRunID(id)
		expect.Equal(t, "runID", e.awaitAnswer().RunID, "v1")
	}
	w.settle()
	w.expectKept(pod)

	w.node.exit(pod, exit{})
	e.complete(2)
	expect.Equal(t, "runID", e.Status.RunID, "v3")
	expect.Equal(t, "history", outcomes(e.Status), []string{"1 Completed/RunnerSucceeded"})
	e.expectRunners("1.1", "2.1")
}

func TestRunIDChangedBeforeTheFirstReportIsQueued(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.RunID("v1"))
	pod := e.runner(1, 1)
	w.manager.whileDown(func() {
		w.node.exit(pod, exit{})
		e.setRunID("v2")
	})
	e.start(2)
	expect.Equal(t, "runIDs", []string{e.Status.History[0].RunID, e.Status.RunID}, []string{"v1", "v2"})
}

func TestReplaceEndsThePresentRun(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.RunID("v1").RerunPolicy(v1alpha1.RerunPolicyReplace))
	e.setRunID("v2")
	w.node.terminate(pod, exit{code: sigterm})
	e.complete(2)
	expect.Equal(t, "history", outcomes(e.Status), []string{"1 Stopped/Restarted"})
	e.expectRunners("1.1", "2.1")
}

func TestActiveDoesNotRepeatARunID(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.RunID("v1"))
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)

	e.setState(v1alpha1.EngineStateActive)
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	e.expectRunners("1.1")
}

func TestNewRunIDWaitsForActive(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.RunID("v1"))
	e.setState(v1alpha1.EngineStateStop)
	e.setRunID("v2")
	e.expectRunners("1.1")

	e.setState(v1alpha1.EngineStateActive)
	e.complete(2)
	e.expectRunners("1.1", "2.1")
}

func TestRestartWithANewRunIDGivesOneRun(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.RunID("v1"))
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.RunID, spec.EngineState = "v2", v1alpha1.EngineStateRestart })
	e.complete(2)
	e.expectRunners("1.1", "2.1")
}
