package lifecycle

import (
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

// stuckOn compares the reasons of the Stuck notifications that are owed.
func (sc *notifyScene) stuckOn(want ...v1alpha1.Reason) {
	sc.t.Helper()
	var got []v1alpha1.Reason
	ids := map[string]bool{}
	for _, n := range sc.owed {
		if ids[n.ID] = true; n.Occasion == v1alpha1.OccasionStuck {
			got = append(got, n.Reason)
		}
	}
	if !slices.Equal(got, want) || len(ids) != len(sc.owed) {
		sc.t.Fatalf("at second %d it is stuck on %q, want %q, each with an ID of its own: %+v", sc.second, got, want, sc.owed)
	}
}

func TestAProblemThatFollowsAnotherIsToldToo(t *testing.T) {
	sc := notifying(t)
	sc.spawn("child", pt.Waiting("main", "ImagePullBackOff", "no such image")).pass()
	sc.at(301).pass()
	sc.stuckOn("ContainerWaitingDegraded")
	sc.edit(scheduled(v1alpha1.ScheduleSpec{Cron: "61 * * * *"})).pass()
	sc.exit(0).pass()
	sc.at(2000).pass()
	sc.at(3000).pass()
	sc.stuckOn("ContainerWaitingDegraded", "InvalidSchedule", "CleanupStuck")
}

func TestAProblemThatOutlastsARunIsToldOnceAndAgainIfItComesBack(t *testing.T) {
	sc, invalid := notifying(t), scheduled(v1alpha1.ScheduleSpec{Cron: "61 * * * *"})
	sc.edit(invalid).exit(0).pass()
	sc.restart()
	sc.stuckOn("InvalidSchedule")
	sc.edit(func(s *spec) { s.Schedule = nil }).pass()
	sc.edit(invalid).pass()
	sc.stuckOn("InvalidSchedule", "InvalidSchedule")
}

func TestWhatAnEarlierReleaseHasToldIsNotToldAgain(t *testing.T) {
	sc := notifying(t)
	sc.edit(scheduled(v1alpha1.ScheduleSpec{Cron: "61 * * * *"})).pass()
	sc.answer("ops", true, "")
	engine := sc.engine()
	engine.Status.Notify = v1alpha1.NotifyStatus{Stuck: true}
	sc.replace(engine)
	sc.pass()
	sc.pass()
	sc.stuckOn()
}

func TestARunIDThatAStopHoldsBackIsTold(t *testing.T) {
	sc := notifying(t)
	sc.exit(0).pass()
	sc.set(v1alpha1.EngineStateStop).pass()
	sc.stuckOn()
	sc.edit(func(s *spec) { s.RunID = "b" }).pass()
	sc.stuckOn("RunIDHeldBack")
}

func TestAScheduleWhoseRunsAreAllReplacedIsStuck(t *testing.T) {
	sc := notifying(t)
	sc.edit(scheduled(v1alpha1.ScheduleSpec{Cron: "@hourly", Overlap: v1alpha1.OverlapReplace})).pass()
	for tick := 1; tick <= 6; tick++ {
		// The first tick replaces a run that was no tick's.
		if tick <= 4 {
			sc.stuckOn()
		}
		sc.at(tick * hour).pass()
		sc.exit(143).pass()
		sc.gone().pass()
		sc.pod(pt.Running("runner")).pass()
	}
	sc.stuckOn("RunsReplaced")
}

func TestTheOtherSinksHearOfOneThatCannotBeUsed(t *testing.T) {
	sc := notifying(t, alsoToAudit, func(s *spec) { s.Notify[0].To = "typo" })
	sc.owes("1 Stuck [audit]")
	sc.stuckOn("SinkUnusable")
}

func TestAnEditThatNothingWillRunIsTold(t *testing.T) {
	sc := notifying(t)
	sc.exit(0).pass()
	sc.edit(func(s *spec) { s.Template.Spec.Containers[0].Image = "other" }).pass()
	sc.stuckOn("InputsChanged")
}

func TestAWaitOfItsOwnHasAWarningAndIsTold(t *testing.T) {
	sc := notifying(t)
	sc.exit(0).pass()
	sc.edit(func(s *spec) {
		s.Template, s.PodTemplateRef, s.EngineState = nil, &v1alpha1.PodTemplateReference{Name: "missing"}, v1alpha1.EngineStateRestart
	}).pass()
	sc.gone().pass()
	sc.at(300).pass()
	sc.stuckOn("WaitingForTemplate")
	if warnings := sc.countEvents("Warning WaitingForTemplate"); warnings != 1 {
		t.Errorf("it has %d warnings", warnings)
	}
}

// deletedWithNewsPending has failed at second 0, and is deleted at second 100.
func deletedWithNewsPending(t *testing.T) *notifyScene {
	sc := notifying(t)
	sc.exit(1).pass()
	engine := sc.at(100).engine()
	engine.DeletionTimestamp, engine.Generation = new(pt.At(100)), engine.Generation+1
	sc.replace(engine)
	sc.pass()
	sc.gone().pass()
	sc.says("until its notifications are sent")
	sc.wakesAt(160)
	return sc
}

func TestADeletionWaitsForTheSinkForAMinuteOrUntilAKill(t *testing.T) {
	for name, end := range map[string]func(*notifyScene) string{
		"the sink's answer": func(sc *notifyScene) string { return sc.answer("ops", true, "") },
		"a minute":          func(sc *notifyScene) string { return sc.at(160).pass() },
		"a kill":            func(sc *notifyScene) string { return sc.set(v1alpha1.EngineStateKill).pass() },
	} {
		if writes := end(deletedWithNewsPending(t)); !strings.HasSuffix(writes, "remove finalizer") {
			t.Errorf("after %s: %s", name, writes)
		}
	}
}

func TestARunThatFailsAtOnceIsHeldForItsNotificationToo(t *testing.T) {
	sc := newScene(t, alsoToAudit, func(s *spec) { s.RunnerContainer = "typo" })
	sc.deliverWith(&scriptedDeliverer{})
	if writes := sc.pass(); sc.status().Phase != v1alpha1.PhaseFailed || !enginestate.HasFinalizer(sc.engine()) {
		t.Errorf("it is %s, after %s", sc.status().Phase, writes)
	}
}

func TestAScheduledRunThatHangsIsStuckAtTheThirdSkippedTick(t *testing.T) {
	sc := notifying(t)
	sc.edit(scheduled(hourly)).pass()
	for tick := 1; tick <= 5; tick++ {
		if sc.at(tick * hour).pass(); tick < 3 {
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
	sc.rewrite(func(e *v1alpha1.RunEngine) {
		failing := metav1.Condition{Type: v1alpha1.ConditionRequestFailing, Status: metav1.ConditionTrue, Reason: "Refused", Message: "No.", LastTransitionTime: pt.At(0)}
		e.Status.Conditions = append(e.Status.Conditions, failing)
	})
	sc.at(301).set(v1alpha1.EngineStateStop).pass()
	sc.stuckOn()
}

func TestASinkThatIsAddedHearsOfAProblemThatTheOthersKnow(t *testing.T) {
	sc := notifying(t)
	sc.edit(scheduled(v1alpha1.ScheduleSpec{Cron: "61 * * * *"})).pass()
	sc.answer("ops", true, "")
	sc.edit(alsoToAudit).pass()
	sc.owes("1 Stuck [audit]")
	sc.answer("audit", true, "")
	sc.expect("")
	sc.owes()
}

func TestABlockThatOnlyARequestStillShowsIsNotTold(t *testing.T) {
	sc := notifying(t)
	sc.add(&v1alpha1.RunRequest{
		ObjectMeta: metav1.ObjectMeta{Namespace: engineKey.Namespace, Name: "r"},
		Spec:       v1alpha1.RunRequestSpec{Engine: engineKey.Name},
		Status:     v1alpha1.RunRequestStatus{ObservedGeneration: 1, Phase: v1alpha1.RequestWaiting, Reason: v1alpha1.ReasonWaitingForRestart},
	})
	sc.pass()
	sc.stuckOn()
}
