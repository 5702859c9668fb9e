package cli

import (
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/randfill"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

var noon = time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)

func ago(seconds int) *metav1.Time {
	return &metav1.Time{Time: noon.Add(-time.Duration(seconds) * time.Second)}
}

type change = func(*v1alpha1.RunEngine)

// engineAt is an engine whose status answers its spec.
func engineAt(generation int64, run int32, phase v1alpha1.Phase, changes ...change) *v1alpha1.RunEngine {
	engine := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "migrate", Generation: generation}}
	engine.Status = v1alpha1.RunEngineStatus{ObservedGeneration: generation, Run: run, Phase: phase}
	for _, change := range changes {
		change(engine)
	}
	return engine
}

func unanswered(engine *v1alpha1.RunEngine) { engine.Status.ObservedGeneration-- }

func notCleanedUp(message string) change {
	return func(engine *v1alpha1.RunEngine) {
		meta.SetStatusCondition(&engine.Status.Conditions, metav1.Condition{Type: v1alpha1.ConditionCleanedUp, Status: metav1.ConditionFalse, Message: message})
	}
}

func because(reason v1alpha1.Reason) change {
	return func(engine *v1alpha1.RunEngine) { engine.Status.Reason = reason }
}

func withLock(state v1alpha1.LockState) change {
	return func(engine *v1alpha1.RunEngine) {
		engine.Status.Lock = &v1alpha1.LockStatus{Namespace: "ops", Name: "cluster.db", State: state, Since: *ago(30), Place: 2, WaitedSeconds: 5}
	}
}

func TestStatusShowsTheLock(t *testing.T) {
	stuck, kept := notCleanedUp(""), func(engine *v1alpha1.RunEngine) { engine.Status.Lock.Kept = true }
	for want, engine := range map[string]*v1alpha1.RunEngine{
		"free the lock: kubectl runengine unlock cluster.db -n ops\n":     engineAt(1, 1, v1alpha1.PhaseInitialized, because(v1alpha1.ReasonWaitingForLock), withLock(v1alpha1.LockWaiting), kept),
		"Lock         ops/cluster.db, Waiting for 30s, place 2\n":         engineAt(1, 1, v1alpha1.PhaseInitialized, withLock(v1alpha1.LockWaiting)),
		"Lock         ops/cluster.db, Held for 30s, after a wait of 5s\n": engineAt(1, 1, v1alpha1.PhaseRunning, withLock(v1alpha1.LockHeld)),
		"Lock         ops/cluster.db, Released, after a wait of 5s\n":     engineAt(1, 1, v1alpha1.PhaseCompleted, withLock(v1alpha1.LockReleased)),
		"unlock cluster.db -n ops --holder shop/migrate\n":                engineAt(1, 1, v1alpha1.PhaseFailed, withLock(v1alpha1.LockHeld), stuck),
	} {
		if got := renderStatus(&screen{}, engine, "", noon); !strings.Contains(got, want) {
			t.Errorf("the screen lacks %q:\n%s", want, got)
		}
	}
}

func TestStatusSaysWhatWhyAndWhatNext(t *testing.T) {
	engine := engineAt(1, 2, v1alpha1.PhaseFailed, notCleanedUp("The teardown failed."))
	status := &engine.Status
	status.Reason, status.Message = v1alpha1.ReasonRunnerFailed, "The runner exited with code 3, which no rule in retry.when allows to be tried again."
	status.StartTime, status.FinishTime = ago(70), ago(10)
	status.Attempts = []v1alpha1.Attempt{{
		Number: 1, PodName: "migrate-2-1", Node: "n1", Reason: v1alpha1.ReasonRunnerFailed, ExitCode: new(int32(3)),
		StartTime: ago(70), FinishTime: ago(40), Output: "\x1b[31mno such table\x1b[0m\n",
	}}
	status.Steps = []v1alpha1.StepStatus{{Name: "copy", State: v1alpha1.StepPassed}, {Name: "swap", State: v1alpha1.StepFailed, Message: "locked"}}
	status.Targets = []v1alpha1.TargetStatus{{Kind: "Deployment", Name: "cart", State: v1alpha1.TargetChanged}, {Kind: "Deployment", Name: "web", State: v1alpha1.TargetReverted}}
	status.Teardown = &v1alpha1.TeardownStatus{State: v1alpha1.TeardownFailed, Try: 3, Message: "Exit 1.", Output: "denied\n"}

	const want = `Engine       shop/migrate, run 2
Phase        Failed (RunnerFailed), took 60s, ended 10s ago
Why          The runner exited with code 3, which no rule in retry.when
             allows to be tried again.
             The teardown failed.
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
	if diff := cmp.Diff(want, renderStatus(&screen{width: 60}, engine, "", noon)); diff != "" {
		t.Errorf("the screen (-want +got):\n%s", diff)
	}
}

func TestAReportIsNoOutput(t *testing.T) {
	if got := describe.LastOutput([]v1alpha1.Attempt{{Output: `{"kind":"RunReport"}`}}, ""); got != nil {
		t.Errorf("the last output is %q", got)
	}
}

func TestAdviceFitsTheState(t *testing.T) {
	ofJob := func(e *v1alpha1.RunEngine) {
		e.OwnerReferences = []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "Job", Name: e.Name, Controller: new(true)}}
	}
	initRan := func(e *v1alpha1.RunEngine) { e.Status.Attempts = []v1alpha1.Attempt{{StartedInit: "a"}} }
	withID := func(e *v1alpha1.RunEngine) { e.Spec.RunID, e.Status.RunID = "a", "a" }
	stuck := notCleanedUp("")
	for want, engine := range map[string]*v1alpha1.RunEngine{
		"No manager has picked":                 engineAt(1, 0, v1alpha1.PhaseInitialized, unanswered),
		"has not answered":                      engineAt(2, 1, v1alpha1.PhaseRunning, unanswered),
		"kubectl edit re":                       engineAt(1, 1, v1alpha1.PhaseInitialized, func(e *v1alpha1.RunEngine) { e.Status.Reason = v1alpha1.ReasonPodRefused }),
		"logs migrate -n shop":                  engineAt(1, 1, v1alpha1.PhaseRunning),
		"wait migrate":                          engineAt(1, 1, v1alpha1.PhaseFinalizing),
		"--force":                               engineAt(1, 1, v1alpha1.PhaseFinalizing, stuck),
		"Nothing ran":                           engineAt(1, 1, v1alpha1.PhaseFailed),
		"Only init containers":                  engineAt(1, 1, v1alpha1.PhaseFailed, initRan, func(e *v1alpha1.RunEngine) { e.Spec.Retry.RepeatInit = true }),
		"See what it did":                       engineAt(1, 1, v1alpha1.PhaseFailed, initRan),
		"--all":                                 engineAt(1, 1, v1alpha1.PhaseFailed, func(e *v1alpha1.RunEngine) { e.Status.MayHaveStarted = true }),
		"ahead: kubectl runengine locks -n ops": engineAt(1, 1, v1alpha1.PhaseInitialized, because(v1alpha1.ReasonWaitingForLock), withLock(v1alpha1.LockWaiting)),
		"who has the lock":                      engineAt(1, 1, v1alpha1.PhaseFailed, because(v1alpha1.ReasonLockTimedOut)),
		"safe to repeat":                        engineAt(1, 1, v1alpha1.PhaseInitialized, because(v1alpha1.ReasonWaitingForRestart)),
		"New work needs a new runID":            engineAt(1, 1, v1alpha1.PhaseCompleted, because(v1alpha1.ReasonAlreadyDone), withID),
		"doing. To run it all the same":         engineAt(1, 1, v1alpha1.PhaseCompleted, because(v1alpha1.ReasonAlreadyDone)),
		"A Job runs once":                       engineAt(1, 1, v1alpha1.PhaseCompleted, ofJob, because(v1alpha1.ReasonAlreadyDone)),
		"create it again after: kubectl delete job migrate": engineAt(1, 1, v1alpha1.PhaseCompleted, ofJob),
		"give it a new runID":                               engineAt(1, 1, v1alpha1.PhaseCompleted, ofJob, because(v1alpha1.ReasonAlreadyDone), withID),
		"Start a new run":                                   engineAt(1, 1, v1alpha1.PhaseCompleted),
	} {
		if got := describe.Advice(engine, noon); !strings.Contains(got[0], want) {
			t.Errorf("the advice is %q, want %q first", got, want)
		}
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
		shown.WriteString(renderStatus(&screen{}, &engine, hostile, noon))
		shown.WriteString(strings.Join(historyRows(cluster.MergeRuns(&engine.Status, nil), noon), "\n"))
		drives := func(r rune) bool { return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }
		if text := shown.String(); strings.ContainsFunc(text, drives) || !utf8.ValidString(text) {
			t.Fatalf("seed %d shows %q", seed, text)
		}
	}
}
