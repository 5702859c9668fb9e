package steps_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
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
