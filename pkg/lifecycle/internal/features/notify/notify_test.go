package notify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/model/record"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/internal/testing/simulation"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify/delivery"
	recording "github.com/runengine/runengine/pkg/lifecycle/internal/features/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/recordtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// scriptedDeliverer sends nothing. The story says how each delivery goes.
type scriptedDeliverer struct {
	owed     []notification.News
	progress delivery.Deliveries
}

func (d *scriptedDeliverer) Sync(_ *v1alpha1.RunEngine, owed []notification.News) { d.owed = owed }
func (d *scriptedDeliverer) Orphan(types.NamespacedName)                          {}
func (d *scriptedDeliverer) Progress(types.NamespacedName) delivery.Deliveries    { return d.progress }

type notifyScene struct {
	*st.Scene
	*scriptedDeliverer
	events chan string
}

var everyOccasion = []v1alpha1.Occasion{"Failed", "CleanupFailed", "Stuck", "AwaitingApproval", "Completed", "Recovered"}

// notifying is a scene whose runner is running, and whose sink ops wants everything.
func notifying(t *testing.T, edits ...func(*st.Spec)) *notifyScene {
	subscribe := func(s *st.Spec) { s.Notify = []v1alpha1.Subscription{{To: "ops", When: everyOccasion}} }
	recorder := events.NewFakeRecorder(1000)
	sc := &notifyScene{st.New(t, append([]func(*st.Spec){subscribe}, edits...)...), &scriptedDeliverer{progress: delivery.Deliveries{}}, recorder.Events}
	deliverWith(sc.Scene, sc.scriptedDeliverer)
	sc.Cluster.Recorder = recorder
	sc.Options.Sinks = []sinks.Sink{{Name: "ops", Namespaces: []string{"shop"}}, {Name: "audit", Namespaces: []string{"*"}}, {Name: "private", Namespaces: []string{"bank", "shop-*"}}}
	sc.Pass()
	sc.Pod(pt.Running("runner")).Pass()
	return sc
}

func alsoToAudit(s *st.Spec) { s.Notify = append(s.Notify, v1alpha1.Subscription{To: "audit"}) }

func (sc *notifyScene) owes(want ...string) {
	sc.T.Helper()
	var got []string
	for _, n := range sc.owed {
		got = append(got, fmt.Sprint(n.Run, " ", n.Occasion, " ", n.To))
	}
	if !slices.Equal(got, want) {
		sc.T.Fatalf("owes %q, want %q", got, want)
	}
}

// answer reports the same of all that the sink is owed.
func (sc *notifyScene) answer(sink string, over bool, problem string) string {
	for _, n := range sc.owed {
		sc.progress[delivery.Delivery{ID: n.ID, Sink: sink}] = delivery.Progress{Over: over, Problem: problem}
	}
	return sc.Pass()
}

func (sc *notifyScene) restart() {
	sc.Set(v1alpha1.EngineStateRestart).Pass()
	sc.Gone().Pass()
	sc.Pod(pt.Running("runner")).Pass()
}

func (sc *notifyScene) hasProblems(want string) {
	sc.T.Helper()
	if got := fmt.Sprint(sc.Status().Notify.Problems); got != want {
		sc.T.Errorf("the problems are %s, want %s", got, want)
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
	sc.Exit(3).Expect(strings.TrimSuffix(st.Started(t).Exit(3).Pass(), ", remove finalizer"))
	sc.owes("1 Failed [ops]")
	if n := sc.owed[0]; n.Reason != v1alpha1.ReasonRunnerFailed || n.Message != sc.Status().Message || *n.ExitCode != 3 {
		t.Errorf("got %+v", n)
	}
	sc.Expect("")
	if writes := sc.answer("ops", true, ""); writes != "Failed/RunnerFailed, remove finalizer" {
		t.Errorf("the delivery took the writes %q", writes)
	}
	sc.Expect("")
	sc.owes()
}

func TestAnOccasionThatNobodyWantsLeavesNoTrace(t *testing.T) {
	sc := notifying(t, func(s *st.Spec) { s.Notify[0].When = nil })
	sc.Exit(0).Expect(st.Started(t).Exit(0).Pass())
	if got := fmt.Sprint(sc.Status().Notify); got != fmt.Sprint(v1alpha1.NotifyStatus{}) {
		t.Errorf("got %s", got)
	}
}

func TestRecoveredFollowsAFailureOnceAndNoRunWaitsForASink(t *testing.T) {
	sc := notifying(t, func(s *st.Spec) { s.HistoryLimit = new(int32(0)) })
	sc.Exit(0).Pass()
	sc.restart()
	sc.Exit(1).Pass()
	sc.restart()
	sc.Set(v1alpha1.EngineStateStop).Pass()
	sc.Exit(143).Pass()
	sc.Gone().Pass()
	for range 2 {
		sc.restart()
		sc.Exit(0).Pass()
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
	sc := notifying(t, func(s *st.Spec) { s.Retry.Limit = new(int32(1)) })
	sc.Exit(1).Pass()
	sc.owes()
}

func TestAStuckCleanupIsToldOnceAndThenWhatItLeft(t *testing.T) {
	sc := notifying(t)
	sc.Spawn("child", pt.Running("main")).Exit(0).Pass()
	sc.owes()
	sc.At(1000).Pass()
	sc.At(2000).Pass()
	sc.owes("1 Stuck [ops]")
	sc.Set(v1alpha1.EngineStateKill).Pass()
	sc.At(3000).Pass()
	sc.Gone().Pass()
	sc.owes("1 Stuck [ops]", "1 CleanupFailed [ops]")
	if !strings.Contains(sc.owed[0].Message, "stuck on Pod child") || !strings.Contains(sc.owed[1].Message, "Gave up on Pod") {
		t.Errorf("got %+v", sc.owed)
	}
}

func TestAPodThatStaysPendingIsStuck(t *testing.T) {
	sc := notifying(t)
	sc.Spawn("child", pt.Waiting("main", "ImagePullBackOff", "no such image")).Pass()
	sc.owes()
	sc.At(301).Pass()
	sc.At(330).Pass()
	sc.owes("1 Stuck [ops]")
}

func TestEachSinkHasItsOwnProgress(t *testing.T) {
	sc := notifying(t, alsoToAudit)
	sc.Exit(1).Pass()
	sc.answer("audit", true, "")
	sc.answer("ops", false, "It is down.")
	sc.owes("1 Failed [ops]")
	// A new manager has no news yet.
	clear(sc.progress)
	sc.Expect("")
	sc.hasProblems("[{ops Retrying It is down.}]")
	sc.answer("ops", true, "It stayed down.")
	sc.owes("1 Stuck [audit]")
	sc.answer("audit", true, "")
	sc.restart()
	sc.Exit(0).Pass()
	sc.hasProblems("[{ops GivenUp It stayed down.}]")
	sc.answer("ops", true, "")
	sc.hasProblems("[]")
}

func TestAFullOutboxDropsTheOldestAndKeepsNothingFromAnotherSink(t *testing.T) {
	const runs = 20
	sc := notifying(t, alsoToAudit)
	for run := int32(1); run <= runs; run++ {
		sc.Exit(1).Pass()
		if last := sc.owed[len(sc.owed)-1]; last.Run != run || len(last.To) != 2 {
			t.Fatalf("after run %d the last is %+v", run, last)
		}
		sc.answer("audit", true, "")
		sc.restart()
	}
	dropped := int(sc.Status().Notify.Dropped)
	t.Logf("it holds %d", len(sc.owed))
	if dropped == 0 || dropped+len(sc.owed) != runs || int(sc.owed[0].Run) != dropped+1 || sc.countEvents("NotificationGivenUp") != dropped {
		t.Errorf("dropped %d, and owes %v", dropped, sc.owed)
	}
}

func TestTheTTLWaitsForNotifications(t *testing.T) {
	sc := notifying(t, func(s *st.Spec) { s.TTLSecondsAfterFinished = new(int32(0)) })
	if writes := sc.Exit(1).Pass(); strings.Contains(writes, "delete engine") {
		t.Errorf("with a notification pending: %s", writes)
	}
	if writes := sc.answer("ops", true, ""); !strings.HasSuffix(writes, "delete engine") {
		t.Errorf("with none pending: %s", writes)
	}
}

func TestEditingNotifyWithdrawsWhatIsPendingAndStartsNothing(t *testing.T) {
	sc := notifying(t, alsoToAudit, func(s *st.Spec) { s.RerunOn = []v1alpha1.RerunTrigger{v1alpha1.RerunOnSpecChange} })
	sc.Exit(1).Pass()
	sc.answer("ops", false, "It is down.")
	sc.Edit(func(s *st.Spec) { s.Notify[0].When = []v1alpha1.Occasion{v1alpha1.OccasionStuck} }).Expect("Failed/RunnerFailed")
	sc.owes("1 Failed [audit]")
	sc.Edit(func(s *st.Spec) { s.Notify = nil }).Expect("Failed/RunnerFailed, remove finalizer")
	sc.owes()
	sc.Edit(alsoToAudit).Expect("Failed/RunnerFailed")
	sc.owes()
	sc.restart()
	sc.Exit(0).Pass()
	sc.owes("2 Recovered [audit]")
}

func TestASinkThatCannotBeUsedShowsAtOnceAndStopsNoRun(t *testing.T) {
	for sink, want := range map[string]string{"typo": "no sink of this name", "private": "not for this namespace"} {
		sc := notifying(t, func(s *st.Spec) { s.Notify[0].To = sink })
		sc.Expect("")
		sc.Exit(1).Pass()
		status := sc.Status()
		if problems := status.Notify.Problems; len(problems) != 1 || !strings.Contains(problems[0].Message, want) || sc.countEvents("SinkUnusable") != 1 ||
			status.Reason != v1alpha1.ReasonRunnerFailed || strings.Count(status.Message, "Sink "+sink+" gets no notifications") != 1 {
			t.Errorf("%s: got %v and %q", sink, problems, status.Message)
		}
		sc.Edit(func(s *st.Spec) { s.Notify[0].To = "ops" }).Pass()
		sc.hasProblems("[]")
		if strings.Contains(sc.Status().Message, "Sink") {
			t.Errorf("%s: the message is still %q", sink, sc.Status().Message)
		}
	}
}

func TestARunThatGetsNoPodIsStuckOnceItsTimeIsUp(t *testing.T) {
	sc := notifying(t)
	sc.Exit(0).Pass()
	sc.Edit(func(s *st.Spec) { s.Template, s.PodTemplateRef = nil, &v1alpha1.PodTemplateReference{Name: "missing"} })
	sc.At(100).Set(v1alpha1.EngineStateRestart).Pass()
	sc.Gone().Pass()
	sc.WakesAt(400)
	sc.owes("1 Completed [ops]")
	sc.At(400).Pass()
	sc.At(900).Pass()
	sc.owes("1 Completed [ops]", "2 Stuck [ops]")
}

func TestAScheduleThatCannotBeFollowedIsToldOnce(t *testing.T) {
	sc := notifying(t)
	sc.Exit(0).Pass()
	sc.Edit(st.Scheduled(v1alpha1.ScheduleSpec{Cron: "61 * * * *"})).Pass()
	sc.At(st.Hour).Pass()
	sc.owes("1 Completed [ops]", "1 Stuck [ops]")
}

func deliverWith(sc *st.Scene, deliverer notify.Deliverer) {
	snapshot.Edit[notify.Services](&sc.Cluster.Services).Deliverer = deliverer
}

func TestAProblemThatComesAsTheEngineIsLetGoKeepsItsFinalizer(t *testing.T) {
	sc := notifying(t, alsoToAudit)
	sc.Exit(1).Pass()
	sc.answer("audit", true, "")
	if writes := sc.answer("ops", true, "It stayed down."); strings.Contains(writes, "remove finalizer") {
		t.Errorf("with a notification pending: %s", writes)
	}
	sc.owes("1 Stuck [audit]")
	if writes := sc.answer("audit", true, ""); !strings.HasSuffix(writes, "remove finalizer") {
		t.Errorf("with none pending: %s", writes)
	}
}

func TestAnEnginesOwnFailureCountsOverTheRecordOfAnotherFromTheSameSecond(t *testing.T) {
	sc := notifying(t, func(s *st.Spec) { s.Records = &v1alpha1.RecordsSpec{} })
	follow := func(types.UID) func() simulation.Log {
		return func() simulation.Log { return simulation.Log{Open: true, Done: true} }
	}
	*snapshot.Edit[recording.Services](&sc.Cluster.Services) = *recordtest.Services(follow, sc.Cluster.Now)
	sc.Exit(1).Pass()
	other := st.Get[v1alpha1.RunRecord](sc.Stage, sc.Status().Record.Name)
	terms, _ := record.TermsOf(other)
	terms.Failed, terms.Mended = false, true
	other.Name, other.Annotations[record.AnnotationTerms] = "other", terms.String()
	other.Labels[v1alpha1.LabelRecordOf], other.Labels[v1alpha1.LabelRun] = "other", "9"
	sc.Add(other)
	sc.restart()
	sc.Exit(0).Pass()
	sc.owes("1 Failed [ops]", "2 Completed [ops]", "2 Recovered [ops]")
}
