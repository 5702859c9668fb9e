package runner

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
)

// All that the manager knows of tools is the program, and its three commands that are none.
const (
	toolsProgram   = "/tools"
	commandCheck   = "check"
	commandUndo    = "undo"
	commandStarted = "started"

	guardVolume = "runengine-guards"
	guardMount  = "/run/runengine"
	// guardPatience is in probes, one a second. The pod checks give up long before.
	guardPatience = 24 * 60 * 60
)

// toolCommand is an entry of v1alpha1.EnvTools.
type toolCommand struct {
	Step  string   `json:"step,omitempty"`
	Guard string   `json:"guard,omitempty"`
	Args  []string `json:"args"`
	// Own names the variables that the step sets for itself.
	Own []string `json:"own,omitempty"`
}

func (in Inputs) toolCommands() (commands []toolCommand) {
	for _, step := range in.Steps {
		if enginestate.UsesTool(step) {
			command := toolCommand{Step: step.Name, Args: step.Tool}
			for _, variable := range step.Env {
				command.Own = append(command.Own, variable.Name)
			}
			commands = append(commands, command)
		}
	}
	for _, guard := range in.Guards {
		if len(guard.Tool) > 0 {
			commands = append(commands, toolCommand{Guard: guard.Container, Args: guard.Tool})
		}
	}
	return commands
}

// HasTeardown is also true for the one that tools bring.
func (in Inputs) HasTeardown() bool {
	return in.Teardown != nil || in.needsUndo()
}

func (in Inputs) needsUndo() bool {
	return slices.ContainsFunc(in.Steps, enginestate.UsesTool)
}

func checkToolsCanRun(spec *corev1.PodSpec, opts Options) error {
	switch {
	case len(opts.Inputs.toolCommands()) == 0:
	case opts.HelperImage == "":
		return errors.New("a tool needs the manager's image, and the manager has none for it: set its --helper-image to its own image")
	case spec.OS != nil && spec.OS.Name == corev1.Windows:
		return errors.New("a tool needs a Linux pod")
	}
	return nil
}

// toolContainer has the runner's variables, which a tool's words may name.
func toolContainer(name string, words []string, spec *corev1.PodSpec, runner *corev1.Container, opts Options) corev1.Container {
	args := make([]string, len(words))
	for i, word := range words {
		args[i] = strings.ReplaceAll(word, "$", "$$")
	}
	own := runner.DeepCopy()
	return corev1.Container{
		Name: name, Image: opts.HelperImage, Command: []string{toolsProgram}, Args: args,
		Env: slices.DeleteFunc(own.Env, func(v corev1.EnvVar) bool { return v.ValueFrom != nil && v.ValueFrom.ResourceFieldRef != nil }), EnvFrom: own.EnvFrom,
		VolumeMounts: slices.DeleteFunc(own.VolumeMounts, func(mount corev1.VolumeMount) bool { return !mountsToken(mount) && !mountsConfig(spec, mount) }),
		Resources:    sidecarResources(spec, runner), SecurityContext: sidecarSecurity(spec, runner),
	}
}

// mountsToken is for a template that turns the automatic token off, and mounts its own.
func mountsToken(mount corev1.VolumeMount) bool {
	return strings.HasPrefix(mount.MountPath, tokenMount)
}

// mountsConfig is true for a mount that may hold certificates, unless it would hide something of the tool's.
func mountsConfig(spec *corev1.PodSpec, mount corev1.VolumeMount) bool {
	hides := func(own string) bool {
		return strings.HasPrefix(own+"/", strings.TrimSuffix(path.Clean(mount.MountPath), "/")+"/")
	}
	return !hides(toolsProgram) && !hides(guardMount) && slices.ContainsFunc(spec.Volumes, func(v corev1.Volume) bool {
		return v.Name == mount.Name && (v.Secret != nil || v.ConfigMap != nil || v.Projected != nil)
	})
}

func becomeTool(spec *corev1.PodSpec, runner *corev1.Container, words []string, opts Options) {
	*runner = toolContainer(runner.Name, words, spec, runner, opts)
}

// overAllTools is a container for a command that goes through them all. It has no step's own variables.
func overAllTools(name, command string, spec *corev1.PodSpec, opts Options) (corev1.Container, error) {
	template := opts.Inputs.template()
	runner, err := opts.Inputs.pickRunner(template.Spec.Containers)
	if err != nil {
		return corev1.Container{}, err
	}
	runner.Env = overlay(runner.Env, opts.Inputs.Env)
	container := toolContainer(name, []string{command}, spec, runner, opts)
	container.Env = overlay(container.Env, []corev1.EnvVar{literal(v1alpha1.EnvTools, asJSON(opts.Inputs.toolCommands()))})
	return container, nil
}

// addToolContainers adds the guards that are tools, and until any work has started, the check of all tools. Neither counts as work.
func addToolContainers(pod *corev1.Pod, opts Options) error {
	if len(opts.Inputs.toolCommands()) == 0 {
		return nil
	}
	check, err := overAllTools(v1alpha1.CheckContainer, commandCheck, &pod.Spec, opts)
	if err != nil {
		return err
	}
	var guards []corev1.Container
	for _, guard := range opts.Inputs.Guards {
		if len(guard.Tool) == 0 {
			continue
		}
		if slices.Contains(namesOf(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)), guard.Container) {
			return fmt.Errorf("guards has a tool named %q, and the template has a container of that name: rename one of them", guard.Container)
		}
		guards = append(guards, guardContainer(guard, &pod.Spec, &check, opts))
	}
	// After the template's sidecars, through which a guard may have to go, and before any work.
	firstWork := slices.IndexFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return !podstatus.IsSidecar(&c) })
	if firstWork < 0 {
		firstWork = len(pod.Spec.InitContainers)
	}
	pod.Spec.InitContainers = slices.Insert(pod.Spec.InitContainers, firstWork, guards...)
	if !opts.Progress.Started {
		pod.Spec.InitContainers = slices.Insert(pod.Spec.InitContainers, firstWork, check)
	}
	if len(guards) == 0 {
		return nil
	}
	return addEmptyDir(&pod.Spec, guardVolume)
}

func guardContainer(guard v1alpha1.Guard, spec *corev1.PodSpec, like *corev1.Container, opts Options) corev1.Container {
	container := toolContainer(guard.Container, guard.Tool, spec, like, opts)
	container.Env = slices.DeleteFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == v1alpha1.EnvTools })
	container.Env = overlay(container.Env, []corev1.EnvVar{literal(v1alpha1.EnvGuard, guard.Container), literal(v1alpha1.EnvGuardResumes, fmt.Sprint(resumesGuards(opts)))})
	container.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
	container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{Name: guardVolume, MountPath: guardMount, SubPath: guard.Container})
	container.StartupProbe = &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{toolsProgram, commandStarted}}},
		PeriodSeconds: 1, TimeoutSeconds: 5, FailureThreshold: guardPatience,
	}
	return container
}

// addUndo puts the undo of the tools before the user's teardown, or in its place.
func addUndo(pod *corev1.Pod, teardown *corev1.Container, opts Options) error {
	if !opts.Inputs.needsUndo() {
		return nil
	}
	undo, err := overAllTools(v1alpha1.UndoContainer, commandUndo, &pod.Spec, opts)
	undo.VolumeMounts = slices.DeleteFunc(undo.VolumeMounts, func(mount corev1.VolumeMount) bool { return !mountsToken(mount) })
	switch {
	case err != nil:
		return err
	case opts.Inputs.Teardown != nil:
		pod.Spec.InitContainers = slices.Insert(pod.Spec.InitContainers, 0, undo)
		return nil
	}
	undo.Name = teardown.Name
	pod.Annotations[annotationOnlyUndo] = "true"
	*teardown = undo
	// Nothing of the template's may keep the undo from running.
	return leaveOut(pod, undo.Name, namesOf(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)))
}

const annotationOnlyUndo = "runengine.dev/only-undo"

// OnlyUndoes reports whether a teardown pod does nothing about the targets that no tool has changed.
func OnlyUndoes(pod *corev1.Pod) bool {
	return pod.Annotations[annotationOnlyUndo] != ""
}

// UndoOutput is the termination message of the undo, where that comes before the user's teardown.
func UndoOutput(pod *corev1.Pod) string {
	if exit := realExit(statusOf(pod.Status.InitContainerStatuses, v1alpha1.UndoContainer)); exit != nil {
		return exit.Message
	}
	return ""
}

// toolsRefused is the check's own verdict, which is about the spec or the pod's rights.
func toolsRefused(f exitFacts) Verdict {
	if f.container.Name != v1alpha1.CheckContainer || f.exit.ExitCode != 1 || f.exit.Message == "" {
		return Verdict{}
	}
	return verdict(v1alpha1.ReasonInvalidSpec, "%s", text.Paragraph("Nothing was run, because a tool would fail in "+text.Line(f.exit.Message, enginestate.MaxMessage)))
}
