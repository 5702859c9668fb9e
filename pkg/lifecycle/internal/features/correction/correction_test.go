package correction_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func TestAWaitingRunTakesCorrections(t *testing.T) {
	waiting := func(edits ...func(*st.Spec)) *st.Scene {
		sc := st.New(t, edits...)
		sc.Pass()
		sc.Pod(pt.Waiting("runner", "ErrImagePull", "")).Pass()
		return sc.Edit(st.Image("fixed"))
	}
	killed := []pt.Change{pt.Unknown("runner"), pt.Phase(corev1.PodFailed, "")}

	sc := waiting()
	sc.Expect("Finalizing/Corrected, delete 1-1, Finalizing/Corrected")
	sc.Pod(killed...).Pass()
	sc.Gone().Expect("Initialized/PodPending, Initialized/PodPending, create 1-2")

	t.Log("A runner that slips through is not started again.")
	sc = waiting()
	sc.Pass()
	sc.Exit(0).Pass()
	sc.Gone().Expect("Failed/Disrupted, remove finalizer")

	t.Log("Inputs that come with a new ID run only under that ID.")
	sc = waiting(st.RunID("a")).Edit(st.RunID("b"))
	sc.Pass()
	sc.Pod(killed...).Pass()
	sc.Gone().Expect("Stopped/Restarted, Initialized/PodPending, take marker, create 2-1")
}

func TestAPodThatIsJustStartingIsNotReplaced(t *testing.T) {
	sc := st.New(t)
	sc.Pass()
	sc.Pod(pt.Bound).Edit(st.Image("other")).Expect("")
	sc.Pod(pt.Running("runner")).Expect("Running/RunnerStarted")
	if !meta.IsStatusConditionFalse(sc.Status().Conditions, v1alpha1.ConditionUpToDate) {
		t.Error("UpToDate is not False")
	}
}
