package jobs

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

// maxMessage bounds a condition's message, which can quote what a user wrote.
const maxMessage = 4096

// outcome is how a Job ends.
type outcome struct {
	complete        bool
	reason, message string
	// succeeded has the indexes of the workers that count as such.
	succeeded []int32
}

func failure(reason v1alpha1.Reason, sentences ...string) *outcome {
	return &outcome{reason: string(reason), message: text.Line(text.Paragraph(sentences...), maxMessage)}
}

// over reports whether the engine has no pod left, and will make none by itself.
func over(engine *v1alpha1.RunEngine) bool {
	return enginestate.Finished(engine) || engine.DeletionTimestamp != nil && !enginestate.HasFinalizer(engine)
}

// outcomeOf is nil while the Job goes on.
func outcomeOf(engine *v1alpha1.RunEngine) *outcome {
	status := &engine.Status
	switch left := enginestate.Condition(status, v1alpha1.ConditionCleanedUp); {
	case !over(engine) || resumable(engine):
		return nil
	case !status.Phase.Final():
		return failure(v1alpha1.ReasonEngineDeleted, "The engine was deleted before its run had ended.")
	case enginestate.Unclean(status):
		reason := status.Reason
		if status.Phase == v1alpha1.PhaseCompleted {
			reason = v1alpha1.Reason(left.Reason)
		}
		return failure(reason, enginestate.LatestAttempt(status).Message, left.Message, howToAcknowledge(engine))
	case status.Phase == v1alpha1.PhaseCompleted:
		return &outcome{complete: true, reason: string(status.Reason), message: status.Message}
	case stoppedBySuspension(engine):
		return failure(status.Reason, "The Job was suspended after its work may have started, and its backoffLimit allows no other attempt.")
	default:
		return failure(status.Reason, status.Message)
	}
}

func stoppedBySuspension(engine *v1alpha1.RunEngine) bool {
	status := &engine.Status
	return engine.Annotations[annotationSuspended] != "" && status.Phase == v1alpha1.PhaseStopped && status.Reason == v1alpha1.ReasonStopRequested
}

// resumable reports whether a suspension has ended the run cleanly, and the Job may have another.
func resumable(engine *v1alpha1.RunEngine) bool {
	// A deletion raises the generation, so for a moment the engine does not read as finished.
	return (over(engine) || engine.DeletionTimestamp != nil) && stoppedBySuspension(engine) && !enginestate.Unclean(&engine.Status) &&
		failedAttempts(engine) <= ptr.Deref(engine.Spec.Retry.Limit, 0)
}

// failedAttempts counts those that retry.limit has paid for, and the last of a run that did not complete.
func failedAttempts(engine *v1alpha1.RunEngine) int32 {
	status := &engine.Status
	last := enginestate.LatestAttempt(status)
	if status.Phase == v1alpha1.PhaseFailed && last.PodUID != "" || status.Phase == v1alpha1.PhaseStopped && enginestate.AttemptMayHaveWorked(engine, status, last) {
		return status.Retries.Limit + 1
	}
	return status.Retries.Limit
}

// leftSomething allows a teardown its ordinary tries. A deleted engine reads as unclean from the first that fails.
func leftSomething(status *v1alpha1.RunEngineStatus) bool {
	try := ptr.Deref(status.Teardown, v1alpha1.TeardownStatus{})
	hasTries := try.State == v1alpha1.TeardownRunning && try.Try <= enginestate.TeardownTries ||
		try.State == v1alpha1.TeardownRetrying && try.Try < enginestate.TeardownTries
	return enginestate.Unclean(status) && (!hasTries || enginestate.StuckOn(status) != "")
}

func howToAcknowledge(engine *v1alpha1.RunEngine) string {
	return fmt.Sprintf("Deal with that, and say so with \"kubectl runengine acknowledge %s --namespace %s\".", engine.Name, engine.Namespace)
}
