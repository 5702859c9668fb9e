// Package record says what a RunRecord holds, and keeps it within its size. It makes no request.
package record

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// FieldEngine selects records by their engine's name.
const FieldEngine = "spec.engine"

// FieldPhase selects records by their run's phase.
const FieldPhase = "status.phase"

// NewestFirst orders records by their engine's creation, their start and their run.
func NewestFirst(records []v1alpha1.RunRecord) {
	slices.SortFunc(records, func(a, b v1alpha1.RunRecord) int {
		return cmp.Or(
			b.Spec.EngineCreationTime.Compare(a.Spec.EngineCreationTime.Time),
			ptr.Deref(b.Status.StartTime, b.CreationTimestamp).Compare(ptr.Deref(a.Status.StartTime, a.CreationTimestamp).Time),
			cmp.Compare(b.Spec.Run, a.Spec.Run),
		)
	})
}

// PastRun gives a record the form of a run in an engine's history.
func PastRun(record *v1alpha1.RunRecord) v1alpha1.PastRun {
	status := &record.Status
	run := v1alpha1.PastRun{
		Run: record.Spec.Run, RunID: record.Spec.RunID, Phase: status.Phase, Reason: status.Reason, Message: status.Message,
		StartTime: status.StartTime, FinishTime: status.FinishTime, ExitCode: status.ExitCode, LeftBehind: status.LeftBehind,
		ScheduledTime: record.Spec.ScheduledTime, Request: ptr.Deref(record.Spec.Request, v1alpha1.ServedRequest{}).Name,
		ChangedTargets: enginestate.ChangedTargets(&v1alpha1.RunEngineStatus{Targets: status.Targets}),
	}
	if n := len(status.Attempts); n > 0 {
		run.Attempts = status.Attempts[n-1].Number
	}
	return run
}
