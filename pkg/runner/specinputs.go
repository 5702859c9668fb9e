package runner

import (
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
)

// InputsBesideTemplate picks from a spec what says which work a run does. Stored digests depend on it.
func InputsBesideTemplate(spec *v1alpha1.RunEngineSpec) Inputs {
	in := Inputs{RunnerContainer: spec.RunnerContainer, WorkContainers: spec.WorkContainers, Env: spec.Env, Steps: spec.Steps, Targets: spec.Targets, Files: spec.Files}
	in.Guards, in.Workers = spec.Guards, spec.Workers
	for _, parameter := range spec.Parameters {
		parameter.Description = ""
		in.Parameters = append(in.Parameters, parameter)
	}
	if teardown := spec.Cleanup.Teardown; teardown != nil {
		// These are settings, and no part of the work.
		in.Teardown = new(*teardown)
		in.Teardown.TimeoutSeconds, in.Teardown.HoldDeletion = nil, nil
	}
	return in
}

// Digests are those that a status has as inputs.run and inputs.emptyFields.
func (in Inputs) Digests() (run, emptyFields string) {
	return digest.Of(in), digest.OfEmptyFields(in)
}

// SameInputs reports whether the manager takes two specs for the same work. It sees only the name of a referenced template.
func SameInputs(a, b *v1alpha1.RunEngineSpec) bool {
	return digestsOf(a) == digestsOf(b) && equality.Semantic.DeepEqual(a.PodTemplateRef, b.PodTemplateRef)
}

func digestsOf(spec *v1alpha1.RunEngineSpec) [2]string {
	in := InputsBesideTemplate(spec)
	if spec.Template != nil {
		in.Template = *spec.Template
	}
	run, emptyFields := in.Digests()
	return [2]string{run, emptyFields}
}
