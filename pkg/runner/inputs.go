package runner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
)

const defaultRunnerContainer = "runner"

// Inputs is what a run keeps once its runner has started.
type Inputs struct {
	Template        corev1.PodTemplateSpec `json:"template"`
	RunnerContainer string                 `json:"runnerContainer,omitempty"`
	WorkContainers  []string               `json:"workContainers,omitempty"`
	Env             []corev1.EnvVar        `json:"env,omitempty"`
	Steps           []v1alpha1.Step        `json:"steps,omitempty"`
	Targets         []v1alpha1.Target      `json:"targets,omitempty"`
	Teardown        *v1alpha1.Teardown     `json:"teardown,omitempty"`
	Files           *v1alpha1.FilesSpec    `json:"files,omitempty"`
	Parameters      []v1alpha1.Parameter   `json:"parameters,omitempty"`
	Guards          []v1alpha1.Guard       `json:"guards,omitempty"`
	Workers         *v1alpha1.WorkersSpec  `json:"workers,omitempty"`
	// Job has only the rules that shape a pod.
	Job *v1alpha1.JobRules `json:"job,omitempty"`
}

func (in Inputs) guardNames() (names []string) {
	for _, guard := range in.Guards {
		names = append(names, guard.Container)
	}
	return names
}

func (in Inputs) isGuard(container string) bool {
	return slices.Contains(in.guardNames(), container)
}

// Occasion is what a tick or a request tells a run. Each field may be empty.
type Occasion struct {
	ScheduledTime *metav1.Time
	Request       string
	Parameters    map[string]string
}

// Worker is what a pod is told of the run's workers. It is empty without any.
type Worker struct {
	Total int32
	Value string
	// Retries is what this one has spent.
	Retries v1alpha1.RetryStatus
	// Doubted is true if an earlier create of this pod may still be on its way.
	Doubted bool
}

// Options says which pod to build.
type Options struct {
	Slot   Slot
	Inputs Inputs
	// Occasion is what the run was asked for with.
	Occasion Occasion
	Worker   Worker
	Progress Progress
	// Job is the controller of the pods of a managed Job, or nil.
	Job *metav1.OwnerReference
	// DefaultImage is for a runner container that names none.
	DefaultImage string
	// HelperImage is the manager's image, for tools, and for the sidecar that Inputs.Files needs.
	HelperImage string
	// AvoidNodes are used only if no other node fits.
	AvoidNodes []string
}

// template is a copy. Steps that bring all that they run need no container in it.
func (in Inputs) template() *corev1.PodTemplateSpec {
	template := in.Template.DeepCopy()
	if len(in.StepsWithPods()) > 0 && !slices.ContainsFunc(template.Spec.Containers, func(c corev1.Container) bool { return !in.isGuard(c.Name) }) {
		template.Spec.Containers = append(template.Spec.Containers, corev1.Container{Name: cmp.Or(in.RunnerContainer, defaultRunnerContainer)})
	}
	return template
}

// pickRunner returns a pointer into candidates.
func (in Inputs) pickRunner(candidates []corev1.Container) (*corev1.Container, error) {
	if len(candidates) == 0 {
		return nil, errors.New("the template has no containers: add one to template.spec.containers")
	}
	names, name := namesOf(candidates), in.RunnerContainer
	if i := slices.Index(names, cmp.Or(name, defaultRunnerContainer)); i >= 0 {
		return &candidates[i], nil
	}
	if name == "" {
		return &candidates[max(0, slices.IndexFunc(names, func(name string) bool { return !in.isGuard(name) }))], nil
	}
	return nil, fmt.Errorf("runnerContainer %q is not in the template: choose one of %s", name, strings.Join(names, ", "))
}

func namesOf(list []corev1.Container) []string {
	names := make([]string, len(list))
	for i := range list {
		names[i] = list[i].Name
	}
	return names
}

// containers lists the init containers, then the others.
func containers(spec *corev1.PodSpec) []*corev1.Container {
	all := make([]*corev1.Container, 0, len(spec.InitContainers)+len(spec.Containers))
	for _, list := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

// InputsBesideTemplate picks from a spec what says which work a run does. Stored digests depend on it.
func InputsBesideTemplate(spec *v1alpha1.RunEngineSpec) Inputs {
	in := Inputs{RunnerContainer: spec.RunnerContainer, WorkContainers: spec.WorkContainers, Env: spec.Env, Targets: spec.Targets, Files: spec.Files}
	in.Guards, in.Steps, in.Workers = spec.Guards, stepsAsInputs(spec.Steps), workersAsInputs(spec.Workers)
	if spec.Workers != nil && spec.Job != nil {
		// A Job's may change during a run.
		in.Workers.Count = 0
	}
	if job := spec.Job; job != nil {
		in.Job = &v1alpha1.JobRules{AwaitContainers: job.AwaitContainers, RestartInPlace: job.RestartInPlace, ContainerRestarts: job.ContainerRestarts}
	}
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

// Config returns the sorted names of the ConfigMaps and Secrets whose data reaches the runner pod's containers.
func (in Inputs) Config() (configMaps, secrets []string) {
	spec := in.Template.Spec.DeepCopy()
	if runner, err := in.pickRunner(spec.Containers); err == nil {
		runner.Env = overlay(runner.Env, in.Env)
	}
	for _, step := range in.Steps {
		spec.Containers = append(spec.Containers, corev1.Container{Env: step.Env})
	}
	for _, container := range containers(spec) {
		for _, source := range container.EnvFrom {
			configMaps = named(configMaps, source.ConfigMapRef, func(r *corev1.ConfigMapEnvSource) string { return r.Name })
			secrets = named(secrets, source.SecretRef, func(r *corev1.SecretEnvSource) string { return r.Name })
		}
		for _, variable := range container.Env {
			if source := variable.ValueFrom; source != nil {
				configMaps = named(configMaps, source.ConfigMapKeyRef, func(r *corev1.ConfigMapKeySelector) string { return r.Name })
				secrets = named(secrets, source.SecretKeyRef, func(r *corev1.SecretKeySelector) string { return r.Name })
			}
		}
	}
	for _, volume := range spec.Volumes {
		configMaps = named(configMaps, volume.ConfigMap, func(r *corev1.ConfigMapVolumeSource) string { return r.Name })
		secrets = named(secrets, volume.Secret, func(r *corev1.SecretVolumeSource) string { return r.SecretName })
		if volume.Projected == nil {
			continue
		}
		for _, source := range volume.Projected.Sources {
			configMaps = named(configMaps, source.ConfigMap, func(r *corev1.ConfigMapProjection) string { return r.Name })
			secrets = named(secrets, source.Secret, func(r *corev1.SecretProjection) string { return r.Name })
		}
	}
	for _, step := range in.stepNames() {
		if workers := in.WorkersOf(step); workers != nil && workers.ValuesFrom != nil {
			configMaps = named(configMaps, workers.ValuesFrom.ConfigMapKeyRef, func(r *v1alpha1.ConfigMapKey) string { return r.Name })
		}
	}
	slices.Sort(configMaps)
	slices.Sort(secrets)
	return slices.Compact(configMaps), slices.Compact(secrets)
}

func named[T any](names []string, reference *T, name func(*T) string) []string {
	if reference == nil || name(reference) == "" {
		return names
	}
	return append(names, name(reference))
}
