package integration

import (
	"fmt"
	"slices"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

var (
	undo    = v1alpha1.Teardown{Command: []string{"/undo"}}
	undoing = plain.Teardown(undo)
)

func expectTold(t *testing.T, teardown *corev1.Pod, outcome v1alpha1.Phase, reason v1alpha1.Reason) {
	t.Helper()
	expect.Equal(t, "what the teardown is told", variableOf(teardown, v1alpha1.EnvOutcome)+"/"+variableOf(teardown, v1alpha1.EnvReason), string(outcome)+"/"+string(reason))
}

func TestTeardownIsToldWhatTheRunnerChangedHoweverThatEnded(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		end       func(*engine, *corev1.Pod)
		phase     v1alpha1.Phase
		reason    v1alpha1.Reason
		cleanedUp metav1.ConditionStatus
	}{
		"success": {func(e *engine, pod *corev1.Pod) {
			e.w.node.exit(pod, exit{})
		}, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded, metav1.ConditionTrue},
		"timeout": {func(e *engine, pod *corev1.Pod) {
			e.timeOut()
			e.w.node.enforceDeadline(pod, exit{code: sigterm})
		}, v1alpha1.PhaseFailed, v1alpha1.ReasonTimedOut, metav1.ConditionTrue},
		"lost runner": {func(e *engine, pod *corev1.Pod) {
			e.w.collect(pod)
		}, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerLost, metav1.ConditionTrue},
		"kill on a lost node": {func(e *engine, pod *corev1.Pod) {
			e.w.loseNodeOf(pod)
			e.edit(func(spec *v1alpha1.RunEngineSpec) {
				spec.EngineState, spec.Cleanup.StuckAfterSeconds = v1alpha1.EngineStateKill, new(int32(0))
			})
		}, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested, metav1.ConditionFalse},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e, pod := w.running(undoing)
			w.annotate(pod, runReport(cartIs(v1alpha1.TargetChanged), `"outputs":{"p99":"212ms"}`))
			tc.end(e, pod)

			teardown := e.tearDown(1)
			expectTold(t, teardown, tc.phase, tc.reason)
			expect.Equal(t, "outputs", variableOf(teardown, v1alpha1.EnvOutputs), `{"p99":"212ms"}`)
			expect.Contains(t, "the changed targets", variableOf(teardown, v1alpha1.EnvChangedTargets), `"name":"cart"`, w.namespace, "replicas=$$(HOME)")
			s := e.awaitEnd(1, tc.phase, tc.reason)
			expect.Equal(t, "target", s.Targets[0].State, v1alpha1.TargetReverted)
			expectCondition(t, s, v1alpha1.ConditionCleanedUp, tc.cleanedUp)
			e.expectTeardowns(1)
		})
	}
}

func TestNoTeardownFollowsARunnerThatNeverStarted(t *testing.T) {
	w := newWorld(t)
	e, pod := w.pullFailing(undoing)
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	e.expectTeardowns(0)
}

func TestTeardownFollowsEachAttemptWithTheInputsThatTheRunStartedWith(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(retrying(1).Teardown(undo))
	e.edit(func(spec *v1alpha1.RunEngineSpec) {
		spec.Cleanup.Teardown, spec.Template.Spec.Containers[0].Image = nil, otherImage
	})
	w.node.exit(pod, exit{code: 3})
	expectTold(t, e.tearDown(1), v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	w.node.exit(e.runner(1, 2), exit{})

	last := e.tearDown(2)
	expect.Equal(t, "image", imageOf(last), image)
	expect.Equal(t, "command", last.Spec.Containers[0].Command, undo.Command)
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	w.expectKept(last)
	expect.Equal(t, "the engine owns the retained teardown", slices.ContainsFunc(last.OwnerReferences, func(o metav1.OwnerReference) bool { return o.UID == e.UID }), true)
}

func TestTeardownGetsThreeTriesAndTheOutcomeStands(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(retrying(1).Teardown(undo))
	w.node.exit(pod, exit{code: 3, message: runReport(cartIs(v1alpha1.TargetChanged))})
	w.collect(e.teardown(1))

	hanging := e.teardown(2)
	w.node.start(hanging)
	e.await("the second try to run", says("running in pod "+hanging.Name))
	setTimeout := func(seconds int32) {
		e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Teardown.TimeoutSeconds = &seconds })
	}
	setTimeout(1)
	e.await("the second try to time out", says("timeoutSeconds of 1"))
	setTimeout(300)
	w.node.enforceDeadline(hanging, exit{})
	w.node.exit(e.teardown(3), exit{code: 7, message: "cannot scale"})

	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	expectCondition(t, s, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
	expect.Contains(t, "the message", enginestate.Condition(&s, v1alpha1.ConditionCleanedUp).Message, "cannot scale", "cart")
	expect.Equal(t, "attempts", s.Attempt, 1)
	e.expectTeardowns(3)
	e.expectEvents("Normal RunStarted", "Warning TeardownFailed", "Warning CleanupFailed", "Warning RunFailed")
}

func TestRefusedTeardownPodIsShownAndRetried(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(undoing)
	quota := w.manager.always(calls("create", "pods"), refuse(errQuota))
	w.node.exit(pod, exit{})
	expect.Equal(t, "phase", e.await("the refusal", says("exceeded quota")).Phase, v1alpha1.PhaseFinalizing)

	quota.lift()
	e.tearDown(1)
	expectCondition(t, e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded), v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
}

func TestTeardownPodThatIsRejectedLeavesTheOutcome(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(undoing)
	w.manager.always(calls("create", "pods"), refuse(apierrors.NewBadRequest("no variable is named A=B")))
	s := e.succeed(1, pod)
	expectCondition(t, s, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
	expect.Contains(t, "the message", s.Message, "teardown failed", "A=B")
}

func TestTerminatingNamespaceDoesNotHoldAnEngineForItsTeardown(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(undoing)
	w.delete(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: w.namespace}})
	w.eventually("the namespace to refuse pods", func() bool { return admin.Create(w.ctx, e.pendingPod("probe"), client.DryRunAll) != nil })
	w.delete(e.RunEngine)
	// The namespace refuses the kubelet's events too.
	w.awaitDeleting(pod)
	w.node.exit(pod, exit{code: sigterm})
	w.node.remove(pod)

	w.awaitGone(e.RunEngine)
	e.expectTeardowns(0)
	last, _ := w.journal.latest(e.UID).(*v1alpha1.RunEngine)
	expect.Contains(t, "the message", enginestate.Condition(&last.Status, v1alpha1.ConditionCleanedUp).Message, "being terminated")
}

// stopWithTeardown and deleteWithTeardown are scripts that end with nothing left.
func stopWithTeardown(w *world, arm func()) *engine {
	arm()
	e, pod := w.running(undoing)
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm, message: runReport(cartIs(v1alpha1.TargetChanged))})
	teardown := e.tearDown(1)
	expect.Contains(w.t, "the changed targets", variableOf(teardown, v1alpha1.EnvChangedTargets), "cart")
	expectCondition(w.t, e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested), v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
	w.expectGone(pod, teardown)
	return e
}

func deleteWithTeardown(w *world, arm func()) *engine {
	e, pod := w.running(undoing)
	arm()
	w.delete(e.RunEngine)
	w.node.terminate(pod, exit{code: sigterm})
	teardown := e.tearDown(1)
	expectTold(w.t, teardown, v1alpha1.PhaseStopped, v1alpha1.ReasonEngineDeleted)
	w.awaitGone(e.RunEngine)
	w.expectGone(pod, teardown)
	return e
}

func TestCrashAtAnyWriteNeitherSkipsNorRepeatsTheTeardown(t *testing.T) {
	t.Parallel()
	for name, play := range map[string]script{"stop": stopWithTeardown, "deletion": deleteWithTeardown} {
		t.Run(name, func(t *testing.T) {
			rehearsal := newWorld(t)
			var since func() []call
			play(rehearsal, func() { since = rehearsal.manager.callsFromNow() })
			for i := range filter(since(), writes) {
				for when, f := range map[string]fault{"before": crash, "after": after(crash)} {
					t.Run(fmt.Sprintf("%s write %d", when, i+1), func(t *testing.T) {
						w := newWorld(t)
						e := play(w, func() { w.manager.nth(i+1, writes, f) })
						e.expectTeardowns(1)
						expect.Equal(t, "runner pods", len(w.journal.runnersOf(e.UID)), 1)
					})
				}
			}
		})
	}
}
