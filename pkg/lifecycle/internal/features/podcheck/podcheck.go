// Package podcheck gives up on a pod that does not start, by the engine's rules and the manager's.
package podcheck

import (
	"fmt"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Evidence.Add(addEvents)
	p.Diagnosed.Add(noteFindings)
	p.Interruptions.Add(invalid, attempt.CheckFired)
	p.AttemptEnds.Add(noteFired)
	p.DecisionEnds.Add(tellOfFailingPoll)
}

// checksOf returns the engine's rules, then the manager's. If the engine's have a
// mistake, it returns that and only the manager's.
func checksOf(v decide.View) (diagnose.Checks, error) {
	if len(v.Spec.PodChecks) == 0 {
		return v.Settings.PodChecks, nil
	}
	own, err := diagnose.Compile(v.Spec.PodChecks)
	return slices.Concat(own, v.Settings.PodChecks), err
}

// noteFindings runs the clocks of the pod checks and of the degraded conditions.
func noteFindings(d *decide.Draft, diagnoses []diagnose.Diagnosis) {
	checks, mistake := checksOf(d.View)
	if mistake != nil {
		d.Note(fmt.Sprintf("The engine's podChecks are ignored: %v", mistake))
	}
	d.Status.Findings = checks.Findings(diagnoses, d.Status.Findings, d.Now)
	d.WakeAt(diagnose.NextChange(d.Status.Findings))
	degraded, next := diagnose.Degraded(diagnoses, d.Status.Findings, enginestate.DegradedAfter(d.Spec), d.Now)
	d.Degraded = degraded
	d.WakeAt(next)
}

// invalid spares a started runner: a typing error is no reason to cut work short.
func invalid(v decide.View) decide.Result {
	if v.Status.MayHaveStarted {
		return decide.Result{}
	}
	switch _, err := checksOf(v); {
	case err == nil:
		return decide.Result{}
	case attempt.JustStarting(v, attempt.FirstPod(v)):
		return decide.Result{}.AskAgainAt(attempt.StartupEnd(attempt.FirstPod(v)))
	default:
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "spec.podChecks has a mistake: %v", err)
	}
}

func noteFired(d *decide.Draft) {
	if findings := d.Status.Findings; d.Status.Reason == v1alpha1.ReasonPodCheckFailed && len(findings) > 0 {
		d.Attempt().PodCheck = &v1alpha1.FiredPodCheck{Name: findings[0].PodCheck, Source: findings[0].Source, Action: findings[0].Action}
	}
}
