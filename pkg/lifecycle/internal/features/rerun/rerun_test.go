package rerun_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/runengine/runengine/api/v1alpha1"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func TestManyEditsDuringARunGiveOneRerun(t *testing.T) {
	sc := st.Started(t, st.OnSpecChange)
	sc.Edit(st.Image("b")).Expect("Running/RunnerStarted")
	sc.Edit(st.Image("c")).Exit(0).Pass()
	sc.Gone().Pass()
	sc.Exit(0).Expect("Completed/RunnerSucceeded, release 2-1, remove finalizer")
}

func TestWhatIsNoSpecChange(t *testing.T) {
	sc := st.Started(t).Exit(0)
	sc.Pass()
	sc.Edit(st.Image("b")).Edit(st.OnSpecChange).Expect("Completed/RunnerSucceeded")
	sc.Edit(st.WithTeardown).Edit(st.RetryLimit(2)).Expect("Completed/RunnerSucceeded")
	sc.Set(v1alpha1.EngineStateStop).Edit(st.Image("c")).Expect("Completed/RunnerSucceeded")
}

func TestAnIDRunsOnce(t *testing.T) {
	sc := st.Started(t, st.RunID("a"))
	sc.Set(v1alpha1.EngineStateStop).Pass()
	sc.Exit(143).Pass()
	sc.Gone().Pass()
	sc.Set(v1alpha1.EngineStateActive).Expect("Stopped/StopRequested")
	sc.Edit(st.RunID("b")).Expect("add finalizer, Initialized/PodPending, take marker, create 2-1")
}

func TestAnIDHeldBackByStopIsNoSuccess(t *testing.T) {
	sc := st.Started(t, st.RunID("a")).Exit(0)
	sc.Pass()
	sc.Set(v1alpha1.EngineStateStop).Edit(st.RunID("b")).Pass()
	conditions := sc.Status().Conditions
	if meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionSucceeded) || !meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionStalled) {
		t.Errorf("conditions: %+v", conditions)
	}
}

func TestAReplacedRunIsFollowedByOneEvenIfTheChangeIsUndone(t *testing.T) {
	sc := st.Started(t, st.RunID("a"), func(s *st.Spec) { s.RerunPolicy = v1alpha1.RerunPolicyReplace })
	sc.Edit(st.RunID("b")).Pass()
	sc.Edit(st.RunID("a")).Exit(143).Pass()
	sc.Gone().Expect("Stopped/Restarted, Initialized/PodPending, create 2-1")
}
