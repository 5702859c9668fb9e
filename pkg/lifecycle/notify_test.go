package lifecycle

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/sinks"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify/delivery"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// scriptedDeliverer sends nothing. The story says how each delivery goes.
type scriptedDeliverer struct {
	owed     []v1alpha1.Notification
	progress delivery.Deliveries
}

func (d *scriptedDeliverer) Sync(_ *v1alpha1.RunEngine, owed []v1alpha1.Notification) { d.owed = owed }
func (d *scriptedDeliverer) Orphan(types.NamespacedName)                              {}
func (d *scriptedDeliverer) Progress(types.NamespacedName) delivery.Deliveries        { return d.progress }

type notifyScene struct {
	*scene
	*scriptedDeliverer
	events chan string
}

var everyOccasion = []v1alpha1.Occasion{"Failed", "CleanupFailed", "Stuck", "AwaitingApproval", "Completed", "Recovered"}

// notifying is a scene whose runner is running, and whose sink ops wants everything.
func notifying(t *testing.T, edits ...func(*spec)) *notifyScene {
	subscribe := func(s *spec) { s.Notify = []v1alpha1.Subscription{{To: "ops", When: everyOccasion}} }
	recorder := events.NewFakeRecorder(1000)
	sc := &notifyScene{newScene(t, append([]func(*spec){subscribe}, edits...)...), &scriptedDeliverer{progress: delivery.Deliveries{}}, recorder.Events}
	sc.deliverWith(sc.scriptedDeliverer)
	sc.reconciler.cluster.Recorder = recorder
	sc.reconciler.settings.Sinks = []sinks.Sink{{Name: "ops", Namespaces: []string{"shop"}}, {Name: "audit", Namespaces: []string{"*"}}, {Name: "private", Namespaces: []string{"bank", "shop-*"}}}
	sc.pass()
	sc.pod(pt.Running("runner")).pass()
	return sc
}

func alsoToAudit(s *spec) { s.Notify = append(s.Notify, v1alpha1.Subscription{To: "audit"}) }

func (sc *notifyScene) owes(want ...string) {
	sc.t.Helper()
	var got []string
	for _, n := range sc.owed {
		got = append(got, fmt.Sprint(n.Run, " ", n.Occasion, " ", n.To))
	}
	if !slices.Equal(got, want) {
		sc.t.Fatalf("owes %q, want %q", got, want)
	}
}

// answer reports the same of all that the sink is owed.
func (sc *notifyScene) answer(sink string, over bool, problem string) string {
	for _, n := range sc.owed {
		sc.progress[delivery.Delivery{ID: n.ID, Sink: sink}] = delivery.Progress{Over: over, Problem: problem}
	}
	return sc.pass()
}

func (sc *notifyScene) restart() {
	sc.set(v1alpha1.EngineStateRestart).pass()
	sc.gone().pass()
	sc.pod(pt.Running("runner")).pass()
}

func (sc *notifyScene) hasProblems(want string) {
	sc.t.Helper()
	if got := fmt.Sprint(sc.status().Notify.Problems); got != want {
		sc.t.Errorf("the problems are %s, want %s", got, want)
	}
}

func (sc *notifyScene) countEvents(reason string) (count int) {
	for len(sc.events) > 0 {
		if strings.Contains(<-sc.events, reason) {
			count++
		}
	}
	return count
}

func TestANotificationIsStoredWithTheOutcomeAndCostsOneMoreWrite(t *testing.T) {
	sc := notifying(t)
	sc.exit(3).expect(strings.TrimSuffix(started(t).exit(3).pass(), ", remove finalizer"))
	sc.owes("1 Failed [ops]")
	if n := sc.owed[0]; n.Reason != v1alpha1.ReasonRunnerFailed || n.Message != sc.status().Message || *n.ExitCode != 3 {
		t.Errorf("got %+v", n)
	}
	sc.expect("")
	if writes := sc.answer("ops", true, ""); writes != "Failed/RunnerFailed, remove finalizer" {
		t.Errorf("the delivery took the writes %q", writes)
	}
	sc.expect("")
	sc.owes()
}

func TestAnOccasionThatNobodyWantsLeavesNoTrace(t *testing.T) {
	sc := notifying(t, func(s *spec) { s.Notify[0].When = nil })
	sc.exit(0).expect(started(t).exit(0).pass())
	if got := fmt.Sprint(sc.status().Notify); got != fmt.Sprint(v1alpha1.NotifyStatus{}) {
		t.Errorf("got %s", got)
	}
}

func TestRecoveredFollowsAFailureOnceAndNoRunWaitsForASink(t *testing.T) {
	sc := notifying(t, func(s *spec) { s.HistoryLimit = new(int32(0)) })
	sc.exit(0).pass()
	sc.restart()
	sc.exit(1).pass()
	sc.restart()
	sc.set(v1alpha1.EngineStateStop).pass()
	sc.exit(143).pass()
	sc.gone().pass()
	for range 2 {
		sc.restart()
		sc.exit(0).pass()
	}
	sc.owes("1 Completed [ops]", "2 Failed [ops]", "4 Completed [ops]", "4 Recovered [ops]", "5 Completed [ops]")
	ids := map[string]bool{}
	for _, n := range sc.owed {
		ids[n.ID] = true
	}
	if len(ids) != len(sc.owed) {
		t.Errorf("the IDs are not distinct: %v", sc.owed)
	}
}

func TestAnAttemptThatIsRetriedIsNoFailure(t *testing.T) {
	sc := notifying(t, func(s *spec) { s.Retry.Limit = new(int32(1)) })
	sc.exit(1).pass()
	sc.owes()
}

func TestAStuckCleanupIsToldOnceAndThenWhatItLeft(t *testing.T) {
	sc := notifying(t)
	sc.spawn("child", pt.Running("main")).exit(0).pass()
	sc.owes()
	sc.at(1000).pass()
	sc.at(2000).pass()
	sc.owes("1 Stuck [ops]")
	sc.set(v1alpha1.EngineStateKill).pass()
	sc.at(3000).pass()
	sc.gone().pass()
	sc.owes("1 Stuck [ops]", "1 CleanupFailed [ops]")
	if !strings.Contains(sc.owed[0].Message, "stuck on Pod child") || !strings.Contains(sc.owed[1].Message, "Gave up on Pod") {
		t.Errorf("got %+v", sc.owed)
	}
}

func TestAPodThatStaysPendingIsStuck(t *testing.T) {
	sc := notifying(t)
	sc.spawn("child", pt.Waiting("main", "ImagePullBackOff", "no such image")).pass()
	sc.owes()
	sc.at(301).pass()
	sc.at(330).pass()
	sc.owes("1 Stuck [ops]")
}

func TestEachSinkHasItsOwnProgress(t *testing.T) {
	sc := notifying(t, alsoToAudit)
	sc.exit(1).pass()
	sc.answer("audit", true, "")
	sc.answer("ops", false, "It is down.")
	sc.owes("1 Failed [ops]")
	// A new manager has no news yet.
	clear(sc.progress)
	sc.expect("")
	sc.hasProblems("[{ops Retrying It is down.}]")
	sc.answer("ops", true, "It stayed down.")
	sc.owes("1 Stuck [audit]")
	sc.answer("audit", true, "")
	sc.restart()
	sc.exit(0).pass()
	sc.hasProblems("[{ops GivenUp It stayed down.}]")
	sc.answer("ops", true, "")
	sc.hasProblems("[]")
}

func TestAFullOutboxDropsTheOldestAndKeepsNothingFromAnotherSink(t *testing.T) {
	const runs = 20
	sc := notifying(t, alsoToAudit)
	for run := int32(1); run <= runs; run++ {
		sc.exit(1).pass()
		if last := sc.owed[len(sc.owed)-1]; last.Run != run || len(last.To) != 2 {
			t.Fatalf("after run %d the last is %+v", run, last)
		}
		sc.answer("audit", true, "")
		sc.restart()
	}
	dropped := int(sc.status().Notify.Dropped)
	if t.Logf("it holds %d", len(sc.owed)); dropped == 0 || dropped+len(sc.owed) != runs || int(sc.owed[0].Run) != dropped+1 || sc.countEvents("NotificationGivenUp") != dropped {
		t.Errorf("dropped %d, and owes %v", dropped, sc.owed)
	}
}

func TestTheTTLWaitsForNotifications(t *testing.T) {
	sc := notifying(t, func(s *spec) { s.TTLSecondsAfterFinished = new(int32(0)) })
	if writes := sc.exit(1).pass(); strings.Contains(writes, "delete engine") {
		t.Errorf("with a notification pending: %s", writes)
	}
	if writes := sc.answer("ops", true, ""); !strings.HasSuffix(writes, "delete engine") {
		t.Errorf("with none pending: %s", writes)
	}
}

func TestEditingNotifyWithdrawsWhatIsPendingAndStartsNothing(t *testing.T) {
	sc := notifying(t, alsoToAudit, func(s *spec) { s.RerunOn = []v1alpha1.RerunTrigger{v1alpha1.RerunOnSpecChange} })
	sc.exit(1).pass()
	sc.answer("ops", false, "It is down.")
	sc.edit(func(s *spec) { s.Notify[0].When = []v1alpha1.Occasion{v1alpha1.OccasionStuck} }).expect("Failed/RunnerFailed")
	sc.owes("1 Failed [audit]")
	sc.edit(func(s *spec) { s.Notify = nil }).expect("Failed/RunnerFailed, remove finalizer")
	sc.owes()
	sc.edit(alsoToAudit).expect("Failed/RunnerFailed")
	sc.owes()
	sc.restart()
	sc.exit(0).pass()
	sc.owes("2 Recovered [audit]")
}

func TestASinkThatCannotBeUsedShowsAtOnceAndStopsNoRun(t *testing.T) {
	for sink, want := range map[string]string{"typo": "no sink of this name", "private": "not for this namespace"} {
		sc := notifying(t, func(s *spec) { s.Notify[0].To = sink })
		sc.expect("")
		sc.exit(1).pass()
		status := sc.status()
		if problems := status.Notify.Problems; len(problems) != 1 || !strings.Contains(problems[0].Message, want) || sc.countEvents("SinkUnusable") != 1 ||
			status.Reason != v1alpha1.ReasonRunnerFailed || strings.Count(status.Message, "Sink "+sink+" gets no notifications") != 1 {
			t.Errorf("%s: got %v and %q", sink, problems, status.Message)
		}
		sc.edit(func(s *spec) { s.Notify[0].To = "ops" }).pass()
		if sc.hasProblems("[]"); strings.Contains(sc.status().Message, "Sink") {
			t.Errorf("%s: the message is still %q", sink, sc.status().Message)
		}
	}
}

func TestARunThatGetsNoPodIsStuckOnceItsTimeIsUp(t *testing.T) {
	sc := notifying(t)
	sc.exit(0).pass()
	sc.edit(func(s *spec) { s.Template, s.PodTemplateRef = nil, &v1alpha1.PodTemplateReference{Name: "missing"} })
	sc.at(100).set(v1alpha1.EngineStateRestart).pass()
	sc.gone().pass()
	sc.wakesAt(400)
	sc.owes("1 Completed [ops]")
	sc.at(400).pass()
	sc.at(900).pass()
	sc.owes("1 Completed [ops]", "2 Stuck [ops]")
}

func TestAScheduleThatCannotBeFollowedIsToldOnce(t *testing.T) {
	sc := notifying(t)
	sc.exit(0).pass()
	sc.edit(scheduled(v1alpha1.ScheduleSpec{Cron: "61 * * * *"})).pass()
	sc.at(hour).pass()
	sc.owes("1 Completed [ops]", "1 Stuck [ops]")
}

func (sc *scene) deliverWith(deliverer notify.Deliverer) {
	snapshot.Edit[notify.Services](&sc.reconciler.cluster.Services).Deliverer = deliverer
}

func TestAProblemThatComesAsTheEngineIsLetGoKeepsItsFinalizer(t *testing.T) {
	sc := notifying(t, alsoToAudit)
	sc.exit(1).pass()
	sc.answer("audit", true, "")
	if writes := sc.answer("ops", true, "It stayed down."); strings.Contains(writes, "remove finalizer") {
		t.Errorf("with a notification pending: %s", writes)
	}
	sc.owes("1 Stuck [audit]")
	if writes := sc.answer("audit", true, ""); !strings.HasSuffix(writes, "remove finalizer") {
		t.Errorf("with none pending: %s", writes)
	}
}
