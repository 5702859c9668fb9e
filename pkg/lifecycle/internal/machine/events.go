package machine

import (
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// events follow from what a write changes, so each is sent once.
func (d decision) events() (events effect.Events) {
	stored, after := &d.Engine.Status, d.Status
	before := enginestate.EarlierInRun(stored, after)
	if failure := enginestate.CallFailure(after); failure != "" && enginestate.CallFailure(stored) == "" {
		events.Warn(v1alpha1.EventRequestFailing, "Request", "%s", failure)
	}
	if after.Run != before.Run {
		events.Tell(v1alpha1.EventRunStarted, "Start", "Run %d started.", after.Run)
	}
	if n := len(after.Attempts); n > 1 && after.Attempt != before.Attempt {
		previous := after.Attempts[n-2]
		if previous.Reason == v1alpha1.ReasonStepPassed {
			// The action keeps the steps apart: events that differ only in their note are merged.
			events.Tell(v1alpha1.EventStepPassed, "Pass "+previous.Step, "%s", previous.Message)
		} else {
			events.Tell(v1alpha1.EventRetrying, "Retry", "Attempt %d follows %s. %s", enginestate.AttemptOfStep(after), previous.Reason, previous.Message)
		}
	}
	if was, is := ptr.Deref(before.Queue, v1alpha1.QueueStatus{}), after.Queue; is != nil && is.Failure != nil && was.Failure == nil && after.Phase == v1alpha1.PhaseRunning {
		events.Warn(v1alpha1.EventWorkerFailed, "Run", "The run is going to fail. %s", is.Failure.Message)
	}
	events = append(events, troubles(before, after)...)
	for _, ofFeature := range d.Points.Events {
		events = append(events, ofFeature(stored, after)...)
	}
	if !enginestate.NewlyEnded(stored, after) {
		return events
	}
	if left := enginestate.LeftBehind(after); left != "" {
		events.Warn(v1alpha1.EventCleanupFailed, "CleanUp", "%s", left)
	}
	switch after.Phase {
	case v1alpha1.PhaseCompleted:
		events.Tell(v1alpha1.EventRunCompleted, "Finish", "Run %d completed. %s", after.Run, after.Message)
	case v1alpha1.PhaseStopped:
		events.Tell(v1alpha1.EventRunStopped, "Finish", "Run %d stopped. %s", after.Run, after.Message)
	default:
		events.Warn(v1alpha1.EventRunFailed, "Finish", "Run %d failed (%s). %s", after.Run, after.Reason, after.Message)
	}
	return events
}

func troubles(before, after *v1alpha1.RunEngineStatus) (events effect.Events) {
	for _, conditionType := range diagnose.DegradedTypes {
		if meta.IsStatusConditionTrue(after.Conditions, conditionType) && !meta.IsStatusConditionTrue(before.Conditions, conditionType) {
			// The action keeps two of these from one write apart: events that differ only in their note are merged.
			events.Warn(v1alpha1.EventDegraded, conditionType, "%s", enginestate.Condition(after, conditionType).Message)
		}
	}
	if enginestate.HeldUp(after.Reason) && before.Reason != after.Reason {
		events.Warn(string(after.Reason), "CreatePod", "%s", after.Message)
	}
	if problems := after.Report.Problems; len(problems) > len(before.Report.Problems) {
		events.Warn(v1alpha1.EventInvalidReport, "ReadReport", "%s", problems[len(problems)-1])
	}
	if stuck := enginestate.StuckOn(after); stuck != "" && enginestate.StuckOn(before) == "" {
		events.Warn(v1alpha1.EventCleanupStuck, "CleanUp", "%s", stuck)
	}
	return events
}
