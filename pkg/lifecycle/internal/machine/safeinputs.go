package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/runner"
)

// inputsSafe refuses what would have to be guessed at. A run without settings began under a release that took it.
func inputsSafe(v view) result {
	if v.status.Settings == nil || v.status.MayHaveStarted {
		return result{}
	}
	if v.Inputs == nil {
		return needs(effect.ReadInputs{})
	}
	if err := runner.Check(*v.Inputs, v.status.Settings.RepeatInit); err != nil {
		return endAs(v1alpha1.ReasonInvalidSpec, "Nothing was run, because %v.", err)
	}
	return result{}
}

// initMayNowRepeat is the one correction that no digest shows, since retry is not an input.
func initMayNowRepeat(v view) request {
	refused := v.status.Phase == v1alpha1.PhaseFailed && v.status.Reason == v1alpha1.ReasonInvalidSpec && !v.status.MayHaveStarted && v.status.Inputs.Teardown
	corrected := v.status.Settings != nil && !v.status.Settings.RepeatInit && v.spec.Retry.RepeatInit
	repeatable := !enginestate.RunsOnDemand(v.spec) && v.valuesFrom() == ""
	return askIf(refused && corrected && repeatable, v1alpha1.TriggerCorrection, "retry.repeatInit was set after a run that never started")
}
