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

// damaged returns an engine whose runner has exited 0, and has left a target changed.
func (w *world) damaged(builder enginetest.EngineBuilder) *engine {
	w.t.Helper()
	e, pod := w.running(builder)
	w.node.exit(pod, exit{message: leavesAChange})
	expectCondition(w.t, e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded), v1alpha1.ConditionSucceeded, metav1.ConditionFalse)
	return e
}

func (e *engine) deleteAndAwaitHold() {
	e.w.t.Helper()
	e.w.delete(e.RunEngine)
	e.await("the hold", says("The deleted engine stays until that is acknowledged, or engineState is set to kill"))
}

func TestDamageHoldsADeletionUntilAPersonAnswers(t *testing.T) {
	t.Parallel()
	for name, answer := range map[string]func(*engine){
		"an acknowledgement": func(e *engine) { e.annotateAcknowledgement(false) },
		"a kill":             func(e *engine) { e.setState(v1alpha1.EngineStateKill) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e := w.damaged(plain)
			e.deleteAndAwaitHold()
			w.manager.restart()
			w.settle()
			expect.Equal(t, "the engine is there", w.refresh(e.RunEngine), true)
			answer(e)
			w.awaitGone(e.RunEngine)
		})
	}
}

func TestDamageHoldsNoNamespace(t *testing.T) {
	w := newWorld(t)
	e := w.damaged(plain)
	w.delete(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: w.namespace}})
	w.delete(e.RunEngine)
	w.awaitGone(e.RunEngine)
}

func TestAcknowledgementFreesTheLockAndStartsNothing(t *testing.T) {
	w := newWorld(t)
	locked := plain.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Lock = &v1alpha1.LockSpec{Name: "db"} })
	e := w.damaged(locked)
	waiter := w.apply(locked.With(func(e *v1alpha1.RunEngine) { e.Name = "waiter" }))
	waiter.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForLock)

	expectCondition(t, e.acknowledge(false), v1alpha1.ConditionReady, metav1.ConditionTrue)
	waiter.complete(1)
	e.await("the finalizer to go", func(v1alpha1.RunEngineStatus) bool { return !enginestate.HasFinalizer(e.RunEngine) })
	e.expectRunners("1.1")
}

func TestAcknowledgementCoversOnlyWhatHadHappened(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.manager.whileDown(func() {
		e.annotateAcknowledgement(false)
		w.node.exit(pod, exit{message: leavesAChange})
	})
	expect.Equal(t, "acknowledged", e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded).Acknowledged, false)
}

func TestAcknowledgementWithDoneMarksAnUnclearIDAsSucceeded(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(once)
	w.delete(pod)
	e.awaitPhase(1, v1alpha1.PhaseFinalizing, v1alpha1.ReasonDisrupted)
	w.node.terminate(pod, exit{})
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonDisrupted)

	expectCondition(t, e.acknowledge(true), v1alpha1.ConditionReady, metav1.ConditionTrue)
	e.again().awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
}

func TestRestartDuringARunDoesNotCoverWhatThatThenLeaves(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	e.setState(v1alpha1.EngineStateRestart)
	w.node.terminate(pod, exit{code: sigterm, message: leavesAChange})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonRestarted)
	expect.Equal(t, "blocked", enginestate.RunBlocked(e.RunEngine), true)
	e.expectRunners("1.1")

	t.Log("An acknowledgement drops that restart.")
	e.acknowledge(false)
	e.expectRunners("1.1")
}

func TestRunnerLostBeforeItHasReportedLeavesItsTargetsInDoubt(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Teardown(undo).Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Targets = []v1alpha1.Target{{Group: "apps", Kind: "Deployment", Names: []string{"cart"}}}
	}))
	w.collect(pod)
	e.tearDown(1)
	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerLost)
	expectCondition(t, s, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
	expect.Contains(t, "the message", s.Message, "any of them may still be changed")
}

func TestEditThatNothingWillRunIsNotReady(t *testing.T) {
	e, _ := newWorld(t).completed(plain)
	e.setImage("another")
	expectCondition(t, e.awaitAnswer(), v1alpha1.ConditionReady, metav1.ConditionFalse)
	e.setImage(image)
	expectCondition(t, e.awaitAnswer(), v1alpha1.ConditionReady, metav1.ConditionTrue)
}

func TestRunIsJudgedAndCleanedUpByWhatItBeganWith(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(once.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.FailFast = true }))
	e.edit(func(spec *v1alpha1.RunEngineSpec) {
		spec.FailFast, spec.Once, spec.Series, spec.Cleanup.Policy = false, new(false), "other", v1alpha1.CleanupPolicyDelete
	})
	e.awaitAnswer()
	w.annotate(pod, `{"kind":"RunReport","steps":[{"name":"check","state":"Failed"}]}`)
	w.node.enforceDeadline(pod, exit{code: sigterm})
	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonStepFailed)
	w.expectKept(pod)
	marker := &v1alpha1.RunMarker{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: s.Once.Marker}}
	w.refresh(marker)
	expect.Equal(t, "the marker", marker.Series+" "+string(marker.Outcome), "work Failed")
}
