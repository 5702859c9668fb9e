// Package safeinputs refuses a template that could repeat work, or hide a failure.
package safeinputs

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Checks.Add(inputsSafe)
}

// inputsSafe refuses what would have to be guessed at. A run without settings began under a release that took it.
func inputsSafe(v decide.View) decide.Result {
	if v.Status.Settings == nil || v.Status.MayHaveStarted {
		return decide.Result{}
	}
	if v.Inputs == nil {
		return decide.Needs(effect.ReadInputs{})
	}
	if err := runner.Check(*v.Inputs, v.Status.Settings.RepeatInit); err != nil {
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "Nothing was run, because %v.", err)
	}
	return decide.Result{}
}
