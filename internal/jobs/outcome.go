package jobs

import (
	"cmp"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/text"
)

// maxMessage bounds a condition's message, which can quote what a user wrote.
const maxMessage = 4096

// outcome is how a Job ends.
type outcome struct {
	complete        bool
	reason, message string
}

func failure(reason v1alpha1.Reason, sentences ...string) *outcome {
	return &outcome{reason: string(reason), message: text.Line(text.Paragraph(sentences...), maxMessage)}
}

// over reports whether the engine has no pod left, and will make none by itself.
func over(engine *v1alpha1.RunEngine) bool {
	return enginestate.Finished(engine) || engine.DeletionTimestamp != nil && !enginestate.HasFinalizer(engine)
}

// outcomeOf is nil while the Job goes on.
func outcomeOf(job *batchv1.Job, engine *v1alpha1.RunEngine) *outcome {
	status := &engine.Status
	switch left := enginestate.Condition(status, v1alpha1.ConditionCleanedUp); {
	case !over(engine) || resumable(job, engine):
		return nil
	case !status.Phase.Final():
		return failure(v1alpha1.ReasonEngineDeleted, "The engine was deleted before its run had ended.")
	case enginestate.Unclean(status) && status.Phase == v1alpha1.PhaseCompleted:
		return failure(v1alpha1.Reason(left.Reason), enginestate.LatestAttempt(status).Message, left.Message, enginestate.HowToAcknowledge(engine))
	case enginestate.Unclean(status):
		return inKubernetesWords(status, enginestate.LatestAttempt(status).Message, left.Message, enginestate.HowToAcknowledge(engine))
	case status.Phase == v1alpha1.PhaseCompleted:
		message := text.Paragraph(string(status.Reason)+": "+status.Message, status.Job.Message)
		return &outcome{complete: true, reason: cmp.Or(status.Job.Reason, batchv1.JobReasonCompletionsReached), message: text.Line(message, maxMessage)}
	case stoppedBySuspension(engine) && enoughSucceeded(job, engine) != "":
		return &outcome{complete: true, reason: enoughSucceeded(job, engine), message: "Enough workers had succeeded when the Job was suspended."}
	case stoppedBySuspension(engine) && status.Job.Reason == "":
		return failure(status.Reason, "The Job was suspended after its work may have started, and its backoffLimit allows no other attempt.")
	default:
		return inKubernetesWords(status, status.Message)
	}
}

// inKubernetesWords has the Job controller's reason wherever one applies, and then the engine's in the message.
func inKubernetesWords(status *v1alpha1.RunEngineStatus, sentences ...string) *outcome {
	if status.Job.Reason == "" {
		return failure(status.Reason, sentences...)
	}
	return failure(v1alpha1.Reason(status.Job.Reason), string(status.Reason)+": "+text.Paragraph(sentences...), status.Job.Message)
}

// enoughSucceeded is the reason that a Job completes for, or empty. It is for a run that a suspension ended at that very time.
func enoughSucceeded(job *batchv1.Job, engine *v1alpha1.RunEngine) string {
	switch rules, done := engine.Spec.Job, succeededIndexes(engine, nil); {
	case rules == nil || done.Len() == 0 || engine.Status.Job.Reason != "":
	case enginestate.SuccessRuleMet(rules.SuccessRules, &engine.Status) >= 0:
		return batchv1.JobReasonSuccessPolicy
	case job.Spec.Completions == nil || indexes.First(*job.Spec.Completions).Without(done).Len() == 0:
		// The engine may not have learnt of an edit.
		return batchv1.JobReasonCompletionsReached
	}
	return ""
}

// fitted fails a Job whose completions was raised beyond what its run could follow.
func fitted(end *outcome, engine *v1alpha1.RunEngine, job *batchv1.Job) *outcome {
	if end == nil || !end.complete || job.Spec.Completions == nil || end.reason == batchv1.JobReasonSuccessPolicy {
		return end
	}
	wanted := *job.Spec.Completions
	if done := succeededIndexes(engine, end).Among(indexes.First(wanted)).Len(); done < wanted {
		return failure(v1alpha1.ReasonUnsupportedField, fmt.Sprintf("spec.completions is now %d, and the run has ended with only %d of those done.", wanted, done))
	}
	return end
}

func stoppedBySuspension(engine *v1alpha1.RunEngine) bool {
	status := &engine.Status
	return engine.Annotations[annotationSuspended] != "" && status.Phase == v1alpha1.PhaseStopped && status.Reason == v1alpha1.ReasonStopRequested
}

// resumable reports whether a suspension has ended the run cleanly, and the Job may have another.
func resumable(job *batchv1.Job, engine *v1alpha1.RunEngine) bool {
	status := &engine.Status
	// A deletion raises the generation, so for a moment the engine does not read as finished.
	if !over(engine) && engine.DeletionTimestamp == nil || enginestate.Unclean(status) {
		return false
	}
	if engine.Spec.Job == nil {
		return stoppedBySuspension(engine) && failedAttempts(engine) <= ptr.Deref(engine.Spec.Retry.Limit, 0)
	}
	ruling := enginestate.LatestAttempt(status).Ruling
	lostItsRetry := engine.Annotations[annotationSuspended] != "" && status.Phase == v1alpha1.PhaseFailed && (ruling == v1alpha1.RulingCount || ruling == v1alpha1.RulingIgnore)
	if step := enginestate.StepNamed(engine.Spec.Steps, status.Step); step != nil && enginestate.UsesTool(*step) && step.Retry == nil {
		// A tool that has started had none.
		lostItsRetry = lostItsRetry && (ruling == v1alpha1.RulingIgnore || !enginestate.LatestAttempt(status).MayHaveStarted)
	}
	return (stoppedBySuspension(engine) || lostItsRetry) && status.Job.Reason == "" && enoughSucceeded(job, engine) == ""
}

// failedAttempts is for an engine from before there were rules for Jobs. It counts those that
// retry.limit has paid for, and the last of a run that did not complete.
func failedAttempts(engine *v1alpha1.RunEngine) int32 {
	status := &engine.Status
	last := enginestate.LatestAttempt(status)
	if status.Phase == v1alpha1.PhaseFailed && last.PodUID != "" || status.Phase == v1alpha1.PhaseStopped && enginestate.AttemptMayHaveWorked(engine, status, last) {
		return status.Retries.Limit + 1
	}
	return status.Retries.Limit
}
