package jobs

import (
	"cmp"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// The API server holds a Job's status to rules: the counts never fall, an ending is for good
// and needs a startTime and no pod, and startTime changes only while spec.suspend is set.

func has(job *batchv1.Job, conditionType batchv1.JobConditionType) bool {
	return slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == conditionType && c.Status == corev1.ConditionTrue
	})
}

func finished(job *batchv1.Job) bool {
	return has(job, batchv1.JobComplete) || has(job, batchv1.JobFailed)
}

func suspendAsked(job *batchv1.Job) bool {
	return ptr.Deref(job.Spec.Suspend, false)
}

// hasHadEngine reports whether the Job's status says that an engine is doing its work.
func hasHadEngine(job *batchv1.Job) bool {
	return job.Status.StartTime != nil && !has(job, batchv1.JobSuspended)
}

// statusWith is that of a Job with this engine.
func statusWith(job *batchv1.Job, engine *v1alpha1.RunEngine, now metav1.Time) batchv1.JobStatus {
	job = job.DeepCopy()
	status := &job.Status
	end := fitted(outcomeOf(job, engine), engine, job)
	countEnded(job, engine, end)
	// An edit can end a suspended Job whose engine has not gone yet, and does not resume it.
	if resumable(job, engine) || end == nil && has(job, batchv1.JobSuspended) && suspendAsked(job) && stoppedBySuspension(engine) {
		return suspendedStatus(job, now)
	}
	if has(job, batchv1.JobSuspended) && (end == nil || !suspendAsked(job)) {
		setCondition(status, batchv1.JobSuspended, corev1.ConditionFalse, "JobResumed", "The Job was resumed.", now)
	}
	status.StartTime = cmp.Or(status.StartTime, &engine.CreationTimestamp)
	if end != nil {
		return finalStatus(job, end, now)
	}
	active, ready, terminating := countPods(engine, status.Succeeded)
	status.Active, status.Ready, status.Terminating = active, &ready, &terminating
	return *status
}

// waitingStatus is that of a Job that cannot have its engine yet. With no startTime, it does not claim to have had one.
func waitingStatus(job *batchv1.Job) batchv1.JobStatus {
	status := withoutPods(recounted(job, false))
	status.Active = 1
	return status
}

func suspendedStatus(job *batchv1.Job, now metav1.Time) batchv1.JobStatus {
	status := withoutPods(job)
	if suspendAsked(job) {
		status.StartTime = nil
	}
	setCondition(&status, batchv1.JobSuspended, corev1.ConditionTrue, "JobSuspended", "The Job is suspended, and nothing of it runs.", now)
	return status
}

// finalStatus announces the ending only together with it, since that cannot be taken back.
func finalStatus(job *batchv1.Job, end *outcome, now metav1.Time) batchv1.JobStatus {
	status := withoutPods(job)
	status.StartTime = cmp.Or(status.StartTime, &now)
	if !end.complete {
		// Scripts take a Job with no active pod and no failed one for a success.
		status.Failed = max(status.Failed, 1)
	}
	conditions := []batchv1.JobConditionType{batchv1.JobFailureTarget, batchv1.JobFailed}
	if end.complete {
		conditions = []batchv1.JobConditionType{batchv1.JobSuccessCriteriaMet, batchv1.JobComplete}
		status.CompletionTime = &now
		// startTime is by the API server's clock.
		if now.Before(status.StartTime) {
			status.CompletionTime = status.StartTime
		}
	}
	for _, conditionType := range conditions {
		setCondition(&status, conditionType, corev1.ConditionTrue, end.reason, end.message, now)
	}
	return status
}

func withoutPods(job *batchv1.Job) batchv1.JobStatus {
	status := *job.Status.DeepCopy()
	status.Active, status.Ready, status.Terminating = 0, new(int32(0)), new(int32(0))
	return status
}

func setCondition(status *batchv1.JobStatus, conditionType batchv1.JobConditionType, holds corev1.ConditionStatus, reason, message string, now metav1.Time) {
	condition := batchv1.JobCondition{Type: conditionType, Status: holds, Reason: reason, Message: message, LastProbeTime: now, LastTransitionTime: now}
	switch i := slices.IndexFunc(status.Conditions, func(c batchv1.JobCondition) bool { return c.Type == conditionType }); {
	case i < 0:
		status.Conditions = append(status.Conditions, condition)
	case status.Conditions[i].Status != holds:
		status.Conditions[i] = condition
	}
}

// statusAfterEnd is that of a Job that has ended. Kubernetes lets nobody take an ending back, so
// where a later run of the engine belies it, a condition says so.
func statusAfterEnd(job *batchv1.Job, engine *v1alpha1.RunEngine, now metav1.Time) batchv1.JobStatus {
	status := *job.Status.DeepCopy()
	// A version of the engine that is still held may be from before the ending.
	if heldForJob(engine) || engine.Status.Run < 2 {
		return status
	}
	end := outcomeOf(job, engine)
	if end != nil && end.complete == has(job, batchv1.JobComplete) && !has(job, v1alpha1.JobConditionRestarted) {
		return status
	}
	reason := string(engine.Status.Phase)
	message := fmt.Sprintf("The Job's ending cannot change, but its engine was restarted, and run %d is %s. See \"kubectl runengine status %s\".",
		engine.Status.Run, reason, engine.Name)
	status.Conditions = slices.DeleteFunc(status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == v1alpha1.JobConditionRestarted && c.Message != message
	})
	setCondition(&status, v1alpha1.JobConditionRestarted, corev1.ConditionTrue, reason, message, now)
	return status
}
