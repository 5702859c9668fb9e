package fromjob

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
)

// runnerName is the container that is the runner unless the spec names another.
const runnerName = "runner"

// annotationDefaultContainer names the container that kubectl logs and exec pick.
const annotationDefaultContainer = "kubectl.kubernetes.io/default-container"

// generatedLabels would make the Job's controller take a copy's pods for its own.
var generatedLabels = []string{batchv1.ControllerUidLabel, batchv1.JobNameLabel, "controller-uid", "job-name"}

// convertPod moves what restarts a container to the rules for a Job. Under once, or with a teardown or steps, each retry gets a new pod instead.
func convertPod(spec *v1alpha1.RunEngineSpec) (d Differences) {
	pod, hasSteps := &spec.Template.Spec, slices.ContainsFunc(spec.Steps, enginestate.HasPod)
	// The check of tools is an init container, whose failure must end the pod.
	hasTool := slices.ContainsFunc(spec.Guards, func(guard v1alpha1.Guard) bool { return len(guard.Tool) > 0 })
	inPlace := !enginestate.Once(spec) && !enginestate.HasTeardown(spec) && !hasSteps && !hasTool
	onFailure := pod.RestartPolicy == corev1.RestartPolicyOnFailure
	d.addIf(onFailure && !inPlace && !hasSteps && *spec.Retry.Limit > 0 && hasScratchVolume(pod), "template.spec.restartPolicy",
		"under once, or with a teardown or a tool, each retry gets a new pod, as with Never, so an emptyDir starts empty")
	pod.RestartPolicy, spec.Job.RestartInPlace = corev1.RestartPolicyNever, onFailure && inPlace
	convert := func(container *corev1.Container, path string, sidecar bool) {
		restart := takeRestart(container, sidecar)
		restarts := restart.Policy != string(corev1.ContainerRestartPolicyNever) || len(restart.Rules) > 0
		if restart.Policy != "" && inPlace && (restarts || onFailure) {
			spec.Job.ContainerRestarts = append(spec.Job.ContainerRestarts, restart)
		}
		d.addIf(restart.Policy != "" && restarts && !inPlace, path+".restartPolicy", fmt.Sprintf("under once, or with a teardown, steps or a tool, container %s is never restarted in its pod", container.Name))
		// The API server fills in File, and a Job from a file must give the same inputs.
		if container.TerminationMessagePolicy == corev1.TerminationMessageReadFile {
			container.TerminationMessagePolicy = ""
		}
	}
	for i := range pod.InitContainers {
		convert(&pod.InitContainers[i], fmt.Sprintf("template.spec.initContainers[%d]", i), podstatus.IsSidecar(&pod.InitContainers[i]))
	}
	for i := range pod.Containers {
		convert(&pod.Containers[i], fmt.Sprintf("template.spec.containers[%d]", i), false)
	}
	return d
}

// hasScratchVolume reports whether a restart in place would keep data that a new pod does not.
func hasScratchVolume(pod *corev1.PodSpec) bool {
	return slices.ContainsFunc(pod.Volumes, func(v corev1.Volume) bool {
		// A volume with no source is an emptyDir.
		return v.EmptyDir != nil || v.Ephemeral != nil || v.VolumeSource == corev1.VolumeSource{}
	})
}

// takeRestart has no policy for a container that says nothing of its restarts, or is only a native sidecar.
func takeRestart(container *corev1.Container, sidecar bool) v1alpha1.ContainerRestart {
	restart := v1alpha1.ContainerRestart{Container: container.Name}
	for _, rule := range container.RestartPolicyRules {
		codes := ptr.Deref(rule.ExitCodes, corev1.ContainerRestartRuleOnExitCodes{})
		restart.Rules = append(restart.Rules, v1alpha1.RestartRule{
			Action: string(rule.Action), ExitCodes: v1alpha1.ExitCodes{Values: codes.Values, Except: codes.Operator == corev1.ContainerRestartRuleOnExitCodesOpNotIn},
		})
	}
	if !sidecar || len(restart.Rules) > 0 {
		restart.Policy = string(ptr.Deref(container.RestartPolicy, ""))
	}
	container.RestartPolicyRules = nil
	if !sidecar {
		container.RestartPolicy = nil
	}
	return restart
}

func dropGeneratedLabels(template *corev1.PodTemplateSpec) (d Differences) {
	maps.DeleteFunc(template.Labels, func(key, _ string) bool { return slices.Contains(generatedLabels, key) })
	for _, container := range slices.Concat(template.Spec.InitContainers, template.Spec.Containers) {
		for _, variable := range container.Env {
			field := ptr.Deref(ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{}).FieldRef, corev1.ObjectFieldSelector{})
			d.addIf(slices.ContainsFunc(generatedLabels, func(key string) bool { return field.FieldPath == "metadata.labels['"+key+"']" }),
				"template.metadata.labels", fmt.Sprintf("%s in container %s is empty, since it came from a label of the Job", variable.Name, container.Name))
		}
	}
	return d
}

// containerNames leaves out the guards, which do none of the work.
func containerNames(spec *v1alpha1.RunEngineSpec) (names []string) {
	for _, container := range spec.Template.Spec.Containers {
		if !slices.ContainsFunc(spec.Guards, func(guard v1alpha1.Guard) bool { return guard.Container == container.Name }) {
			names = append(names, container.Name)
		}
	}
	return names
}

// runnerOf is empty for a template with no container.
func runnerOf(spec *v1alpha1.RunEngineSpec) string {
	switch names := containerNames(spec); {
	case spec.RunnerContainer != "" || len(names) == 0:
		return spec.RunnerContainer
	case slices.Contains(names, runnerName):
		return runnerName
	default:
		return names[0]
	}
}

// rolesAreGiven reports whether the Job's author has said which containers decide.
func rolesAreGiven(spec *v1alpha1.RunEngineSpec) bool {
	return spec.RunnerContainer != "" || len(spec.WorkContainers) > 0
}

func everyContainerIsWork(spec *v1alpha1.RunEngineSpec) (Differences, error) {
	names, runner := containerNames(spec), runnerOf(spec)
	if len(names) < 2 || rolesAreGiven(spec) {
		return nil, nil
	}
	spec.WorkContainers = slices.DeleteFunc(names, func(name string) bool { return name == runner })
	spec.Job.AwaitContainers = true
	return nil, nil
}

// preferOneRunner lets a container decide alone if it was chosen, is named so, or is kubectl's default.
func preferOneRunner(spec *v1alpha1.RunEngineSpec, chosen string) (Differences, error) {
	names := containerNames(spec)
	if chosen != "" && !slices.Contains(names, chosen) {
		return nil, fmt.Errorf("--runner-container %q is not one of the Job's containers: choose one of %s", chosen, strings.Join(names, ", "))
	}
	if len(names) < 2 || chosen == "" && rolesAreGiven(spec) {
		return nil, nil
	}
	for _, candidate := range []string{chosen, runnerName, spec.Template.Annotations[annotationDefaultContainer]} {
		if slices.Contains(names, candidate) {
			spec.RunnerContainer, spec.WorkContainers = candidate, nil
			return Differences{{"template.spec.containers", candidate + " alone decides, and its exit stops the others"}}, nil
		}
	}
	return everyContainerIsWork(spec)
}
