package jobs

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/fromjob"
	"github.com/runengine/runengine/internal/model/indexes"
)

// A suspended Job has no engine, and an edit can still decide it.

// keepSuspended is for a whole and current Job. spec is that of the engine which it would get.
func (r *reconciler) keepSuspended(ctx context.Context, job *batchv1.Job, spec *v1alpha1.RunEngineSpec) error {
	switch end := endWhileSuspended(recounted(job, true), spec); {
	case end == nil:
		return r.writeStatus(ctx, job, suspendedStatus(recounted(job, false), metav1.Now()))
	case end.complete:
		return r.writeStatus(ctx, job, finalStatus(recounted(job, true), end, metav1.Now()))
	default:
		return r.fail(ctx, job, v1alpha1.ReasonJobInterrupted, end)
	}
}

// changedWhileSuspended reports whether keepSuspended may have anything to do. It needs nothing of the Job's template.
func changedWhileSuspended(job *batchv1.Job) bool {
	spec, now := v1alpha1.RunEngineSpec{Job: &v1alpha1.JobRules{}}, recounted(job, true)
	_ = fromjob.FollowEdits(templateOf(job), &spec) // A mistake in the annotation leaves no limits, and the counts alone decide.
	return job.Status.Active > 0 || endWhileSuspended(now, &spec) != nil || !equality.Semantic.DeepEqual(job.Status, now.Status)
}

// endWhileSuspended is nil if the Job has work left.
func endWhileSuspended(job *batchv1.Job, spec *v1alpha1.RunEngineSpec) *outcome {
	status, rules, failed := &job.Status, spec.Job, indexes.Parse(ptr.Deref(job.Status.FailedIndexes, ""))
	allEnded := job.Spec.Completions != nil && status.Succeeded+failed.Len() >= *job.Spec.Completions
	switch {
	case rules.BackoffLimit != nil && status.Failed > *rules.BackoffLimit:
		return failure(v1alpha1.Reason(batchv1.JobReasonBackoffLimitExceeded), fmt.Sprintf("%d pods had failed before the Job was suspended, and backoffLimit is %d.", status.Failed, *rules.BackoffLimit))
	case rules.MaxFailedIndexes != nil && failed.Len() > *rules.MaxFailedIndexes:
		return failure(v1alpha1.Reason(batchv1.JobReasonMaxFailedIndexesExceeded), fmt.Sprintf("%d indexes had failed before the Job was suspended, and maxFailedIndexes is %d.", failed.Len(), *rules.MaxFailedIndexes))
	case allEnded && failed.Len() > 0:
		return failure(v1alpha1.Reason(batchv1.JobReasonFailedIndexes), fmt.Sprintf("No index is left to run, and these had failed before the Job was suspended: %s.", failed))
	case allEnded && (rules.Empty || !enginestate.HasTeardown(spec)):
		// A teardown may have undone what succeeded.
		return &outcome{complete: true, reason: batchv1.JobReasonCompletionsReached, message: "The suspended Job has nothing left to run."}
	}
	return nil
}
