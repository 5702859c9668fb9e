package notify_test

import (
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

// stuckOn compares the reasons of the Stuck notifications that are owed.
func (sc *notifyScene) stuckOn(want ...v1alpha1.Reason) {
	sc.T.Helper()
	var got []v1alpha1.Reason
	ids := map[string]bool{}
	for _, n := range sc.owed {
		ids[n.ID] = true
		if n.Occasion == v1alpha1.OccasionStuck {
			got = append(got, n.Reason)
		}
	}
	if !slices.Equal(got, want) || len(ids) != len(sc.owed) {
		sc.T.Fatalf("at second %d it is stuck on %q, want %q, each with an ID of its own: %+v", sc.Second, got, want, sc.owed)
	}
}

func TestAProblemThatFollowsAnotherIsToldToo(t *testing.T) {
	sc := notifying(t)
	sc.Spawn("child", pt.Waiting("main", "ImagePullBackOff", "no such image")).Pass()
	sc.At(301).Pass()
	sc.stuckOn("ContainerWaitingDegraded")
	sc.Edit(st.Scheduled(v1alpha1.ScheduleSpec{Cron: "61 * * * *"})).Pass()
	sc.Exit(0).Pass()
	sc.At(2000).Pass()
	sc.At(3000).Pass()
	sc.stuckOn("ContainerWaitingDegraded", "InvalidSchedule", "CleanupStuck")
}

func TestAProblemThatOutlastsARunIsToldOnceAndAgainIfItComesBack(t *testing.T) {
	sc, invalid := notifying(t), st.Scheduled(v1alpha1.ScheduleSpec{Cron: "61 * * * *"})
	sc.Edit(invalid).Exit(0).Pass()
	sc.restart()
	sc.stuckOn("InvalidSchedule")
	sc.Edit(func(s *st.Spec) { s.Schedule = nil }).Pass()
	sc.Edit(invalid).Pass()
	sc.stuckOn("InvalidSchedule", "InvalidSchedule")
}

func TestWhatAnEarlierReleaseHasToldIsNotToldAgain(t *testing.T) {
	sc := notifying(t)
	sc.Edit(st.Scheduled(v1alpha1.ScheduleSpec{Cron: "61 * * * *"})).Pass()
	sc.answer("ops", true, "")
	engine := sc.Engine()
	engine.Status.Notify = v1alpha1.NotifyStatus{Stuck: true}
	sc.Replace(engine)
	sc.Pass()
	sc.Pass()
	sc.stuckOn()
}

func TestARunIDThatAStopHoldsBackIsTold(t *testing.T) {
	sc := notifying(t)
	sc.Exit(0).Pass()
	sc.Set(v1alpha1.EngineStateStop).Pass()
	sc.stuckOn()
	sc.Edit(func(s *st.Spec) { s.RunID = "b" }).Pass()
	sc.stuckOn("RunIDHeldBack")
}

func TestAScheduleWhoseRunsAreAllReplacedIsStuck(t *testing.T) {
	sc := notifying(t)
	sc.Edit(st.Scheduled(v1alpha1.ScheduleSpec{Cron: "@hourly", Overlap: v1alpha1.OverlapReplace})).Pass()
	for tick := 1; tick <= 6; tick++ {
		// The first tick replaces a run that was no tick's.
		if tick <= 4 {
			sc.stuckOn()
		}
		sc.At(tick * st.Hour).Pass()
		sc.Exit(143).Pass()
		sc.Gone().Pass()
		sc.Pod(pt.Running("runner")).Pass()
	}
	sc.stuckOn("RunsReplaced")
}

func TestTheOtherSinksHearOfOneThatCannotBeUsed(t *testing.T) {
	sc := notifying(t, alsoToAudit, func(s *st.Spec) { s.Notify[0].To = "typo" })
	sc.owes("1 Stuck [audit]")
	sc.stuckOn("SinkUnusable")
}

func TestAnEditThatNothingWillRunIsTold(t *testing.T) {
	sc := notifying(t)
	sc.Exit(0).Pass()
	sc.Edit(func(s *st.Spec) { s.Template.Spec.Containers[0].Image = "other" }).Pass()
	sc.stuckOn("InputsChanged")
}

func TestAWaitOfItsOwnHasAWarningAndIsTold(t *testing.T) {
	sc := notifying(t)
	sc.Exit(0).Pass()
	sc.Edit(func(s *st.Spec) {
		s.Template, s.PodTemplateRef, s.EngineState = nil, &v1alpha1.PodTemplateReference{Name: "missing"}, v1alpha1.EngineStateRestart
	}).Pass()
	sc.Gone().Pass()
	sc.At(300).Pass()
	sc.stuckOn("WaitingForTemplate")
	if warnings := sc.countEvents("Warning WaitingForTemplate"); warnings != 1 {
		t.Errorf("it has %d warnings", warnings)
	}
}

// deletedWithNewsPending has failed at second 0, and is deleted at second 100.
func deletedWithNewsPending(t *testing.T) *notifyScene {
	sc := notifying(t)
	sc.Exit(1).Pass()
	engine := sc.At(100).Engine()
	engine.DeletionTimestamp, engine.Generation = new(pt.At(100)), engine.Generation+1
	sc.Replace(engine)
	sc.Pass()
	sc.Gone().Pass()
	sc.Says("until its notifications are sent")
	sc.WakesAt(160)
	return sc
}

func TestADeletionWaitsForTheSinkForAMinuteOrUntilAKill(t *testing.T) {
	for name, end := range map[string]func(*notifyScene) string{
		"the sink's answer": func(sc *notifyScene) string { return sc.answer("ops", true, "") },
		"a minute":          func(sc *notifyScene) string { return sc.At(160).Pass() },
		"a kill":            func(sc *notifyScene) string { return sc.Set(v1alpha1.EngineStateKill).Pass() },
	} {
		if writes := end(deletedWithNewsPending(t)); !strings.HasSuffix(writes, "remove finalizer") {
			t.Errorf("after %s: %s", name, writes)
		}
	}
}

func TestARunThatFailsAtOnceIsHeldForItsNotificationToo(t *testing.T) {
	sc := st.New(t, alsoToAudit, func(s *st.Spec) { s.RunnerContainer = "typo" })
	deliverWith(sc, &scriptedDeliverer{})
	if writes := sc.Pass(); sc.Status().Phase != v1alpha1.PhaseFailed || !enginestate.HasFinalizer(sc.Engine()) {
		t.Errorf("it is %s, after %s", sc.Status().Phase, writes)
	}
}

func TestAScheduledRunThatHangsIsStuckAtTheThirdSkippedTick(t *testing.T) {
	sc := notifying(t)
	sc.Edit(st.Scheduled(st.Hourly)).Pass()
	for tick := 1; tick <= 5; tick++ {
		sc.At(tick * st.Hour).Pass()
		if tick < 3 {
			sc.stuckOn()
		} else {
			sc.stuckOn("TicksSkipped")
		}
	}
	if message := sc.owed[0].Message; !strings.Contains(message, "Run 1 is still Running") {
		t.Errorf("the sink is told %q", message)
	}
}

func TestAFailureThatHasPassedIsNotTold(t *testing.T) {
	sc := notifying(t)
	sc.Rewrite(func(e *v1alpha1.RunEngine) {
		failing := metav1.Condition{Type: v1alpha1.ConditionRequestFailing, Status: metav1.ConditionTrue, Reason: "Refused", Message: "No.", LastTransitionTime: pt.At(0)}
		e.Status.Conditions = append(e.Status.Conditions, failing)
	})
	sc.At(301).Set(v1alpha1.EngineStateStop).Pass()
	sc.stuckOn()
}

func TestASinkThatIsAddedHearsOfAProblemThatTheOthersKnow(t *testing.T) {
	sc := notifying(t)
	sc.Edit(st.Scheduled(v1alpha1.ScheduleSpec{Cron: "61 * * * *"})).Pass()
	sc.answer("ops", true, "")
	sc.Edit(alsoToAudit).Pass()
	sc.owes("1 Stuck [audit]")
	sc.answer("audit", true, "")
	sc.Expect("")
	sc.owes()
}

func TestAProblemThatOnlyARequestStillShowsIsNotTold(t *testing.T) {
	for _, reason := range []v1alpha1.Reason{v1alpha1.ReasonWaitingForRestart, v1alpha1.ReasonEngineNotReady} {
		sc := notifying(t)
		sc.Add(&v1alpha1.RunRequest{
			ObjectMeta: metav1.ObjectMeta{Namespace: st.EngineKey.Namespace, Name: "r"},
			Spec:       v1alpha1.RunRequestSpec{Engine: st.EngineKey.Name},
			Status:     v1alpha1.RunRequestStatus{ObservedGeneration: 1, Phase: v1alpha1.RequestWaiting, Reason: reason},
		})
		sc.Pass()
		sc.Pod(pt.Running("runner")).At(st.Hour).Pass()
		sc.stuckOn()
	}
}
