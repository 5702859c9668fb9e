package runner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	// debugScript takes the place of the runner's command. It answers each line with one, and ends with its
	// input. So the container lives only as long as the one client that attaches to it.
	debugScript = "trap 'exit 0' TERM; while read -r line; do echo; done"
	// debugGraceSeconds is for the sidecars, which have no work to finish.
	debugGraceSeconds = 5
)

// ErrNoImage is why a debug pod cannot be built for a runner that leaves its image to the manager, or to a tool.
var ErrNoImage = errors.New("the template names no image for the runner")

// Debug says how a debug pod is to differ from the runner's.
type Debug struct {
	// Session tells the pod from the engine's other debug pods.
	Session string
	// Image replaces the runner's, if it is not empty.
	Image string
	// Owner may be nil.
	Owner           *metav1.OwnerReference
	DeadlineSeconds int64
	// RepeatInit is true if the init containers are no work.
	RepeatInit bool
	// With and Without name containers of the template to keep and to leave out, whatever they are.
	With, Without []string
	KeepLabels    bool
}

// DebugPod is a copy of a runner pod that does none of its work, and belongs to no run.
type DebugPod struct {
	Pod *corev1.Pod
	// Shell is the runner container, which only waits. Beside names the other containers.
	Shell  string
	Beside []string
	// LeftOut names the template's containers that the pod lacks, and DroppedLabels the labels that KeepLabels would keep.
	LeftOut, DroppedLabels []string
}

// BuildDebug returns the pod for a shell in the environment of the runner that opts describes.
func BuildDebug(opts Options, debug Debug) (DebugPod, error) {
	opts.Inputs = opts.Inputs.withoutTools()
	opts.Inputs.Workers = opts.Inputs.WorkersOf(opts.Slot.Step)
	pod, shell, err := fromTemplate(opts)
	if err != nil {
		return DebugPod{}, err
	}
	becomeShell(shell, debug.Image)
	if shell.Image == "" {
		return DebugPod{}, ErrNoImage
	}
	if files := opts.Inputs.Files; files != nil {
		if _, err := mountFilesFolder(&pod.Spec, shell, files.Path); err != nil {
			return DebugPod{}, err
		}
	}
	built := DebugPod{Pod: pod, Shell: shell.Name}
	built.Beside, built.LeftOut, err = splitContainers(&pod.Spec, built.Shell, opts.Inputs, debug)
	if err != nil {
		return DebugPod{}, err
	}
	removeContainers(pod, built.Shell, built.LeftOut)
	if name := missingReference(&pod.Spec, built.Shell, built.LeftOut); name != "" {
		return DebugPod{}, fmt.Errorf("a resourceFieldRef names container %q, which is left out: to run that too, add --with %[1]s", name)
	}
	numberWorker(pod, opts)
	makeIdle(&pod.Spec, debug.DeadlineSeconds)
	built.DroppedLabels = detachFromRun(pod, opts.Slot.Engine.Name, debug)
	// The manager may never have checked this spec, and a sidecar's command runs as it is written.
	if err := cmp.Or(requireImages(pod), checkContainers(pod, "container", opts.Inputs.freeText(opts.Slot.Step))); err != nil {
		return DebugPod{}, err
	}
	return built, setVariables(pod, overlay(variables(opts), []corev1.EnvVar{
		// With the run's, a sweep would take what the shell creates. With none, a selector made of it would match everything.
		literal(v1alpha1.EnvLabel, labelDebugPod+"="+pod.Name),
		podField(v1alpha1.EnvUID, "metadata.uid"),
	}))
}

// withoutTools leaves a tool's step the template's runner, since the tools' image has no shell.
func (in Inputs) withoutTools() Inputs {
	in.Steps = slices.Clone(in.Steps)
	for i := range in.Steps {
		if step := &in.Steps[i]; enginestate.UsesTool(*step) {
			step.Tool, step.Command = nil, []string{"sh"}
		}
	}
	in.Guards = slices.DeleteFunc(slices.Clone(in.Guards), func(guard v1alpha1.Guard) bool { return len(guard.Tool) > 0 })
	return in
}

func becomeShell(runner *corev1.Container, image string) {
	runner.Image, runner.Command, runner.Args = cmp.Or(image, runner.Image), []string{"sh", "-c", debugScript}, nil
	// With a terminal, containerd would keep the input open when the client has gone.
	runner.Stdin, runner.StdinOnce, runner.TTY = true, true, false
	runner.Ports = nil
}

// splitContainers names those beside the runner that the pod keeps, and those that it does not.
func splitContainers(spec *corev1.PodSpec, runner string, in Inputs, debug Debug) (kept, leftOut []string, _ error) {
	others := slices.DeleteFunc(namesOf(slices.Concat(spec.InitContainers, spec.Containers)), func(name string) bool { return name == runner })
	for _, name := range slices.Concat(debug.With, debug.Without) {
		if !slices.Contains(others, name) {
			return nil, nil, fmt.Errorf("the template has no container %q beside the runner: it has %s", name, cmp.Or(text.List(others, maxNamed), "none"))
		}
	}
	work := slices.Concat(in.WorkContainers, in.guardNames(), debug.Without)
	if in.Teardown != nil {
		work = append(work, in.Teardown.SkipContainers...)
	}
	if !debug.RepeatInit {
		work = append(work, ordinaryInit(spec)...)
	}
	if checkWhoDecides(in) != nil {
		// Nothing tells which of them is a sidecar.
		work = append(work, namesOf(spec.Containers)...)
	}
	for _, name := range others {
		if slices.Contains(work, name) && !slices.Contains(debug.With, name) {
			leftOut = append(leftOut, name)
		} else {
			kept = append(kept, name)
		}
	}
	return kept, leftOut, nil
}

// makeIdle takes out what would act by itself, end the shell, or keep a run's pod off the node.
func makeIdle(spec *corev1.PodSpec, deadlineSeconds int64) {
	spec.ActiveDeadlineSeconds, spec.TerminationGracePeriodSeconds = &deadlineSeconds, new(int64(debugGraceSeconds))
	dropKueueGates(spec)
	if spec.Affinity != nil {
		// It works both ways.
		spec.Affinity.PodAntiAffinity = nil
	}
	for _, container := range containers(spec) {
		container.Lifecycle, container.LivenessProbe, container.ReadinessProbe = nil, nil, nil
		// A native sidecar's has the shell wait until that is up.
		if !podstatus.IsSidecar(container) {
			container.StartupProbe = nil
		}
		for i := range container.Ports {
			container.Ports[i].HostPort = 0
		}
	}
}
