package debugpod

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/outputs"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/pkg/runner"
)

// chooseStep prefers the last that the run came to, which is the one that failed. It is empty if no step has a pod.
func (p *planner) chooseStep() (string, error) {
	steps := describe.StepsInSpec(&p.Spec)
	switch {
	case len(steps) == 0 && p.choice.Step != "":
		return "", fmt.Errorf("there is no step %q: the spec has no steps with pods of their own", p.choice.Step)
	case len(steps) == 0:
		return "", nil
	}
	step := cmp.Or(p.choice.Step, p.Run.Step, steps[0])
	if !slices.Contains(steps, step) {
		return "", fmt.Errorf("the spec has no step %q: --step takes one of %s", step, strings.Join(steps, ", "))
	}
	if p.runsTool(step) {
		p.warn("Step %s runs a tool, whose image has no shell. The pod has the template's runner, with the step's variables.", step)
	}
	return step, nil
}

func (p *planner) runsTool(step string) bool {
	found := enginestate.StepNamed(p.Spec.Steps, step)
	return found != nil && enginestate.UsesTool(*found)
}

// progressAt also warns of the earlier steps whose outputs are not known.
func (p *planner) progressAt(step string) runner.Progress {
	if step == "" {
		return runner.Progress{}
	}
	order := describe.StepsOfRun(nil, &p.Run)
	if !slices.Contains(order, step) {
		order = describe.StepsInSpec(&p.Spec)
	}
	var known []v1alpha1.StepStatus
	var unknown []string
	for _, name := range order[:slices.Index(order, step)] {
		if earlier := *enginestate.StatusOfStep(p.Run.Steps, name); enginestate.StepPassed(earlier) && !earlier.OutputsLost {
			known = append(known, earlier)
		} else {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) > 0 {
		p.warn("The pod has no outputs of these earlier steps, which have not passed or whose outputs were not kept: %s.", text.List(unknown, maxNamed))
	}
	return runner.Progress{Attempt: max(enginestate.StatusOfStep(p.Run.Steps, step).Attempts, 1), Outputs: outputs.Of(known)}
}
