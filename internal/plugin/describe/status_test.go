package describe

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestAnEditIsToldOnce(t *testing.T) {
	outdated := metav1.Condition{Type: v1alpha1.ConditionUpToDate, Status: metav1.ConditionFalse, Message: "The inputs were edited."}
	// Only the message of a finished engine tells of the edit.
	for finished, want := range map[metav1.ConditionStatus]int{metav1.ConditionFalse: 2, metav1.ConditionTrue: 1} {
		conditions := []metav1.Condition{outdated, {Type: v1alpha1.ConditionFinished, Status: finished}}
		if got := Causes(&v1alpha1.RunEngine{Status: v1alpha1.RunEngineStatus{Message: "In any words.", Conditions: conditions}}); len(got) != want {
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
