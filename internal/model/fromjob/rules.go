package fromjob

import (
	"cmp"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// rulings are those of a podFailurePolicy's actions.
var rulings = map[batchv1.PodFailurePolicyAction]v1alpha1.Ruling{
	batchv1.PodFailurePolicyActionCount:     v1alpha1.RulingCount,
	batchv1.PodFailurePolicyActionIgnore:    v1alpha1.RulingIgnore,
	batchv1.PodFailurePolicyActionFailIndex: v1alpha1.RulingFailWorker,
	batchv1.PodFailurePolicyActionFailJob:   v1alpha1.RulingFailRun,
}

func convertFailurePolicy(policy *batchv1.PodFailurePolicy, job *v1alpha1.JobRules) (d Differences) {
	for i, given := range ptr.Deref(policy, batchv1.PodFailurePolicy{}).Rules {
		rule := v1alpha1.FailureRule{Ruling: rulings[given.Action]}
		if codes := given.OnExitCodes; codes != nil {
			rule.Container = ptr.Deref(codes.ContainerName, "")
			rule.ExitCodes = &v1alpha1.ExitCodes{Values: codes.Values, Except: codes.Operator == batchv1.PodFailurePolicyOnExitCodesOpNotIn}
		}
		for _, condition := range given.OnPodConditions {
			rule.Conditions = append(rule.Conditions, v1alpha1.PodConditionPattern{Type: string(condition.Type), Status: string(cmp.Or(condition.Status, corev1.ConditionTrue))})
		}
		d.addIf(rule.Ruling == "", fmt.Sprintf("podFailurePolicy.rules[%d].action", i), fmt.Sprintf("%q is unknown, and counts as Count", given.Action))
		rule.Ruling = cmp.Or(rule.Ruling, v1alpha1.RulingCount)
		job.FailureRules = append(job.FailureRules, rule)
	}
	return d
}

func convertSuccessPolicy(policy *batchv1.SuccessPolicy, job *v1alpha1.JobRules) {
	for _, rule := range ptr.Deref(policy, batchv1.SuccessPolicy{}).Rules {
		job.SuccessRules = append(job.SuccessRules, v1alpha1.SuccessRule{Indexes: ptr.Deref(rule.SucceededIndexes, ""), Count: ptr.Deref(rule.SucceededCount, 0)})
	}
}

// convertLimits sets those that the annotation has not. Its retry.limit counts for each worker, so only a single runner's is also the Job's.
func convertLimits(job batchv1.JobSpec, annotated, spec *v1alpha1.RunEngineSpec) {
	spec.Retry.Limit, spec.Job.BackoffLimit = annotated.Retry.Limit, nil
	switch {
	case spec.Retry.Limit != nil && spec.Workers == nil:
		spec.Job.BackoffLimit = spec.Retry.Limit
	case spec.Retry.Limit != nil:
	case job.BackoffLimitPerIndex != nil:
		spec.Retry.Limit, spec.Job.BackoffLimit = job.BackoffLimitPerIndex, job.BackoffLimit
	default:
		spec.Retry.Limit = new(ptr.Deref(job.BackoffLimit, defaultBackoffLimit))
		spec.Job.BackoffLimit = spec.Retry.Limit
	}
	spec.Job.MaxFailedIndexes, spec.TimeoutSeconds = job.MaxFailedIndexes, annotated.TimeoutSeconds
	if deadline := job.ActiveDeadlineSeconds; deadline != nil && spec.TimeoutSeconds == nil {
		spec.TimeoutSeconds = WholeSeconds(*deadline)
	}
}
