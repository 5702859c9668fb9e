package simulation

import (
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
)

// lastWords are the termination message of a pod's runner. That of a step gives the pod's name as an output, even when it fails.
func (wl *workload) lastWords() string {
	if wl.slot.Step == "" || wl.main.code == 137 {
		return ""
	}
	return "runengine: output " + wl.slot.Step + "=" + wl.name + "\n"
}

func outputVariable(step string) string { return v1alpha1.EnvOutputPrefix + strings.ToUpper(step) }

// checkOutputs is for each pod of a run with steps. Only a teardown also gets those of the step that has failed.
func (w *world) checkOutputs(created *workload, p progress) {
	var allowed []string
	for _, step := range p.steps {
		if step.passed || created.isTeardown() && step.name == p.next().name {
			allowed = append(allowed, outputVariable(step.name))
		}
		if told := variableOf(created.pod, outputVariable(step.name)); step.passed && !w.isOutputOf(step, strings.Split(told, "\n")) {
			w.breaks(handsOnOutputs, "%s is told %q of step %s", created.name, told, step.name)
		}
	}
	for _, variable := range runnerOf(created.pod).Env {
		if strings.HasPrefix(variable.Name, v1alpha1.EnvOutputPrefix) && !slices.Contains(allowed, variable.Name) {
			w.breaks(handsOnOutputs, "%s has %s, of no step that has passed", created.name, variable.Name)
		}
	}
}

// isOutputOf wants a line for each worker, in the order of the run that has passed the step.
func (w *world) isOutputOf(step stepProgress, lines []string) bool {
	if len(lines) != int(w.workersSpec(step.name).Count) {
		return false
	}
	missing := func(wl *workload) bool {
		// A success that was disturbed may have counted as a failure that is tolerated.
		counted := !wl.disturbed || wl.outcome == v1alpha1.ReasonRunnerSucceeded
		inPlace := wl.runKey() != step.passedIn || lines[wl.slot.Worker] == wl.name
		return counted && (!slices.Contains(lines, wl.name) || !inPlace)
	}
	foreign := func(line string) bool {
		return line != "" && !slices.ContainsFunc(w.workloads, func(wl *workload) bool { return wl.name == line && wl.slot.Step == step.name })
	}
	return !slices.ContainsFunc(step.successes, missing) && !slices.ContainsFunc(lines, foreign)
}
