package steps_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func tool(words ...string) func(*v1alpha1.Step) {
	return func(s *v1alpha1.Step) { s.Command, s.Tool = nil, words }
}

func withHelper(t *testing.T, edits ...func(*st.Spec)) *st.Scene {
	sc := st.New(t, edits...)
	sc.Options.HelperImage = "helper"
	return sc
}

var scalesCart = st.Step("outage", tool("scale", "deployment/cart"))

func TestAToolBringsATeardownThatAnswersOnlyForTools(t *testing.T) {
	for byUser, want := range map[string]metav1.ConditionStatus{"": metav1.ConditionTrue, changesCart: metav1.ConditionFalse} {
		sc := withHelper(t, st.Steps("break", "outage"), scalesCart).RunsStep("break").Reports(0, byUser).RunsStep("outage")
		expect.Contains(t, "the writes", sc.Reports(137, changesCart).Pass(), "create 1-2-t1")
		expect.Equal(t, "the teardown's arguments", sc.LastPod().Spec.Containers[0].Args, []string{"undo"})
		sc.Reports(0, revertsCart).RestsAt(1, v1alpha1.ReasonRunnerFailed)
		sc.CleanedUp(want)
	}
}

func TestContinueRepeatsOnlyAToolWhoseChangeTheUndoHasTakenBack(t *testing.T) {
	for report, want := range map[string]string{revertsCart: "verify", changesCart: "outage"} {
		sc := withHelper(t, st.Steps("migrate", "outage", "verify"), scalesCart).RunsStep("migrate").Exit(0).RunsStep("outage").Reports(0, report)
		sc.RunsStep("verify").Exit(1).Pass()
		sc.Exit(0).RestsAt(1, v1alpha1.ReasonRunnerFailed)
		continued(sc).RunsStep(want)
	}
}

func TestAToolIsRetriedOnlyIfItsOwnStepSaysSo(t *testing.T) {
	sc := withHelper(t, st.Steps("outage"), scalesCart, st.RetryLimit(3)).RunsStep("outage")
	expect.Contains(t, "the writes", sc.Exit(1).Pass(), "create 1-1-t1")

	retried := st.Step("outage", func(s *v1alpha1.Step) { s.Retry = &v1alpha1.RetrySpec{Limit: new(int32(3))} })
	sc = withHelper(t, st.Steps("outage"), scalesCart, retried).RunsStep("outage")
	sc.Exit(1).RestsAt(1, v1alpha1.ReasonBackingOff)
	expect.Contains(t, "the writes after its pod was lost", vanish(sc.At(100).RunsStep("outage")).Pass(), "create 1-2-t1")
}

func TestAJobsToolThatIsEvictedBeforeItStartsGetsAnotherPod(t *testing.T) {
	sc := withHelper(t, st.Steps("outage"), scalesCart, st.RetryLimit(6), func(s *st.Spec) { s.Job = &v1alpha1.JobRules{BackoffLimit: new(int32(6))} })
	sc.Pass()
	sc.Pod(pt.Bound, pt.Phase(corev1.PodFailed, "OutOfcpu")).RestsAt(1, v1alpha1.ReasonBackingOff)
}

func TestWhatTheUndoLeavesAloneOutlastsTheUsersTeardown(t *testing.T) {
	sc := withHelper(t, st.Steps("outage"), st.Step("outage", tool("scale", "deployment/cart")), st.WithTeardown).RunsStep("outage")
	sc.Reports(0, changesCart).Pass()
	sc.Pod(pt.Exited(v1alpha1.UndoContainer, 0, "", "runengine: target Deployment.apps/cart Changed someone else has scaled it\n")).Exit(0).RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
	sc.CleanedUp(metav1.ConditionFalse)
}

func TestAToolThatWouldFailIsFoundBeforeAnyWork(t *testing.T) {
	sc := withHelper(t, three, st.Step("verify", tool("scael")))
	sc.Pass()
	sc.Pod(pt.Bound, pt.Exited(v1alpha1.CheckContainer, 1, "", `step verify: there is no tool "scael".`), pt.Waiting("runner", "PodInitializing", ""), pt.Phase(corev1.PodFailed, ""))
	sc.RestsAt(1, v1alpha1.ReasonInvalidSpec)
	sc.Says(`there is no tool "scael"`)
	expect.Equal(t, "the teardown", sc.Status().Teardown, nil)

	sc.Edit(st.Step("verify", tool("scale"))).Pass()
	sc.Gone().RunsStep("backup")
}

func TestAGuardThatFailsBetweenTwoStepsTrips(t *testing.T) {
	guarded := func(s *st.Spec) { s.Guards = []v1alpha1.Guard{{Container: "slo", Tool: []string{"watch-ready"}}} }
	sc := withHelper(t, three, guarded)
	sc.Pass()
	sc.Pod(pt.Bound, pt.Exited("slo", 1, "", "not well yet")).Pass()
	expect.Equal(t, "the phase while the first step is held back", sc.Status().Phase, v1alpha1.PhaseInitialized)
	sc.Pod(pt.Running("slo"), pt.Running("runner")).Pass()
	sc.Exit(0).Pod(pt.ExitedAt("slo", 0, 1000)).Pass()
	sc.Pod(pt.Bound, pt.Exited("slo", 1, "", "checkout is down")).RestsAt(1, v1alpha1.ReasonGuardTripped)
	sc.Says("In step migrate: Guard slo")
}
