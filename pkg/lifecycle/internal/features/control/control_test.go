package control_test

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func TestStopEndsOnlyWhenThePodIsGone(t *testing.T) {
	sc := st.Started(t)
	sc.Set(v1alpha1.EngineStateStop).Expect("Finalizing/StopRequested, delete 1-1, Finalizing/StopRequested")
	sc.Exit(143).Expect("Finalizing/StopRequested, release 1-1")
	sc.Gone().Expect("Stopped/StopRequested, remove finalizer")
	if code := sc.Status().ExitCode; code == nil || *code != 143 {
		t.Errorf("exit code %v, want 143", code)
	}
	sc.Set(v1alpha1.EngineStateActive).Expect("add finalizer, Initialized/PodPending, create 2-1")
}

func TestARunnerThatHasExitedKeepsItsOutcome(t *testing.T) {
	sc := st.Started(t).Exit(0).Set(v1alpha1.EngineStateStop)
	sc.Pass()
	sc.Gone().Expect("Completed/RunnerSucceeded, remove finalizer")
}

func TestRestartIsStoredBeforeItIsAnswered(t *testing.T) {
	sc := st.Started(t).Exit(0)
	sc.Pass()
	sc.Set(v1alpha1.EngineStateRestart).Expect(
		"Completed/RunnerSucceeded, answer, add finalizer, Initialized/Clearing, delete 1-1, Initialized/Clearing")
	sc.Gone().Expect("Initialized/PodPending, create 2-1")
}

func TestContinueTakesNoRetryFromARunThatNoOtherCouldFollow(t *testing.T) {
	sc := st.Started(t, st.RetryLimit(1)).Spawn("helper", pt.Running("main"))
	sc.Exit(1).RestsAt(1, v1alpha1.ReasonRunnerFailed)
	sc.Edit(func(s *st.Spec) { s.Parameters = []v1alpha1.Parameter{{Name: "TENANT"}} })
	sc.Set(v1alpha1.EngineStateContinue).Pass()
	sc.Gone().RestsAt(1, v1alpha1.ReasonBackingOff)
}

func TestActiveDoesNotRepeatARunIDWhoseWorkTurnsOutToHaveStarted(t *testing.T) {
	sc := st.New(t, st.RunID("41"), func(s *st.Spec) { s.Once = new(false) })
	sc.Pass()
	sc.Pod(pt.Bound, pt.Deleted(30)).RestsAt(1, v1alpha1.ReasonDisrupted)
	sc.Set(v1alpha1.EngineStateStop).Pass()
	sc.Set(v1alpha1.EngineStateActive).Pass()
	sc.Exit(143).Pass()
	sc.Gone().RestsAt(1, v1alpha1.ReasonDisrupted)
}
