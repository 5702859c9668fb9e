package lifecycle

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/reportmerge"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/report"
)

// TestTheLargestStatusIsUnder256KiB fills every list and string to its limit at once,
// which no real run can.
func TestTheLargestStatusIsUnder256KiB(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	const many = math.MaxInt32
	now, code, reason := new(pt.At(0)), new(int32(math.MinInt32)), v1alpha1.Reason(x(64))
	// The schema counts characters, and JSON spends six bytes on this one.
	runID := strings.Repeat("<", 253)

	status := v1alpha1.RunEngineStatus{
		Phase: v1alpha1.PhaseInitialized, Reason: reason, Message: x(maxMessage), RunID: runID, Run: many, Attempt: many,
		StartTime: now, FinishTime: now, ExitCode: code, PodName: x(63), Selector: x(64), Inputs: v1alpha1.InputDigests{Run: x(24), Engine: x(24), Saved: x(24)},
		Attempts: slices.Repeat([]v1alpha1.Attempt{{
			Number: many, PodName: x(63), PodUID: "00000000-0000-0000-0000-000000000000", Node: x(253), Image: x(maxCause), MayHaveStarted: true,
			StartTime: now, FinishTime: now, Reason: v1alpha1.ReasonPodCheckFailed, Message: x(maxMessage), OutcomeTime: now,
			PodCheck: &v1alpha1.FiredPodCheck{Name: x(64), Source: "Unschedulable", Action: "Retry"}, ExitCode: code, Output: x(maxOutput),
		}}, maxAttempts),
		Pods: slices.Repeat([]v1alpha1.PodSummary{{Name: x(253), Role: "teardown", Node: x(253), State: "Terminating", Reason: x(64), Message: x(384), Since: *now}}, maxPods),
		Findings: slices.Repeat([]v1alpha1.Finding{{
			Pod: x(253), Container: x(63), Source: "Unschedulable", Reason: x(64), Message: x(384), Since: *now, PodCheck: x(64), Action: "Retry", Deadline: now,
		}}, 20),
		Teardown: &v1alpha1.TeardownStatus{Message: x(maxMessage), PodName: x(63), StartTime: now, FinishTime: now, ExitCode: code, Output: x(maxOutput)},
		Rerun:    v1alpha1.RerunStatus{Config: slices.Repeat([]v1alpha1.ConfigStatus{{Kind: kindConfigMap, Name: x(maxCause), Digest: x(24), Unseen: true}}, maxConfig)},
		Cleanup: &v1alpha1.CleanupStatus{
			Removed:     map[string]int32{},
			Unconfirmed: slices.Repeat([]v1alpha1.Leftover{{Kind: x(63), Name: x(253), Node: x(253), Cause: x(maxCause)}}, max(maxUnconfirmed, maxRemaining)),
			Unswept:     slices.Repeat([]string{x(maxCause)}, maxUnswept),
		},
		Conditions: slices.Repeat([]metav1.Condition{{Type: x(24), Status: "Unknown", Reason: x(64), Message: x(maxMessage), LastTransitionTime: *now}}, 9),
	}
	var reported report.Report
	for i := range 1000 {
		name := fmt.Sprintf("%063d", i)
		reported.SetStep(name, v1alpha1.StepRunning, x(1000))
		reported.SetOutput(name, x(report.MaxOutputValue))
		reported.SetTarget(v1alpha1.TargetStatus{Kind: "K", Name: name, State: v1alpha1.TargetChanged})
		if i < 18 {
			status.Cleanup.Removed[name] = many
		}
	}
	batch := reportmerge.NewBatch("shop")
	for i := range 10 {
		batch.Add(reported, reportmerge.Final, fmt.Sprint(i, x(1000)), report.ErrIncomplete)
	}
	batch.MergeInto(&status)
	for range 21 {
		status.History = append(status.History, v1alpha1.PastRun{
			Run: many, RunID: runID, Phase: "Completed", Reason: v1alpha1.ReasonRunnerSucceeded, Message: x(maxPastMessage), Attempts: many,
			StartTime: now, FinishTime: now, ExitCode: code, LeftBehind: x(maxCause), ChangedTargets: changedTargets(&status),
		})
	}
	(&decision{spec: &spec{HistoryLimit: new(int32(20))}, status: &status}).trimHistory()

	stored, err := json.Marshal(status)
	if t.Logf("%d bytes", len(stored)); err != nil || len(stored) >= 256<<10 {
		t.Errorf("too large, or %v", err)
	}
}
