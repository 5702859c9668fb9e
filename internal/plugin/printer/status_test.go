package printer

import (
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/randfill"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/plugin/describe"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func screenOf(status Status) string { return status.render(&screen{}, nil, et.Noon) }

func TestStatusShowsTheLock(t *testing.T) {
	stuck, kept := et.NotCleanedUp(""), func(engine *v1alpha1.RunEngine) { engine.Status.Lock.Kept = true }
	for want, engine := range map[string]*v1alpha1.RunEngine{
		"free the lock: kubectl runengine unlock cluster.db -n ops\n":     et.At(1, 1, v1alpha1.PhaseInitialized, et.Because(v1alpha1.ReasonWaitingForLock), et.WithLock(v1alpha1.LockWaiting), kept),
		"Lock         ops/cluster.db, Waiting for 30s, place 2\n":         et.At(1, 1, v1alpha1.PhaseInitialized, et.WithLock(v1alpha1.LockWaiting)),
		"Lock         ops/cluster.db, Held for 30s, after a wait of 5s\n": et.At(1, 1, v1alpha1.PhaseRunning, et.WithLock(v1alpha1.LockHeld)),
		"Lock         ops/cluster.db, Released, after a wait of 5s\n":     et.At(1, 1, v1alpha1.PhaseCompleted, et.WithLock(v1alpha1.LockReleased)),
		"unlock cluster.db -n ops --holder shop/migrate\n":                et.At(1, 1, v1alpha1.PhaseFailed, et.WithLock(v1alpha1.LockHeld), stuck),
	} {
		if got := screenOf(Status{Engine: engine}); !strings.Contains(got, want) {
			t.Errorf("the screen lacks %q:\n%s", want, got)
		}
	}
}

func TestStatusSaysWhatWhyAndWhatNext(t *testing.T) {
	engine := et.At(1, 2, v1alpha1.PhaseFailed, et.NotCleanedUp("The teardown failed."))
	status := &engine.Status
	status.Reason, status.Message = v1alpha1.ReasonRunnerFailed, "The runner exited with code 3, which no rule in retry.when allows to be tried again."
	status.StartTime, status.FinishTime = et.Ago(70), et.Ago(10)
	status.Message += " The teardown failed."
	status.Attempts = []v1alpha1.Attempt{{
		Number: 1, PodName: "migrate-2-1", Node: "n1", Reason: v1alpha1.ReasonRunnerFailed, ExitCode: new(int32(3)),
		StartTime: et.Ago(70), FinishTime: et.Ago(40), Output: "\x1b[31mno such table\x1b[0m\n",
	}}
	status.Steps = []v1alpha1.StepStatus{{Name: "copy", State: v1alpha1.StepPassed}, {Name: "swap", State: v1alpha1.StepFailed, Message: "locked"}}
	status.Targets = []v1alpha1.TargetStatus{{Kind: "Deployment", Name: "cart", State: v1alpha1.TargetChanged}, {Kind: "Deployment", Name: "web", State: v1alpha1.TargetReverted}}
	status.Teardown = &v1alpha1.TeardownStatus{State: v1alpha1.TeardownFailed, Try: 3, Message: "Exit 1.", Output: "denied\n"}

	const want = `Engine       shop/migrate, run 2
Phase        Failed (RunnerFailed), took 60s, ended 10s ago
Why          The runner exited with code 3, which no rule in retry.when
             allows to be tried again. The teardown failed.
Attempts     #   POD           NODE   OUTCOME        EXIT   DURATION
             1   migrate-2-1   n1     RunnerFailed   3      30s
Steps        NAME   STATE    MESSAGE
             copy   Passed   -
             swap   Failed   locked
Changed      KIND         NAME
             Deployment   cart
Cleanup      Teardown Failed, try 3: Exit 1.
             Targets reverted: 1
Last output  no such table
Teardown     denied
Next         Deal with what was left. Nothing runs until you say so: kubectl runengine acknowledge migrate -n shop
             Or say so, and run it again: kubectl runengine restart migrate -n shop
`
	if diff := cmp.Diff(want, Status{Engine: engine}.render(&screen{width: 60}, nil, et.Noon)); diff != "" {
		t.Errorf("the screen (-want +got):\n%s", diff)
	}
}

func TestNoTextOfAnEngineCanDriveTheTerminal(t *testing.T) {
	const hostile = "a\x1b]0;title\x07\x1b[2J\r\b\u009b31m\u202e\xff\nb"
	for seed := range int64(50) {
		var engine v1alpha1.RunEngine
		filler := randfill.NewWithSeed(seed).NilChance(0.1).NumElements(0, 12).Funcs(func(s *string, _ randfill.Continue) { *s = hostile })
		filler.Fill(&engine.Status)
		engine.Status.Phase, engine.Status.Reason = hostile, hostile
		for i := range engine.Status.Targets {
			engine.Status.Targets[i].State = v1alpha1.TargetChanged
		}

		var shown strings.Builder
		shown.WriteString(screenOf(Status{Engine: &engine, Tails: describe.LogTails{Work: hostile}}))
		var runs []describe.ListedRun
		for _, run := range enginestate.Runs(&engine.Status) {
			runs = append(runs, describe.ListedRun{PastRun: run, RequestedWith: hostile, RequestedBy: hostile})
		}
		if err := (&Console{out: &shown}).PrintHistory(runs, et.Noon); err != nil {
			t.Fatal(err)
		}
		drives := func(r rune) bool { return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }
		if text := shown.String(); strings.ContainsFunc(text, drives) || !utf8.ValidString(text) {
			t.Fatalf("seed %d shows %q", seed, text)
		}
	}
}

func TestStatusShowsTheSchedule(t *testing.T) {
	engine := et.At(1, 7, v1alpha1.PhaseCompleted, et.Because(v1alpha1.ReasonRunnerSucceeded), et.Scheduled(v1alpha1.ScheduleStatus{
		Next: et.Ago(-3600), LastSuccess: et.Ago(30), Skipped: []v1alpha1.SkippedTicks{{Cause: v1alpha1.SkipOverlap, Count: 2, Last: *et.Ago(7200)}},
	}))
	engine.Status.ScheduledTime = et.Ago(60)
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
	if diff := cmp.Diff(want, screenOf(Status{Engine: engine})); diff != "" {
		t.Errorf("the screen (-want +got):\n%s", diff)
	}
}

func TestStatusShowsWhoAskedAndWhoWaits(t *testing.T) {
	engine := et.At(1, 1, v1alpha1.PhaseRunning, et.Because(v1alpha1.ReasonRunnerStarted), et.NeedingTenant)
	engine.Status.Request = &v1alpha1.ServedRequest{Name: "first", RequestedBy: "alice", Reason: "INC-204", Approvals: []v1alpha1.Answer{{By: "bob", Comment: "ok"}}}
	engine.Status.Parameters = map[string]string{"TENANT": "acme", "DRY": "false", "REMOVED": "a\nb"}
	waiting := &v1alpha1.RunRequest{
		ObjectMeta: metav1.ObjectMeta{Name: "second", Namespace: "shop", CreationTimestamp: *et.Ago(20)},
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
	if diff := cmp.Diff(want, screenOf(Status{Engine: engine, Waiting: []*v1alpha1.RunRequest{waiting}})); diff != "" {
		t.Errorf("the screen (-want +got):\n%s", diff)
	}
}

func proposalWith(text string) describe.Proposal {
	engine := et.At(1, 0, v1alpha1.PhaseIdle)
	engine.Spec = v1alpha1.RunEngineSpec{
		Approval: &v1alpha1.ApprovalSpec{}, Parameters: []v1alpha1.Parameter{{Name: "TEXT"}},
		Template: &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "runner", Command: []string{text}}}}},
	}
	request := &v1alpha1.RunRequest{Spec: v1alpha1.RunRequestSpec{
		RequestedBy: text, Reason: text, Approvals: []v1alpha1.Approval{{Answer: v1alpha1.Answer{By: text, Comment: text}}},
	}}
	return describe.Proposal{Request: request, Engine: engine, Values: map[string]string{"TEXT": text}}
}

func TestAnApproverSeesEveryCharacterOfWhatIsApproved(t *testing.T) {
	for _, text := range []string{
		"rm -rf /\x1b[2K\recho fine", "a\u0085b\x7f\u009b", "safe\u202egnp.exe", "zero\u200bwidth\U000e0041", "two\n\tlines\n", "no\u00a0break",
		"x\nAsked by     root", "grüß 🙂", strings.Repeat("long line ", 4000),
	} {
		shown := proposalWith(text)
		var out strings.Builder
		if err := (&Console{out: &out}).PrintProposal(shown); err != nil {
			t.Fatal(err)
		}
		page := out.String()
		if strings.ContainsFunc(page, func(r rune) bool { return r != '\n' && !strconv.IsPrint(r) }) || strings.Count(page, "\nAsked by") != 1 {
			t.Errorf("%.40q is shown as %q", text, page)
		}
		_, lines, _ := strings.Cut(page, "\nSpec         ")
		var read v1alpha1.RunEngineSpec
		if err := yaml.UnmarshalStrict([]byte(strings.ReplaceAll(lines, "\n             ", "\n")), &read); err != nil {
			t.Fatal(err)
		}
		if requestqueue.ApprovalDigest(&read, nil) != shown.Digest() {
			t.Errorf("what is shown of %.40q is not what is approved:\n%.600s", text, lines)
		}
	}
}

// endedByWorker7 has 100 workers.
func endedByWorker7(reason v1alpha1.Reason, guard string) *v1alpha1.RunEngine {
	engine := et.At(1, 1, v1alpha1.PhaseFailed, et.Because(reason))
	status := &engine.Status
	for index := range int32(100) {
		status.Workers = append(status.Workers, v1alpha1.WorkerStatus{Index: index, Reason: v1alpha1.ReasonAborted})
	}
	status.Workers[0].Reason, status.Workers[3].Reason = v1alpha1.ReasonRunnerSucceeded, v1alpha1.ReasonRunnerLost
	status.Workers[7] = v1alpha1.WorkerStatus{
		Index: 7, Reason: reason, ExitCode: new(int32(3)), Node: "a", StartTime: et.Ago(9), FinishTime: et.Ago(4), Step: "ramp", Outputs: map[string]string{"p99": "2s"}, Message: "refused",
	}
	status.MayHaveStarted, status.Attempts = true, []v1alpha1.Attempt{{Number: 1, Worker: new(int32(7)), Reason: reason, Guard: guard, Output: "too slow\n"}}
	return engine
}

func TestStatusOfManyWorkersHasFailuresFirstAndRangesForTheRest(t *testing.T) {
	engine := endedByWorker7(v1alpha1.ReasonRunnerFailed, "")
	expect.Contains(t, "the screen", screenOf(Status{Engine: engine}), `
Workers      #   STATE          EXIT   NODE   DURATION   STEP   OUTPUTS   MESSAGE
             7   RunnerFailed   3      a      5s         ramp   p99=2s    refused
             3   RunnerLost     -      -      -          -      -         -
             1 succeeded: 0
             97 aborted: 1-2, 4-6, 8-99
             --all-workers gives each a row.
`, "logs migrate -n shop --worker 7\n")
	if all := screenOf(Status{Engine: engine, AllWorkers: true}); strings.Count(all, "Aborted") != 97 {
		t.Errorf("not every worker has a row:\n%s", all)
	}
}

func TestStatusNamesATrippedGuardWithItsOutput(t *testing.T) {
	shown := screenOf(Status{Engine: endedByWorker7(v1alpha1.ReasonGuardTripped, "slo")})
	expect.Contains(t, "the screen", shown, "Guard        slo has tripped in worker 7. Its last output:\n             too slow\n", "--worker 7 -c slo\n")
	if strings.Count(shown, "too slow") != 1 {
		t.Errorf("the guard's output passes for the runner's:\n%s", shown)
	}
}

func TestStatusTellsOfAGuardThatAnEarlierReleaseHasNotNamed(t *testing.T) {
	shown := screenOf(Status{Engine: endedByWorker7(v1alpha1.ReasonGuardTripped, "")})
	expect.Contains(t, "the screen", shown, "Guard        It has tripped in worker 7. Its last output:\n             too slow\n", "logs migrate -n shop --worker 7\n")
}
