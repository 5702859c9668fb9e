package jobrules

import (
	"cmp"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// rule counts each failed pod once, in the call that closes its ruling.
func rule(d *decide.Draft, failure *decide.Failure) {
	rules, job := rulesOf(d.View), &d.Status.Job
	switch {
	case !applies(d.View) || failure.Ruling == "" && !countsAsFailure(d.View, *failure):
		return
	case len(rules.FailureRules) > 0 && !failure.Closed:
		// Only a dead pod has all its exit codes and conditions.
		failure.Ruling = v1alpha1.RulingOpen
		return
	}
	failure.Ruling = v1alpha1.RulingCount
	i := slices.IndexFunc(rules.FailureRules, func(rule v1alpha1.FailureRule) bool { return failure.Pod != nil && matches(rule, failure.Pod) })
	if i >= 0 {
		failure.Ruling = rules.FailureRules[i].Ruling
	}
	if failure.Ruling != v1alpha1.RulingIgnore {
		job.Failed++
	}
	switch {
	case job.Reason != "":
	case failure.Ruling == v1alpha1.RulingFailRun:
		job.Reason, job.Message = batchv1.JobReasonPodFailurePolicy, fmt.Sprintf("Pod %s matches the FailJob rule at index %d.", failure.Pod.Name, i)
	case rules.BackoffLimit != nil && job.Failed > *rules.BackoffLimit:
		job.Reason = batchv1.JobReasonBackoffLimitExceeded
	}
	// An index that a rule has failed stays so, and pastBackoffLimit ends the run.
	if job.Reason != "" && failure.Ruling != v1alpha1.RulingFailWorker {
		failure.Ruling = v1alpha1.RulingFailRun
	}
}

// countsAsFailure is false for an end that the engine has brought about, or that Kubernetes would not know.
func countsAsFailure(v decide.View, failure decide.Failure) bool {
	switch failure.Reason {
	case v1alpha1.ReasonRunnerFailed, v1alpha1.ReasonOOMKilled, v1alpha1.ReasonInitFailed, v1alpha1.ReasonStepFailed, v1alpha1.ReasonDisrupted, v1alpha1.ReasonRunnerLost:
		return true
	case v1alpha1.ReasonTimedOut:
		return failure.Pod != nil && failure.Pod.Status.Reason == "DeadlineExceeded"
	case v1alpha1.ReasonPodCheckFailed:
		fired := v.Attempt().PodCheck
		return fired == nil || attempt.RetriesPod(v, v1alpha1.Finding{PodCheck: fired.Name, Action: fired.Action})
	}
	return false
}

func matches(rule v1alpha1.FailureRule, pod *corev1.Pod) bool {
	hasCondition := func(pattern v1alpha1.PodConditionPattern) bool {
		return string(podstatus.Condition(pod, corev1.PodConditionType(pattern.Type)).Status) == pattern.Status
	}
	hasCode := func(status corev1.ContainerStatus) bool {
		exit := status.State.Terminated
		return exit != nil && exit.ExitCode != 0 && cmp.Or(rule.Container, status.Name) == status.Name && status.Name != v1alpha1.FilesContainer &&
			slices.Contains(rule.ExitCodes.Values, exit.ExitCode) != rule.ExitCodes.Except
	}
	return slices.ContainsFunc(rule.Conditions, hasCondition) || rule.ExitCodes != nil && slices.ContainsFunc(podstatus.Containers(pod), hasCode)
}

// excess says how backoffLimit is exceeded, other than by a failure that has just come. It is empty if it is not.
func excess(v decide.View) string {
	rules := rulesOf(v)
	if rules.BackoffLimit == nil {
		return ""
	}
	if failed := v.Status.Job.Failed; failed > *rules.BackoffLimit {
		return fmt.Sprintf("%d pods have failed, and backoffLimit is %d.", failed, *rules.BackoffLimit)
	}
	if !rules.RestartInPlace {
		return ""
	}
	restarts, last := int32(0), ""
	for _, pod := range attempt.RunnerPods(v) {
		if count, failure := runner.Restarts(pod); !podstatus.Finished(pod) {
			restarts, last = restarts+count, cmp.Or(failure, last)
		}
	}
	return text.OnlyIf(restarts >= max(*rules.BackoffLimit, 1), text.Paragraph(fmt.Sprintf("The containers were restarted %d times, and backoffLimit is %d", restarts, *rules.BackoffLimit), last))
}

func pastBackoffLimit(v decide.View) decide.Result {
	if how := excess(v); how != "" {
		return decide.EndAs(v1alpha1.ReasonRunnerFailed, "%s", how)
	}
	return decide.Result{}
}

func noteBackoffLimit(d *decide.Draft) {
	if enginestate.FinalPhase(d.Status.Reason) == v1alpha1.PhaseFailed && !attempt.StepHasPassed(d.View) && d.Status.Job.Reason == "" && excess(d.View) != "" {
		d.Status.Job.Reason = batchv1.JobReasonBackoffLimitExceeded
	}
}

func exceedsMaxFailed(v decide.View) bool {
	most := rulesOf(v).MaxFailedIndexes
	return most != nil && v.Status.Queue != nil && v.Status.Queue.Failed > *most
}

func tooManyFailed(v decide.View, ends decide.Ends) decide.WorkerEnd {
	if ends.Decisive.Reason == "" && exceedsMaxFailed(v) {
		return attempt.FailureOf(v)
	}
	return ends.Decisive
}

// successRuleMet gives way to a failure that shows at the same time.
func successRuleMet(v decide.View, ends decide.Ends) decide.WorkerEnd {
	i := enginestate.SuccessRuleMet(rulesOf(v).SuccessRules, v.Status)
	if i < 0 || ends.Decisive.Reason != "" {
		return ends.Decisive
	}
	return decide.WorkerEnd{Index: -1, Verdict: attempt.Verdict(v1alpha1.ReasonRunnerSucceeded,
		"%d of %d workers exited 0, which meets the success rule at index %d.", v.Status.Queue.Succeeded, v.Status.Queue.Total, i)}
}
