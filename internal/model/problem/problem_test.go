package problem

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

type (
	engine = v1alpha1.RunEngine
	change = func(*engine)
)

const (
	initialized, running, finalizing = v1alpha1.PhaseInitialized, v1alpha1.PhaseRunning, v1alpha1.PhaseFinalizing
	completed, failedRun, stopped    = v1alpha1.PhaseCompleted, v1alpha1.PhaseFailed, v1alpha1.PhaseStopped
)

// ofEngine is for one that was created, and whose run began, at second 0.
func ofEngine(phase v1alpha1.Phase, changes ...change) Problems {
	e := &engine{
		ObjectMeta: metav1.ObjectMeta{Generation: 1, CreationTimestamp: pt.At(0)},
		Status:     v1alpha1.RunEngineStatus{ObservedGeneration: 1, Run: 1, Phase: phase, StartTime: new(pt.At(0))},
	}
	for _, change := range changes {
		change(e)
	}
	return OfEngine(e)
}

func heldBy(holder v1alpha1.FreezeHolder) change {
	return func(e *engine) { e.Status.Freeze = &v1alpha1.FreezeStatus{Holder: &holder, Since: new(pt.At(10))} }
}

func condition(conditionType string, is metav1.ConditionStatus, reason string) change {
	return func(e *engine) {
		e.Status.Conditions = append(e.Status.Conditions, metav1.Condition{Type: conditionType, Status: is, Reason: reason, LastTransitionTime: pt.At(0)})
	}
}

func ticks(status v1alpha1.ScheduleStatus) change {
	return func(e *engine) { e.Spec.Schedule, e.Status.Schedule = &v1alpha1.ScheduleSpec{}, &status }
}

func lock(status v1alpha1.LockStatus) change { return func(e *engine) { e.Status.Lock = &status } }

func finding(reason string) change {
	return func(e *engine) {
		e.Status.Findings = []v1alpha1.Finding{{Source: v1alpha1.SourceWaiting, Reason: reason, Since: pt.At(0)}}
	}
}

func sink(state v1alpha1.SinkState) change {
	return func(e *engine) { e.Status.Notify.Problems = []v1alpha1.SinkProblem{{State: state}} }
}

func replaced(runs int) change {
	return func(e *engine) {
		e.Spec.Schedule = &v1alpha1.ScheduleSpec{Overlap: v1alpha1.OverlapReplace}
		e.Status.History = slices.Repeat([]v1alpha1.PastRun{{Phase: stopped, Reason: v1alpha1.ReasonRestarted, ScheduledTime: new(pt.At(0))}}, runs)
	}
}

var (
	left    = condition(v1alpha1.ConditionCleanedUp, "False", "CleanupFailed")
	stalled = condition(v1alpha1.ConditionStalled, "True", "RunBlocked")
	runDue  = condition(v1alpha1.ConditionFinished, "False", "RunBlocked")
)

func deleted(e *engine) {
	e.DeletionTimestamp, e.Finalizers = new(pt.At(0)), []string{v1alpha1.FinalizerCleanup}
}

func stop(e *engine)         { e.Spec.EngineState = v1alpha1.EngineStateStop }
func newRunID(e *engine)     { e.Spec.RunID = "b" }
func liftedBySync(e *engine) { e.Status.StateDefaulted = true }
func hasStarted(e *engine)   { e.Status.MayHaveStarted = true }

func acknowledged(e *engine) {
	e.Status.Acknowledged, e.Status.Acknowledgement = true, &v1alpha1.Acknowledgement{}
}

func yielded(e *engine) {
	e.Status.Attempts = []v1alpha1.Attempt{{Reason: v1alpha1.ReasonYielded, FinishTime: new(pt.At(200))}, {}}
}

func ofRequest(phase v1alpha1.RequestPhase, reason v1alpha1.Reason) Problems {
	request := &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: pt.At(0)}, Status: v1alpha1.RunRequestStatus{Phase: phase, Reason: reason}}
	if reason != "" {
		request.Status.ObservedGeneration = 1
	}
	return OfRequest(request)
}

func ofJob(change func(*batchv1.Job), conditions ...batchv1.JobConditionType) Problems {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: pt.At(0)}, Spec: batchv1.JobSpec{ManagedBy: new(v1alpha1.JobManager)}}
	for _, conditionType := range conditions {
		job.Status.Conditions = append(job.Status.Conditions, batchv1.JobCondition{Type: conditionType, Status: "True"})
	}
	change(job)
	return OfJob(job)
}

func asMade(*batchv1.Job) {}

// example has one problem, which is shown from one second and told from another.
type example struct {
	of          string
	cause       Cause
	shown, told int
	problems    Problems
}

func examples() []example {
	all := []example{
		{"engine", CleanupStuck, 0, 0, ofEngine(finalizing, left, deleted, func(e *engine) { e.Status.Cleanup = &v1alpha1.CleanupStatus{Stuck: true} })},
		{"engine", DeletionHeld, 0, 0, ofEngine(completed, left, deleted)},
		{"engine", DeletionHeld, 0, 0, ofEngine(finalizing, left, deleted)},
		{"engine", CleanupFailed, 0, 0, ofEngine(completed, left)},
		{"engine", RequestFailing, 0, 300, ofEngine(completed, condition(v1alpha1.ConditionRequestFailing, "True", "Refused"))},
		{"engine", RunBlocked, 0, 0, ofEngine(completed, runDue, stalled)},
		{"engine", RunIDHeldBack, 0, 0, ofEngine(completed, stop, newRunID, stalled)},
		{"engine", LeftUnrun, 0, 0, ofEngine(stopped, liftedBySync)},
		{"engine", LeftUnrun, 0, 0, ofEngine(stopped, liftedBySync, newRunID, hasStarted)},
		{"engine", InputsChanged, 0, 0, ofEngine(completed, condition(v1alpha1.ConditionStalled, "True", "InputsChanged"))},
		{"engine", InvalidSchedule, 0, 0, ofEngine(running, ticks(v1alpha1.ScheduleStatus{Problem: "It never fires."}))},
		{"engine", InvalidFreeze, 0, 0, ofEngine(initialized, heldBy(v1alpha1.FreezeHolder{Problem: "It never fires."}))},
		{"engine", LongWait, 86410, 86410, ofEngine(initialized, heldBy(v1alpha1.FreezeHolder{}))},
		{"engine", WaitingForRestart, 0, 0, ofEngine(initialized, et.Because(v1alpha1.ReasonWaitingForRestart), stalled)},
		{"engine", Restored, 0, 0, ofEngine(initialized, et.Because(v1alpha1.ReasonRestored), stalled)},
		{"engine", WaitingForUnlock, 0, 0, ofEngine(initialized, lock(v1alpha1.LockStatus{State: v1alpha1.LockWaiting, Kept: true}))},
		{"engine", Failed, 0, 0, ofEngine(failedRun, stalled)},
		{"engine", NoManager, 30, 30, ofEngine(initialized, func(e *engine) { e.Status.ObservedGeneration = -1 })},
		{"engine", NoManager, 130, 130, ofEngine(completed, func(e *engine) {
			e.Generation, e.ManagedFields = 2, []metav1.ManagedFieldsEntry{{Time: new(pt.At(100))}}
		})},
		{"engine", NoManager, 90, 90, ofEngine(completed, ticks(v1alpha1.ScheduleStatus{Next: new(pt.At(60))}))},
		{"engine", TicksSkipped, 0, 0, ofEngine(running, ticks(v1alpha1.ScheduleStatus{SkippedInARow: 3}))},
		{"engine", RunsReplaced, 0, 0, ofEngine(running, replaced(3))},
		{"engine", "PodRefused", 0, 1300, ofEngine(initialized, et.Because(v1alpha1.ReasonPodRefused), lock(v1alpha1.LockStatus{State: v1alpha1.LockHeld, Since: pt.At(1000)}))},
		{"engine", NodeSilent, 0, 0, ofEngine(running, et.Because(v1alpha1.ReasonNodeSilent))},
		{"engine", PodPending, 0, 300, ofEngine(initialized, finding("ErrImagePull"))},
		{"engine", Yielding, 300, 300, ofEngine(initialized, yielded, et.Because(v1alpha1.ReasonBackingOff))},
		{"engine", Yielding, 300, 300, ofEngine(initialized, yielded, et.Because(v1alpha1.ReasonPodRefused))},
		{"engine", LongWait, 3600, 3600, ofEngine(initialized, finding("ContainerCreating"))},
		{"engine", LongWait, 3610, 3610, ofEngine(initialized, lock(v1alpha1.LockStatus{State: v1alpha1.LockWaiting, Since: pt.At(10)}))},
		{"engine", LongWait, 7200, 7200, ofEngine(initialized, func(e *engine) { e.Spec.DegradedAfterSeconds = new(int32(7200)) })},
		{"engine", RecordFailed, 0, 0, ofEngine(completed, func(e *engine) { e.Status.Record = &v1alpha1.RecordStatus{State: v1alpha1.RecordFailed} })},
		{"engine", SinkUnusable, 0, 0, ofEngine(running, sink(v1alpha1.SinkUnusable))},
		{"engine", SinkGivenUp, 0, 0, ofEngine(completed, sink(v1alpha1.SinkGivenUp))},
		{"request", Rejected, 0, 0, ofRequest(v1alpha1.RequestRejected, v1alpha1.ReasonInvalidParameter)},
		{"request", Failed, 0, 0, ofRequest(v1alpha1.RequestFailed, v1alpha1.ReasonEngineDeleted)},
		{"request", RunBlocked, 0, 0, ofRequest(v1alpha1.RequestWaiting, v1alpha1.ReasonWaitingForRestart)},
		{"request", EngineNotReady, 300, 300, ofRequest(v1alpha1.RequestWaiting, v1alpha1.ReasonEngineNotReady)},
		{"request", Unverifiable, 300, 300, ofRequest(v1alpha1.RequestWaiting, v1alpha1.ReasonUnverifiable)},
		{"request", NoManager, 30, 30, ofRequest(v1alpha1.RequestWaiting, "")},
		{"Job", Failed, 0, 0, ofJob(asMade, batchv1.JobFailed)},
		{"Job", NoEngine, 30, 30, ofJob(asMade)},
		{"Job", NoEngine, 30, 30, ofJob(asMade, batchv1.JobSuspended)},
	}
	for _, what := range []string{"Approval", "Finalizer", "Freezes", "Inputs", "Marker", "Request", "Resources", "Template", "Values"} {
		all = append(all, example{"engine", Cause("WaitingFor" + what), 0, 300, ofEngine(initialized, et.Because(v1alpha1.Reason("WaitingFor"+what)))})
	}
	for _, degraded := range diagnose.DegradedTypes {
		all = append(all, example{"engine", Cause(degraded), 0, 0, ofEngine(initialized, finding("ErrImagePull"), condition(degraded, "True", ""))})
	}
	return all
}

func TestEachProblemIsShownAndToldInItsTime(t *testing.T) {
	for _, e := range examples() {
		at := func(second int) time.Time { return pt.At(second).Time }
		shown, told := e.problems.First(at(e.shown)).Cause, e.problems.DueAt(at(e.told))
		shownEarly := e.shown > 0 && e.problems.First(at(e.shown-1)).Cause != ""
		toldEarly := e.told > 0 && len(e.problems.DueAt(at(e.told-1))) > 0
		if shown != e.cause || len(told) != 1 || len(e.problems) != 1 || shownEarly || toldEarly {
			t.Errorf("want %s of the %s, shown from second %d and told from %d, got %+v", e.cause, e.of, e.shown, e.told, e.problems)
		}
	}
}

func TestWhatSomeoneChoseOrWillPassIsNoProblem(t *testing.T) {
	for name, problems := range map[string]Problems{
		"a success":                     ofEngine(completed),
		"a long run":                    ofEngine(running),
		"a stop":                        ofEngine(stopped, stop, stalled),
		"a stop in mid-run, and a sync": ofEngine(stopped, liftedBySync, hasStarted),
		"an acknowledged failure":       ofEngine(failedRun, left, acknowledged),
		"a backoff":                     ofEngine(initialized, et.Because(v1alpha1.ReasonBackingOff)),
		"two skipped ticks":             ofEngine(running, ticks(v1alpha1.ScheduleStatus{SkippedInARow: 2})),
		"a suspended schedule":          ofEngine(running, ticks(v1alpha1.ScheduleStatus{SkippedInARow: 3, Paused: v1alpha1.SkipSuspended})),
		"two replaced runs":             ofEngine(running, replaced(2)),
		"a sink that is tried again":    ofEngine(completed, sink(v1alpha1.SinkRetrying)),
		"a wait with a limit": ofEngine(initialized, lock(v1alpha1.LockStatus{State: v1alpha1.LockWaiting}), func(e *engine) {
			e.Spec.Lock = &v1alpha1.LockSpec{WaitSeconds: new(int32(86400))}
		}),
		"a queued request":       ofRequest(v1alpha1.RequestWaiting, v1alpha1.ReasonQueued),
		"a wait for an approval": ofRequest(v1alpha1.RequestAwaitingApproval, v1alpha1.ReasonApprovalNeeded),
		"a complete Job":         ofJob(asMade, batchv1.JobComplete),
		"a running Job":          ofJob(func(job *batchv1.Job) { job.Status.StartTime = new(pt.At(0)) }),
		"a suspended Job":        ofJob(func(job *batchv1.Job) { job.Spec.Suspend = new(true) }, batchv1.JobSuspended),
		"another's Job":          ofJob(func(job *batchv1.Job) { job.Spec.ManagedBy = nil }, batchv1.JobFailed),
	} {
		if len(problems) > 0 {
			t.Errorf("%s has %+v", name, problems)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile("../../../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

var documentedRow = regexp.MustCompile(`(?m)^\| (engine|request|Job) \| (\w+) \| ([\w, ]+) \|.*\| ([\w, ]+) \|$`)

func TestTheTableInTheDocsHasEveryProblem(t *testing.T) {
	documented, shown := map[string]string{}, map[string]string{}
	for _, row := range documentedRow.FindAllStringSubmatch(strings.ReplaceAll(read(t, "docs/operations/troubleshooting.md"), "`", ""), -1) {
		for cause := range strings.SplitSeq(row[3], ", ") {
			documented[row[1]+" "+cause] = row[2] + ": " + row[4]
		}
	}
	for _, e := range examples() {
		heard := string(e.cause.Occasion())
		if heard == "" {
			heard = "nothing"
		} else if e.told > e.shown {
			heard += ", late"
		}
		shown[fmt.Sprint(e.of, " ", e.cause)] = fmt.Sprint(e.cause.Word(), ": ", heard)
	}
	if diff := cmp.Diff(documented, shown); diff != "" {
		t.Errorf("(-documented +shown by an example):\n%s", diff)
	}
	for _, declared := range regexp.MustCompile(`Cause = "(\w+)"`).FindAllStringSubmatch(read(t, "internal/model/problem/problem.go"), -1) {
		if !slices.ContainsFunc(examples(), func(e example) bool { return string(e.cause) == declared[1] }) {
			t.Errorf("%s has no example", declared[1])
		}
	}
}

func TestEveryCauseHasAnAlert(t *testing.T) {
	alerts := read(t, "config/components/prometheus/alerts.yaml")
	ownGauge := map[string]string{
		"CleanupStuck": "(runengine_stuck_cleanups{", "InvalidSchedule": "(runengine_invalid_schedules{",
		"WaitingForRestart": `reason=~"WaitingForRestart|`, "WaitingForUnlock": `|WaitingForUnlock"}`,
	}
	leftOut := regexp.MustCompile(`runengine_problems\{namespace="[^"]*",cause!~"(.*)"\}`).FindStringSubmatch(alerts)
	if leftOut == nil {
		t.Fatal("no alert is on all problems")
	}
	for cause := range strings.SplitSeq(leftOut[1], "|") {
		if selector := ownGauge[cause]; selector == "" || !strings.Contains(alerts, selector) {
			t.Errorf("%s has no alert", cause)
		}
	}
}
