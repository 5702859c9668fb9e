package lifecycle

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

const changedCart = `{"kind":"RunReport","targets":[{"kind":"Deployment","name":"cart","state":"Changed","data":"$(HOME)"}]}`

func withTeardown(s *spec) {
	s.Cleanup.Teardown = &v1alpha1.Teardown{Command: []string{"/undo"}, TimeoutSeconds: new(int32(60))}
}

func annotated(report string) pt.Change {
	return func(pod *corev1.Pod) { pod.Annotations[v1alpha1.AnnotationReport] = report }
}

func (sc *scene) exitSaying(message string) *scene {
	return sc.pod(pt.Exited("runner", 0, "", message), pt.Phase(corev1.PodSucceeded, ""))
}

func (sc *scene) variable(name string) string {
	env := sc.lastPod().Spec.Containers[0].Env
	return env[slices.IndexFunc(env, func(v corev1.EnvVar) bool { return v.Name == name })].Value
}

func (sc *scene) cleanedUp(want metav1.ConditionStatus) {
	sc.t.Helper()
	if got := enginestate.Condition(sc.status(), v1alpha1.ConditionCleanedUp); got.Status != want {
		sc.t.Errorf("CleanedUp: %+v", got)
	}
}

func TestATeardownFollowsAKillAndIsToldWhatChanged(t *testing.T) {
	sc := started(t, withTeardown)
	sc.pod(annotated(changedCart)).edit(func(s *spec) { s.Cleanup.Teardown = nil }).set(v1alpha1.EngineStateKill).pass()
	sc.exit(137).pass()
	sc.gone().expect("Finalizing/StopRequested, create 1-1-t1, Finalizing/StopRequested")
	want := `[{"kind":"Deployment","namespace":"shop","name":"cart","state":"Changed","data":"$$(HOME)"}]`
	if got := sc.variable(v1alpha1.EnvChangedTargets); got != want || sc.variable(v1alpha1.EnvOutcome) != "Stopped" {
		t.Errorf("the teardown is told %s", got)
	}
	sc.exit(0).pass()
	sc.gone().expect("Stopped/StopRequested, drop inputs, remove finalizer")
	sc.cleanedUp(metav1.ConditionTrue)
}

func TestNoTeardownFollowsWorkThatNeverStarted(t *testing.T) {
	sc := newScene(t, withTeardown)
	sc.pass()
	sc.set(v1alpha1.EngineStateStop).pass()
	sc.gone().expect("Stopped/StopRequested, drop inputs, remove finalizer")
}

func TestATeardownFollowsARunnerThatWasGivenUpOn(t *testing.T) {
	sc := started(t, withTeardown).set(v1alpha1.EngineStateKill)
	sc.pass()
	if writes := sc.at(11).pass(); !strings.Contains(writes, "abandon 1-1") || !strings.Contains(writes, "create 1-1-t1") {
		t.Fatal(writes)
	}
	sc.gone().exit(0).pass()
	sc.gone().expect("Stopped/StopRequested, drop inputs, remove finalizer")
	sc.cleanedUp(metav1.ConditionFalse)
}

func TestATeardownGetsThreeTriesAndTheOutcomeStands(t *testing.T) {
	sc := started(t, withTeardown, retryLimit(1)).exit(0)
	sc.pass()
	sc.exit(1).pass()
	sc.wakesAt(2)
	sc.at(2).pass()
	sc.pod(pt.Running("runner")).at(62).pass()
	sc.wakesAt(63)
	sc.at(63).expect("Finalizing/RunnerSucceeded, halt 1-1-t2, Finalizing/RunnerSucceeded")
	sc.at(70).exit(143).pass()
	if !strings.HasSuffix(sc.lastPodName, "teardown-3") {
		t.Fatalf("the last pod is %s", sc.lastPodName)
	}
	sc.exit(1).pass()
	if sc.status().Phase != v1alpha1.PhaseCompleted {
		t.Errorf("the phase is %s", sc.status().Phase)
	}
	sc.says("The teardown failed on try 3 of 3. The teardown in pod " + sc.lastPodName + " exited with code 1")
	sc.cleanedUp(metav1.ConditionFalse)
}

func TestATargetStaysChangedIfTheTeardownSaysSo(t *testing.T) {
	sc := started(t, withTeardown).exitSaying(changedCart)
	sc.pass()
	sc.exitSaying(changedCart).pass()
	sc.says("Left Changed: Deployment shop/cart.")
	sc.cleanedUp(metav1.ConditionFalse)
	sc.set(v1alpha1.EngineStateRestart).pass()
	if past := sc.status().History[0]; len(past.ChangedTargets) != 1 {
		t.Errorf("history: %+v", past)
	}
}

func TestARetryWaitsForTheTeardownAndNeedsACleanSlate(t *testing.T) {
	sc := started(t, withTeardown, retryLimit(1)).pod(annotated(changedCart)).exit(1)
	sc.pass()
	sc.at(30).exit(0).pass()
	if !strings.HasSuffix(sc.lastPodName, "-1-2") {
		t.Errorf("the last pod is %s", sc.lastPodName)
	}

	sc = started(t, retryLimit(1)).pod(annotated(changedCart)).exit(1)
	sc.expect("Failed/RunnerFailed, release 1-1")
	sc.says("not retried")
}

func TestReportsOverruleAnExitCode(t *testing.T) {
	const failedStep = `{"kind":"RunReport","steps":[{"name":"a","state":"Failed"}]}`
	for want, story := range map[string][2]string{
		"Completed/RunnerSucceeded a=Skipped": {"{bad", "just output"},
		"Completed/RunnerSucceeded a=Passed":  {failedStep, `{"kind":"RunReport","steps":[{"name":"a","state":"Passed"}]}`},
		"Failed/StepFailed a=Failed":          {failedStep, ""},
		"Failed/InvalidReport a=Aborted":      {"", failedStep[:30]},
	} {
		sc := started(t, func(s *spec) { s.Steps = []v1alpha1.Step{{Name: "a"}} })
		sc.pod(annotated(story[0])).exitSaying(story[1]).pass()
		status := sc.status()
		if got := string(status.Phase) + "/" + string(status.Reason) + " a=" + string(status.Steps[0].State); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAWorkerCanReportAChangeAfterTheRunnersDeath(t *testing.T) {
	reports := func(state string) pt.Change {
		return func(pod *corev1.Pod) {
			pod.Annotations = map[string]string{v1alpha1.AnnotationReport: strings.Replace(changedCart, "Changed", state, 1)}
		}
	}
	sc := started(t).spawn("worker", pt.Running("main"), reports("Reverted")).set(v1alpha1.EngineStateStop)
	sc.pass()
	if writes := sc.exit(143).pass(); strings.Contains(writes, "release") {
		t.Errorf("the runner's last word was let go too early: %s", writes)
	}
	sc.change("worker", reports("Changed"), pt.Phase(corev1.PodFailed, "")).pass()
	sc.gone().pass()
	sc.cleanedUp(metav1.ConditionFalse)
}

func TestALateManagerDoesNotGiveUpOnAPodThatOnlyItHolds(t *testing.T) {
	sc := started(t).set(v1alpha1.EngineStateKill)
	sc.pass()
	sc.exit(137).pod(func(pod *corev1.Pod) { pod.DeletionGracePeriodSeconds = new(int64(0)) })
	sc.afterRelease = func() { sc.gone() }
	sc.at(600).restsAt(1, v1alpha1.ReasonStopRequested)
	sc.cleanedUp(metav1.ConditionTrue)
}

func TestAnEditDoesNotUndoTheAcknowledgementOfAHeldDeletion(t *testing.T) {
	sc := started(t, withTeardown, func(s *spec) { s.Cleanup.Teardown.HoldDeletion = new(true) }).exit(0)
	sc.pass()
	sc.exit(1).rewrite(func(e *v1alpha1.RunEngine) { e.DeletionTimestamp, e.Generation = new(pt.At(0)), e.Generation+1 }).pass()
	sc.cleanedUp(metav1.ConditionFalse)
	sc.rewrite(func(e *v1alpha1.RunEngine) {
		metav1.SetMetaDataAnnotation(&e.ObjectMeta, v1alpha1.AnnotationAcknowledge, enginestate.AcknowledgementFor(e, false))
	})
	sc.set(v1alpha1.EngineStateStop).pass()
	if !sc.status().Acknowledged {
		t.Errorf("it is not acknowledged: %s", sc.status().Message)
	}
}
