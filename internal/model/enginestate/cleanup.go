package enginestate

import (
	"fmt"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/text"
)

// TeardownTries is how many tries a teardown gets.
const TeardownTries = 3

// LeftBehind says what the run's cleanup has left for good, if anything.
func LeftBehind(status *v1alpha1.RunEngineStatus) string {
	if status.Phase.Final() {
		return LeftIfEndedNow(status)
	}
	return CleanupFailure(status)
}

// LeftIfEndedNow also counts the targets that a teardown may still revert.
func LeftIfEndedNow(status *v1alpha1.RunEngineStatus) string {
	sentences := []string{CleanupFailure(status)}
	if changed := ChangedTargets(status); len(changed) > 0 {
		first := changed[0]
		sentences = append(sentences, fmt.Sprintf("Left Changed: %s %s/%s%s.", first.Kind, first.Namespace, first.Name, text.AndMore(len(changed)-1)))
	}
	if status.Report.ChangesLost {
		sentences = append(sentences, "A Changed target may be missing from the status; see status.report.")
	}
	if LatestAttempt(status).Unreported {
		sentences = append(sentences, "A runner was lost before it had reported on the targets, so any of them may still be changed.")
	}
	return text.Paragraph(sentences...)
}

// CleanupFailure says what the sweeps and the teardown have failed to do, if anything.
func CleanupFailure(status *v1alpha1.RunEngineStatus) string {
	var sentences []string
	if GaveUp(status) {
		sentences = append(sentences, "Gave up on "+describe(status.Cleanup.Unconfirmed, status.Cleanup.Omitted)+". Its processes may still be running.")
	}
	if TeardownIs(status, v1alpha1.TeardownFailed) {
		sentences = append(sentences, fmt.Sprintf("The teardown failed on try %d of %d. %s", status.Teardown.Try, max(status.Teardown.Try, TeardownTries), status.Teardown.Message))
	}
	if progress := status.Cleanup; progress != nil && len(progress.Unswept) > 0 {
		sentences = append(sentences, "Not swept: "+strings.Join(progress.Unswept, "; "))
	}
	return text.Paragraph(sentences...)
}

// GaveUp reports whether a forced sweep has named objects whose end it could not confirm.
func GaveUp(status *v1alpha1.RunEngineStatus) bool {
	return status.Cleanup != nil && len(status.Cleanup.Unconfirmed) > 0
}

// TeardownIs reports whether the attempt's teardown has begun and is in that state.
func TeardownIs(status *v1alpha1.RunEngineStatus, state v1alpha1.TeardownState) bool {
	return status.Teardown != nil && status.Teardown.State == state
}

// TeardownDue reports whether a try of the teardown is still to be begun.
func TeardownDue(status *v1alpha1.RunEngineStatus) bool {
	// A run that has no settings was promised a teardown only after its runner.
	worked := WorkOf(LatestAttempt(status), status.Settings == nil || status.Settings.RepeatInit) != NoWork
	// Steps share one.
	worked = worked || status.Step != "" && status.MayHaveStarted
	return TeardownIs(status, v1alpha1.TeardownRetrying) || status.Teardown == nil && status.Inputs.Teardown && worked
}

// DeletionHeld reports whether the engine has been deleted, and stays because of what its run has left.
func DeletionHeld(engine *v1alpha1.RunEngine) bool {
	status := &engine.Status
	return engine.DeletionTimestamp != nil && HasFinalizer(engine) && engine.Spec.EngineState != v1alpha1.EngineStateKill &&
		Unclean(status) && !status.Acknowledged && (status.Phase.Final() || StuckOn(status) == "")
}

// StuckOn says what a stuck sweep waits for, if it is stuck.
func StuckOn(status *v1alpha1.RunEngineStatus) string {
	if progress := status.Cleanup; progress != nil && progress.Stuck {
		return "Cleanup is stuck on " + describe(progress.Remaining, progress.Omitted) + ". Remove the cause, or set engineState to kill to give up."
	}
	return ""
}

// WaitingFor says what a sweep waits for, if anything.
func WaitingFor(status *v1alpha1.RunEngineStatus) string {
	if progress := status.Cleanup; progress != nil && len(progress.Remaining) > 0 {
		return "Waiting for " + describe(progress.Remaining, progress.Omitted) + "."
	}
	return ""
}

func describe(left []v1alpha1.Leftover, omitted int32) string {
	if len(left) == 0 {
		return "the run's objects"
	}
	return DescribeLeftover(left[0]) + text.AndMore(len(left)-1+int(omitted))
}

// DescribeLeftover names an object that a sweep has not seen go.
func DescribeLeftover(left v1alpha1.Leftover) string {
	description := left.Kind + " " + left.Name
	if left.Node != "" {
		description += " on node " + left.Node
	}
	if left.Cause != "" {
		description += " (" + left.Cause + ")"
	}
	return description
}

const doneSuffix = "/done"

// AcknowledgementFor is a value of v1alpha1.AnnotationAcknowledge that the engine has not had.
func AcknowledgementFor(engine *v1alpha1.RunEngine, done bool) string {
	value := string(engine.UID) + "/" + engine.ResourceVersion
	if done {
		value += doneSuffix
	}
	return value
}

// AcknowledgementOn reads the annotation. The id is what status.observedAcknowledgement becomes once the manager has
// taken it. It is empty if there is none, or that is for an engine which this one was copied from.
func AcknowledgementOn(engine *v1alpha1.RunEngine) (id string, done bool) {
	value := engine.Annotations[v1alpha1.AnnotationAcknowledge]
	if !strings.HasPrefix(value, string(engine.UID)+"/") {
		return "", false
	}
	return digest.Of(value), strings.HasSuffix(value, doneSuffix)
}
