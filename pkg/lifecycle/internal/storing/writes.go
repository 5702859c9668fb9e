// Package storing says when a status is worth a write, keeps it within its size, and opens one that an earlier release has stored. It is pure.
package storing

import (
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// CanWait is for a state that is about to pass. The answer to an edit, a restart or a failure never waits.
func CanWait(v decide.View) bool {
	stored := &v.Engine.Status
	answered := !enginestate.HasStatus(v.Engine) || stored.ObservedGeneration == v.Engine.Generation
	return answered && v.Status.NextRun == "" && !v.Stopped() && enginestate.CallFailure(stored) == enginestate.CallFailure(v.Status) &&
		equality.Semantic.DeepEqual(storedOnly(*stored), storedOnly(*v.Status))
}

// storedOnly clears what the next decision could work out again from the spec and the pods. A
// change to any other field, a new one too, is stored at once.
func storedOnly(s v1alpha1.RunEngineStatus) v1alpha1.RunEngineStatus {
	s.ObservedGeneration, s.ObservedState, s.Phase, s.Reason, s.Message, s.Conditions = 0, "", "", "", "", nil
	s.Run, s.RunID, s.StartTime, s.Selector, s.MessageParts = 0, "", nil, "", v1alpha1.MessageParts{}
	s.Inputs = v1alpha1.InputDigests{Saving: s.Inputs.Saving, Saved: s.Inputs.Saved}
	s.Attempt, s.Attempts, s.PodName, s.ExitCode, s.MayHaveStarted, s.Pods, s.Findings = 0, nil, "", nil, false, nil, nil
	if s.Record != nil && s.Record.State == v1alpha1.RecordOpen && s.Record.Message == "" {
		s.Record = nil
	}
	s.Steps, s.Targets, s.Outputs, s.Report = nil, nil, nil, v1alpha1.ReportStatus{}
	// Were an edit to take one of these away unnoticed, the run could pass for clean or for a success.
	if set := s.Settings; set != nil && !set.FailFast && !set.Targets && len(set.Resources) == 0 {
		s.Settings = nil
	}
	return s
}

const (
	progressPeriodPerWorker = 50 * time.Millisecond
	// longQueuePeriod is short, as the pods that have ended stay until the status shows that.
	longQueuePeriod = time.Second
)

// Same reports whether two statuses would be stored alike. Most are identical, which is several times as quick to see.
func Same(a, b *v1alpha1.RunEngineStatus) bool {
	return reflect.DeepEqual(a, b) || equality.Semantic.DeepEqual(a, b)
}

// NextProgress is when a status that shows only progress is worth a write. The pods keep all of that meanwhile.
func NextProgress(v decide.View) time.Time {
	stored := &v.Engine.Status
	// A verdict that took a read would take another in each pass.
	if stored.Queue == nil || stored.Queue.Total < 2 || v.Status.Queue == nil || stored.Queue.Pods != v.Status.Queue.Pods ||
		len(v.Fetched.Events) > 0 || !Same(withoutProgress(stored), withoutProgress(v.Status)) {
		return time.Time{}
	}
	period := time.Duration(min(stored.Queue.Total, stored.Queue.Parallelism)) * progressPeriodPerWorker
	if stored.Queue.Long {
		period = min(period, longQueuePeriod)
	}
	return v.Remembered.Stored.Add(period)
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
	status.Queue.Succeeded, status.Queue.SucceededIndexes, status.PodName = 0, "", ""
	if latest := enginestate.LatestAttempt(status); latest.PodUID != "" {
		latest.PodName, latest.PodUID, latest.Node = "", "any", ""
	}
	var news []v1alpha1.WorkerStatus
	for _, worker := range status.Workers {
		if failed := worker.Reason != "" && worker.Reason != v1alpha1.ReasonRunnerSucceeded; failed || worker.PodUID == "" && !status.Queue.Long {
			news = append(news, v1alpha1.WorkerStatus{Index: worker.Index, Reason: worker.Reason, Closed: worker.Closed, Ruling: worker.Ruling})
		}
	}
	status.Workers = news
	return status
}

const rewordingPeriod = 5 * time.Second

// RewordingCanWait breaks a loop: some failures have other words each time, and the echo of each
// status write brings the next try.
func RewordingCanWait(v decide.View) bool {
	return OnlyReworded(v) && !v.Reached(v.Remembered.Reworded.Add(rewordingPeriod))
}

// OnlyReworded reports whether a call has failed, and nothing but words of the status has changed.
func OnlyReworded(v decide.View) bool {
	return v.Returned.AnyFailed() && equality.Semantic.DeepEqual(withoutWords(&v.Engine.Status), withoutWords(v.Status))
}

func withoutWords(status *v1alpha1.RunEngineStatus) *v1alpha1.RunEngineStatus {
	status = status.DeepCopy()
	status.Message, status.MessageParts = "", v1alpha1.MessageParts{}
	for i := range status.Conditions {
		status.Conditions[i].Message = ""
	}
	if status.Teardown != nil {
		status.Teardown.Message = ""
	}
	if status.Record != nil {
		status.Record.Message = ""
	}
	return status
}
