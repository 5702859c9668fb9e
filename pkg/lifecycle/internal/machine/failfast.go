package machine

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
)

// failedFast ends the attempt at the first failure that it shows.
func failedFast(v view) result {
	if !v.settings().FailFast || !v.attempt().MayHaveStarted {
		return result{}
	}
	if step := failedStep(v.status.Steps); step != nil {
		return endAs(v1alpha1.ReasonStepFailed, "%s", text.Paragraph("Step "+step.Name+" was reported as Failed, and failFast is set", step.Message))
	}
	if failure := v.spawnedFailure(nil); failure != "" {
		return endAs(v1alpha1.ReasonStepFailed, "%s", failure)
	}
	return result{}
}

// spawnedFailure is empty unless failFast is set and a pod or Job has failed, by the end of the work if it has
// ended. What the runner has deleted does not count, nor does a Job's pod, which its Job may try again.
func (v view) spawnedFailure(workEnded *metav1.Time) string {
	if !v.settings().FailFast {
		return ""
	}
	for _, job := range v.Objects.Jobs {
		i := slices.IndexFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
			return (c.Type == batchv1.JobFailureTarget || c.Type == batchv1.JobFailed) && c.Status == corev1.ConditionTrue && !workEnded.Before(&c.LastTransitionTime)
		})
		if i >= 0 && job.DeletionTimestamp == nil {
			return text.Paragraph("Job "+job.Name+" failed, and failFast is set", job.Status.Conditions[i].Message)
		}
	}
	for _, pod := range v.spawnedPods() {
		exitedLater := slices.ContainsFunc(podstatus.Containers(pod), func(status corev1.ContainerStatus) bool {
			return status.State.Terminated != nil && workEnded.Before(&status.State.Terminated.FinishedAt)
		})
		if owner := metav1.GetControllerOfNoCopy(pod); pod.Status.Phase == corev1.PodFailed && !exitedLater && pod.DeletionTimestamp == nil && (owner == nil || owner.Kind != "Job") {
			return text.Paragraph("Pod " + pod.Name + " failed, and failFast is set: " + diagnose.Examine(diagnose.Pod{Pod: pod, Role: v1alpha1.RoleSpawned}, v.now).Message)
		}
	}
	return ""
}
