// Package jobreaders has the rules by which other programs judge a Job from its status, and checks a status against them.
// They are those of Helm 3.22 and 4.3, Argo's gitops-engine 0.7, Kueue 0.17, JobSet 0.13, kube-state-metrics 2.21 and k8s-wait-for.
package jobreaders

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// sight is what a reader takes a Job for.
type sight string

const (
	pending sight = "neither success nor failure"
	success sight = "success"
	failure sight = "failure"
)

type reader struct {
	name string
	sees func(*batchv1.Job) sight
	// blind, if set, is true for a Job that it would misjudge under Kubernetes too, however true the counts are.
	blind func(*batchv1.Job, sight) bool
}

var readers = []reader{
	{name: "Helm 3's wait for a hook", sees: firstEnding},
	{name: "Helm 3's --wait-for-jobs", sees: helmCounts, blind: helmCountsBlind},
	// Both replace the rule of kstatus, which takes any Job that has started for current.
	{name: "Helm 4, like Flux,", sees: firstEnding},
	{name: "Argo CD", sees: argo},
	{name: "Kueue, like JobSet,", sees: firstEnding},
	{name: "kube-state-metrics", sees: stateMetrics},
	{name: "a script that waits for the counts", sees: script, blind: scriptBlind},
}

func firstEnding(job *batchv1.Job) sight {
	for _, c := range job.Status.Conditions {
		if seen, ends := map[batchv1.JobConditionType]sight{batchv1.JobComplete: success, batchv1.JobFailed: failure}[c.Type]; ends && c.Status == corev1.ConditionTrue {
			return seen
		}
	}
	return pending
}

// argo goes by a condition's type, even if that is False.
func argo(job *batchv1.Job) sight {
	return sightOf(condition(job, batchv1.JobFailed).Type != "", condition(job, batchv1.JobComplete).Type != "")
}

// stateMetrics is an alert on kube_job_failed and kube_job_status_failed, and a graph of kube_job_complete and the completion's time.
func stateMetrics(job *batchv1.Job) sight {
	return sightOf(holds(job, batchv1.JobFailed) && job.Status.Failed > 0, holds(job, batchv1.JobComplete) || job.Status.CompletionTime != nil)
}

func helmCounts(job *batchv1.Job) sight {
	return sightOf(job.Status.Failed > *job.Spec.BackoffLimit, job.Status.Succeeded >= ptr.Deref(job.Spec.Completions, 0))
}

// helmCountsBlind: it waits for no Job without completions, and runs into its timeout on an end that the counts do not explain.
func helmCountsBlind(job *batchv1.Job, seen sight) bool {
	switch seen {
	case success:
		return ptr.Deref(job.Spec.Completions, 0) == 0
	case pending:
		return holds(job, batchv1.JobFailed) || job.Spec.SuccessPolicy != nil
	default:
		// The Job is bound to fail, and still cleans up.
		return !holds(job, batchv1.JobComplete)
	}
}

func script(job *batchv1.Job) sight {
	idle := job.Status.Active == 0
	return sightOf(idle && job.Status.Failed > 0, idle)
}

// scriptBlind: it knows of no suspension, and of no retry that has succeeded.
func scriptBlind(job *batchv1.Job, seen sight) bool {
	return firstEnding(job) == pending && mayRest(job) || seen == failure && holds(job, batchv1.JobComplete)
}

func sightOf(failed, succeeded bool) sight {
	switch {
	case failed:
		return failure
	case succeeded:
		return success
	}
	return pending
}

func condition(job *batchv1.Job, conditionType batchv1.JobConditionType) batchv1.JobCondition {
	if i := slices.IndexFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool { return c.Type == conditionType }); i >= 0 {
		return job.Status.Conditions[i]
	}
	return batchv1.JobCondition{}
}

func holds(job *batchv1.Job, conditionType batchv1.JobConditionType) bool {
	return condition(job, conditionType).Status == corev1.ConditionTrue
}

// mayRest is true for a Job that has been told to have no pods.
func mayRest(job *batchv1.Job) bool {
	return holds(job, batchv1.JobSuspended) || *job.Spec.Parallelism == 0
}

// kueueActive keeps a preempted Job's admission.
func kueueActive(job *batchv1.Job) bool {
	return job.Status.Active != 0
}

// KueuePodsReady must hold within a time, and stay so, or Kueue evicts the Job.
func KueuePodsReady(job *batchv1.Job) bool {
	atOnce := min(*job.Spec.Parallelism, ptr.Deref(job.Spec.Completions, *job.Spec.Parallelism))
	return job.Status.Succeeded+ptr.Deref(job.Status.Ready, 0) >= atOnce
}

// kueueReclaimable is how many pods' quota it gives to others.
func kueueReclaimable(job *batchv1.Job) int32 {
	atOnce := *job.Spec.Parallelism
	if atOnce <= 1 || job.Status.Succeeded == 0 {
		return 0
	}
	left := max(ptr.Deref(job.Spec.Completions, atOnce)-job.Status.Succeeded, 0)
	return max(atOnce-left, 0)
}

// JobSetReason is the Job's failure as a rule of a JobSet can name it, or empty.
func JobSetReason(job *batchv1.Job) string {
	named := []string{
		batchv1.JobReasonBackoffLimitExceeded, batchv1.JobReasonDeadlineExceeded, batchv1.JobReasonFailedIndexes,
		batchv1.JobReasonMaxFailedIndexesExceeded, batchv1.JobReasonPodFailurePolicy,
	}
	if reason := condition(job, batchv1.JobFailed).Reason; holds(job, batchv1.JobFailed) && slices.Contains(named, reason) {
		return reason
	}
	return ""
}

// Mistakes lists the wrong conclusions that a status leads to. atWork is true while anything of the Job runs or has yet to be cleaned up.
// Otherwise they are measured against the Job's ending, which the caller must check.
func Mistakes(job *batchv1.Job, atWork bool) (mistakes []string) {
	truth := pending
	if !atWork {
		truth = sightOf(holds(job, batchv1.JobFailed), holds(job, batchv1.JobComplete))
	}
	for _, r := range readers {
		if seen := r.sees(job); seen != truth && (r.blind == nil || !r.blind(job, seen)) {
			mistakes = append(mistakes, fmt.Sprintf("%s sees %s, and should see %s", r.name, seen, truth))
		}
	}
	if truth != pending {
		return mistakes
	}
	if !kueueActive(job) && (atWork || !mayRest(job)) {
		mistakes = append(mistakes, "Kueue sees an idle Job, which waits or cleans up")
	}
	if kueueActive(job) && kueueReclaimable(job) >= max(*job.Spec.Parallelism, 1) {
		mistakes = append(mistakes, "Kueue takes back all quota, and leaves none for the teardown")
	}
	return mistakes
}
