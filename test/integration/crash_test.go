package integration

import (
	"fmt"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// A script takes an engine through one restart. It calls arm just before the writes that are to fail.
type script func(w *world, arm func()) *engine

func restartDuringARun(w *world, arm func()) *engine {
	e, pod := w.running(plain)
	arm()
	e.setState(v1alpha1.EngineStateRestart)
	w.node.terminate(pod, exit{code: sigterm})
	e.start(2)
	expect.Equal(w.t, "history", outcomes(e.Status), []string{"1 Stopped/Restarted"})
	return e
}

func restartAfterARun(w *world, arm func()) *engine {
	e := w.apply(plain)
	pod := e.runner(1, 1)
	arm()
	w.node.exit(pod, exit{})
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	e.setState(v1alpha1.EngineStateRestart)
	e.start(2)
	expect.Equal(w.t, "history", outcomes(e.Status), []string{"1 Completed/RunnerSucceeded"})
	return e
}

func TestCrashAtAnyWriteOfARestartGivesOneNewRun(t *testing.T) {
	t.Parallel()
	for name, play := range map[string]script{"during a run": restartDuringARun, "after a run": restartAfterARun} {
		t.Run(name, func(t *testing.T) {
			rehearsal := newWorld(t)
			var since func() []call
			play(rehearsal, func() { since = rehearsal.manager.callsFromNow() })
			for i := range filter(since(), writes) {
				for when, f := range map[string]fault{"before": crash, "after": after(crash)} {
					t.Run(fmt.Sprintf("%s write %d", when, i+1), func(t *testing.T) {
						w := newWorld(t)
						e := play(w, func() { w.manager.nth(i+1, writes, f) })
						e.expectRunners("1.1", "2.1")
						e.awaitPhase(2, v1alpha1.PhaseRunning, v1alpha1.ReasonRunnerStarted)
						expect.Equal(t, "engineState", e.Spec.EngineState, v1alpha1.EngineStateActive)
					})
				}
			}
		})
	}
}

func TestCrashAroundTheFirstPodGivesOneRunner(t *testing.T) {
	t.Parallel()
	for when, f := range map[string]fault{"before": crash, "after": after(crash)} {
		t.Run(when, func(t *testing.T) {
			w := newWorld(t)
			create := w.manager.once(calls("create", "pods"), f)
			e, _ := w.completed(plain.RunID("v1"))
			w.awaitHits(create, 1)
			expect.Equal(t, "runID", e.Status.RunID, "v1")
			e.expectRunners("1.1")
		})
	}
}
