package integration

import (
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

const isTeardown = "object.metadata.labels['runengine.dev/role'] == 'teardown'"

func TestTeardownThatCannotWorkIsFoundBeforeTheRunnerStarts(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		change func(*v1alpha1.Teardown)
		words  string
	}{
		"a variable's name":   {func(td *v1alpha1.Teardown) { td.Env = []corev1.EnvVar{{Name: "A=B"}} }, "A=B"},
		"a container to skip": {func(td *v1alpha1.Teardown) { td.SkipContainers = []string{"typo"} }, "typo"},
		"a blank image":       {func(td *v1alpha1.Teardown) { td.Image = " " }, "image"},
		"a policy":            {func(td *v1alpha1.Teardown) { td.Image = "elsewhere.invalid/undo" }, policyWords},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.deny(admissionv1.Create, podsResource, "object.spec.containers[0].image.startsWith('elsewhere')")
			broken := undo
			tc.change(&broken)
			e := w.apply(plain.Teardown(broken))
			expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec).Message, "teardown pod", tc.words)
			e.expectRunners()

			e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Teardown = new(undo) })
			w.node.exit(e.start(2), exit{})
			e.tearDown(1)
			e.awaitEnd(2, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
		})
	}
}

func TestFaultOfTheTemplateIsNotBlamedOnTheTeardown(t *testing.T) {
	e := newWorld(t).apply(plain.Env("A=B", "").Teardown(undo))
	expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec).Message, "runner pod", "A=B")
}

func TestTeardownWaitsForAPolicyToBeLifted(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Teardown(undo))
	lift := w.deny(admissionv1.Create, podsResource, isTeardown)
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm})
	expect.Equal(t, "phase", e.await("the policy's words", says(policyWords)).Phase, v1alpha1.PhaseFinalizing)

	lift()
	e.tearDown(1)
	e.awaitTeardownState(v1alpha1.TeardownSucceeded)
}

func (e *engine) awaitTeardownState(state v1alpha1.TeardownState) {
	e.w.t.Helper()
	e.await("the teardown to be "+string(state), func(s v1alpha1.RunEngineStatus) bool { return enginestate.TeardownIs(&s, state) })
}

func TestTeardownPodIsControlledByTheSavedInputsEvenIfTheyWereDeleted(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Teardown(undo))
	w.delete(&w.revisions()[0])
	w.node.exit(pod, exit{})
	expect.Equal(t, "controller", metav1.GetControllerOf(e.teardown(1)).UID, w.revisions()[0].UID)
	e.tearDown(1)
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}

var holding = plain.Teardown(v1alpha1.Teardown{Command: undo.Command, HoldDeletion: new(true), TimeoutSeconds: new(int32(1))})

// failTeardowns lets the teardown pods up to the nth fail.
func (e *engine) failTeardowns(from, to int) {
	e.w.t.Helper()
	for n := from; n <= to; n++ {
		e.w.node.exit(e.teardown(n), exit{code: 1})
	}
}

func TestHeldEngineStaysUntilItsServiceAccountIsBack(t *testing.T) {
	w := newWorld(t)
	account := func() *corev1.ServiceAccount {
		return &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: "chaos"}}
	}
	w.create(account())
	e, pod := w.running(holding.ServiceAccount("chaos"))
	w.delete(account())
	w.eventually("admission to miss the account", func() bool {
		probe := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: "probe"}, Spec: podSpec()}
		probe.Spec.ServiceAccountName = "chaos"
		return admin.Create(w.ctx, probe, client.DryRunAll) != nil
	})
	w.delete(e.RunEngine)
	w.node.terminate(pod, exit{code: sigterm})
	s := e.await("the teardown's time to run out", says("The teardown waits"))
	expect.Contains(t, "the message", s.Message, `serviceaccount "chaos" not found`, "engineState to kill")
	expectCondition(t, s, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
	expect.Contains(t, "the event", w.awaitEvent(e, v1alpha1.EventCleanupStuck), "chaos")

	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Teardown.TimeoutSeconds = nil })
	w.create(account())
	e.tearDown(1)
	w.awaitGone(e.RunEngine)
}

func TestKillLetsAHeldEngineGo(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(holding.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Teardown.TimeoutSeconds = nil }))
	w.manager.always(calls("create", "pods"), refuse(errQuota))
	w.delete(e.RunEngine)
	w.node.terminate(pod, exit{code: sigterm})
	e.await("the hold", says("engineState to kill"))
	e.setState(v1alpha1.EngineStateKill)
	w.awaitGone(e.RunEngine)
}

func TestDeletionRunsNoTeardownWhoseInputsAKillHasDropped(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(holding.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Teardown.TimeoutSeconds = nil }))
	w.node.exit(pod, exit{})
	e.failTeardowns(1, 3)
	e.awaitPhase(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	e.setState(v1alpha1.EngineStateKill)
	e.await("the inputs to be dropped", func(s v1alpha1.RunEngineStatus) bool { return s.Inputs.Saved == "" })
	e.setImage(otherImage)
	e.setState(v1alpha1.EngineStateStop)
	e.awaitAnswer()

	w.delete(e.RunEngine)
	e.awaitAnswer()
	e.annotateAcknowledgement(false)
	w.awaitGone(e.RunEngine)
	e.expectTeardowns(3)
}

func TestDeletionTriesATeardownAgainThatHadFailed(t *testing.T) {
	w := newWorld(t)
	w.waive(outcomeIsFixed)
	e, pod := w.running(holding.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Teardown.TimeoutSeconds = nil }))
	w.node.exit(pod, exit{})
	e.failTeardowns(1, 3)
	ended := e.awaitPhase(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expectCondition(t, ended, v1alpha1.ConditionReady, metav1.ConditionFalse)
	e.setImage(otherImage)
	e.awaitAnswer()

	w.delete(e.RunEngine)
	expect.Equal(t, "the fourth try's image", imageOf(e.tearDown(4)), image)
	w.awaitGone(e.RunEngine)
	expect.Equal(t, "RunCompleted events", e.events()["Normal RunCompleted"], 1)
}
