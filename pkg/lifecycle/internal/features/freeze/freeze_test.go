package freeze_test

import (
	"errors"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/testing/expect"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

const frozen = v1alpha1.ReasonFrozen

var incident = v1alpha1.RunFreezeSpec{Reason: "INC-7"}

var refusal = apierrors.NewForbidden(schema.GroupResource{Resource: "runfreezes"}, "", errors.New("no right"))

func timeout(s *st.Spec) { s.TimeoutSeconds = new(int32(60)) }

func TestAHeldRunSaysWhyAndStartsWhenTheFreezeEnds(t *testing.T) {
	sc := st.New(t).Freeze(v1alpha1.RunFreezeSpec{Reason: "INC-7", Until: new(pt.At(st.Hour))})
	sc.Expect("add finalizer, Initialized/Frozen")
	sc.Says("Freeze shop/freeze holds the run until " + pt.At(st.Hour).UTC().Format("2006-01-02T15:04:05Z") + `, for the reason "INC-7".`)
	sc.At(st.Hour - 1).Expect("")
	sc.WakesAt(st.Hour)
	sc.At(st.Hour).Expect("Initialized/PodPending, create 1-1")
}

func TestTheTimeoutLeavesOutAFreeze(t *testing.T) {
	sc := st.New(t, timeout).Freeze(incident)
	sc.RestsAt(1, frozen)
	sc.At(1000).RestsAt(1, frozen)
	sc.Thaw().Pass()
	sc.Pod(pt.Running("runner")).At(1059).RestsAt(1, v1alpha1.ReasonRunnerStarted)
	sc.At(1060).RestsAt(1, v1alpha1.ReasonTimedOut)
}

func TestAFirstStepWhosePodNeverStartedGetsItsTimeAfterAFreeze(t *testing.T) {
	sc := st.New(t, st.Steps("migrate"), st.RetryLimit(1), st.Step("migrate", func(s *v1alpha1.Step) { s.TimeoutSeconds = new(int32(60)) }))
	sc.RestsAt(1, v1alpha1.ReasonPodPending)
	sc.Freeze(incident).DieUnstarted().Pass()
	sc.At(50).RestsAt(1, frozen)
	sc.At(1000).RestsAt(1, frozen)
	sc.Thaw().RestsAt(1, v1alpha1.ReasonPodPending)
	sc.Pod(pt.Running("runner")).At(1060).RestsAt(1, v1alpha1.ReasonRunnerStarted)
	sc.At(1061).RestsAt(1, v1alpha1.ReasonTimedOut)
}

func TestAStopEndsAHeldRunWithoutUsingUpItsID(t *testing.T) {
	sc := st.New(t, st.RunID("41")).Freeze(incident)
	sc.RestsAt(1, frozen)
	sc.Set(v1alpha1.EngineStateStop).Expect("Stopped/StopRequested, remove finalizer")
	expect.Equal(t, "the holder", sc.Status().Freeze.Holder, nil)
	sc.Set(v1alpha1.EngineStateActive).RestsAt(2, frozen)
	sc.Thaw().Expect("Initialized/PodPending, take marker, create 2-1")
}

func TestOfTheRunIDsThatComeDuringAFreezeOnlyTheLastRuns(t *testing.T) {
	sc := st.New(t, st.RunID("41")).Freeze(incident)
	sc.RestsAt(1, frozen)
	sc.Edit(st.RunID("42")).Edit(st.Image("b")).RestsAt(2, frozen)
	sc.Thaw().Pass()
	sc.Pod(pt.Running("runner")).Exit(0).RestsAt(2, v1alpha1.ReasonRunnerSucceeded)
}

func TestWhatHasStartedGoesOn(t *testing.T) {
	retried := st.Started(t, st.RetryLimit(1)).Freeze(incident).Exit(1)
	retried.Pass()
	retried.At(100).RestsAt(1, v1alpha1.ReasonPodPending)
	expect.Equal(t, "the attempt", retried.Variable(v1alpha1.EnvAttempt), "2")

	st.New(t, st.Steps("backup", "migrate")).RunsStep("backup").Freeze(incident).Exit(0).RunsStep("migrate")

	tornDown := st.Started(t, st.WithTeardown).Freeze(incident).Exit(0)
	tornDown.Pass()
	tornDown.Exit(0).RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
	tornDown.Set(v1alpha1.EngineStateRestart).Pass()
	tornDown.Gone().RestsAt(2, frozen)
}

func TestACorrectionOfARunThatNeverStartedIsHeld(t *testing.T) {
	sc := st.New(t)
	sc.Pass()
	sc.Pod(pt.Waiting("runner", "ErrImagePull", "")).At(10).Freeze(incident).Edit(st.Image("mended")).Pass()
	sc.DieUnstarted().Pass()
	sc.Gone().At(20).RestsAt(1, frozen)
}

func tenants(s *st.Spec) {
	s.Workers = &v1alpha1.WorkersSpec{Values: []string{"a", "b", "c"}, Parallelism: 1}
}

func TestAQueueStartsNoFurtherWorkerAndItsClockStopsWhenTheLastHasEnded(t *testing.T) {
	sc := st.New(t, tenants, timeout).Runs("a").Freeze(incident).Runs("a")
	sc.Says("holds the workers that have not started")
	sc.At(29).Ends(0, "a").Runs().At(1000).RestsAt(1, frozen)
	expect.Equal(t, "the phase", sc.Status().Phase, v1alpha1.PhaseRunning)
	sc.Thaw().Runs("b").At(1029).RestsAt(1, v1alpha1.ReasonRunnerStarted)
	sc.At(1030).RestsAt(1, v1alpha1.ReasonTimedOut)

	hanging := st.New(t, tenants, timeout).Runs("a").Freeze(incident).Runs("a")
	hanging.At(60).RestsAt(1, v1alpha1.ReasonTimedOut)
}

func TestAHeldQueueRetriesItsWorkerAndFinishesItsLast(t *testing.T) {
	sc := st.New(t, tenants, st.RetryLimit(1)).Runs("a").Freeze(incident).Ends(1, "a").Runs().At(100).Runs("a").Ends(0, "a").Runs()
	sc.Thaw().Runs("b").Ends(0, "b").Runs("c").Freeze(incident).Ends(0, "c").RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
}

func TestAQueueWithATeardownOrStepsIsNotHeld(t *testing.T) {
	st.New(t, tenants, st.WithTeardown).Runs("a").Freeze(incident).Ends(0, "a").Runs("b")
	ofStep := st.Step("migrate", func(s *v1alpha1.Step) { s.Workers = &v1alpha1.WorkersSpec{Values: []string{"a", "b"}, Parallelism: 1} })
	st.New(t, st.Steps("migrate"), ofStep).Runs("a").Freeze(incident).Ends(0, "a").Runs("b")
}

func TestATickThatIsHeldBeyondItsDeadlineIsSkippedAndTheNextRuns(t *testing.T) {
	sc := st.New(t, st.Scheduled(st.Hourly), func(s *st.Spec) { s.Schedule.StartingDeadlineSeconds = new(int32(60)) }).Freeze(incident)
	sc.Pass()
	for run := range int32(4) {
		tick := int(run+1) * st.Hour
		sc.At(tick).RestsAt(run+1, frozen)
		sc.At(tick+61).RestsAt(run+1, v1alpha1.ReasonSkipped)
	}
	expect.Equal(t, "the ticks", sc.Status().Schedule.Skipped, []v1alpha1.SkippedTicks{{Cause: v1alpha1.SkipFrozen, Count: 4, Last: pt.At(4 * st.Hour)}})
	expect.Equal(t, "the problem", problem.OfEngine(sc.Engine()).First(pt.At(5*st.Hour-1).Time).Cause, "")
	sc.Thaw().RestsAt(4, v1alpha1.ReasonSkipped)
	sc.At(5*st.Hour).RestsAt(5, v1alpha1.ReasonPodPending)
}

func TestTicksBehindAHeldRunAreNoProblem(t *testing.T) {
	sc := st.New(t, st.Scheduled(st.Hourly)).Freeze(incident)
	for hour := range 6 {
		sc.At(hour * st.Hour).Pass()
	}
	expect.Equal(t, "the ticks", sc.Status().Schedule.Skipped, []v1alpha1.SkippedTicks{{Cause: v1alpha1.SkipFrozen, Count: 4, Last: pt.At(5 * st.Hour)}})
	expect.Equal(t, "the problem", problem.OfEngine(sc.Engine()).First(pt.At(5*st.Hour).Time).Cause, "")
	expect.Equal(t, "a day later", problem.OfEngine(sc.Engine()).First(pt.At(25*st.Hour).Time).Cause, problem.LongWait)
	sc.At(30 * st.Hour).Thaw().Pass()
	expect.Equal(t, "after the thaw", problem.OfEngine(sc.Engine()).First(pt.At(30*st.Hour).Time).Cause, "")
}

func TestAWindowThatIsNotValidHoldsRunsAndSaysWhy(t *testing.T) {
	sc := st.New(t).Freeze(v1alpha1.RunFreezeSpec{Reason: "weekend", Window: &v1alpha1.FreezeWindow{Cron: "0 16 * * 5", TimeZone: "Europe/Bielefeld", DurationSeconds: 60}})
	sc.RestsAt(1, frozen)
	sc.Says(`It is not valid, and holds more than it may be meant to: in its window, timeZone "Europe/Bielefeld" is not`)
	expect.Equal(t, "the problem", problem.OfEngine(sc.Engine()).First(pt.At(0).Time).Cause, problem.InvalidFreeze)
}

func TestAManagerThatCannotReadFreezesStartsNothingAndSaysSo(t *testing.T) {
	sc, queue := st.New(t), st.New(t, tenants).Runs("a")
	sc.FreezesRefusal, queue.FreezesRefusal = refusal, refusal
	sc.Expect("add finalizer, Initialized/WaitingForFreezes")
	sc.Says("reading the freezes of namespace shop")
	queue.Ends(0, "a").Runs().Says("no right")

	sc.FreezesRefusal, queue.FreezesRefusal = nil, nil
	sc.Expect("Initialized/PodPending, create 1-1, Initialized/PodPending")
	queue.Runs("b")
}

func TestOfACronJobsHeldJobsOnlyTheNewestWaits(t *testing.T) {
	tick := func(created string) map[string]string {
		return map[string]string{v1alpha1.AnnotationCronJob: "nightly", v1alpha1.AnnotationJobCreated: created}
	}
	for want, other := range map[v1alpha1.Reason]map[string]string{v1alpha1.ReasonSkipped: tick("3"), frozen: tick("1")} {
		sc := st.New(t).Rewrite(func(e *v1alpha1.RunEngine) { e.Annotations = tick("2") }).Freeze(incident)
		sc.RestsAt(1, frozen)
		sc.Add(&v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "another", Annotations: other}, Status: *sc.Status()})
		sc.RestsAt(1, want)
		expect.Equal(t, "the problem", problem.OfEngine(sc.Engine()).First(pt.At(0).Time).Cause, "")
	}
}
