package jobs

import (
	"fmt"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestAJobCountsItsWorkersPods(t *testing.T) {
	workers := []v1alpha1.WorkerStatus{
		{State: v1alpha1.WorkerPending},
		{State: v1alpha1.WorkerReady, PodUID: "a"},
		{State: v1alpha1.WorkerRunning, PodUID: "b", NotReady: true},
		{State: v1alpha1.WorkerRunning, PodUID: "c"},
		{State: v1alpha1.WorkerEnded, PodUID: "d", Reason: v1alpha1.ReasonRunnerSucceeded},
		{State: v1alpha1.WorkerEnded, PodUID: "e", Reason: v1alpha1.ReasonDisrupted},
		{State: v1alpha1.WorkerBackingOff, PodUID: "f", Reason: v1alpha1.ReasonRunnerFailed, Closed: true},
	}
	for name, tc := range map[string]struct {
		phase   v1alpha1.Phase
		workers []v1alpha1.WorkerStatus
		counted int32
		paused  bool
		want    string
	}{
		"running":                   {v1alpha1.PhaseRunning, workers, 1, false, "3 1 1"},
		"a success is held back":    {v1alpha1.PhaseRunning, workers, 0, false, "4 2 1"},
		"being ended":               {v1alpha1.PhaseFinalizing, workers, 1, false, "1 0 4"},
		"backing off":               {v1alpha1.PhaseRunning, workers[6:], 1, false, "1 0 0"},
		"paused":                    {v1alpha1.PhaseRunning, workers[6:], 1, true, "0 0 0"},
		"paused, with a pod to end": {v1alpha1.PhaseRunning, workers[5:], 1, true, "1 0 1"},
		"paused, and cleaning up":   {v1alpha1.PhaseFinalizing, nil, 1, true, "1 0 0"},
	} {
		engine := &v1alpha1.RunEngine{Spec: v1alpha1.RunEngineSpec{Job: &v1alpha1.JobRules{Paused: tc.paused}}}
		engine.Status = v1alpha1.RunEngineStatus{Phase: tc.phase, Attempts: []v1alpha1.Attempt{{}}, Workers: tc.workers, Queue: &v1alpha1.QueueStatus{Succeeded: 1}}
		if got := fmt.Sprint(countPods(engine, tc.counted)); got != tc.want {
			t.Errorf("%s: active, ready and terminating are %s, want %s", name, got, tc.want)
		}
	}
}

func TestWorkThatIsAlreadyDoneCountsForEveryIndex(t *testing.T) {
	engine := &v1alpha1.RunEngine{Spec: v1alpha1.RunEngineSpec{Workers: &v1alpha1.WorkersSpec{Count: 3}}}
	engine.Status = v1alpha1.RunEngineStatus{Reason: v1alpha1.ReasonAlreadyDone, Queue: &v1alpha1.QueueStatus{Total: 3}}
	if got := succeededIndexes(engine, &outcome{complete: true}).String(); got != "0-2" {
		t.Errorf("the indexes are %q", got)
	}
}

func TestASuspendedJobIsNotCompletedByWorkThatATeardownMayHaveUndone(t *testing.T) {
	job := &batchv1.Job{Spec: batchv1.JobSpec{Completions: new(int32(1))}, Status: batchv1.JobStatus{Succeeded: 1}}
	spec := &v1alpha1.RunEngineSpec{Job: &v1alpha1.JobRules{}}
	if end := endWhileSuspended(job, spec); end == nil || !end.complete {
		t.Errorf("with no teardown it ends as %+v", end)
	}
	spec.Cleanup.Teardown = &v1alpha1.Teardown{}
	if end := endWhileSuspended(job, spec); end != nil {
		t.Errorf("with a teardown it ends as %+v", end)
	}
}
