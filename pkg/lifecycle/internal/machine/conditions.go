package machine

import (
	"cmp"
	"fmt"
	"regexp"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

// Reasons that only conditions have.
const (
	reasonRunDue          = "RunDue"
	reasonRunBlocked      = "RunBlocked"
	reasonRunInProgress   = "RunInProgress"
	reasonSwept           = "Swept"
	reasonNotNeeded       = "NotNeeded"
	reasonCleanupStuck    = "CleanupStuck"
	reasonCleanupFailed   = "CleanupFailed"
	reasonInputsMatch     = "InputsMatch"
	reasonInputsChanged   = "InputsChanged"
	reasonNoPodPending    = "NoPodPending"
	reasonTemplateMissing = "TemplateMissing"
)

const noteEditNeedsRestart = "The inputs were edited since, and that edit has not run: set engineState to restart."

// setConditions derives them from the rest of the status.
func (d *decision) setConditions(next nextRun) {
	status := d.status
	reason, message := string(status.Reason), status.Message
	finished := status.Phase.Final()
	failed := finished && status.Run > 0 && status.Phase != v1alpha1.PhaseCompleted
	working := !finished

	// The last run does not answer a spec that asks for another.
	if finished && next.cause != "" {
		finished, failed, working = false, next.needsUser, !next.needsUser
		reason, message = reasonRunDue, fmt.Sprintf("A new run is due, because %s.", next.cause)
		if next.needsUser {
			reason, message = reasonRunBlocked, fmt.Sprintf("A new run is due, because %s, but %s.", next.cause, next.obstacle)
		}
	}

	// Nor does it answer an ID that a stop holds back, though nothing more will happen.
	heldBack := finished && status.Run > 0 && enginestate.RunIDHeldBack(d.spec, status)
	if heldBack {
		failed, reason = true, reasonRunBlocked
		message = fmt.Sprintf("runID %q has had no run, because engineState is %s.", d.spec.RunID, d.spec.EngineState)
	}

	d.setCondition(v1alpha1.ConditionFinished, conditionStatus(finished), reason, "")
	succeeded := metav1.ConditionUnknown
	if finished && status.Phase != v1alpha1.PhaseIdle {
		succeeded = conditionStatus(completedCleanly(status) && !heldBack)
	}
	if left := enginestate.LeftBehind(status); finished && !heldBack && status.Phase == v1alpha1.PhaseCompleted && left != "" {
		d.setCondition(v1alpha1.ConditionSucceeded, succeeded, reasonCleanupFailed, left)
	} else {
		d.setCondition(v1alpha1.ConditionSucceeded, succeeded, reason, onlyIf(finished, message))
	}
	d.setHealth(health{
		finished: finished, failed: failed && (heldBack || !finished || !d.saidToBeDone()), working: working,
		blocked: next.needsUser, reason: reason, message: message,
	})
	d.setCleanedUp()
	d.setUpToDate()
	d.setDegraded()
}

// health is what the conditions for GitOps tools are made from.
type health struct {
	finished, failed, working, blocked bool
	reason, message                    string
}

// setHealth leaves Ready out where nothing is to wait for it, as kstatus would read False as in progress for ever.
func (d *decision) setHealth(h health) {
	switch {
	case enginestate.WaitsForPerson(d.status):
		h.failed, h.working, h.blocked = true, false, true
	case h.finished && !h.failed && d.editNeedsRestart():
		h.failed, h.reason, h.message = true, reasonInputsChanged, noteEditNeedsRestart
	}
	ready := (d.status.Phase == v1alpha1.PhaseCompleted || d.saidToBeDone()) && !h.failed && !h.working
	if d.runIsNotTheManifests() {
		h.failed, h.working = h.blocked, false
	}
	d.setCondition(v1alpha1.ConditionReconciling, conditionStatus(h.working), h.reason, onlyIf(h.working, h.message))
	if left := enginestate.LeftBehind(d.status); h.finished && left != "" && !d.status.Acknowledged {
		h.failed, h.reason, h.message = true, reasonCleanupFailed, left
	}
	if problem := scheduleProblem(d.status); problem != "" && !h.failed {
		h.failed, h.reason, h.message = true, string(v1alpha1.ReasonInvalidSchedule), problem
	}
	d.setCondition(v1alpha1.ConditionStalled, conditionStatus(h.failed), h.reason, onlyIf(h.failed, h.message))
	switch {
	case h.failed || h.working:
		d.setCondition(v1alpha1.ConditionReady, metav1.ConditionFalse, h.reason, onlyIf(h.failed, h.message))
	case ready:
		d.setCondition(v1alpha1.ConditionReady, metav1.ConditionTrue, h.reason, "")
	default:
		meta.RemoveStatusCondition(&d.status.Conditions, v1alpha1.ConditionReady)
	}
}

// editNeedsRestart reports whether the inputs were edited after their run, and nothing but a person would run them.
func (v view) editNeedsRestart() bool {
	return v.status.Run > 0 && v.inputsEdited() && v.spec.RunID == "" && !enginestate.RunsOnDemand(v.spec)
}

// runIsNotTheManifests reports whether applying the engine did not ask for the run, so that no sync should wait for it.
func (v view) runIsNotTheManifests() bool {
	if v.spec.RunID != "" || len(v.spec.RerunOn) > 0 {
		return v.status.ScheduledTime != nil && !enginestate.NewRunID(v.spec, v.status) && watchedInputsChanged(v).cause == ""
	}
	return enginestate.RunsOnDemand(v.spec)
}

func (d *decision) setCleanedUp() {
	switch left, stuck := enginestate.LeftBehind(d.status), enginestate.StuckOn(d.status); {
	case left != "":
		d.setCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionFalse, reasonCleanupFailed, left)
	case stuck != "":
		d.setCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionFalse, reasonCleanupStuck, stuck)
	case d.teardownHoldsDeletion():
		d.setCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionFalse, reasonCleanupStuck, text.Paragraph(d.teardownTrouble(), noteDeletionHeld))
	case d.status.Phase == v1alpha1.PhaseIdle:
		d.setCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionTrue, reasonNotNeeded, "")
	case d.status.Phase.Final():
		d.setCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionTrue, reasonSwept, "")
	default:
		d.setCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionUnknown, reasonRunInProgress, "")
	}
}

func (d *decision) setUpToDate() {
	switch {
	case d.Present.TemplateMissing():
		d.setCondition(v1alpha1.ConditionUpToDate, metav1.ConditionUnknown, reasonTemplateMissing,
			fmt.Sprintf("PodTemplate %s does not exist.", d.spec.PodTemplateRef.Name))
	case d.status.Run > 0 && d.inputsEdited():
		d.setCondition(v1alpha1.ConditionUpToDate, metav1.ConditionFalse, reasonInputsChanged,
			fmt.Sprintf("The inputs were edited after run %d took them. A new run will use the present ones.", d.status.Run))
	case d.status.Run > 0 && d.configChange() != "":
		d.setCondition(v1alpha1.ConditionUpToDate, metav1.ConditionFalse, reasonInputsChanged, text.Paragraph(d.configChange()))
	default:
		d.setCondition(v1alpha1.ConditionUpToDate, metav1.ConditionTrue, reasonInputsMatch, d.unwatchedConfig())
	}
}

// setDegraded leaves a condition out until it has been True, which keeps healthy engines small.
func (d *decision) setDegraded() {
	for _, conditionType := range diagnose.DegradedTypes {
		if degradation, degraded := d.degraded[conditionType]; degraded {
			d.setCondition(conditionType, metav1.ConditionTrue, validReason(degradation.Reason), degradation.Message)
		} else if meta.FindStatusCondition(d.status.Conditions, conditionType) != nil {
			d.setCondition(conditionType, metav1.ConditionFalse, reasonNoPodPending, "")
		}
	}
}

func (d *decision) setCondition(conditionType string, status metav1.ConditionStatus, reason, message string) {
	meta.SetStatusCondition(&d.status.Conditions, metav1.Condition{
		Type:               conditionType,
		Status:             status,
		Reason:             reason,
		Message:            text.Line(message, enginestate.MaxConditionMessage),
		ObservedGeneration: d.Engine.Generation,
		LastTransitionTime: *d.timestamp(),
	})
}

func conditionStatus(holds bool) metav1.ConditionStatus {
	if holds {
		return metav1.ConditionTrue
	}
	return metav1.ConditionFalse
}

var notInReason = regexp.MustCompile(`^[^A-Za-z]+|[^A-Za-z0-9]+`)

// validReason makes one for a condition of a reason from Kubernetes, such as OutOfephemeral-storage.
func validReason(reason string) string {
	return cmp.Or(notInReason.ReplaceAllString(reason, ""), string(v1alpha1.ReasonPodPending))
}
