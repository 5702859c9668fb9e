package metrics

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/problem"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

// totals sums each of our counters over its labels, and counts each histogram's observations.
func totals(t *testing.T) map[string]float64 {
	families, err := metrics.Registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	sums := map[string]float64{}
	for _, family := range families {
		if name, ours := strings.CutPrefix(family.GetName(), "runengine_"); ours {
			for _, metric := range family.GetMetric() {
				sums[name] += metric.GetCounter().GetValue() + float64(metric.GetHistogram().GetSampleCount())
			}
		}
	}
	return sums
}

func TestEachThingIsCountedOnce(t *testing.T) {
	earlier := totals(t)
	status := &v1alpha1.RunEngineStatus{}
	write := func(change func()) {
		before := status.DeepCopy()
		change()
		CountChange(before, status)
		CountChange(status, status)
	}
	write(func() {
		status.Run, status.Attempt, status.Phase, status.StartTime = 1, 1, v1alpha1.PhaseFinalizing, new(pt.At(0))
		status.Attempts = []v1alpha1.Attempt{{Number: 1, OutcomeTime: new(pt.At(5)), PodCheck: &v1alpha1.FiredPodCheck{Source: "Silent", Action: "Retry"}}}
	})
	write(func() {
		status.Attempt, status.Phase, status.Attempts = 2, v1alpha1.PhaseInitialized, append(status.Attempts, v1alpha1.Attempt{Number: 2})
	})
	write(func() {
		status.Phase, status.MayHaveStarted, status.Attempts[1].StartTime = v1alpha1.PhaseRunning, true, new(pt.At(20))
	})
	write(func() {
		status.Phase, status.Reason = v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded
		status.Record = &v1alpha1.RecordStatus{State: v1alpha1.RecordFailed}
		status.FinishTime, status.Attempts[1].OutcomeTime = new(pt.At(30)), new(pt.At(30))
		status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionCleanedUp, Status: metav1.ConditionFalse}}
	})
	write(func() {
		status.Schedule = &v1alpha1.ScheduleStatus{Skipped: []v1alpha1.SkippedTicks{{Cause: v1alpha1.SkipMissed, Count: 2}}}
	})
	write(func() { status.Schedule.Skipped[0].Count++ })
	write(func() { status.Notify.Dropped = 2 })
	write(func() { status.Notify.Dropped++ })
	CountTry("ops", false)
	CountTry("ops", true)
	waiting, rejected := &v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestWaiting}, &v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestRejected, Reason: v1alpha1.ReasonDenied}
	CountRequest(waiting, waiting)
	CountRequest(waiting, rejected)
	CountRequest(rejected, rejected)

	got := totals(t)
	for name := range got {
		got[name] -= earlier[name]
	}
	want := map[string]float64{
		"runs_total": 1, "failed_cleanups_total": 1, "pod_checks_fired_total": 1, "failed_records_total": 1, "records": 0, "record_bytes": 0,
		"start_duration_seconds": 1, "run_duration_seconds": 1, "cleanup_duration_seconds": 2, "job_refusals_total": 0,
		"skipped_ticks_total": 3, "requests_total": 1,
		"delivered_notifications_total": 1, "failed_notification_tries_total": 1, "given_up_notifications_total": 3,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestCensusCountsPhasesWaitsAndStuckCleanups(t *testing.T) {
	engine := func(name string, stuck bool) *v1alpha1.RunEngine {
		return &v1alpha1.RunEngine{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Status:     v1alpha1.RunEngineStatus{Phase: v1alpha1.PhaseFinalizing, Cleanup: &v1alpha1.CleanupStatus{Stuck: stuck}},
		}
	}
	waiter := engine("c", false)
	waiter.Status.Phase, waiter.Status.Reason = v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForLock
	blocked := waiter.DeepCopy()
	blocked.Name, blocked.Status.Lock = "d", &v1alpha1.LockStatus{State: v1alpha1.LockWaiting, Kept: true}
	waiter.Status.Schedule = &v1alpha1.ScheduleStatus{Problem: "It never fires."}
	census := &Census{}
	census.reset()
	for _, seen := range []*v1alpha1.RunEngine{engine("a", true), engine("b", true), engine("b", false), engine("gone", true), waiter, blocked} {
		census.see(seen)
	}
	census.forget(toolscache.ObjectName{Name: "gone"})
	if err := testutil.CollectAndCompare(prometheus.CollectorFunc(census.collect), strings.NewReader(`
# HELP runengine_engines Engines, by phase.
# TYPE runengine_engines gauge
runengine_engines{phase="Completed"} 0
runengine_engines{phase="Failed"} 0
runengine_engines{phase="Finalizing"} 2
runengine_engines{phase="Idle"} 0
runengine_engines{phase="Initialized"} 2
runengine_engines{phase="Running"} 0
runengine_engines{phase="Stopped"} 0
# HELP runengine_invalid_schedules Engines whose schedule cannot be followed.
# TYPE runengine_invalid_schedules gauge
runengine_invalid_schedules 1
# HELP runengine_stuck_cleanups Engines whose cleanup is stuck.
# TYPE runengine_stuck_cleanups gauge
runengine_stuck_cleanups 1
# HELP runengine_waiting_runs Runs that wait for a thaw, a lock or a person.
# TYPE runengine_waiting_runs gauge
runengine_waiting_runs{reason="Frozen"} 0
runengine_waiting_runs{reason="WaitingForLock"} 1
runengine_waiting_runs{reason="WaitingForRestart"} 0
runengine_waiting_runs{reason="WaitingForUnlock"} 1
`), "runengine_engines", "runengine_invalid_schedules", "runengine_stuck_cleanups", "runengine_waiting_runs"); err != nil {
		t.Error(err)
	}
}

func TestAFailedRequestIsCountedOnceItsEngineHasGoneOn(t *testing.T) {
	engine := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Name: "reindex", UID: "engine"}, Status: v1alpha1.RunEngineStatus{
		ObservedGeneration: 1, Run: 1, Phase: v1alpha1.PhaseFailed, Request: &v1alpha1.ServedRequest{UID: "acme"},
	}}
	census := &Census{}
	census.reset()
	census.ofRequests.note(toolscache.ObjectName{Name: "acme"}, "acme", problem.OfRequest(&v1alpha1.RunRequest{Status: v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestFailed}}))
	for _, want := range [][2]int{{1, 0}, {0, 1}} {
		census.see(engine)
		if err := testutil.CollectAndCompare(prometheus.CollectorFunc(census.collect), strings.NewReader(fmt.Sprintf(`
# HELP runengine_problems Problems that need a person.
# TYPE runengine_problems gauge
runengine_problems{cause="Failed",kind="RunEngine",problem="Failed"} %d
runengine_problems{cause="Failed",kind="RunRequest",problem="Failed"} %d
`, want[0], want[1])), "runengine_problems"); err != nil {
			t.Error(err)
		}
		engine.Status = v1alpha1.RunEngineStatus{ObservedGeneration: 1, Run: 2, Phase: v1alpha1.PhaseCompleted, Request: &v1alpha1.ServedRequest{UID: "next"}}
	}
}

func TestTimeAloneBringsAProblemIntoTheGauge(t *testing.T) {
	tally := newProblemTally("Job")
	tally.note(toolscache.ObjectName{Name: "migrate"}, "job", problem.Problems{{Cause: problem.NoEngine, From: pt.At(30).Time}})
	if early, late := tally.countAt(pt.At(29).Time), tally.countAt(pt.At(30).Time); early[problem.NoEngine] != 0 || late[problem.NoEngine] != 1 {
		t.Errorf("it counts %v, and then %v", early, late)
	}
}
