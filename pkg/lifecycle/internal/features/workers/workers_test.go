package workers_test

import (
	"errors"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func values(all ...string) func(*st.Spec) {
	return st.Queue(v1alpha1.WorkersSpec{Values: all, Parallelism: 1})
}

// failedAtB has done a, and not c.
func failedAtB(t *testing.T, edits ...func(*st.Spec)) *st.Scene {
	sc := st.New(t, append([]func(*st.Spec){values("a", "b", "c")}, edits...)...).Runs("a").Ends(0, "a").Runs("b")
	sc.Ends(1, "b").Pass()
	if sc.Status().Teardown != nil {
		sc.Exit(0)
	}
	sc.RestsAt(1, v1alpha1.ReasonRunnerFailed)
	return sc
}

// asked sets the state, and lets the last run's pods go.
func asked(sc *st.Scene, state v1alpha1.EngineState) *st.Scene {
	sc.Set(state).Pass()
	return sc.Gone()
}

func TestAMistakeInTheWorkersIsRefusedBeforeAnythingRuns(t *testing.T) {
	for want, edit := range map[string]func(*st.Spec){
		`number 1 and 3 are both "a"`:                  values("a", "b", "a"),
		"number 2 is empty":                            values("a", ""),
		"canary is 3, and there are only 2 workers":    st.Queue(v1alpha1.WorkersSpec{Count: 2, Canary: 3}),
		"at least one of the 1 workers must succeed":   st.Queue(v1alpha1.WorkersSpec{Values: []string{"a"}, TolerateFailures: 1}),
		"startTogether is for 1000 workers at most":    st.Queue(v1alpha1.WorkersSpec{Count: 1001, StartTogether: true}),
		`parameter "WHO", which is not in spec.parame`: st.Queue(v1alpha1.WorkersSpec{ValuesFrom: &v1alpha1.ValuesSource{Parameter: "WHO"}}),
		"files are kept for 100 workers at most": func(s *st.Spec) {
			s.Workers, s.Files = &v1alpha1.WorkersSpec{Count: 101}, &v1alpha1.FilesSpec{Path: "/out"}
		},
	} {
		sc := st.New(t, edit)
		sc.RestsAt(1, v1alpha1.ReasonInvalidSpec)
		sc.Says(want)
		expect.Equal(t, "pods", sc.Pods(), 0)
	}
}

func TestValuesFromAParameterArriveAsText(t *testing.T) {
	fromParameter := func(s *st.Spec) {
		s.Parameters = []v1alpha1.Parameter{{Name: "WHO", Default: new(v1alpha1.ParameterValue("\"a\" $(X)\r\n\r\nb\r\n"))}}
		s.Workers = &v1alpha1.WorkersSpec{ValuesFrom: &v1alpha1.ValuesSource{Parameter: "WHO"}}
	}
	st.New(t, fromParameter).Runs(`"a" $$(X)`, "b")

	sc := st.New(t, fromParameter, func(s *st.Spec) { s.Template.Spec.Containers[0].Args = []string{"echo $(RUNENGINE_VALUE)"} })
	sc.RestsAt(1, v1alpha1.ReasonInvalidSpec)
	sc.Says("whatever a requester gives as WHO")
}

func TestTheValuesAreFixedWhenTheRunBegins(t *testing.T) {
	sc := st.New(t, values("a", "b")).Runs("a")
	sc.Edit(values("x", "y", "z")).Ends(0, "a").Runs("b").Ends(0, "b").RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
}

func TestContinueSkipsByValueAndRestartBeginsAnew(t *testing.T) {
	sc := asked(failedAtB(t).Edit(values("c", "a", "new")), v1alpha1.EngineStateContinue)
	sc.Runs("c").Ends(0, "c").Runs("new").Ends(0, "new").RestsAt(2, v1alpha1.ReasonRunnerSucceeded)
	sc.Says("All 3 workers exited 0. 1 of them did so in an earlier run.")

	asked(sc, v1alpha1.EngineStateContinue).RestsAt(3, v1alpha1.ReasonAlreadyDone)
	asked(sc, v1alpha1.EngineStateRestart).Runs("c").Ends(0, "c").Runs("a")
}

func TestContinueOutlastsARunThatNeverGotToItsWork(t *testing.T) {
	sc := asked(failedAtB(t).Edit(values("a", "b", "b")), v1alpha1.EngineStateContinue)
	sc.RestsAt(2, v1alpha1.ReasonInvalidSpec)
	sc.Edit(values("a", "b")).Runs("b")
}

func TestContinueDuringARunStartsNothing(t *testing.T) {
	sc := st.New(t, values("a", "b")).Runs("a")
	sc.Set(v1alpha1.EngineStateContinue).Runs("a").Ends(1, "a").RestsAt(1, v1alpha1.ReasonRunnerFailed)
	expect.Equal(t, "engineState", sc.Engine().Spec.EngineState, v1alpha1.EngineStateActive)
}

func TestContinueDoesNotTakeOtherWorkForDone(t *testing.T) {
	sc := st.New(t, st.Queue(v1alpha1.WorkersSpec{Count: 2, Parallelism: 1})).Runs("0").Ends(0, "0").Runs("1")
	sc.Ends(1, "1").RestsAt(1, v1alpha1.ReasonRunnerFailed)
	asked(sc.Edit(func(s *st.Spec) { s.Workers.Count = 4 }), v1alpha1.EngineStateContinue).RestsAt(2, v1alpha1.ReasonInvalidSpec)
	sc.Says("another count or kind of workers")

	sc = failedAtB(t, st.RunID("1"))
	asked(sc.Edit(st.RunID("2")), v1alpha1.EngineStateContinue).Runs("a")
}

func TestAfterATeardownContinueSkipsOnlyWhatSurvivesIt(t *testing.T) {
	asked(failedAtB(t, st.WithTeardown), v1alpha1.EngineStateContinue).Runs("a")
	asked(failedAtB(t, st.WithTeardown).Edit(func(s *st.Spec) { s.Workers.SurvivesTeardown = true }), v1alpha1.EngineStateContinue).Runs("b")
}

func TestContinueOfASingleRunnerRunsItOnlyIfItHasNotSucceeded(t *testing.T) {
	sc := st.Started(t)
	sc.Exit(1).RestsAt(1, v1alpha1.ReasonRunnerFailed)
	asked(sc, v1alpha1.EngineStateContinue).Runs("").Ends(0, "").RestsAt(2, v1alpha1.ReasonRunnerSucceeded)
	asked(sc, v1alpha1.EngineStateContinue).RestsAt(3, v1alpha1.ReasonAlreadyDone)
}

func TestAnEditReachesWorkersThatAreListedAndHaveNoPod(t *testing.T) {
	refused := func(workers v1alpha1.WorkersSpec) *st.Scene {
		sc := st.New(t, st.Queue(workers))
		sc.Refusal = apierrors.NewForbidden(schema.GroupResource{Resource: "pods"}, "e", errors.New("serviceaccount not found"))
		sc.Pass()
		sc.Refusal = nil
		return sc.At(60)
	}
	refused(v1alpha1.WorkersSpec{Count: 6, Parallelism: 3}).Edit(func(s *st.Spec) { s.Workers.Canary = 1 }).Runs("0").Ends(0, "0").Runs("1", "2", "3")
	refused(v1alpha1.WorkersSpec{Count: 6, Parallelism: 3}).Edit(func(s *st.Spec) { s.Workers.Parallelism = 1 }).Runs("0").Ends(0, "0").Runs("1")

	sc := st.New(t, st.Queue(v1alpha1.WorkersSpec{Count: 6, Parallelism: 3})).Runs("0", "1", "2")
	sc.Refusal = apierrors.NewForbidden(schema.GroupResource{Resource: "pods"}, "e", errors.New("serviceaccount not found"))
	sc.Ends(0, "0", "1").Runs("2")
	sc.Refusal = nil
	sc.At(60).Edit(func(s *st.Spec) { s.Workers.Parallelism = 1 }).Runs("2").Ends(0, "2").Runs("3").Ends(0, "3").Runs("4")
}

func TestATeardownMayUndoTheSuccessesOfARunThatToleratedFailures(t *testing.T) {
	sc := st.New(t, st.WithTeardown, st.Queue(v1alpha1.WorkersSpec{Count: 2, Parallelism: 1, TolerateFailures: 1})).Runs("0").Ends(0, "0").Runs("1")
	sc.Ends(1, "1").Pass()
	sc.Exit(0).RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
	asked(sc, v1alpha1.EngineStateContinue).Runs("0")
}

func TestAQueueTellsOfAPodOnlyOnceItIsSlowToStart(t *testing.T) {
	sc := st.New(t, values("a", "b")).Runs("a").Ends(0, "a")
	sc.Pass()
	expect.Equal(t, "the message", sc.Status().Message, "Workers: 1 pending, 1 succeeded.")
	sc.At(sc.Second + 10).Pass()
	sc.Says("not ready")
}
