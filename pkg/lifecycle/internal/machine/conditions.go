package machine

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// Reasons that only conditions have.
const (
	reasonRunDue          = "RunDue"
	reasonRunBlocked      = "RunBlocked"
	reasonRunInProgress   = "RunInProgress"
	reasonSwept           = "Swept"
	reasonNotNeeded       = "NotNeeded"
	reasonCleanupStuck    = v1alpha1.EventCleanupStuck
	reasonCleanupFailed   = v1alpha1.EventCleanupFailed
	reasonInputsMatch     = "InputsMatch"
	reasonInputsChanged   = "InputsChanged"
	reasonNoPodPending    = "NoPodPending"
	reasonTemplateMissing = "TemplateMissing"
)

// health is what the summary conditions are made from.
type health struct {
	finished, failed, working, blocked bool
	// heldBack is true if a stop keeps a runID from its run, though nothing more will happen.
	heldBack        bool
	reason, message string
}

// setConditions derives them from the rest of the status, and from the features' facts.
func (d *decision) setConditions() {
	h := d.health()
	d.setCondition(v1alpha1.ConditionFinished, conditionStatus(h.finished), h.reason, "")
	switch left := enginestate.LeftBehind(d.Status); {
	case !h.finished || d.Status.Phase == v1alpha1.PhaseIdle:
		d.setCondition(v1alpha1.ConditionSucceeded, metav1.ConditionUnknown, h.reason, text.OnlyIf(h.finished, h.message))
	case !h.heldBack && d.Status.Phase == v1alpha1.PhaseCompleted && left != "":
		d.setCondition(v1alpha1.ConditionSucceeded, metav1.ConditionFalse, reasonCleanupFailed, left)
	default:
		d.setCondition(v1alpha1.ConditionSucceeded, conditionStatus(enginestate.CompletedCleanly(d.Status) && !h.heldBack), h.reason, h.message)
	}
	d.setHealth(h)
	d.setCleanedUp()
	d.setUpToDate()
	d.setDegraded()
}

// health does not let the last run answer a spec that asks for another.
func (d decision) health() health {
	status, next := d.Status, d.Next
	switch {
	case !status.Phase.Final():
		return health{working: true, blocked: next.NeedsUser, reason: string(status.Reason), message: status.Message}
	case next.NeedsUser:
		return health{failed: true, blocked: true, reason: reasonRunBlocked, message: fmt.Sprintf("A new run is due, because %s, but %s.", next.Cause, next.Obstacle)}
	case next.Cause != "":
		return health{working: true, reason: reasonRunDue, message: fmt.Sprintf("A new run is due, because %s.", next.Cause)}
	case status.Run > 0 && enginestate.RunIDHeldBack(d.Spec, status):
		message := fmt.Sprintf("runID %q has had no run, because engineState is %s.", d.Spec.RunID, d.Spec.EngineState)
		return health{finished: true, failed: true, heldBack: true, reason: reasonRunBlocked, message: message}
	}
	failed := status.Run > 0 && status.Phase != v1alpha1.PhaseCompleted && !enginestate.SaidToBeDone(status)
	return health{finished: true, failed: failed, reason: string(status.Reason), message: status.Message}
}

// setHealth is for GitOps tools. It leaves Ready out where nothing is to wait for it, as kstatus would read False as in progress for ever.
func (d *decision) setHealth(h health) {
	switch {
	case enginestate.WaitsForPerson(d.Status):
		h.failed, h.working, h.blocked = true, false, true
	case h.finished && !h.failed && d.editNeedsRestart():
		h.failed, h.reason, h.message = true, reasonInputsChanged, noteEditNeedsRestart
	}
	ready := (d.Status.Phase == v1alpha1.PhaseCompleted || enginestate.SaidToBeDone(d.Status)) && !h.failed && !h.working
	if d.Facts.Unasked {
		h.failed, h.working = h.blocked, false
	}
	d.setCondition(v1alpha1.ConditionReconciling, conditionStatus(h.working), h.reason, text.OnlyIf(h.working, h.message))
	if left := enginestate.LeftBehind(d.Status); h.finished && left != "" && !d.Status.Acknowledged {
		h.failed, h.reason, h.message = true, reasonCleanupFailed, left
	}
	if d.Facts.Stalled != "" && !h.failed {
		h.failed, h.reason, h.message = true, string(d.Facts.StalledAs), d.Facts.Stalled
	}
	d.setCondition(v1alpha1.ConditionStalled, conditionStatus(h.failed), h.reason, text.OnlyIf(h.failed, h.message))
	switch {
	case h.failed || h.working:
		d.setCondition(v1alpha1.ConditionReady, metav1.ConditionFalse, h.reason, text.OnlyIf(h.failed, h.message))
	case ready:
		d.setCondition(v1alpha1.ConditionReady, metav1.ConditionTrue, h.reason, "")
	default:
		meta.RemoveStatusCondition(&d.Status.Conditions, v1alpha1.ConditionReady)
	}
}

func (d *decision) setCleanedUp() {
	switch left, stuck := enginestate.LeftBehind(d.Status), cmp.Or(enginestate.StuckOn(d.Status), d.Facts.CleanupStuck); {
	case left != "":
		d.setCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionFalse, reasonCleanupFailed, left)
	case stuck != "":
		d.setCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionFalse, reasonCleanupStuck, stuck)
	case d.Status.Phase == v1alpha1.PhaseIdle:
		d.setCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionTrue, reasonNotNeeded, "")
	case d.Status.Phase.Final():
		d.setCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionTrue, reasonSwept, "")
	default:
		d.setCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionUnknown, reasonRunInProgress, "")
	}
}

func (d *decision) setUpToDate() {
	switch {
	case d.Present.TemplateMissing():
		d.setCondition(v1alpha1.ConditionUpToDate, metav1.ConditionUnknown, reasonTemplateMissing,
			fmt.Sprintf("PodTemplate %s does not exist.", d.Spec.PodTemplateRef.Name))
	case d.Status.Run > 0 && d.InputsEdited():
		d.setCondition(v1alpha1.ConditionUpToDate, metav1.ConditionFalse, reasonInputsChanged,
			fmt.Sprintf("The inputs were edited after run %d took them. A new run will use the present ones.", d.Status.Run))
	case d.Status.Run > 0 && d.Facts.Outdated != "":
		d.setCondition(v1alpha1.ConditionUpToDate, metav1.ConditionFalse, reasonInputsChanged, d.Facts.Outdated)
	default:
		d.setCondition(v1alpha1.ConditionUpToDate, metav1.ConditionTrue, reasonInputsMatch, d.Facts.Unwatched)
	}
}

// setDegraded leaves a condition out until it has been True, which keeps healthy engines small.
func (d *decision) setDegraded() {
	for _, conditionType := range diagnose.DegradedTypes {
		if degradation, degraded := d.Degraded[conditionType]; degraded {
			d.setCondition(conditionType, metav1.ConditionTrue, attempt.ValidReason(degradation.Reason), degradation.Message)
		} else if meta.FindStatusCondition(d.Status.Conditions, conditionType) != nil {
			d.setCondition(conditionType, metav1.ConditionFalse, reasonNoPodPending, "")
		}
	}
}

func (d *decision) setCondition(conditionType string, status metav1.ConditionStatus, reason, message string) {
	meta.SetStatusCondition(&d.Status.Conditions, metav1.Condition{
		Type:               conditionType,
		Status:             status,
		Reason:             reason,
		Message:            text.Line(message, enginestate.MaxConditionMessage),
		ObservedGeneration: d.Engine.Generation,
		LastTransitionTime: *d.Timestamp(),
	})
}

func conditionStatus(holds bool) metav1.ConditionStatus {
	if holds {
		return metav1.ConditionTrue
	}
	return metav1.ConditionFalse
}

// The reasons of the condition RequestFailing.
const (
	reasonRefused = "Refused"
	reasonError   = "Error"
)

// noteFailure shows a failing call that nothing else in the status does. While there are
// calls still to make, which may fail as before, it keeps what an earlier pass has shown.
func (d *decision) noteFailure(callsFollow bool) {
	const condition = v1alpha1.ConditionRequestFailing
	if len(d.Returned.FailedEffects) > 0 {
		d.WakeAt(timing.Termination.NextCheck(d.Remembered.FailingSince, d.Now))
	}
	for _, operation := range d.Operations {
		d.WakeAt(d.Remembered.FailedOperations[snapshot.KeyOf(operation)].Retry)
	}
	switch err, shown := d.firstFailure(), enginestate.Condition(d.Status, condition); {
	case snapshot.IsRefusal(err):
		d.setCondition(condition, metav1.ConditionTrue, reasonRefused, fmt.Sprintf("The manager is refused, and keeps trying: %v", err))
	case err != nil:
		d.setCondition(condition, metav1.ConditionTrue, reasonError, fmt.Sprintf("A request of the manager fails, and it keeps trying: %v", err))
	case !callsFollow:
		meta.RemoveStatusCondition(&d.Status.Conditions, condition)
	case shown.Type != "":
		d.setCondition(condition, shown.Status, shown.Reason, shown.Message)
	}
}

func (d decision) firstFailure() error {
	if failed := d.Returned.FailedEffects; len(failed) > 0 {
		return failed[0].Err
	}
	for _, operation := range d.Operations {
		failed := d.Remembered.FailedOperations[snapshot.KeyOf(operation)]
		if failed.WorthTelling(d.Now) && enginestate.WaitingFor(d.Status) == "" {
			return fmt.Errorf("cannot %s %s %s: %w", operation.Action, snapshot.KindOf(operation.Object), operation.Object.GetName(), failed.Err)
		}
	}
	return d.Failure
}
