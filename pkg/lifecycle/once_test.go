package lifecycle

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/runner"
)

// marked41 adds the marker that an earlier engine of this name has left for that runID.
func (sc *scene) marked41(outcome v1alpha1.MarkerOutcome) *scene {
	const id = "41"
	marker := &v1alpha1.RunMarker{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: runner.MarkerName("e", id)},
		Engine:     "e", EngineUID: "old", RunID: id, Run: 1, Series: "e", Outcome: outcome,
	}
	if outcome == v1alpha1.MarkerSucceeded {
		marker.SuccessTime = new(pt.At(0))
	}
	sc.add(marker)
	return sc
}

func TestRestartOverrulesOnlyTheRunIDThatItWasAskedFor(t *testing.T) {
	sc := started(t, runID("42")).marked41(v1alpha1.MarkerSucceeded)
	sc.set(v1alpha1.EngineStateRestart).pass()
	sc.edit(runID("41")).exit(143).pass()
	sc.gone().restsAt(2, v1alpha1.ReasonAlreadyDone)
}

func TestWaitForAnUnclearRunIDEndsWithANewIDButNotWithANewSeries(t *testing.T) {
	sc := newScene(t, runID("41")).marked41(v1alpha1.MarkerUnclear)
	sc.restsAt(1, v1alpha1.ReasonWaitingForRestart)
	sc.edit(func(s *spec) { s.Series = "migrate" }).restsAt(1, v1alpha1.ReasonWaitingForRestart)
	sc.edit(runID("42")).restsAt(2, v1alpha1.ReasonPodPending)
}

func TestRunThatWaitsForAPersonHoldsNoLock(t *testing.T) {
	sc := newScene(t, runID("41"), func(s *spec) { s.Lock = &v1alpha1.LockSpec{Name: "db"} })
	sc.add(&v1alpha1.RunLock{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "db"},
		Holders:    []v1alpha1.LockClaim{{Namespace: "shop", Engine: "a", EngineUID: "a", Run: 1, Limit: 1}},
	})
	sc.restsAt(1, v1alpha1.ReasonWaitingForLock)
	lock := get[v1alpha1.RunLock](sc.stage, "db")
	lock.Holders = nil
	sc.replace(lock)
	sc.marked41(v1alpha1.MarkerUnclear).at(10).restsAt(1, v1alpha1.ReasonWaitingForRestart)
	if holders := get[v1alpha1.RunLock](sc.stage, "db").Holders; len(holders) > 0 {
		t.Errorf("the lock is held by %+v", holders)
	}
}

func TestMarkerMadeAtTheUpgradeAnswersOnlyForTheSameTask(t *testing.T) {
	hook := func(engine *v1alpha1.RunEngine) { engine.GenerateName = "hook-" }
	stored := newScene(t, runID("v1"), func(s *spec) { s.Once = new(false) }).rewrite(hook)
	stored.pass()
	stored.pod(pt.Running("runner")).exit(0).pass()
	stored.rewrite(func(engine *v1alpha1.RunEngine) {
		engine.Spec.Once, engine.Status.Settings, engine.Status.Inputs.Work = nil, nil, ""
	}).pass()
	made := get[v1alpha1.RunMarker](stored.stage, runner.MarkerName("hook", "v1"))
	meets := func(inputs string, edits ...func(*spec)) *scene {
		sc, marker := newScene(t, edits...).edit(runID("v1")).rewrite(hook), made.DeepCopy()
		marker.ResourceVersion, marker.Engine, marker.EngineUID, marker.Inputs = "", "hook-a", "a", inputs
		sc.add(marker)
		return sc
	}
	meets(made.Inputs).restsAt(1, v1alpha1.ReasonAlreadyDone)
	meets(made.Inputs, image("another-task")).restsAt(1, v1alpha1.ReasonInvalidSpec)
	meets("").restsAt(1, v1alpha1.ReasonInvalidSpec)
}
