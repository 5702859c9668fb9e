package integration

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func (e *engine) timeOut() {
	e.w.t.Helper()
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.TimeoutSeconds = new(int32(1)) })
}

func TestTimeoutStopsTheRunnerAndKeepsItsPod(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	e.timeOut()
	w.node.enforceDeadline(pod, exit{code: sigterm, message: "stopped at row 7"})

	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonTimedOut)
	expect.Equal(t, "exit code", s.ExitCode, new(int32(sigterm)))
	expect.Equal(t, "output", s.Attempts[0].Output, "stopped at row 7")
	w.expectKept(pod)
}

func TestTimeoutDeletesAWaitingPodAndSaysWhatItWaitedFor(t *testing.T) {
	w := newWorld(t)
	e, pod := w.pullFailing(plain)
	e.timeOut()
	w.node.terminate(pod, exit{})
	expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonTimedOut).Message, "manifest unknown")
	w.expectGone(pod)
}

func TestTimeoutEndsARunThatWasNeverReported(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.Timeout(2))
	pod := e.runner(1, 1)
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonTimedOut)
	w.expectGone(pod)
}

func TestTTLDeletesOnlyAFinishedEngine(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.TTL(1))
	w.settle()
	w.expectKept(e.RunEngine)
	w.node.exit(pod, exit{})
	w.awaitGone(e.RunEngine)
}

func TestTTLIsLiveAndSurvivesARestartOfTheManager(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.TTL(3600))
	w.settle()
	w.expectKept(e.RunEngine)
	w.manager.whileDown(func() {
		e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.TTLSecondsAfterFinished = new(int32(3)) })
	})
	w.awaitGone(e.RunEngine)
}

func TestTTLSparesAnEngineThatWasJustRestarted(t *testing.T) {
	w := newWorld(t)
	paused, resume := pause()
	expiry := w.manager.once(calls("delete", "runengines"), paused)
	e, _ := w.completed(plain.TTL(0))
	w.awaitHits(expiry, 1)
	e.setState(v1alpha1.EngineStateRestart)
	resume()
	e.start(2)
	w.expectKept(e.RunEngine)
}

func TestHistoryKeepsTheNewestRunsUpToItsLimit(t *testing.T) {
	w := newWorld(t)
	limit := func(n int32) func(*v1alpha1.RunEngineSpec) {
		return func(spec *v1alpha1.RunEngineSpec) { spec.HistoryLimit = &n }
	}
	e := w.apply(plain.Spec(limit(2)))
	var last v1alpha1.RunEngineStatus
	for run := int32(1); run <= 3; run++ {
		w.node.exit(e.runner(run, 1), exit{code: run})
		last = e.awaitEnd(run, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
		e.setState(v1alpha1.EngineStateRestart)
	}
	e.start(4)
	expect.Equal(t, "history", outcomes(e.Status), []string{"3 Failed/RunnerFailed", "2 Failed/RunnerFailed"})
	expect.Equal(t, "the newest", e.Status.History[0], v1alpha1.PastRun{
		Run: 3, Phase: last.Phase, Reason: last.Reason, Message: last.Message, Attempts: 1,
		StartTime: last.StartTime, FinishTime: last.FinishTime, ExitCode: new(int32(3)),
	})
	expect.Equal(t, "the new run's exit code", e.Status.ExitCode, nil)

	e.edit(limit(0))
	expect.Equal(t, "history", outcomes(e.awaitAnswer()), nil)
}
