package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// A correction is an edit of the inputs of a run that has not started.

// takeCorrections gives such a run the present inputs.
func (d *decision) takeCorrections() {
	if !d.status.MayHaveStarted && !d.approved() {
		before := d.status.Inputs
		d.status.Inputs = d.Present.Digests
		d.status.Inputs.Saving, d.status.Inputs.Saved = before.Saving, before.Saved
		d.takeWatchedInputs()
		d.listWorkers()
	}
}

// followSettings lets edits reach the settings of a run that has neither a pod nor work behind it.
func (d *decision) followSettings() {
	if d.status.Settings != nil && !d.status.MayHaveStarted && !d.launched() {
		d.takeSettings()
	}
}

// inputsCorrected replaces a waiting pod. One that is just starting is left alone:
// deleting it would more likely cut its work short than prevent it.
func inputsCorrected(v view) result {
	pod := v.firstRunnerPod()
	edited := v.inputsEdited() || pod == nil && v.status.Inputs.Engine != v.Present.Digests.Engine
	switch {
	case v.status.MayHaveStarted || !edited || v.approved():
	case v.justStarting(pod):
		return result{}.askAgainAt(startupEnd(pod))
	case enginestate.NewRunID(v.spec, v.status):
		// Were this run to take the new ID's inputs, they would run twice.
		return v.replacedWhileWaiting()
	case pod != nil:
		return endAs(v1alpha1.ReasonCorrected, "Pod %s is replaced, because the inputs were edited while it was waiting.", pod.Name)
	}
	return result{}
}

// outcomeOfFailedCorrection is for a run that ends before it could follow a withdrawn attempt with another.
func (v view) outcomeOfFailedCorrection() result {
	if asked := v.consult([]entry{engineDeleted, stopRequested, restartRequested}); asked.state == endsAttempt {
		return asked
	}
	return endAs(v1alpha1.ReasonDisrupted,
		"The runner may have started while pod %s was being replaced. Check what it did, then set engineState to restart.", v.attempt().PodName)
}

func editedAfterFailedStart(v view) request {
	edited := v.status.Inputs.Engine != v.Present.Digests.Engine || v.spec.Template != nil && v.emptyFieldsEdited()
	// A request is served once, and its values are not another run's.
	repeatable := !enginestate.RunsOnDemand(v.spec) && v.valuesFrom() == ""
	return askIf(edited && repeatable && v.status.Phase == v1alpha1.PhaseFailed && !v.mayHaveWorked(), v1alpha1.TriggerCorrection, "the spec was edited after a run that never started")
}

// takeSettings is for a run that has no pod. An edit of its series neither orphans a marker nor gets past one.
func (d *decision) takeSettings() {
	ofRun := *d.Engine
	ofRun.Spec.RunID = d.status.RunID
	settings := enginestate.PresentSettings(&ofRun)
	switch {
	case d.status.Once.Marker != "":
		settings.Once, settings.Series = true, d.status.Settings.Series
	case settings.Once && d.status.Settings != nil && (d.status.Reason == v1alpha1.ReasonWaitingForRestart || d.status.Reason == v1alpha1.ReasonWaitingForSeries):
		settings.Series = d.status.Settings.Series
	}
	d.status.Settings, d.status.Once.CaughtUp = &settings, d.status.Once.CaughtUp && settings.Once
}
