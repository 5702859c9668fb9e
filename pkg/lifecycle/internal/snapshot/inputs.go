package snapshot

import (
	"cmp"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/runner"
)

// Present is what a decision needs to know of the inputs that a run would be made from now,
// unless it builds a pod. It stays small however large they are.
type Present struct {
	// Digests.Run is empty while the referenced template is missing.
	Digests v1alpha1.InputDigests
	// Rerun is what rerunOn compares. ConfigPastLimit counts what its Config leaves out.
	Rerun           v1alpha1.RerunStatus
	ConfigPastLimit int
	// ConfigRead is true once each object in Rerun.Config has its digest.
	ConfigRead bool
	// Assumed is true if the inputs cannot be read, and are taken to be the run's.
	Assumed bool
}

// AssumingInputsOf is a snapshot in which the present inputs are those of that run.
func (s Snapshot) AssumingInputsOf(status *v1alpha1.RunEngineStatus) *Snapshot {
	s.Present = &Present{Digests: status.Inputs, Rerun: status.Rerun, ConfigRead: true, Assumed: true}
	return &s
}

// TemplateMissing reports whether the referenced PodTemplate does not exist.
func (p *Present) TemplateMissing() bool {
	return p.Digests.Run == ""
}

// engineInputs is what the engine itself says about its pods. Stored digests
// depend on this shape: a new field must be left out while it is empty.
type engineInputs struct {
	Inputs         string                         `json:"inputs"`
	PodTemplateRef *v1alpha1.PodTemplateReference `json:"podTemplateRef,omitempty"`
	PodChecks      []v1alpha1.PodCheck            `json:"podChecks,omitempty"`
	Resources      []v1alpha1.CleanupResource     `json:"resources,omitempty"`
}

// InputsOf is PresentInputs without the description, which is the dearer part.
func InputsOf(spec *v1alpha1.RunEngineSpec, referenced *corev1.PodTemplateSpec) *runner.Inputs {
	in := runner.InputsBesideTemplate(spec)
	in.Template = ptr.Deref(cmp.Or(spec.Template, referenced), in.Template)
	return &in
}

// PresentInputs takes a whole spec, and its referenced template if that exists.
func PresentInputs(spec *v1alpha1.RunEngineSpec, referenced *corev1.PodTemplateSpec) (*runner.Inputs, Present) {
	in, template := runner.InputsBesideTemplate(spec), spec.Template
	own := engineInputs{PodTemplateRef: spec.PodTemplateRef, PodChecks: spec.PodChecks, Resources: spec.Cleanup.Resources}
	if template == nil {
		own.Inputs, template = digest.Of(in), referenced
	}
	present := Present{Digests: v1alpha1.InputDigests{Teardown: in.HasTeardown(), Workers: enginestate.WorkerInputsOf(spec.Workers), Approval: requestqueue.ApprovalDigest(spec, referenced)}}
	present.Digests.OnlyUndo = in.HasTeardown() && in.Teardown == nil
	for _, step := range (runner.Inputs{Steps: spec.Steps}).StepsWithPods() {
		parallelism := ptr.Deref(step.Workers, v1alpha1.WorkersSpec{}).Parallelism
		present.Digests.Steps = append(present.Digests.Steps, v1alpha1.StepInputs{Name: step.Name, Workers: enginestate.WorkerInputsOf(step.Workers), Parallelism: parallelism, Tool: enginestate.UsesTool(step)})
	}
	if template != nil {
		in.Template = *template
		present.Digests.Run, present.Digests.EmptyFields = in.Digests()
		present.watch(in, spec.RerunOn)
		if spec.RunID != "" {
			present.Digests.Work = digest.Of(withoutJobIdentity(withoutJobRules(in, spec)))
		}
	}
	if spec.Template != nil {
		own.Inputs = present.Digests.Run
	}
	present.Digests.Engine = digest.Of(own)
	return &in, present
}

// withoutJobRules leaves what the work is, and not how a Job counts and repeats it. Stored markers depend on this.
func withoutJobRules(in runner.Inputs, spec *v1alpha1.RunEngineSpec) runner.Inputs {
	if in.Job != nil && in.Workers != nil {
		in.Workers = &v1alpha1.WorkersSpec{Count: spec.Workers.Count, StartTogether: spec.Workers.StartTogether, Values: spec.Workers.Values, ValuesFrom: spec.Workers.ValuesFrom}
		if spec.Job.UntilFirstSuccess && spec.Workers.Count == 1 && !spec.Workers.StartTogether {
			in.Workers = nil
		}
	}
	in.Job = nil
	return in
}

// withoutJobIdentity leaves out what Kubernetes makes of a Job's name and UID.
func withoutJobIdentity(in runner.Inputs) runner.Inputs {
	template := &in.Template
	if template.Spec.Hostname == template.Labels[batchv1.JobNameLabel] {
		template.Spec.Hostname = ""
	}
	template.Labels = maps.Clone(template.Labels)
	for _, label := range []string{batchv1.ControllerUidLabel, batchv1.JobNameLabel, "controller-uid", "job-name"} {
		delete(template.Labels, label)
	}
	return in
}

func (p *Present) watch(in runner.Inputs, triggers []v1alpha1.RerunTrigger) {
	if slices.Contains(triggers, v1alpha1.RerunOnSpecChange) {
		in.Teardown = nil
		p.Rerun.Spec, p.Rerun.EmptyFields = digest.Of(in), p.Digests.EmptyFields
	}
	if slices.Contains(triggers, v1alpha1.RerunOnConfigChange) {
		configMaps, secrets := in.Config()
		p.watchConfig("ConfigMap", configMaps)
		p.watchConfig("Secret", secrets)
	}
}

func (p *Present) watchConfig(kind string, names []string) {
	for _, name := range names {
		if len(p.Rerun.Config) == enginestate.MaxConfig {
			p.ConfigPastLimit++
		} else {
			p.Rerun.Config = append(p.Rerun.Config, v1alpha1.ConfigStatus{Kind: kind, Name: text.Line(name, enginestate.MaxCause)})
		}
	}
}
