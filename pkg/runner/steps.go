package runner

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/outputs"
	"github.com/runengine/runengine/internal/model/text"
)

// Progress is what a pod is told of the run so far. It is empty for a run with no steps that have pods of their own.
type Progress struct {
	// Started is true once any work of the run has.
	Started bool
	// Attempt counts those of the step.
	Attempt int32
	// Outputs are those of the steps before it.
	Outputs map[string]string
}

// StepsWithPods is empty for steps that are only names.
func (in Inputs) StepsWithPods() []v1alpha1.Step {
	if !slices.ContainsFunc(in.Steps, enginestate.HasPod) {
		return nil
	}
	return in.Steps
}

// WorkersOf is for a step, or for a run with none if the name is empty.
func (in Inputs) WorkersOf(step string) *v1alpha1.WorkersSpec {
	return enginestate.WorkersOf(&v1alpha1.RunEngineSpec{Steps: in.Steps, Workers: in.Workers}, step)
}

// stepNames has the empty name for a run with no steps that have pods.
func (in Inputs) stepNames() []string {
	names := make([]string, max(len(in.StepsWithPods()), 1))
	for i, step := range in.StepsWithPods() {
		names[i] = step.Name
	}
	return names
}

// stepsAsInputs leaves out what may change during a run.
func stepsAsInputs(steps []v1alpha1.Step) []v1alpha1.Step {
	steps = slices.Clone(steps)
	for i := range steps {
		step := &steps[i]
		step.Retry, step.TimeoutSeconds, step.SurvivesTeardown, step.Workers = nil, nil, false, workersAsInputs(step.Workers)
	}
	return steps
}

func workersAsInputs(workers *v1alpha1.WorkersSpec) *v1alpha1.WorkersSpec {
	if workers == nil {
		return nil
	}
	workers = new(*workers)
	workers.Parallelism, workers.SurvivesTeardown = 0, false
	return workers
}

// becomeStep is for the runner container of a pod that is still as its template has it.
func becomeStep(spec *corev1.PodSpec, runner *corev1.Container, opts Options) error {
	if opts.Slot.Step == "" {
		return nil
	}
	step := enginestate.StepNamed(opts.Inputs.Steps, opts.Slot.Step).DeepCopy()
	if step == nil {
		return fmt.Errorf("the run's inputs have no step %s", opts.Slot.Step)
	}
	runner.Image = cmp.Or(step.Image, runner.Image)
	if len(step.Command) > 0 {
		runner.Command, runner.Args = step.Command, nil
	}
	if len(step.Args) > 0 {
		runner.Args = step.Args
	}
	runner.Env = overlay(runner.Env, step.Env)
	if enginestate.UsesTool(*step) {
		becomeTool(spec, runner, step.Tool, opts)
	}
	if step.Resources != nil {
		runner.Resources = *step.Resources
	}
	return nil
}

func stepVariables(opts Options) (variables []corev1.EnvVar) {
	if opts.Slot.Step != "" {
		variables = append(variables, literal(v1alpha1.EnvStep, opts.Slot.Step))
	}
	byName := outputs.Variables(opts.Progress.Outputs)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		variables = append(variables, literal(name, byName[name]))
	}
	return variables
}

// checkSteps refuses what would run again in each step's pod.
func checkSteps(in Inputs, repeatInit bool) error {
	steps, initial := in.StepsWithPods(), ordinaryInit(&in.Template.Spec)
	for _, step := range steps {
		if len(validation.IsValidLabelValue(step.Name)) > 0 {
			return fmt.Errorf("step %q is to label its pod: end its name with a letter or a digit", step.Name)
		}
	}
	switch {
	case len(steps) > 0 && in.Workers != nil:
		return errors.New("spec.workers is for an engine whose steps have no pods: move it to the step that is to have workers")
	case len(steps) > 1 && len(in.WorkContainers) > 0:
		return fmt.Errorf("each step's pod would run the work containers again: make steps of %s, or name only the runnerContainer", text.List(in.WorkContainers, maxNamed))
	case len(steps) > 1 && len(initial) > 0 && !repeatInit:
		return fmt.Errorf("each step's pod would run the init containers again: make steps of %s, or set retry.repeatInit if they are safe to repeat", text.List(initial, maxNamed))
	}
	return nil
}

// scriptFlag is how a shell is told that its next argument is code.
var scriptFlag = regexp.MustCompile(`^-[a-z]{0,5}c$`)

// checkPastedOutputs keeps the kubelet from pasting an output into a script. An argument of its own, or a flag's value, is only data.
func checkPastedOutputs(container *corev1.Container) error {
	var derived []string
	holdsOutput := func(name string) bool {
		return strings.HasPrefix(name, v1alpha1.EnvOutputPrefix) || slices.Contains(derived, name)
	}
	for _, variable := range container.Env {
		if slices.ContainsFunc(slices.Collect(references(variable.Value)), holdsOutput) {
			derived = append(derived, variable.Name)
		}
	}
	words, afterShell := expandedWords(container), false
	for i, word := range words {
		script := strings.ContainsAny(word, " \t\n;|&") || afterShell && scriptFlag.MatchString(words[i-1])
		for name := range references(word) {
			if script && holdsOutput(name) {
				return fmt.Errorf(`has $(%s) in a script, where Kubernetes would paste whatever an earlier step has reported: write "$%s"`, name, name)
			}
		}
		afterShell = afterShell || strings.HasSuffix(word, "sh")
	}
	return nil
}
