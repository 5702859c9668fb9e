// Package storing says when a status is worth a write, keeps it within its size, and opens one that an earlier release has stored. It is pure.
package storing

import (
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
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
