// Package enginetest builds the engines that tests create.
package enginetest

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// RunnerName is the container that a new builder's template has.
const RunnerName = "runner"

// EngineBuilder is an engine in the making. Each method returns a changed copy,
// so one builder can be the base of several engines.
type EngineBuilder struct {
	engine *v1alpha1.RunEngine
}

// Engine begins an engine whose inline template has a runner container with no image.
func Engine(name string) EngineBuilder {
	return EngineBuilder{&v1alpha1.RunEngine{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.Kind},
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: v1alpha1.RunEngineSpec{
			Template: &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: RunnerName}}}},
		},
	}}
}

// Build returns the engine.
func (b EngineBuilder) Build() *v1alpha1.RunEngine {
	return b.engine.DeepCopy()
}

// With makes any change to the engine.
func (b EngineBuilder) With(change func(*v1alpha1.RunEngine)) EngineBuilder {
	engine := b.Build()
	change(engine)
	return EngineBuilder{engine}
}

// Spec makes any change to the engine's spec.
func (b EngineBuilder) Spec(change func(*v1alpha1.RunEngineSpec)) EngineBuilder {
	return b.With(func(e *v1alpha1.RunEngine) { change(&e.Spec) })
}

// Pod makes any change to the inline template's spec.
func (b EngineBuilder) Pod(change func(*corev1.PodSpec)) EngineBuilder {
	return b.With(func(e *v1alpha1.RunEngine) { change(&e.Spec.Template.Spec) })
}

// Runner makes any change to the inline template's first container.
func (b EngineBuilder) Runner(change func(*corev1.Container)) EngineBuilder {
	return b.Pod(func(pod *corev1.PodSpec) { change(&pod.Containers[0]) })
}

// Namespace sets the engine's namespace.
func (b EngineBuilder) Namespace(namespace string) EngineBuilder {
	return b.With(func(e *v1alpha1.RunEngine) { e.Namespace = namespace })
}

// Finalizer adds a finalizer to the engine.
func (b EngineBuilder) Finalizer(name string) EngineBuilder {
	return b.With(func(e *v1alpha1.RunEngine) { e.Finalizers = append(e.Finalizers, name) })
}

// Image sets the runner's image.
func (b EngineBuilder) Image(image string) EngineBuilder {
	return b.Runner(func(c *corev1.Container) { c.Image = image })
}

// Command sets the runner's command.
func (b EngineBuilder) Command(command ...string) EngineBuilder {
	return b.Runner(func(c *corev1.Container) { c.Command = command })
}

// Container adds a container beside the runner.
func (b EngineBuilder) Container(name, image string, command ...string) EngineBuilder {
	return b.Pod(func(pod *corev1.PodSpec) {
		pod.Containers = append(pod.Containers, corev1.Container{Name: name, Image: image, Command: command})
	})
}

// InitContainer adds an init container.
func (b EngineBuilder) InitContainer(name, image string, command ...string) EngineBuilder {
	return b.Pod(func(pod *corev1.PodSpec) {
		pod.InitContainers = append(pod.InitContainers, corev1.Container{Name: name, Image: image, Command: command})
	})
}

// NativeSidecar adds an init container that runs beside the runner.
func (b EngineBuilder) NativeSidecar(name, image string, command ...string) EngineBuilder {
	return b.InitContainer(name, image, command...).Pod(func(pod *corev1.PodSpec) {
		pod.InitContainers[len(pod.InitContainers)-1].RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
	})
}

// ServiceAccount sets the pod's ServiceAccount.
func (b EngineBuilder) ServiceAccount(name string) EngineBuilder {
	return b.Pod(func(pod *corev1.PodSpec) { pod.ServiceAccountName = name })
}

// TerminationGracePeriod sets the pod's own grace period.
func (b EngineBuilder) TerminationGracePeriod(seconds int64) EngineBuilder {
	return b.Pod(func(pod *corev1.PodSpec) { pod.TerminationGracePeriodSeconds = &seconds })
}

// TemplateRef replaces the inline template with a reference to a PodTemplate.
func (b EngineBuilder) TemplateRef(name string) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Template, spec.PodTemplateRef = nil, &v1alpha1.PodTemplateReference{Name: name}
	})
}

// Env adds to spec.env.
func (b EngineBuilder) Env(name, value string) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Env = append(spec.Env, corev1.EnvVar{Name: name, Value: value})
	})
}

// State sets spec.engineState.
func (b EngineBuilder) State(state v1alpha1.EngineState) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.EngineState = state })
}

// RunID sets spec.runID.
func (b EngineBuilder) RunID(id string) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.RunID = id })
}

// RerunPolicy sets spec.rerunPolicy.
func (b EngineBuilder) RerunPolicy(policy v1alpha1.RerunPolicy) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.RerunPolicy = policy })
}

// Timeout sets spec.timeoutSeconds.
func (b EngineBuilder) Timeout(seconds int32) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.TimeoutSeconds = &seconds })
}

// TTL sets spec.ttlSecondsAfterFinished.
func (b EngineBuilder) TTL(seconds int32) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.TTLSecondsAfterFinished = &seconds })
}

// Cleanup sets spec.cleanup.
func (b EngineBuilder) Cleanup(cleanup v1alpha1.CleanupSpec) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup = cleanup })
}

// Retry sets spec.retry.
func (b EngineBuilder) Retry(retry v1alpha1.RetrySpec) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Retry = retry })
}

// PodCheck adds to spec.podChecks.
func (b EngineBuilder) PodCheck(check v1alpha1.PodCheck) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.PodChecks = append(spec.PodChecks, check) })
}

// Steps adds to spec.steps.
func (b EngineBuilder) Steps(names ...string) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) {
		for _, name := range names {
			spec.Steps = append(spec.Steps, v1alpha1.Step{Name: name})
		}
	})
}

// Files sets spec.files.path.
func (b EngineBuilder) Files(path string) EngineBuilder {
	return b.Spec(func(s *v1alpha1.RunEngineSpec) { s.Files = &v1alpha1.FilesSpec{Path: path} })
}

// Workers sets spec.workers.
func (b EngineBuilder) Workers(workers v1alpha1.WorkersSpec) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Workers = &workers })
}

// Guard makes a container of the template a guard.
func (b EngineBuilder) Guard(container string) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Guards = append(spec.Guards, v1alpha1.Guard{Container: container})
	})
}

// Teardown sets spec.cleanup.teardown.
func (b EngineBuilder) Teardown(teardown v1alpha1.Teardown) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Teardown = &teardown })
}

// CleanupResource adds to spec.cleanup.resources.
func (b EngineBuilder) CleanupResource(group, resource string) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Cleanup.Resources = append(spec.Cleanup.Resources, v1alpha1.CleanupResource{Group: group, Resource: resource})
	})
}

// RerunOn sets spec.rerunOn.
func (b EngineBuilder) RerunOn(triggers ...v1alpha1.RerunTrigger) EngineBuilder {
	return b.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.RerunOn = triggers })
}
