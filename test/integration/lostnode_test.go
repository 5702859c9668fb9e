package integration

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// impatient reports a cleanup as stuck a second after it began.
var impatient = plain.Cleanup(v1alpha1.CleanupSpec{GracePeriodSeconds: new(int32(1)), StuckAfterSeconds: new(int32(0))})

func (w *world) onLostNode(builder enginetest.EngineBuilder) (*engine, *corev1.Pod) {
	w.t.Helper()
	e, pod := w.running(builder)
	w.loseNodeOf(pod)
	expect.Contains(w.t, "the message", e.awaitPhase(1, v1alpha1.PhaseRunning, v1alpha1.ReasonNodeSilent).Message, w.node.name, pod.Name)
	return e, pod
}

func (e *engine) awaitStuck() v1alpha1.RunEngineStatus {
	e.w.t.Helper()
	return e.await("a stuck cleanup", func(s v1alpha1.RunEngineStatus) bool {
		return !s.Phase.Final() && enginestate.Unclean(&s)
	})
}

func (e *engine) killUnconfirmed() v1alpha1.RunEngineStatus {
	e.w.t.Helper()
	e.setState(v1alpha1.EngineStateKill)
	return e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
}

func TestRunGoesOnWhenItsNodeReturns(t *testing.T) {
	w := newWorld(t)
	e, pod := w.onLostNode(plain)
	w.node.report(pod)
	e.awaitPhase(1, v1alpha1.PhaseRunning, v1alpha1.ReasonRunnerStarted)
	e.succeed(1, pod)
}

func TestGracefulStopOnALostNodeSaysOnceThatItIsStuck(t *testing.T) {
	w := newWorld(t, withOneWorker)
	e, pod := w.onLostNode(impatient)
	e.setState(v1alpha1.EngineStateStop)

	s := e.awaitStuck()
	expect.Contains(t, "the message", s.Message, pod.Name, w.node.name, "kill")
	expect.Contains(t, "the message", enginestate.Condition(&s, v1alpha1.ConditionCleanedUp).Message, pod.Name, w.node.name)
	// Events are sent in the background, and a manager that stops may drop one.
	e.expectEvents("Normal RunStarted", "Warning CleanupStuck")
	w.manager.restart()
	w.completed(enginetest.Engine("other").Image(image))
	e.expectEvents("Normal RunStarted", "Warning CleanupStuck")
	expect.Equal(t, "phase", e.awaitAnswer().Phase, v1alpha1.PhaseFinalizing)

	w.node.terminate(pod, exit{code: sigterm})
	expectCondition(t, e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested), v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
}

func TestKillGivesUpOnALostNode(t *testing.T) {
	w := newWorld(t)
	e, pod := w.onLostNode(impatient)
	e.setState(v1alpha1.EngineStateStop)
	e.awaitStuck()

	s := e.killUnconfirmed()
	expect.Equal(t, "unconfirmed", unconfirmed(s), []string{"Pod " + pod.Name})
	expect.Contains(t, "the message", s.Message, pod.Name, w.node.name)
	expectCondition(t, s, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
	w.expectGone(pod)
	e.expectEvents("Normal RunStarted", "Warning CleanupStuck", "Warning CleanupFailed", "Normal RunStopped")
}

func TestKillDoesNotWaitForStuckAfterSeconds(t *testing.T) {
	w := newWorld(t)
	e, pod := w.onLostNode(plain.Cleanup(v1alpha1.CleanupSpec{StuckAfterSeconds: new(int32(3600))}))
	expect.Equal(t, "unconfirmed", unconfirmed(e.killUnconfirmed()), []string{"Pod " + pod.Name})
}

func TestKillKeepsTheOutcomeOfAPodLostWithItsNode(t *testing.T) {
	w := newWorld(t)
	e, pod := w.onLostNode(plain.TerminationGracePeriod(2).Cleanup(v1alpha1.CleanupSpec{StuckAfterSeconds: new(int32(0))}))
	w.delete(pod)
	e.awaitPhase(1, v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerLost)
	e.setState(v1alpha1.EngineStateKill)
	expect.Equal(t, "unconfirmed", unconfirmed(e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerLost)), []string{"Pod " + pod.Name})
}

func TestOnlyRestartStartsARunAfterAnUnconfirmedCleanup(t *testing.T) {
	t.Parallel()
	for name, ask := range map[string]func(*v1alpha1.RunEngineSpec){
		"active":    func(*v1alpha1.RunEngineSpec) {},
		"new runID": func(spec *v1alpha1.RunEngineSpec) { spec.RunID = "v2" },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e, pod := w.onLostNode(impatient)
			e.killUnconfirmed()

			e.edit(func(spec *v1alpha1.RunEngineSpec) {
				spec.EngineState = v1alpha1.EngineStateActive
				ask(spec)
			})
			expect.Contains(t, "the message", enginestate.Condition(new(e.awaitAnswer()), v1alpha1.ConditionStalled).Message, "restart")
			e.expectRunners("1.1")

			e.setState(v1alpha1.EngineStateRestart)
			e.complete(2)
			expect.Contains(t, "what was left behind", e.Status.History[0].LeftBehind, pod.Name)
			expectCondition(t, e.Status, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
		})
	}
}

func TestForcedRestartDoesNotStartBesideARunnerThatMayLive(t *testing.T) {
	w := newWorld(t)
	e, pod := w.onLostNode(plain.Cleanup(v1alpha1.CleanupSpec{Mode: v1alpha1.CleanupModeForce, StuckAfterSeconds: new(int32(0))}))
	e.setState(v1alpha1.EngineStateRestart)
	expect.Equal(t, "unconfirmed", unconfirmed(e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonRestarted)), []string{"Pod " + pod.Name})
	e.expectRunners("1.1")
}

func TestNoTTLRunsAfterAnUnconfirmedCleanup(t *testing.T) {
	w := newWorld(t)
	e, _ := w.onLostNode(impatient.TTL(0))
	e.killUnconfirmed()
	w.settle()
	w.expectKept(e.RunEngine)
}

func TestPodCollectedWithItsNodeIsLostAndCountsAsStarted(t *testing.T) {
	t.Parallel()
	for name, lastSeen := range map[string]func(node, *corev1.Pod){
		"running":  node.start,
		"creating": func(n node, pod *corev1.Pod) { n.wait(pod, "ContainerCreating", "") },
		"bound":    node.bind,
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e := w.apply(plain)
			pod := e.runner(1, 1)
			lastSeen(w.node, pod)
			w.collect(pod)

			s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerLost)
			expect.Contains(t, "the message", s.Message, w.node.name)
			expect.Equal(t, "mayHaveStarted", s.MayHaveStarted, true)
			expect.Equal(t, "exit code", s.ExitCode, nil)
			expectCondition(t, s, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
			w.expectGone(pod)
		})
	}
}
