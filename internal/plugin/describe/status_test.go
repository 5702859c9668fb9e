package describe

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/podtest"
)

func TestAnEditIsToldOnce(t *testing.T) {
	outdated := metav1.Condition{Type: v1alpha1.ConditionUpToDate, Status: metav1.ConditionFalse, Message: "The inputs were edited."}
	// Only the message of a finished engine tells of the edit.
	for finished, want := range map[metav1.ConditionStatus]int{metav1.ConditionFalse: 2, metav1.ConditionTrue: 1} {
		conditions := []metav1.Condition{outdated, {Type: v1alpha1.ConditionFinished, Status: finished}}
		if got := Causes(&v1alpha1.RunEngine{Status: v1alpha1.RunEngineStatus{Message: "In any words.", Conditions: conditions}}, nil); len(got) != want {
			t.Errorf("the causes are %q, want %d", got, want)
		}
	}
}

func TestOnlyTheOutputsOfSeveralWorkersHaveARemark(t *testing.T) {
	reporting := v1alpha1.WorkerStatus{Outputs: map[string]string{"requests": "25"}}
	for name, tc := range map[string]struct {
		workers []v1alpha1.WorkerStatus
		want    int
	}{
		"one":            {[]v1alpha1.WorkerStatus{reporting}, 0},
		"several silent": {[]v1alpha1.WorkerStatus{{}, {}}, 0},
		"several":        {[]v1alpha1.WorkerStatus{{}, reporting}, 1},
	} {
		if got := RemarkOnOutputs(&v1alpha1.RunEngineStatus{Workers: tc.workers}); len(got) != tc.want {
			t.Errorf("%s: the remarks are %q", name, got)
		}
	}
}

func TestStatusShowsOnlyTheNotificationsThatWereNotDelivered(t *testing.T) {
	if rows := NotifyRows(v1alpha1.NotifyStatus{RecoveryDue: true}, podtest.At(0).Time); rows != nil {
		t.Errorf("got %q with nothing pending", rows)
	}
	got := NotifyRows(v1alpha1.NotifyStatus{
		Problems: []v1alpha1.SinkProblem{{Sink: "ops", State: v1alpha1.SinkRetrying, Message: "The sink refuses connections."}},
		Pending:  []v1alpha1.Notification{{To: []string{"ops", "audit"}, Occasion: v1alpha1.OccasionFailed, Run: 7, Time: podtest.At(0)}},
		Dropped:  2,
	}, podtest.At(30).Time)
	want := []string{"Sink ops, Retrying: The sink refuses connections.", "Pending for 30s: run 7 Failed, to ops, audit", "Dropped because too many were pending: 2"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAReportIsNoOutput(t *testing.T) {
	if got := (LogTails{}).WorkRows(&v1alpha1.RunEngineStatus{Attempts: []v1alpha1.Attempt{{Output: `{"kind":"RunReport"}`}}}); got != nil {
		t.Errorf("the last output is %q", got)
	}
}

func TestWhatARestartHasAcknowledgedIsNoProblem(t *testing.T) {
	if got := ListingOf(et.At(1, 1, v1alpha1.PhaseStopped, et.NotCleanedUp("Left."), et.Acknowledged), et.Noon).Problem; got != "" {
		t.Errorf("the problem is %v", got)
	}
}

func TestTheCausesHaveNoConditionThatRepeatsTheMessage(t *testing.T) {
	condition := func(conditionType, reason string) et.Change {
		return func(e *v1alpha1.RunEngine) {
			e.Status.Conditions = append(e.Status.Conditions, metav1.Condition{Type: conditionType, Status: metav1.ConditionTrue, Reason: reason, Message: reason})
		}
	}
	teardownFailed := func(outcome v1alpha1.Reason, message string) et.Change {
		return func(e *v1alpha1.RunEngine) {
			e.Status.Reason, e.Status.Attempts = v1alpha1.ReasonRunnerFailed, []v1alpha1.Attempt{{Reason: outcome}}
			e.Status.Teardown = &v1alpha1.TeardownStatus{State: v1alpha1.TeardownFailed, Message: message}
			et.NotCleanedUp("Left")(e)
		}
	}
	for name, tc := range map[string]struct {
		phase  v1alpha1.Phase
		change et.Change
		want   string
	}{
		"a run under way":              {v1alpha1.PhaseRunning, condition(v1alpha1.ConditionReconciling, "RunnerStarted"), ""},
		"a failure":                    {v1alpha1.PhaseFailed, condition(v1alpha1.ConditionStalled, "RunnerFailed"), ""},
		"a run that is due":            {v1alpha1.PhaseCompleted, condition(v1alpha1.ConditionReconciling, "RunDue"), "RunDue"},
		"a run that is blocked":        {v1alpha1.PhaseFailed, condition(v1alpha1.ConditionStalled, "RunBlocked"), "RunBlocked"},
		"damage after the outcome":     {v1alpha1.PhaseFailed, teardownFailed(v1alpha1.ReasonRunnerFailed, "Exit 1."), ""},
		"damage after another outcome": {v1alpha1.PhaseFailed, teardownFailed(v1alpha1.ReasonDisrupted, "Exit 1."), "Left"},
		"damage that the message cuts": {v1alpha1.PhaseFailed, teardownFailed(v1alpha1.ReasonRunnerFailed, strings.Repeat("x", 700)), "Left"},
	} {
		if got := strings.Join(Causes(et.At(1, 1, tc.phase, tc.change), nil), ""); got != tc.want {
			t.Errorf("%s adds %q, want %q", name, got, tc.want)
		}
	}
}
