package jobs

import (
	"fmt"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

func TestAJobCountsItsWorkersPods(t *testing.T) {
	workers := []v1alpha1.WorkerStatus{
		{State: v1alpha1.WorkerPending},
		{State: v1alpha1.WorkerReady, PodUID: "a"},
		{State: v1alpha1.WorkerRunning, PodUID: "b", PodName: "b"},
		{State: v1alpha1.WorkerRunning, PodUID: "c", PodName: "c"},
		{State: v1alpha1.WorkerEnded, PodUID: "d", FinishTime: new(metav1.Now())},
	}
	unready := []v1alpha1.PodSummary{{Name: "b", State: v1alpha1.PodNotReady}}
	for name, tc := range map[string]struct {
		phase v1alpha1.Phase
		pods  []v1alpha1.PodSummary
		want  string
	}{
		"running":                      {v1alpha1.PhaseRunning, nil, "3 2 0"},
		"one is not ready":             {v1alpha1.PhaseRunning, unready, "3 1 0"},
		"more may be than status.pods": {v1alpha1.PhaseRunning, slices.Repeat(unready, enginestate.MaxPods), "3 0 0"},
		"being ended":                  {v1alpha1.PhaseFinalizing, nil, "0 0 3"},
		"over":                         {v1alpha1.PhaseFailed, nil, "0 0 0"},
	} {
		status := &v1alpha1.RunEngineStatus{Phase: tc.phase, Attempts: []v1alpha1.Attempt{{}}, Workers: workers, Pods: tc.pods}
		if got := fmt.Sprint(countPods(status)); got != tc.want {
			t.Errorf("%s: active, ready and terminating are %s, want %s", name, got, tc.want)
		}
	}
}

func TestWorkThatIsAlreadyDoneCountsForEveryIndex(t *testing.T) {
	engine := &v1alpha1.RunEngine{Spec: v1alpha1.RunEngineSpec{Workers: &v1alpha1.WorkersSpec{Count: 3}}}
	engine.Status = v1alpha1.RunEngineStatus{Reason: v1alpha1.ReasonAlreadyDone, Workers: make([]v1alpha1.WorkerStatus, 3)}
	if got := indexRanges(succeededIndexes(engine, true)); got != "0-2" {
		t.Errorf("the indexes are %q", got)
	}
}

func TestIndexesAreWrittenAsTheJobControllerDoes(t *testing.T) {
	if got := indexRanges([]int32{0, 2, 3, 5, 6, 7, 99}); got != "0,2,3,5-7,99" {
		t.Errorf("it gives %q", got)
	}
}
