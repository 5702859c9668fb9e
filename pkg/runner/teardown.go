package runner

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Ending is what a teardown is told about the attempt before it.
type Ending struct {
	Outcome        v1alpha1.Phase
	Reason         v1alpha1.Reason
	Outputs        map[string]string
	ChangedTargets []v1alpha1.TargetStatus
	// KeepsArgs is for a run that began when a teardown's command left the runner's args in place.
	KeepsArgs bool
}

// BuildTeardown returns the pod for the try that opts.Slot.Try names. The engine is not
// its owner, because a foreground deletion of the engine would take it.
func BuildTeardown(opts Options, ending Ending) (*corev1.Pod, error) {
	if !opts.Inputs.HasTeardown() || opts.Slot.Try < 1 {
		return nil, errors.New("there is no teardown to build")
	}
	teardown := cmp.Or(opts.Inputs.Teardown.DeepCopy(), &v1alpha1.Teardown{})
	opts.Slot.Step = ""
	pod, container, err := fromTemplate(opts)
	if err != nil {
		return nil, err
	}
	if ending.KeepsArgs && len(teardown.Args) == 0 {
		teardown.Args = container.Args
	}
	becomeTeardown(container, teardown)
	pod.Spec.ActiveDeadlineSeconds = nil
	dropKueueGates(&pod.Spec)
	if err := dropWork(pod, container.Name, teardown.SkipContainers, opts.Inputs); err != nil {
		return nil, err
	}
	// That has moved the containers.
	container = runnerSpec(pod)
	// Nothing is kept of it, but the runner's program may expect the folder.
	if files := opts.Inputs.Files; files != nil {
		if _, err := mountFilesFolder(&pod.Spec, container, files.Path); err != nil {
			return nil, err
		}
	}

	if err := addUndo(pod, container, opts); err != nil {
		return nil, err
	}
	if runnerSpec(pod).Image == "" {
		return nil, errors.New("the template names no image for it: set cleanup.teardown.image")
	}
	if ending.Outputs == nil {
		ending.Outputs = map[string]string{}
	}
	return pod, setVariables(pod, slices.Concat(variables(opts), []corev1.EnvVar{
		literal(v1alpha1.EnvOutcome, string(ending.Outcome)),
		literal(v1alpha1.EnvReason, string(ending.Reason)),
		literal(v1alpha1.EnvOutputs, asJSON(ending.Outputs)),
		literal(v1alpha1.EnvChangedTargets, asJSON(append([]v1alpha1.TargetStatus{}, ending.ChangedTargets...))),
	}))
}

func becomeTeardown(container *corev1.Container, teardown *v1alpha1.Teardown) {
	container.Image = cmp.Or(teardown.Image, container.Image)
	if len(teardown.Command) > 0 {
		container.Command = teardown.Command
	}
	// The runner's args could make the teardown's command repeat the work.
	container.Args = teardown.Args
	container.Env = overlay(container.Env, teardown.Env)
	// These watch the runner's work, and would kill any other.
	container.StartupProbe, container.LivenessProbe, container.ReadinessProbe = nil, nil, nil
}

// dropKueueGates is for a pod beside the run's own. Kueue lifts its gates only for the pods that it has admitted, and none after a preemption.
func dropKueueGates(spec *corev1.PodSpec) {
	spec.SchedulingGates = slices.DeleteFunc(spec.SchedulingGates, func(gate corev1.PodSchedulingGate) bool { return strings.HasPrefix(gate.Name, kueuePrefix) })
}
