package junit

import (
	"encoding/xml"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func parse(t *testing.T, r Report) (suites, string) {
	t.Helper()
	data, err := r.XML()
	if err != nil {
		t.Fatal(err)
	}
	var parsed suites
	if err := xml.Unmarshal(data, &parsed); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return parsed, string(data)
}

func TestEveryEndingHasItsVerdict(t *testing.T) {
	completed := &v1alpha1.PastRun{Phase: v1alpha1.PhaseCompleted}
	for name, tc := range map[string]struct {
		report Report
		want   counts
		says   string
	}{
		"completed":   {Report{Run: completed}, counts{Tests: 1}, `name="outcome and cleanup"`},
		"stopped":     {Report{Run: &v1alpha1.PastRun{Phase: v1alpha1.PhaseStopped, Reason: v1alpha1.ReasonStopRequested}}, counts{Tests: 1, Failures: 1}, "StopRequested"},
		"unclean":     {Report{Run: &v1alpha1.PastRun{Phase: v1alpha1.PhaseCompleted, LeftBehind: "Gave up."}}, counts{Tests: 1, Failures: 1}, "Gave up."},
		"unseen":      {Report{}, counts{Tests: 1, Errors: 1}, "was not seen"},
		"another run": {Report{Run: completed, Problem: "the edit has not run"}, counts{Tests: 1, Errors: 1}, "the edit has not run"},
		"steps": {Report{Run: &v1alpha1.PastRun{Phase: v1alpha1.PhaseFailed}, Steps: []v1alpha1.StepStatus{
			{Name: "a", State: v1alpha1.StepPassed}, {Name: "b", State: v1alpha1.StepFailed, Message: "too slow"}, {Name: "c", State: v1alpha1.StepAborted},
		}}, counts{Tests: 4, Failures: 2, Skipped: 1}, "too slow"},
	} {
		if got, data := parse(t, tc.report); got.counts != tc.want || got.Suite.counts != tc.want || !strings.Contains(data, tc.says) {
			t.Errorf("%s gives\n%s", name, data)
		}
	}
}

func TestALogAndAStepNameAreText(t *testing.T) {
	const hostile = "]]></testcase><a b=\"&\x00\x1b[2J\u009b\u202e\uffff\xff"
	got, data := parse(t, Report{
		Engine: hostile, Problem: hostile, Log: strings.Repeat("early\n", MaxLogBytes) + hostile,
		Steps: []v1alpha1.StepStatus{{Name: hostile, State: v1alpha1.StepFailed, Message: hostile}},
	})
	drives := func(r rune) bool { return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }
	if !utf8.ValidString(data) || strings.ContainsFunc(data, drives) || len(got.Suite.Cases) != 2 {
		t.Fatalf("the report is %.2000q", data)
	}
	step, log := got.Suite.Cases[0].Name, got.Suite.Cases[1].Output
	if !strings.HasPrefix(step, `]]></testcase><a b="&`) || !strings.HasSuffix(log, step) || len(log) > MaxLogBytes {
		t.Errorf("the step is %q, and the log has %d bytes", step, len(log))
	}
}

func TestEachWorkerHasACaseThatFailsOnlyWithTheRun(t *testing.T) {
	workers := []v1alpha1.WorkerStatus{
		{Reason: v1alpha1.ReasonRunnerSucceeded, Outputs: map[string]string{"p99": "212ms"}},
		{Index: 1, Reason: v1alpha1.ReasonRunnerFailed, Message: "refused"},
		{Index: 2, Reason: v1alpha1.ReasonAborted},
	}
	for phase, want := range map[v1alpha1.Phase]counts{v1alpha1.PhaseFailed: {Tests: 4, Failures: 2, Skipped: 1}, v1alpha1.PhaseCompleted: {Tests: 4, Skipped: 2}} {
		parsed, data := parse(t, Report{Run: &v1alpha1.PastRun{Phase: phase}, Workers: workers})
		if parsed.counts != want || parsed.Suite.Cases[1].Name != "worker 1" || !strings.Contains(data, "refused") || !strings.Contains(data, "p99=212ms") {
			t.Errorf("a run that is %s gives %s", phase, data)
		}
	}
}

func TestWorkersThatAreNotListedAreSummedUp(t *testing.T) {
	parsed, data := parse(t, Report{
		Run:     &v1alpha1.PastRun{Phase: v1alpha1.PhaseFailed},
		Queue:   &v1alpha1.QueueStatus{Total: 500, Succeeded: 300, Skipped: 20, Failed: 3, FailedIndexes: "300-302"},
		Workers: []v1alpha1.WorkerStatus{{Index: 300, Value: "acme", Reason: v1alpha1.ReasonRunnerFailed}, {Index: 303, Reason: v1alpha1.ReasonAborted}},
	})
	expect.Contains(t, "the report", data, `name="worker acme"`, "280 succeeded.", "2 more failed.", "20 succeeded in an earlier run.", "196 did not get their turn.")
	expect.Equal(t, "the counts", parsed.counts, counts{Tests: 7, Failures: 3, Skipped: 3})
}
