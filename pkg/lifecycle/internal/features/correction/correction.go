// Package correction lets an edit mend a run whose work has not started: it replaces a
// waiting pod, and follows a failed start with a new run.
package correction

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Edits.Add(editedAfterFailedStart, initMayNowRepeat)
	p.Interruptions.Add(inputsCorrected)
	p.AttemptEnds.Add(forgetEarlierEdits)
}

// inputsCorrected replaces a waiting pod. One that is just starting is left alone:
// deleting it would more likely cut its work short than prevent it.
func inputsCorrected(v decide.View) decide.Result {
	pod := attempt.FirstPod(v)
	edited := v.InputsEdited() || pod == nil && v.Status.Inputs.Engine != v.Present.Digests.Engine
	switch {
	case v.Status.MayHaveStarted || !edited || enginestate.Approved(v.Status):
	case attempt.JustStarting(v, pod):
		return decide.Result{}.AskAgainAt(attempt.StartupEnd(pod))
	case enginestate.NewRunID(v.Spec, v.Status):
		// Were this run to take the new ID's inputs, they would run twice.
		return attempt.ReplacedWhileWaiting(v)
	case pod != nil || attempt.Launched(v) && v.InputsEdited():
		return decide.EndAs(v1alpha1.ReasonCorrected, "Pod %s is replaced, because the inputs were edited while it was waiting.", v.Status.PodName)
	}
	return decide.Result{}
}

func editedAfterFailedStart(v decide.View) decide.Trigger {
	edited := v.Status.Inputs.Engine != v.Present.Digests.Engine || v.Spec.Template != nil && decide.Differ(v.Status.Inputs.EmptyFields, v.Present.Digests.EmptyFields)
	return decide.AskIf(edited && repeatable(v) && v.Status.Phase == v1alpha1.PhaseFailed && !v.MayHaveWorked(), v1alpha1.TriggerCorrection, "the spec was edited after a run that never started")
}

// initMayNowRepeat is the one correction that no digest shows, since retry is not an input.
func initMayNowRepeat(v decide.View) decide.Trigger {
	refused := v.Status.Phase == v1alpha1.PhaseFailed && v.Status.Reason == v1alpha1.ReasonInvalidSpec && !v.Status.MayHaveStarted && v.Status.Inputs.Teardown
	corrected := v.Status.Settings != nil && !v.Status.Settings.RepeatInit && v.Spec.Retry.RepeatInit
	return decide.AskIf(refused && corrected && repeatable(v), v1alpha1.TriggerCorrection, "retry.repeatInit was set after a run that never started")
}

// repeatable is false if another run is due anyway, or the run was a request's, whose values are not another run's.
func repeatable(v decide.View) bool {
	return v.Status.NextRun == "" && !enginestate.RunsOnDemand(v.Spec) && enginestate.ValuesFrom(v.Status) == ""
}

// forgetEarlierEdits lets only an edit that comes after the failure start a new run.
func forgetEarlierEdits(d *decide.Draft) {
	if !d.InputsEdited() && !d.Status.MayHaveStarted {
		d.Status.Inputs.Engine = d.Present.Digests.Engine
	}
}
