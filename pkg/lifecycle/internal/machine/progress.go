package machine

import (
	"encoding/json"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// This file keeps many workers from making a status too large, or having it written too often.

const progressPeriodPerWorker = 50 * time.Millisecond

// nextProgress is when a status that shows only progress is worth a write. The pods keep all of that meanwhile.
func (v view) nextProgress() time.Time {
	stored := &v.Engine.Status
	// A verdict that took a read would take another in each pass.
	if len(stored.Workers) < 2 || len(v.Fetched.Events) > 0 || !equality.Semantic.DeepEqual(withoutProgress(stored), withoutProgress(v.status)) {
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
		if status.Workers[i] = (v1alpha1.WorkerStatus{PodUID: worker.PodUID}); worker.Reason != v1alpha1.ReasonRunnerSucceeded {
			status.Workers[i].Reason = worker.Reason
		}
	}
	return status
}

// makeRoom gives up the past, oldest first, in the rare status that has no room for it. Last go the pods, which the workers repeat.
func (d *decision) makeRoom() {
	// Any other status is within the limit by its own, and is spared the encoding.
	for status := d.status; (len(status.Workers) > 0 || len(status.History) > defaultHistoryLimit) && tooLarge(status); {
		wordy := slices.IndexFunc(status.Attempts[:len(status.Attempts)-1], func(a v1alpha1.Attempt) bool { return a.Output+a.Message != "" })
		switch {
		case len(status.History) > 0:
			status.History = status.History[:len(status.History)-1]
		case wordy >= 0:
			status.Attempts[wordy].Output, status.Attempts[wordy].Message = "", ""
		default:
			status.Pods = nil
			return
		}
	}
}

func tooLarge(status *v1alpha1.RunEngineStatus) bool {
	encoded, _ := json.Marshal(status) // An API type always encodes.
	return len(encoded) >= enginestate.MaxStatusBytes
}
