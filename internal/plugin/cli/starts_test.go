package cli

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
)

func scheduled(status v1alpha1.ScheduleStatus) change {
	return func(engine *v1alpha1.RunEngine) {
		engine.Spec.Schedule, engine.Status.Schedule = &v1alpha1.ScheduleSpec{Cron: "0 * * * *", TimeZone: "Europe/Berlin"}, &status
	}
}

func needingTenant(engine *v1alpha1.RunEngine) {
	engine.Spec.Parameters = []v1alpha1.Parameter{{Name: "TENANT", Pattern: "[a-z]+"}, {Name: "DRY", Type: v1alpha1.ParameterBoolean, Default: new(v1alpha1.ParameterValue("true"))}}
}

func acknowledged(engine *v1alpha1.RunEngine) { engine.Status.Acknowledged = true }

func TestStatusShowsTheSchedule(t *testing.T) {
	engine := engineAt(1, 7, v1alpha1.PhaseCompleted, because(v1alpha1.ReasonRunnerSucceeded), scheduled(v1alpha1.ScheduleStatus{
		Next: ago(-3600), LastSuccess: ago(30), Skipped: []v1alpha1.SkippedTicks{{Cause: v1alpha1.SkipOverlap, Count: 2, Last: *ago(7200)}},
	}))
	engine.Status.ScheduledTime = ago(60)
	const want = `Engine       shop/migrate, run 7
Phase        Completed (RunnerSucceeded)
Tick         2026-03-01T11:59:00Z
Cleanup      Nothing is running.
Schedule     "0 * * * *" in Europe/Berlin, overlap Skip
             Next tick: 2026-03-01T13:00:00Z, in 60m
             Last success: 2026-03-01T11:59:30Z, 30s ago
Skipped      CAUSE     TICKS   LAST
             Overlap   2       2026-03-01T10:00:00Z, 120m ago
Next         Run it now: kubectl runengine start migrate -n shop
`
	if diff := cmp.Diff(want, renderStatus(&screen{}, engine, "", noon)); diff != "" {
		t.Errorf("the screen (-want +got):\n%s", diff)
	}
}

func TestStatusShowsWhoAskedAndWhoWaits(t *testing.T) {
	engine := engineAt(1, 1, v1alpha1.PhaseRunning, because(v1alpha1.ReasonRunnerStarted), needingTenant)
	engine.Status.Request = &v1alpha1.ServedRequest{Name: "first", RequestedBy: "alice", Reason: "INC-204", Approvals: []v1alpha1.Answer{{By: "bob", Comment: "ok"}}}
	engine.Status.Parameters = map[string]string{"TENANT": "acme", "DRY": "false", "REMOVED": "a\nb"}
	waiting := &v1alpha1.RunRequest{
		ObjectMeta: metav1.ObjectMeta{Name: "second", Namespace: "shop", CreationTimestamp: *ago(20)},
		Spec:       v1alpha1.RunRequestSpec{RequestedBy: "carol", Reason: "again\x1b[2J"},
		Status:     v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestAwaitingApproval, Reason: v1alpha1.ReasonApprovalNeeded},
	}
	const want = `Engine       shop/migrate, run 1
Phase        Running (RunnerStarted)
Request      first, asked by alice: "INC-204"
             Approved by bob: "ok"
Parameters   NAME     THIS RUN   DEFAULT      TAKES
             TENANT   "acme"     (required)   [a-z]+
             DRY      "false"    "true"       true|false
             REMOVED="a\nb"
Waiting      REQUEST   WAITS AS         AGE   BY      REASON
             second    ApprovalNeeded   20s   carol   again�[2J
Next         Follow it: kubectl runengine logs migrate -n shop -f
             Stop it: kubectl delete rq first -n shop
             Have an approver read the request: kubectl runengine approve second -n shop
`
	if diff := cmp.Diff(want, renderStatus(&screen{}, engine, "", noon, waiting)); diff != "" {
		t.Errorf("the screen (-want +got):\n%s", diff)
	}
}

func TestAdviceNamesWhatStartsThisEngine(t *testing.T) {
	stop := func(engine *v1alpha1.RunEngine) { engine.Spec.EngineState = v1alpha1.EngineStateStop }
	for want, engine := range map[string]*v1alpha1.RunEngine{
		"start migrate -n shop -p TENANT=VALUE": engineAt(1, 0, v1alpha1.PhaseIdle, needingTenant),
		"acknowledge migrate":                   engineAt(1, 1, v1alpha1.PhaseFailed, needingTenant, notCleanedUp("")),
		"Ask for a run":                         engineAt(1, 1, v1alpha1.PhaseFailed, needingTenant, notCleanedUp(""), acknowledged),
		`"engineState":"active"`:                engineAt(1, 1, v1alpha1.PhaseStopped, scheduled(v1alpha1.ScheduleStatus{Paused: v1alpha1.SkipStopped}), stop),
		`"suspend":false`:                       engineAt(1, 0, v1alpha1.PhaseIdle, scheduled(v1alpha1.ScheduleStatus{Paused: v1alpha1.SkipSuspended})),
		"Correct the schedule":                  engineAt(1, 1, v1alpha1.PhaseRunning, scheduled(v1alpha1.ScheduleStatus{Problem: "No."})),
		"Run it now":                            engineAt(1, 1, v1alpha1.PhaseFailed, scheduled(v1alpha1.ScheduleStatus{})),
	} {
		if got := append(describe.Advice(engine, noon), describe.AdviceOnStarts(engine, nil)...); !strings.Contains(got[len(got)-1], want) {
			t.Errorf("the advice is %q, want %q last", got, want)
		}
	}
}

func TestWhatARestartHasAcknowledgedIsNoProblem(t *testing.T) {
	if got := listingOf(engineAt(1, 1, v1alpha1.PhaseStopped, notCleanedUp("Left."), acknowledged), noon).problem; got != "" {
		t.Errorf("the problem is %v", got)
	}
}

func TestOnlyASpecThatAsksForARunIsFollowed(t *testing.T) {
	daily := &v1alpha1.ScheduleSpec{Cron: "@daily"}
	for name, tc := range map[string]struct {
		spec              v1alpha1.RunEngineSpec
		ifNew, ifExisting bool
	}{
		"a plain engine":           {v1alpha1.RunEngineSpec{}, true, true},
		"a schedule":               {v1alpha1.RunEngineSpec{Schedule: daily}, false, false},
		"a schedule, runOnCreate":  {v1alpha1.RunEngineSpec{Schedule: daily, RunOnCreate: new(true)}, true, true},
		"a schedule and a runID":   {v1alpha1.RunEngineSpec{Schedule: daily, RunID: "a"}, false, true},
		"a schedule and a restart": {v1alpha1.RunEngineSpec{Schedule: daily, EngineState: v1alpha1.EngineStateRestart}, true, true},
		"an approval and restart":  {v1alpha1.RunEngineSpec{Approval: &v1alpha1.ApprovalSpec{}, EngineState: v1alpha1.EngineStateRestart}, false, false},
	} {
		if ifNew, ifExisting := !asksForNoRun(&tc.spec, true), !asksForNoRun(&tc.spec, false); ifNew != tc.ifNew || ifExisting != tc.ifExisting {
			t.Errorf("%s is followed if new: %t, and otherwise: %t", name, ifNew, ifExisting)
		}
	}
}
