package once_test

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
	"github.com/runengine/runengine/pkg/runner"
)

func TestRestartOverrulesOnlyTheRunIDThatItWasAskedFor(t *testing.T) {
	sc := st.Started(t, st.RunID("42")).Marked41(v1alpha1.MarkerSucceeded)
	sc.Set(v1alpha1.EngineStateRestart).Pass()
	sc.Edit(st.RunID("41")).Exit(143).Pass()
	sc.Gone().RestsAt(2, v1alpha1.ReasonAlreadyDone)
}

func TestWaitForAnUnclearRunIDEndsWithANewIDButNotWithANewSeries(t *testing.T) {
	sc := st.New(t, st.RunID("41")).Marked41(v1alpha1.MarkerUnclear)
	sc.RestsAt(1, v1alpha1.ReasonWaitingForRestart)
	sc.Edit(func(s *st.Spec) { s.Series = "migrate" }).RestsAt(1, v1alpha1.ReasonWaitingForRestart)
	sc.Edit(st.RunID("42")).RestsAt(2, v1alpha1.ReasonPodPending)
}

func TestMarkerMadeAtTheUpgradeAnswersOnlyForTheSameTask(t *testing.T) {
	hook := func(engine *v1alpha1.RunEngine) { engine.GenerateName = "hook-" }
	stored := st.New(t, st.RunID("v1"), func(s *st.Spec) { s.Once = new(false) }).Rewrite(hook)
	stored.Pass()
	stored.Pod(pt.Running("runner")).Exit(0).Pass()
	stored.Rewrite(func(engine *v1alpha1.RunEngine) {
		engine.Spec.Once, engine.Status.Settings, engine.Status.Inputs.Work = nil, nil, ""
	}).Pass()
	made := st.Get[v1alpha1.RunMarker](stored.Stage, runner.MarkerName("hook", "v1"))
	meets := func(inputs string, edits ...func(*st.Spec)) *st.Scene {
		sc, marker := st.New(t, edits...).Edit(st.RunID("v1")).Rewrite(hook), made.DeepCopy()
		marker.ResourceVersion, marker.Engine, marker.EngineUID, marker.Inputs = "", "hook-a", "a", inputs
		sc.Add(marker)
		return sc
	}
	meets(made.Inputs).RestsAt(1, v1alpha1.ReasonAlreadyDone)
	meets(made.Inputs, st.Image("another-task")).RestsAt(1, v1alpha1.ReasonInvalidSpec)
	meets("").RestsAt(1, v1alpha1.ReasonInvalidSpec)
}

func TestAJobThatIsScaledToNothingHasNotDoneItsRunID(t *testing.T) {
	sc := st.New(t, st.RunID("41"), st.Queue(v1alpha1.WorkersSpec{Count: 2}), func(s *st.Spec) { s.Job = &v1alpha1.JobRules{} }).Runs("0", "1")
	sc.Edit(func(s *st.Spec) { s.Job.Empty = true }).Pass()
	sc.Ends(143, "0", "1").Pass()
	sc.Gone().RestsAt(1, v1alpha1.ReasonAlreadyDone)
	expect.Equal(t, "the marker's outcome", st.Get[v1alpha1.RunMarker](sc.Stage, runner.MarkerName("e", "41")).Outcome, v1alpha1.MarkerFailed)
}

func TestAWaitSaysWhatContinueWouldRunAgain(t *testing.T) {
	for want, left := range map[string]v1alpha1.RunMarker{
		"may run any of them again":        {Workers: &v1alpha1.MarkedWorkers{Total: 2}},
		"continue runs all again":          {Outcome: v1alpha1.MarkerUnclear, Workers: &v1alpha1.MarkedWorkers{Total: 2, SucceededIndexes: "0", TornDown: true}},
		"only what has not succeeded runs": {Outcome: v1alpha1.MarkerUnclear, Workers: &v1alpha1.MarkedWorkers{Total: 2, SucceededIndexes: "0", UnclearIndexes: "1"}},
	} {
		sc := st.New(t, st.RunID("41"), st.Queue(v1alpha1.WorkersSpec{Count: 2})).Marked41(left.Outcome)
		marker := st.Get[v1alpha1.RunMarker](sc.Stage, runner.MarkerName("e", "41"))
		marker.Workers = left.Workers
		sc.Replace(marker)
		sc.RestsAt(1, v1alpha1.ReasonWaitingForRestart)
		sc.Says(want)
	}
}
