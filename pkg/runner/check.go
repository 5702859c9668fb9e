package runner

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

// maxNamed is how many containers a refusal lists.
const maxNamed = 8

// Check refuses inputs whose pods could be built, but could give a false result, repeat work or run
// a requester's text. It is apart from Build, so that a run which has started can always go on.
func Check(in Inputs, repeatInit bool) error {
	return cmp.Or(checkWhoDecides(in), checkSteps(in, repeatInit), checkRepeatedInit(in, repeatInit), checkCommands(in))
}

func checkWhoDecides(in Inputs) error {
	names := slices.DeleteFunc(namesOf(in.Template.Spec.Containers), in.isGuard)
	if len(names) < 2 || in.RunnerContainer != "" || len(in.WorkContainers) > 0 || slices.Contains(names, defaultRunnerContainer) {
		return nil
	}
	return fmt.Errorf("the template has the containers %s, and does not say which decide: set runnerContainer to the one whose exit ends the run, "+
		"and list any others that must exit 0 in workContainers", text.List(names, maxNamed))
}

func checkRepeatedInit(in Inputs, repeatInit bool) error {
	if in.Teardown == nil || repeatInit {
		return nil
	}
	repeated := slices.DeleteFunc(ordinaryInit(&in.Template.Spec), func(name string) bool { return slices.Contains(in.Teardown.SkipContainers, name) })
	if len(repeated) == 0 {
		return nil
	}
	return fmt.Errorf("the teardown pod would run the init containers again: add %s to cleanup.teardown.skipContainers, "+
		"or set retry.repeatInit if they are safe to repeat", text.List(repeated, maxNamed))
}

// checkCommands keeps the kubelet from pasting a requester's text into a command, where a shell would run it.
func checkCommands(in Inputs) error {
	if !slices.ContainsFunc(in.Parameters, takesAnyText) && len(in.StepsWithPods()) == 0 && in.Teardown == nil {
		return nil
	}
	for _, step := range in.stepNames() {
		pod, _, err := fromTemplate(Options{Inputs: in, Slot: Slot{Step: step}, HelperImage: "any"})
		if err != nil {
			return err
		}
		if err := checkContainers(pod, text.OnlyIf(step != "", "in step "+step+", ")+"container", in.freeText(step)); err != nil {
			return err
		}
	}
	if in.Teardown == nil {
		return nil
	}
	pod, runner, err := fromTemplate(Options{Inputs: in, HelperImage: "any"})
	if err != nil {
		return err
	}
	becomeTeardown(runner, in.Teardown)
	free := in.freeText("")
	free[v1alpha1.EnvOutputs], free[v1alpha1.EnvChangedTargets] = free[v1alpha1.EnvOutputPrefix], free[v1alpha1.EnvOutputPrefix]
	return checkContainers(pod, "the teardown's container", free)
}

func checkContainers(pod *corev1.Pod, subject string, free map[string]string) error {
	for _, container := range containers(&pod.Spec) {
		if err := cmp.Or(checkCommandsOf(container, free), checkPastedOutputs(container)); err != nil {
			return fmt.Errorf("%s %q %w", subject, container.Name, err)
		}
	}
	return nil
}

// freeText maps each of RunEngine's variables that may hold any text to the parameter that it comes from.
func (in Inputs) freeText(step string) map[string]string {
	free := map[string]string{}
	for _, parameter := range slices.Backward(in.Parameters) {
		if takesAnyText(parameter) {
			// A report may repeat the values that its runner was given.
			free[parameter.Name], free[v1alpha1.EnvOutputPrefix] = parameter.Name, parameter.Name
		}
	}
	if workers := in.WorkersOf(step); workers != nil && workers.ValuesFrom != nil {
		free[v1alpha1.EnvValue] = free[workers.ValuesFrom.Parameter]
	}
	return free
}

func takesAnyText(parameter v1alpha1.Parameter) bool {
	return cmp.Or(parameter.Type, v1alpha1.ParameterString) == v1alpha1.ParameterString && len(parameter.Enum) == 0 && parameter.Pattern == ""
}

func checkCommandsOf(container *corev1.Container, free map[string]string) error {
	// derived has the container's own variables, each of which sees those before it.
	derived := map[string]string{}
	firstFree := func(word string) (variable, parameter string) {
		for name := range references(word) {
			ofOutput := text.OnlyIf(strings.HasPrefix(name, v1alpha1.EnvOutputPrefix), free[v1alpha1.EnvOutputPrefix])
			if parameter := cmp.Or(free[name], derived[name], ofOutput); parameter != "" {
				return name, parameter
			}
		}
		return "", ""
	}
	for _, variable := range container.Env {
		_, derived[variable.Name] = firstFree(variable.Value)
	}
	for _, word := range expandedWords(container) {
		if variable, parameter := firstFree(word); parameter != "" {
			return fmt.Errorf("has $(%s) in a command, where Kubernetes would paste whatever a requester gives as %s: "+
				`write "$%s" in a shell script, or give the parameter an enum or a pattern`, variable, parameter, variable)
		}
	}
	return nil
}

// expandedWords lacks those of lifecycle hooks, which the kubelet runs as they are written.
func expandedWords(container *corev1.Container) []string {
	words := slices.Concat(container.Command, container.Args)
	for _, probe := range []*corev1.Probe{container.StartupProbe, container.LivenessProbe, container.ReadinessProbe} {
		if probe != nil && probe.Exec != nil {
			words = append(words, probe.Exec.Command...)
		}
	}
	return words
}

// references yields the NAME of each $(NAME) that the kubelet would look up. It reads $$ as a plain $.
func references(word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := word; ; {
			_, rest, _ = strings.Cut(rest, "$")
			if rest == "" {
				return
			}
			if rest[0] != '(' {
				rest = rest[1:]
				continue
			}
			name, after, closed := strings.Cut(rest[1:], ")")
			if !closed || !yield(name) {
				return
			}
			rest = after
		}
	}
}
