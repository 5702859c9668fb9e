package problem

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// requestPatience is how long a request may wait because it cannot be judged.
const requestPatience = 5 * time.Minute

// SpokenFor are the request and the Job whose problems are the engine's own. Those are not to be counted again.
func SpokenFor(engine *v1alpha1.RunEngine) (uids []types.UID) {
	if request := engine.Status.Request; request != nil {
		uids = append(uids, request.UID)
	}
	if job, standsIn := enginestate.StandsInFor(engine); standsIn {
		uids = append(uids, job.UID)
	}
	for _, owner := range engine.OwnerReferences {
		if owner.Kind == "Job" {
			uids = append(uids, owner.UID)
		}
	}
	return uids
}

// OfRequest is for one that no engine speaks for. So a failure stays in sight when the engine goes on to the next request.
func OfRequest(request *v1alpha1.RunRequest) Problems {
	switch status, made := &request.Status, request.CreationTimestamp; {
	case request.DeletionTimestamp != nil:
	case status.Phase == v1alpha1.RequestRejected:
		return present(Rejected, status.Message)
	case status.Phase == v1alpha1.RequestFailed:
		return present(Failed, status.Message)
	case status.Phase.Final() || status.Phase == v1alpha1.RequestRunning:
	case status.ObservedGeneration <= 0:
		return Problems{{Cause: NoManager, Message: "No manager has picked this request up.", From: made.Add(ManagerPatience)}}
	case status.Reason == v1alpha1.ReasonWaitingForRestart:
		return present(RunBlocked, status.Message)
	case status.Reason == v1alpha1.ReasonEngineNotReady:
		return Problems{{Cause: EngineNotReady, Message: status.Message, From: made.Add(requestPatience)}}
	case status.Reason == v1alpha1.ReasonUnverifiable:
		return Problems{{Cause: Unverifiable, Message: status.Message, From: made.Add(requestPatience)}}
	}
	return nil
}

// OfJob is for one that no engine speaks for. A Job that is not managed has none.
func OfJob(job *batchv1.Job) Problems {
	if ptr.Deref(job.Spec.ManagedBy, "") != v1alpha1.JobManager || job.DeletionTimestamp != nil {
		return nil
	}
	switch failed := jobCondition(job, batchv1.JobFailed); {
	case failed != nil:
		return present(Failed, failed.Message)
	case jobCondition(job, batchv1.JobComplete) != nil || ptr.Deref(job.Spec.Suspend, false):
	case job.Status.StartTime == nil || jobCondition(job, batchv1.JobSuspended) != nil:
		return Problems{{
			Cause: NoEngine, From: lastWritten(job).Add(ManagerPatience),
			Message: "The Job has no engine. Its events say what it waits for; if it has none, no manager serves it.",
		}}
	}
	return nil
}

// jobCondition is nil unless it is True.
func jobCondition(job *batchv1.Job, conditionType batchv1.JobConditionType) *batchv1.JobCondition {
	for i, condition := range job.Status.Conditions {
		if condition.Type == conditionType && condition.Status == corev1.ConditionTrue {
			return &job.Status.Conditions[i]
		}
	}
	return nil
}
