// Package failfast ends an attempt when a step, or a pod or Job that the runner has made, fails.
package failfast

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Interruptions.Add(failedFast)
	p.Judges.Add(overruleSuccess)
}

// failedFast ends the attempt at the first failure that it shows.
func failedFast(v decide.View) decide.Result {
	if !v.RunSettings().FailFast || !v.Attempt().MayHaveStarted {
		return decide.Result{}
	}
	if step := attempt.FailedStep(v.Status.Steps); step != nil {
		return decide.EndAs(v1alpha1.ReasonStepFailed, "%s", text.Paragraph("Step "+step.Name+" was reported as Failed, and failFast is set", step.Message))
	}
	if failure := spawnedFailure(v, nil); failure != "" {
		return decide.EndAs(v1alpha1.ReasonStepFailed, "%s", failure)
	}
	return decide.Result{}
}

// overruleSuccess is for a failure that came before the end of the work, and was seen only with it.
func overruleSuccess(v decide.View, ends decide.Ends) decide.WorkerEnd {
	end := ends.Decisive
	if end.Reason != v1alpha1.ReasonRunnerSucceeded {
		return end
	}
	if failure := spawnedFailure(v, lastExit(ends.Workers)); failure != "" {
		end.Verdict = runner.Verdict{Reason: v1alpha1.ReasonStepFailed, Message: failure}
	}
	return end
}

// spawnedFailure is empty unless failFast is set and a pod or Job has failed, by the end of the work if it has
// ended. What the runner has deleted does not count, nor does a Job's pod, which its Job may try again.
func spawnedFailure(v decide.View, workEnded *metav1.Time) string {
	if !v.RunSettings().FailFast {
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
	for _, pod := range attempt.SpawnedPods(v) {
		exitedLater := slices.ContainsFunc(podstatus.Containers(pod), func(status corev1.ContainerStatus) bool {
			return status.State.Terminated != nil && workEnded.Before(&status.State.Terminated.FinishedAt)
		})
		if owner := metav1.GetControllerOfNoCopy(pod); pod.Status.Phase == corev1.PodFailed && !exitedLater && pod.DeletionTimestamp == nil && (owner == nil || owner.Kind != "Job") {
			return text.Paragraph("Pod " + pod.Name + " failed, and failFast is set: " + diagnose.Examine(diagnose.Pod{Pod: pod, Role: v1alpha1.RoleSpawned}, v.Now).Message)
		}
	}
	return ""
}

func lastExit(workers []v1alpha1.WorkerStatus) (last *metav1.Time) {
	for _, worker := range workers {
		if last == nil || last.Before(worker.FinishTime) {
			last = worker.FinishTime
		}
	}
	return last
}
