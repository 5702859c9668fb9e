// Package jobrules has a run with spec.job count, retry and scale its pods as Kubernetes does a Job's.
package jobrules

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.RunBegins.Add(begin)
	p.Permits.Add(notPaused)
	p.Checks.Add(restartsSafe, sized)
	p.EarlierWork.Add(beforeSuspension)
	p.Interruptions.Add(emptied, pausedRunner, pastBackoffLimit)
	p.Tend.Add(scale)
	p.Rulings.Add(rule)
	p.Judges.Add(tooManyFailed, successRuleMet)
	p.AttemptEnds.Add(noteBackoffLimit)
	p.RunEnds.Add(noteReason)
}

// applies is false without spec.job, and for rules that an approval has not covered.
func applies(v decide.View) bool {
	return v.Spec.Job != nil && !attempt.RetriesUnapproved(v)
}

// rulesOf is then empty, and so says nothing.
func rulesOf(v decide.View) v1alpha1.JobRules {
	if !applies(v) {
		return v1alpha1.JobRules{}
	}
	return *v.Spec.Job
}

// before is for the run that the Job was resumed with. A restart begins anew.
func before(v decide.View) v1alpha1.JobProgress {
	if v.Status.Run > 1 {
		return v1alpha1.JobProgress{}
	}
	return rulesOf(v).Before
}

func begin(d *decide.Draft, _ decide.Trigger) {
	d.Status.Job = v1alpha1.JobStatus{Failed: before(d.View).Failed}
}

func beforeSuspension(v decide.View) *decide.Work {
	// Under once, the marker knows more.
	if steps := before(v).Steps; steps != nil && !v.RunSettings().Once {
		return &decide.Work{Steps: steps.All, TornDown: steps.TornDown}
	}
	if before(v).SucceededIndexes == "" || v.Status.Step != "" {
		return nil
	}
	return &decide.Work{Succeeded: indexes.Parse(before(v).SucceededIndexes), TornDown: v.Status.Inputs.Teardown}
}

func restartsSafe(v decide.View) decide.Result {
	if rules := rulesOf(v); (rules.RestartInPlace || len(rules.ContainerRestarts) > 0) && (v.RunSettings().Once || v.Status.Inputs.Teardown || v.Status.Step != "") {
		return decide.EndAs(v1alpha1.ReasonInvalidSpec,
			"Nothing was run, because the kubelet would repeat work with no regard for once, steps or the teardown: remove job.restartInPlace and job.containerRestarts.")
	}
	return decide.Result{}
}

// noteReason gives the end Kubernetes' word for it, unless a rule has.
func noteReason(d *decide.Draft) {
	job, ended, queue := &d.Status.Job, d.Attempt(), ptr.Deref(enginestate.QueueOfRun(d.Status), v1alpha1.QueueStatus{})
	ruling := ended.Ruling
	if attempt.RetriesEachWorker(d.View) {
		ruling = attempt.Worker(d.View, ptr.Deref(ended.Worker, -1)).Ruling
	}
	switch rules := rulesOf(d.View); {
	case !applies(d.View) || d.Status.Phase == v1alpha1.PhaseStopped:
	case d.Status.Phase == v1alpha1.PhaseCompleted && enginestate.SuccessRuleMet(rules.SuccessRules, d.Status) >= 0:
		job.Reason, job.Message = batchv1.JobReasonSuccessPolicy, ""
	case d.Status.Phase == v1alpha1.PhaseCompleted:
		job.Reason, job.Message = batchv1.JobReasonCompletionsReached, ""
	case job.Reason != "":
	case ended.Reason == v1alpha1.ReasonTimedOut && ruling == "":
		job.Reason = batchv1.JobReasonDeadlineExceeded
	case exceedsMaxFailed(d.View):
		job.Reason = batchv1.JobReasonMaxFailedIndexesExceeded
	case queue.OnFailure == v1alpha1.OnFailureContinue && queue.Failed > 0 && queue.Succeeded+queue.Failed == queue.Total:
		job.Reason = batchv1.JobReasonFailedIndexes
	}
}
