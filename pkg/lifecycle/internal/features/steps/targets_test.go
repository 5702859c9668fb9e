package steps_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

const revertsCart = "runengine: target Deployment.apps/cart Reverted\n"

func changes(sc *st.Scene) (found []string) {
	for _, target := range enginestate.ChangedTargets(sc.Status()) {
		found = append(found, target.Step+" "+target.Data)
	}
	return found
}

func TestEachStepsChangeOfOneObjectIsKeptUntilAStepRevertsIt(t *testing.T) {
	sc := withHelper(t, st.Steps("shrink", "break", "outage", "mend", "verify"), scalesCart).RunsStep("shrink").Reports(0, changesCart)
	sc.RunsStep("break").Reports(0, "runengine: target Deployment.apps/cart Changed image=cart:1\n").RunsStep("outage").Reports(0, revertsCart).RunsStep("mend")
	expect.Equal(t, "the changes after a tool's", changes(sc), []string{"shrink replicas=3", "break image=cart:1"})
	sc.Reports(0, revertsCart).RunsStep("verify")
	expect.Equal(t, "the changes after the user's", changes(sc), nil)
}

// vanish takes the last pod away with its last word.
func vanish(sc *st.Scene) *st.Scene {
	pod := sc.LastPod()
	pod.Finalizers = nil
	sc.Replace(pod)
	sc.Must(sc.Cluster.Client.Delete(sc.T.Context(), pod))
	return sc.Gone()
}

func TestAnEarlierStepsReportDoesNotSpeakForOneThatIsLost(t *testing.T) {
	sc := st.New(t, st.Steps("one", "two"), func(s *st.Spec) {
		s.Targets = []v1alpha1.Target{{Group: "apps", Kind: "Deployment", Names: []string{"cart", "checkout"}}}
	})
	vanish(sc.RunsStep("one").Reports(0, revertsCart).RunsStep("two")).RestsAt(1, v1alpha1.ReasonRunnerLost)
	sc.CleanedUp(metav1.ConditionFalse)
}

func TestAnEarlierAttemptsReportDoesNotEither(t *testing.T) {
	sc := st.New(t, st.Steps("one"), st.RetryLimit(2), func(s *st.Spec) {
		s.Targets = []v1alpha1.Target{{Group: "apps", Kind: "Deployment", Names: []string{"cart"}}}
	})
	sc.RunsStep("one").Reports(1, revertsCart).Pass()
	vanish(sc.At(100).RunsStep("one")).RestsAt(1, v1alpha1.ReasonRunnerLost)
	sc.CleanedUp(metav1.ConditionFalse)
}

func TestATeardownThatFailsLeavesEachStepsDataForItsNextTry(t *testing.T) {
	sc := st.New(t, st.Steps("shrink", "break"), st.WithTeardown).RunsStep("shrink").Reports(0, changesCart)
	sc.RunsStep("break").Reports(0, "runengine: target Deployment.apps/cart Changed image=cart:1\n").Pass()
	sc.Reports(1, "runengine: target Deployment.apps/cart Changed no answer\n").Pass()
	expect.Equal(t, "the changes", changes(sc), []string{"shrink replicas=3", "break image=cart:1"})
}

func TestAPodThatOutlivesItsStepNeitherRepeatsNorHidesAChange(t *testing.T) {
	reporting := func(pod *corev1.Pod) {
		pod.OwnerReferences = []metav1.OwnerReference{{Kind: "ReplicaSet", Name: "db", UID: "db", Controller: new(true)}}
		pod.Annotations = map[string]string{v1alpha1.AnnotationReport: revertsCart + "runengine: target ConfigMap/flags Changed on\n"}
	}
	sc := st.New(t, st.Steps("up", "break", "test", "judge"), declaresDeployments).RunsStep("up").Spawn("db", reporting, pt.Running("main"))
	sc.At(10).Exit(0).RunsStep("break").At(20).Reports(0, changesCart).RunsStep("test").At(30).Exit(0).RunsStep("judge")
	expect.Equal(t, "the changes", changes(sc), []string{"break replicas=3", "up on"})
}
