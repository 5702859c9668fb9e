package enginestate

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
)

// A step with a pod of its own is one attempt, or several. A run with no such steps is the case of one step, whose name is empty.

// HasPod reports whether the step runs in a pod of its own.
func HasPod(step v1alpha1.Step) bool {
	return step.Image != "" || len(step.Command)+len(step.Args)+len(step.Tool) > 0
}

// UsesTool reports whether the step may change something that only a teardown undoes.
func UsesTool(step v1alpha1.Step) bool {
	return len(step.Tool) > 0
}

// HasTeardown is also true for the one that tools bring.
func HasTeardown(spec *v1alpha1.RunEngineSpec) bool {
	return spec.Cleanup.Teardown != nil || slices.ContainsFunc(spec.Steps, UsesTool)
}

// StepNamed is nil if there is none.
func StepNamed(steps []v1alpha1.Step, name string) *v1alpha1.Step {
	if i := slices.IndexFunc(steps, func(step v1alpha1.Step) bool { return step.Name == name }); i >= 0 {
		return &steps[i]
	}
	return nil
}

// StatusOfStep points into steps, or at a blank if that lacks the name.
func StatusOfStep(steps []v1alpha1.StepStatus, name string) *v1alpha1.StepStatus {
	if i := slices.IndexFunc(steps, func(step v1alpha1.StepStatus) bool { return step.Name == name }); i >= 0 {
		return &steps[i]
	}
	return &v1alpha1.StepStatus{}
}

// PresentStep points into the status, or at a blank unless steps have pods of their own.
func PresentStep(status *v1alpha1.RunEngineStatus) *v1alpha1.StepStatus {
	return StatusOfStep(status.Steps, status.Step)
}

// PlaceOfStep counts from 0. It is -1 unless the run has a step of that name with a pod of its own.
func PlaceOfStep(status *v1alpha1.RunEngineStatus, name string) int {
	return slices.IndexFunc(status.Inputs.Steps, func(step v1alpha1.StepInputs) bool { return step.Name == name })
}

// RunsTool reports whether the run's present step does.
func RunsTool(status *v1alpha1.RunEngineStatus) bool {
	i := PlaceOfStep(status, status.Step)
	return i >= 0 && status.Inputs.Steps[i].Tool
}

// NextStep is empty if the present one is the last.
func NextStep(status *v1alpha1.RunEngineStatus) string {
	if next := PlaceOfStep(status, status.Step) + 1; next > 0 && next < len(status.Inputs.Steps) {
		return status.Inputs.Steps[next].Name
	}
	return ""
}

// StepsWithPods leaves out those that are only reported.
func StepsWithPods(status *v1alpha1.RunEngineStatus) (steps []v1alpha1.StepStatus) {
	for _, step := range status.Steps {
		if PlaceOfStep(status, step.Name) >= 0 {
			steps = append(steps, step)
		}
	}
	return steps
}

// StepPassed is for searches.
func StepPassed(step v1alpha1.StepStatus) bool {
	return step.State == v1alpha1.StepPassed
}

// AttemptOfStep counts the present step's attempts from 1.
func AttemptOfStep(status *v1alpha1.RunEngineStatus) int32 {
	if status.Step == "" {
		return status.Attempt
	}
	return PresentStep(status).Attempts
}

// Succeeded reports whether an attempt with this outcome has done its work.
func Succeeded(outcome v1alpha1.Reason) bool {
	return outcome == v1alpha1.ReasonRunnerSucceeded || outcome == v1alpha1.ReasonStepPassed
}

// SurvivesTeardown is about the step of that name, or about spec.workers if the name is empty.
func SurvivesTeardown(spec *v1alpha1.RunEngineSpec, name string) bool {
	step, workers := StepNamed(spec.Steps, name), WorkersOf(spec, name)
	return step != nil && step.SurvivesTeardown || workers != nil && workers.SurvivesTeardown
}

// WorkersOf is spec.workers if the name is empty. It is nil if there are none, or there is no such step.
func WorkersOf(spec *v1alpha1.RunEngineSpec, name string) *v1alpha1.WorkersSpec {
	if name == "" {
		return spec.Workers
	}
	if step := StepNamed(spec.Steps, name); step != nil {
		return step.Workers
	}
	return nil
}
