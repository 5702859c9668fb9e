package teardown_test

import (
	"errors"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func annotated(report string) pt.Change {
	return func(pod *corev1.Pod) { pod.Annotations[v1alpha1.AnnotationReport] = report }
}

func exitSaying(sc *st.Scene, message string) *st.Scene {
	return sc.Pod(pt.Exited("runner", 0, "", message), pt.Phase(corev1.PodSucceeded, ""))
}

func TestATeardownFollowsAKillAndIsToldWhatChanged(t *testing.T) {
	sc := st.Started(t, st.WithTeardown)
	sc.Pod(annotated(st.ChangedCart)).Edit(func(s *st.Spec) { s.Cleanup.Teardown = nil }).Set(v1alpha1.EngineStateKill).Pass()
	sc.Exit(137).Pass()
	sc.Gone().Expect("Finalizing/StopRequested, create 1-1-t1, Finalizing/StopRequested")
	want := `[{"kind":"Deployment","namespace":"shop","name":"cart","state":"Changed","data":"$$(HOME)"}]`
	if got := sc.Variable(v1alpha1.EnvChangedTargets); got != want || sc.Variable(v1alpha1.EnvOutcome) != "Stopped" {
		t.Errorf("the teardown is told %s", got)
	}
	sc.Exit(0).Pass()
	sc.Gone().Expect("Stopped/StopRequested, drop inputs, remove finalizer")
	sc.CleanedUp(metav1.ConditionTrue)
}

func TestNoTeardownFollowsWorkThatNeverStarted(t *testing.T) {
	sc := st.New(t, st.WithTeardown)
	sc.Pass()
	sc.Set(v1alpha1.EngineStateStop).Pass()
	sc.Gone().Expect("Stopped/StopRequested, drop inputs, remove finalizer")
}

func TestATeardownFollowsARunnerThatWasGivenUpOn(t *testing.T) {
	sc := st.Started(t, st.WithTeardown).Set(v1alpha1.EngineStateKill)
	sc.Pass()
	if writes := sc.At(11).Pass(); !strings.Contains(writes, "abandon 1-1") || !strings.Contains(writes, "create 1-1-t1") {
		t.Fatal(writes)
	}
	sc.Gone().Exit(0).Pass()
	sc.Gone().Expect("Stopped/StopRequested, drop inputs, remove finalizer")
	sc.CleanedUp(metav1.ConditionFalse)
}

func TestATeardownGetsThreeTriesAndTheOutcomeStands(t *testing.T) {
	sc := st.Started(t, st.WithTeardown, st.RetryLimit(1)).Exit(0)
	sc.Pass()
	sc.Exit(1).Pass()
	sc.WakesAt(2)
	sc.At(2).Pass()
	sc.Pod(pt.Running("runner")).At(62).Pass()
	sc.WakesAt(63)
	sc.At(63).Expect("Finalizing/RunnerSucceeded, halt 1-1-t2, Finalizing/RunnerSucceeded")
	sc.At(70).Exit(143).Pass()
	if !strings.HasSuffix(sc.LastPodName, "teardown-3") {
		t.Fatalf("the last pod is %s", sc.LastPodName)
	}
	sc.Exit(1).Pass()
	if sc.Status().Phase != v1alpha1.PhaseCompleted {
		t.Errorf("the phase is %s", sc.Status().Phase)
	}
	sc.Says("The teardown failed on try 3 of 3. The teardown in pod " + sc.LastPodName + " exited with code 1")
	sc.CleanedUp(metav1.ConditionFalse)
}

func TestATargetStaysChangedIfTheTeardownSaysSo(t *testing.T) {
	sc := exitSaying(st.Started(t, st.WithTeardown), st.ChangedCart)
	sc.Pass()
	exitSaying(sc, st.ChangedCart).Pass()
	sc.Says("Left Changed: Deployment shop/cart.")
	sc.CleanedUp(metav1.ConditionFalse)
	sc.Set(v1alpha1.EngineStateRestart).Pass()
	if past := sc.Status().History[0]; len(past.ChangedTargets) != 1 {
		t.Errorf("history: %+v", past)
	}
}

func TestARetryWaitsForTheTeardownAndNeedsACleanSlate(t *testing.T) {
	sc := st.Started(t, st.WithTeardown, st.RetryLimit(1)).Pod(annotated(st.ChangedCart)).Exit(1)
	sc.Pass()
	sc.At(30).Exit(0).Pass()
	if !strings.HasSuffix(sc.LastPodName, "-1-2") {
		t.Errorf("the last pod is %s", sc.LastPodName)
	}

	sc = st.Started(t, st.RetryLimit(1)).Pod(annotated(st.ChangedCart)).Exit(1)
	sc.Expect("Failed/RunnerFailed, release 1-1")
	sc.Says("not retried")
}

func TestReportsOverruleAnExitCode(t *testing.T) {
	const failedStep = `{"kind":"RunReport","steps":[{"name":"a","state":"Failed"}]}`
	for want, story := range map[string][2]string{
		"Completed/RunnerSucceeded a=Skipped": {"{bad", "just output"},
		"Completed/RunnerSucceeded a=Passed":  {failedStep, `{"kind":"RunReport","steps":[{"name":"a","state":"Passed"}]}`},
		"Failed/StepFailed a=Failed":          {failedStep, ""},
		"Failed/InvalidReport a=Aborted":      {"", failedStep[:30]},
	} {
		sc := st.Started(t, func(s *st.Spec) { s.Steps = []v1alpha1.Step{{Name: "a"}} })
		exitSaying(sc.Pod(annotated(story[0])), story[1]).Pass()
		status := sc.Status()
		if got := string(status.Phase) + "/" + string(status.Reason) + " a=" + string(status.Steps[0].State); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAWorkerCanReportAChangeAfterTheRunnersDeath(t *testing.T) {
	reports := func(state string) pt.Change {
		return func(pod *corev1.Pod) {
			pod.Annotations = map[string]string{v1alpha1.AnnotationReport: strings.Replace(st.ChangedCart, "Changed", state, 1)}
		}
	}
	sc := st.Started(t).Spawn("worker", pt.Running("main"), reports("Reverted")).Set(v1alpha1.EngineStateStop)
	sc.Pass()
	if writes := sc.Exit(143).Pass(); strings.Contains(writes, "release") {
		t.Errorf("the runner's last word was let go too early: %s", writes)
	}
	sc.Change("worker", reports("Changed"), pt.Phase(corev1.PodFailed, "")).Pass()
	sc.Gone().Pass()
	sc.CleanedUp(metav1.ConditionFalse)
}

func TestALateManagerDoesNotGiveUpOnAPodThatOnlyItHolds(t *testing.T) {
	sc := st.Started(t).Set(v1alpha1.EngineStateKill)
	sc.Pass()
	sc.Exit(137).Pod(func(pod *corev1.Pod) { pod.DeletionGracePeriodSeconds = new(int64(0)) })
	sc.AfterRelease = func() { sc.Gone() }
	sc.At(600).RestsAt(1, v1alpha1.ReasonStopRequested)
	sc.CleanedUp(metav1.ConditionTrue)
}

func TestATeardownGetsTheRoomInAQuotaThatALateManagerMakes(t *testing.T) {
	sc := st.Started(t, st.WithTeardown).Exit(0)
	sc.Refusal = apierrors.NewTimeoutError("no answer", 0)
	sc.Pass()
	sc.Refusal = apierrors.NewForbidden(corev1.Resource("pods"), "", errors.New("exceeded quota: few, requested: count/pods=1"))
	expect.Contains(t, "the writes", sc.At(400).Pass(), "delete 1-1")
	sc.Refusal = nil
	expect.Contains(t, "the writes", sc.Gone().At(410).Pass(), "create 1-1-t1")
}

func TestATeardownUsesTheRoomThatIsMadeOnlyAfterItsDeadline(t *testing.T) {
	sc := st.Started(t, st.WithTeardown).Exit(0)
	sc.Refusal = apierrors.NewTimeoutError("no answer", 0)
	sc.Pass()
	sc.Rewrite(func(engine *v1alpha1.RunEngine) {
		engine.Status.Cleanup = &v1alpha1.CleanupStatus{
			DisplacedPod: engine.Status.PodName, Displaced: "Pod " + engine.Status.PodName + " was not kept, because the teardown's pod needed the room in a quota.",
		}
	})
	sc.Refusal = apierrors.NewForbidden(corev1.Resource("pods"), "", errors.New("exceeded quota: few, requested: count/pods=1"))
	expect.Contains(t, "the writes", sc.At(400).Pass(), "delete 1-1")
	sc.Refusal = nil
	expect.Contains(t, "the writes", sc.Gone().At(410).Pass(), "create 1-1-t1")
}
