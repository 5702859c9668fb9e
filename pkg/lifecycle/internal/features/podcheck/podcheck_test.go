package podcheck_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func TestAPodCheckRetriesOnlyWhatIsKnownNotToHaveStarted(t *testing.T) {
	silent := func() *st.Scene {
		sc := st.New(t)
		sc.Pass()
		sc.At(30).Pod(pt.Bound).Expect("Initialized/NodeSilent")
		sc.WakesAt(34)
		sc.At(300).Expect("Finalizing/PodCheckFailed, delete 1-1, Finalizing/PodCheckFailed")
		sc.Says(`Pod check "silent-node"`)
		sc.At(400).Expect("")
		return sc
	}
	sc := silent()
	sc.DieUnstarted().Pass()
	sc.Gone().Expect("Initialized/BackingOff")

	sc = silent()
	sc.Exit(0).Pass()
	sc.Gone().Expect("Failed/PodCheckFailed, remove finalizer")
}

func TestDegradedComesOnTimeAndGoesOnRecovery(t *testing.T) {
	sc := st.New(t)
	sc.Pass()
	sc.Pod(pt.Waiting("runner", "ErrImagePull", "no such image")).Expect("Initialized/ErrImagePull")
	sc.Says(`no such image. Pod check "image-pull" fails the run at 2026-01-01T00:10:00Z.`)
	sc.At(299).Expect("")
	sc.WakesAt(300)
	sc.At(300).Expect("Initialized/ErrImagePull")
	sc.WakesAt(600)
	sc.At(599).Expect("")
	sc.Pod(pt.Running("runner")).Expect("Running/RunnerStarted")
	if status := sc.Status(); !meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionContainerWaitingDegraded) || len(status.Findings) > 0 {
		t.Errorf("status: %+v", status)
	}
}

func TestABadPatternStopsOnlyWhatHasNotStarted(t *testing.T) {
	bad := func(s *st.Spec) {
		s.PodChecks = []v1alpha1.PodCheck{{Name: "mine", Source: v1alpha1.SourceWaiting, Reason: "(", Action: v1alpha1.ActionFail}}
	}
	sc := st.New(t, bad)
	sc.Expect("Failed/InvalidSpec")
	sc.Says(`pod check 1 ("mine"): reason`)
	sc.Edit(func(s *st.Spec) { s.PodChecks = nil }).Expect("add finalizer, Initialized/PodPending, create 2-1")

	sc = st.Started(t).Edit(bad)
	sc.Expect("Running/RunnerStarted")
	sc.Says("podChecks are ignored")
}

func TestAPodThatItsNodeNeverStartsIsRetried(t *testing.T) {
	sc := st.New(t)
	sc.Pass()
	sc.At(6).Pod(pt.Waiting("runner", "ContainerCreating", "")).Expect("Initialized/PodPending")
	sc.At(59).Expect("")
	sc.At(60).Expect("Initialized/PodPending")
	sc.Says(`Pod check "idle" ends this attempt at 2026-01-01T00:31:00Z.`)
	sc.At(1860).Pass()
	sc.Says("node node-1 is neither pulling an image nor starting a container for it")
	sc.DieUnstarted().Pass()
	sc.Gone().Expect("Initialized/BackingOff")
}

func TestAWorkerThatIsGivenUpOnEndsItsAttemptInTheSameWrite(t *testing.T) {
	sc := st.New(t, st.Queue(v1alpha1.WorkersSpec{Count: 2}), func(s *st.Spec) { s.Retry.StartLimit = new(int32(0)) })
	sc.Pass()
	sc.At(30).Pod(pt.Bound).Pass()
	if writes := sc.At(300).Pass(); !strings.HasPrefix(writes, "Finalizing/PodCheckFailed") {
		t.Errorf("the pass wrote: %s", writes)
	}
}
