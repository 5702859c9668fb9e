// Package steps looks after steps with pods of their own: it tries all of them out before the first
// starts, lets none start on top of what an earlier one has left, and limits their time.
package steps

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.DecisionEnds.Add(explain)
	p.Deadlines.Add(earlierStepsSound)
	p.Checks.Add(laterStepsAdmitted)
	p.Interruptions.Add(timedOut)
}

// earlierStepsSound comes before any wait, as the run is not going to go on.
func earlierStepsSound(v decide.View) decide.Result {
	if v.Status.Step == "" || !v.Status.MayHaveStarted {
		return decide.Result{}
	}
	if enginestate.CleanupFailure(v.Status) != "" {
		return decide.EndAs(v1alpha1.ReasonDisrupted, "It was not started, because something of the last step may still be running.")
	}
	return outputsWhole(v)
}

// outputsWhole keeps a step from judging only some of what it is meant to.
func outputsWhole(v decide.View) decide.Result {
	if i := slices.IndexFunc(v.Status.Steps, func(step v1alpha1.StepStatus) bool { return step.OutputsLost && enginestate.StepPassed(step) }); i >= 0 {
		return decide.EndAs(v1alpha1.ReasonInvalidReport, "No further step is started, because the outputs of step %s did not fit into the %d KiB that all steps have. Report less, or pass it on in a volume.",
			v.Status.Steps[i].Name, enginestate.MaxStepOutputs>>10)
	}
	return decide.Result{}
}

// laterStepsAdmitted finds a mistake in the last step before the first has done anything.
func laterStepsAdmitted(v decide.View) decide.Result {
	if v.Status.Step == "" || v.Status.MayHaveStarted {
		return decide.Result{}
	}
	if lost := outputsWhole(v); lost.State != decide.Done {
		return lost
	}
	if v.Inputs == nil {
		return decide.Needs(effect.ReadInputs{})
	}
	var unasked []*corev1.Pod
	for later := v.Draft(); enginestate.NextStep(later.Status) != ""; {
		attempt.BeginNextStep(later)
		later.Status.MayHaveStarted = true
		step := later.Status.Step
		pod, err := attempt.BuildRunner(later.View, v.Inputs, v1alpha1.WorkerStatus{}, nil)
		if err != nil {
			return decide.EndAs(v1alpha1.ReasonInvalidSpec, "Nothing was run, because no pod can be built for step %s: %v.", step, err)
		}
		switch refusal, asked := v.Fetched.DryRuns[pod.Name]; {
		case !asked:
			unasked = append(unasked, pod)
		case snapshot.NeverValid(refusal) || snapshot.DeniedByPolicy(refusal):
			return decide.EndAs(v1alpha1.ReasonInvalidSpec, "Nothing was run, because the API server would reject the pod of step %s: %v", step, refusal)
		case refusal != nil:
			d := v.Draft()
			attempt.DisplaceForQuota(d, refusal, v1alpha1.RoleRunner)
			return decide.WaitAs(v1alpha1.ReasonPodRefused, "No step starts until the API server would take the pod of step %s: %v", step, refusal).AskAgainAt(v.NextCreation()).From(d)
		}
	}
	if len(unasked) > 0 {
		return decide.Needs(effect.DryRunPods{Pods: unasked})
	}
	return decide.Result{}
}

// timedOut follows edits, as spec.timeoutSeconds does.
func timedOut(v decide.View) decide.Result {
	step, launched := enginestate.StepNamed(v.Spec.Steps, v.Status.Step), enginestate.PresentStep(v.Status).LaunchTime
	if step == nil || step.TimeoutSeconds == nil || launched == nil || enginestate.Frozen(v.Status) != nil {
		return decide.Result{}
	}
	if freeze := v.Status.Freeze; freeze != nil && launched.Before(freeze.ThawTime) {
		// Only a first step that has not started is held, so it gets its full time afterwards.
		launched = freeze.ThawTime
	}
	// Stored times are rounded down, and the step is due its full time.
	if deadline := launched.Add(timing.Seconds(*step.TimeoutSeconds) + time.Second); !v.Reached(deadline) {
		return decide.Result{}.AskAgainAt(deadline)
	}
	return decide.EndAs(v1alpha1.ReasonTimedOut, "The step exceeded its timeoutSeconds of %d.%s", *step.TimeoutSeconds,
		text.OnlyIf(v.Status.Phase == v1alpha1.PhaseInitialized, " It was still waiting: "+v.Status.Message))
}

func explain(d *decide.Draft) {
	status := d.Status
	if underWay := status.Phase == v1alpha1.PhaseInitialized || status.Phase == v1alpha1.PhaseRunning; underWay && (status.MayHaveStarted || enginestate.PresentStep(status).LaunchTime != nil) {
		d.Note(text.OnlyIf(status.Step != "", fmt.Sprintf("This is step %s, %d of %d.", status.Step, enginestate.PlaceOfStep(status, status.Step)+1, len(status.Inputs.Steps))))
	}
	if continues := status.Continues; continues != nil && len(continues.MissingSteps) > 0 {
		d.Note("The run that it continues had steps that the spec no longer has: " + text.List(continues.MissingSteps, 3) + ".")
	}
}
