package machine

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// eventsFor derives events from what a write changes, so each is recorded once.
func eventsFor(before, after *v1alpha1.RunEngineStatus) (events []effect.Event) {
	add := func(eventType, reason, action, format string, args ...any) {
		events = append(events, effect.Event{Type: eventType, Reason: reason, Action: action, Note: fmt.Sprintf(format, args...)})
	}
	if note := failureNote(after); note != "" && failureNote(before) == "" {
		add(corev1.EventTypeWarning, v1alpha1.EventRequestFailing, "Request", "%s", note)
	}
	warnOfSchedule(before, after, add)
	warnOfNotifications(before, after, add)
	if after.Run == 0 {
		return events
	}
	if after.Run != before.Run {
		before = &v1alpha1.RunEngineStatus{}
		add(corev1.EventTypeNormal, v1alpha1.EventRunStarted, "Start", "Run %d started.", after.Run)
	}
	if n := len(after.Attempts); n > 1 && after.Attempt != before.Attempt {
		previous := after.Attempts[n-2]
		add(corev1.EventTypeNormal, v1alpha1.EventRetrying, "Retry", "Attempt %d follows %s. %s", after.Attempt, previous.Reason, previous.Message)
	}
	warnOfTrouble(before, after, add)
	// A run that a held deletion takes up again keeps its finishTime, and does not end twice.
	if !after.Phase.Final() || before.FinishTime != nil {
		return events
	}
	if left := enginestate.LeftBehind(after); left != "" {
		add(corev1.EventTypeWarning, v1alpha1.EventCleanupFailed, "CleanUp", "%s", left)
	}
	switch after.Phase {
	case v1alpha1.PhaseCompleted:
		add(corev1.EventTypeNormal, v1alpha1.EventRunCompleted, "Finish", "Run %d completed. %s", after.Run, after.Message)
	case v1alpha1.PhaseStopped:
		add(corev1.EventTypeNormal, v1alpha1.EventRunStopped, "Finish", "Run %d stopped. %s", after.Run, after.Message)
	default:
		add(corev1.EventTypeWarning, v1alpha1.EventRunFailed, "Finish", "Run %d failed (%s). %s", after.Run, after.Reason, after.Message)
	}
	return events
}

func warnOfSchedule(before, after *v1alpha1.RunEngineStatus, add func(eventType, reason, action, format string, args ...any)) {
	if problem := scheduleProblem(after); problem != "" && problem != scheduleProblem(before) {
		add(corev1.EventTypeWarning, v1alpha1.EventInvalidSchedule, "Schedule", "%s", problem)
	}
	for _, skipped := range enginestate.NewlySkipped(before, after) {
		if why := whySkipped[skipped.Cause]; why != "" {
			add(corev1.EventTypeWarning, v1alpha1.EventTickSkipped, string(skipped.Cause), "The tick at %s%s started no run, because %s.",
				text.Time(skipped.Last.Time), onlyIf(skipped.Count > 1, fmt.Sprintf(" and %d before it", skipped.Count-1)), why)
		}
	}
}

// whySkipped lacks the causes that someone has asked for.
var whySkipped = map[v1alpha1.SkipCause]string{
	v1alpha1.SkipOverlap: "another run was under way",
	v1alpha1.SkipLate:    "the manager was too busy to see it before a later tick",
	v1alpha1.SkipMissed:  "no manager was running until a later tick, or startingDeadlineSeconds had passed",
	v1alpha1.SkipUnclean: "the last cleanup left something; deal with that, then acknowledge it",
}

// held is true while a teardown that has met trouble holds a deletion. Nothing else is stuck without a stuck sweep.
func held(status *v1alpha1.RunEngineStatus) bool {
	return enginestate.Condition(status, v1alpha1.ConditionCleanedUp).Reason == reasonCleanupStuck && enginestate.StuckOn(status) == "" && status.Teardown != nil
}

func warnOfTrouble(before, after *v1alpha1.RunEngineStatus, add func(eventType, reason, action, format string, args ...any)) {
	for _, conditionType := range diagnose.DegradedTypes {
		if meta.IsStatusConditionTrue(after.Conditions, conditionType) && !meta.IsStatusConditionTrue(before.Conditions, conditionType) {
			// The action keeps two of these from one write apart: events that differ only in their note are merged.
			add(corev1.EventTypeWarning, v1alpha1.EventDegraded, conditionType, "%s", enginestate.Condition(after, conditionType).Message)
		}
	}
	if enginestate.HeldUp(after.Reason) && before.Reason != after.Reason {
		add(corev1.EventTypeWarning, string(after.Reason), "CreatePod", "%s", after.Message)
	}
	if problems := after.Report.Problems; len(problems) > len(before.Report.Problems) {
		add(corev1.EventTypeWarning, v1alpha1.EventInvalidReport, "ReadReport", "%s", problems[len(problems)-1])
	}
	if enginestate.TeardownIs(after, v1alpha1.TeardownFailed) && !enginestate.TeardownIs(before, v1alpha1.TeardownFailed) {
		add(corev1.EventTypeWarning, v1alpha1.EventTeardownFailed, "TearDown", "%s", after.Teardown.Message)
	}
	if stuck := enginestate.StuckOn(after); stuck != "" && enginestate.StuckOn(before) == "" {
		add(corev1.EventTypeWarning, v1alpha1.EventCleanupStuck, "CleanUp", "%s", stuck)
	}
	if note := recordMessage(after); note != "" && recordMessage(before) == "" {
		add(corev1.EventTypeWarning, v1alpha1.EventRecordIncomplete, "Record", "%s", note)
	}
	if held(after) && !held(before) {
		add(corev1.EventTypeWarning, v1alpha1.EventCleanupStuck, "TearDown", "%s", text.Paragraph(after.Teardown.Message, noteDeletionHeld))
	}
}
