package storing

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

const progressPeriodPerWorker = 50 * time.Millisecond

// NextProgress is when a status that shows only progress is worth a write. The pods keep all of that meanwhile.
func NextProgress(v decide.View) time.Time {
	stored := &v.Engine.Status
	// A verdict that took a read would take another in each pass.
	if len(stored.Workers) < 2 || len(v.Fetched.Events) > 0 || !equality.Semantic.DeepEqual(withoutProgress(stored), withoutProgress(v.Status)) {
		return time.Time{}
	}
	return v.Remembered.Stored.Add(time.Duration(len(stored.Workers)) * progressPeriodPerWorker)
}

func withoutProgress(status *v1alpha1.RunEngineStatus) *v1alpha1.RunEngineStatus {
	status = withoutWords(status)
	status.Pods, status.Steps, status.Outputs = nil, nil, nil
	status.Findings = slices.DeleteFunc(status.Findings, diagnose.Routine)
	if status.Reason == v1alpha1.ReasonRunnerExited {
		status.Reason = v1alpha1.ReasonRunnerStarted
	}
	for i := range status.Conditions {
		status.Conditions[i].Reason = ""
	}
	if status.Cleanup != nil {
		status.Cleanup.Remaining, status.Cleanup.Omitted = nil, 0
	}
	for i, worker := range status.Workers {
		status.Workers[i] = v1alpha1.WorkerStatus{PodUID: worker.PodUID}
		if worker.Reason != v1alpha1.ReasonRunnerSucceeded {
			status.Workers[i].Reason = worker.Reason
		}
	}
	return status
}
