package machine

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/diagnose"
	"github.com/runengine/runengine/internal/text"
)

// failedFast ends the attempt at the first failure that it shows. What the runner has deleted
// does not count, nor does a Job's pod, which its Job may try again.
func failedFast(v view) result {
	if !v.spec.FailFast || !v.attempt().MayHaveStarted {
		return result{}
	}
	if step := failedStep(v.status.Steps); step != nil {
		return endAs(v1alpha1.ReasonStepFailed, "%s", text.Paragraph("Step "+step.Name+" was reported as Failed, and failFast is set", step.Message))
	}
	for _, job := range v.Objects.Jobs {
		i := slices.IndexFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
			return (c.Type == batchv1.JobFailureTarget || c.Type == batchv1.JobFailed) && c.Status == corev1.ConditionTrue
		})
		if i >= 0 && job.DeletionTimestamp == nil {
			return endAs(v1alpha1.ReasonStepFailed, "%s", text.Paragraph("Job "+job.Name+" failed, and failFast is set", job.Status.Conditions[i].Message))
		}
	}
	for _, pod := range v.spawnedPods() {
		if owner := metav1.GetControllerOfNoCopy(pod); pod.Status.Phase == corev1.PodFailed && pod.DeletionTimestamp == nil && (owner == nil || owner.Kind != "Job") {
			cause := diagnose.Examine(diagnose.Pod{Pod: pod, Role: v1alpha1.RoleSpawned}, v.now).Message
			return endAs(v1alpha1.ReasonStepFailed, "%s", text.Paragraph("Pod "+pod.Name+" failed, and failFast is set: "+cause))
		}
	}
	return result{}
}
