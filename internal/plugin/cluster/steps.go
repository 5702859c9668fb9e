package cluster

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// checkStep passes no name, which stands for all steps.
func checkStep(name string, steps []string) error {
	switch {
	case name == "" || slices.Contains(steps, name):
		return nil
	case len(steps) == 0:
		return fmt.Errorf("there is no step %q: the run has no steps with pods of their own", name)
	}
	return fmt.Errorf("there is no step %q: the steps are %s", name, strings.Join(steps, ", "))
}

// ChooseLogs checks the step and the worker that a log selects. The spec is nil for a past run, and the status is nil for one that has not begun.
func ChooseLogs(log *follow.RunLog, spec *v1alpha1.RunEngineSpec, status *v1alpha1.RunEngineStatus) error {
	steps := describe.StepsOfRun(spec, status)
	if err := checkStep(log.Step, steps); err != nil {
		return err
	}
	if log.OnlyAttempt > 0 && log.Step == "" && len(steps) > 0 {
		return fmt.Errorf("each step counts its own attempts, so --attempt needs --step. The steps are %s", strings.Join(steps, ", "))
	}
	return ChooseWorker(log, spec, status)
}

// stepsMeant is the one that was chosen, or else all. A run with no steps that have pods has one without a name.
func stepsMeant(chosen string, steps []string) []string {
	if chosen != "" || len(steps) == 0 {
		return []string{chosen}
	}
	return steps
}

// StepNames is for completion, so it has none if the run cannot be read, and says nothing.
func (c *Client) StepNames(ctx context.Context, name string, number int32) []string {
	run, err := c.Telling(&follow.Remarks{}).FindRun(ctx, name, number)
	switch {
	case err != nil:
		return nil
	case run.IsPresent():
		return describe.StepsOfRun(&run.Engine.Spec, &run.Engine.Status)
	}
	found, err := c.RequireRecord(ctx, run)
	if err != nil {
		return nil
	}
	return describe.StepsOfRun(nil, describe.StatusInRecord(found))
}
