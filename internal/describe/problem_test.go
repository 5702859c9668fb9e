package describe

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestOnlyWhatNeedsAPersonIsAProblem(t *testing.T) {
	type status = v1alpha1.RunEngineStatus
	condition := func(conditionType string, is metav1.ConditionStatus) []metav1.Condition {
		return []metav1.Condition{{Type: conditionType, Status: is}}
	}
	waiting := func(reason string) []v1alpha1.Finding {
		return []v1alpha1.Finding{{Source: v1alpha1.SourceWaiting, Reason: reason}}
	}
	blocked := append(condition(v1alpha1.ConditionFinished, "False"), condition(v1alpha1.ConditionStalled, "True")...)
	for name, tc := range map[string]struct {
		status status
		want   string
	}{
		"completed":    {status{Phase: v1alpha1.PhaseCompleted}, ""},
		"stopped":      {status{Phase: v1alpha1.PhaseStopped, Conditions: condition(v1alpha1.ConditionStalled, "True")}, ""},
		"starting":     {status{Findings: waiting("ContainerCreating")}, ""},
		"no image":     {status{Findings: waiting("ErrImagePull")}, "Stuck"},
		"long pending": {status{Conditions: condition(v1alpha1.ConditionNetworkingDegraded, "True")}, "Stuck"},
		"refused":      {status{Reason: v1alpha1.ReasonPodRefused}, "Stuck"},
		"no manager":   {status{ObservedGeneration: -1}, "Stuck"},
		"failed":       {status{Phase: v1alpha1.PhaseFailed}, "Failed"},
		"unclean":      {status{Phase: v1alpha1.PhaseCompleted, Conditions: condition(v1alpha1.ConditionCleanedUp, "False")}, "Unclean"},
		"blocked":      {status{Phase: v1alpha1.PhaseCompleted, Conditions: blocked}, "Blocked"},
		"failing":      {status{Conditions: condition(v1alpha1.ConditionRequestFailing, "True")}, "RequestFailing"},
	} {
		engine := &v1alpha1.RunEngine{Status: tc.status}
		engine.Status.ObservedGeneration++
		if got := ProblemOf(engine, time.Now()).Word; got != tc.want {
			t.Errorf("%s is %q, want %q", name, got, tc.want)
		}
	}
}
