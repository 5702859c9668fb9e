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
	"github.com/runengine/runengine/internal/model/podstatus"
)

// runnerName is the container that is the runner unless the spec names another.
const runnerName = "runner"

// annotationDefaultContainer names the container that kubectl logs and exec pick.
const annotationDefaultContainer = "kubectl.kubernetes.io/default-container"

// generatedLabels would make the Job's controller take a copy's pods for its own.
var generatedLabels = []string{batchv1.ControllerUidLabel, batchv1.JobNameLabel, "controller-uid", "job-name"}

// convertPod leaves restarts to retry.limit.
func convertPod(pod *corev1.PodSpec, retries bool) (d Differences) {
	d.addIf(retries && pod.RestartPolicy == corev1.RestartPolicyOnFailure && outlivesItsContainer(pod), "template.spec.restartPolicy",
		"each retry gets a new pod, as with Never, so an emptyDir starts empty and every container runs again")
	d.addIf(retries && pod.ActiveDeadlineSeconds != nil, "template.spec.activeDeadlineSeconds", "it ends the run as TimedOut, with no retry")
	pod.RestartPolicy = corev1.RestartPolicyNever
	for i := range pod.InitContainers {
		container := &pod.InitContainers[i]
		d = append(d, convertContainer(container, fmt.Sprintf("template.spec.initContainers[%d]", i), podstatus.IsSidecar(container))...)
	}
	for i := range pod.Containers {
		d = append(d, convertContainer(&pod.Containers[i], fmt.Sprintf("template.spec.containers[%d]", i), false)...)
	}
	return d
}

// outlivesItsContainer reports whether a restart in place would keep anything that a new pod does not.
func outlivesItsContainer(pod *corev1.PodSpec) bool {
	return len(pod.InitContainers)+len(pod.Containers) > 1 ||
		slices.ContainsFunc(pod.Volumes, func(v corev1.Volume) bool {
			// A volume with no source is an emptyDir.
			return v.EmptyDir != nil || v.Ephemeral != nil || v.VolumeSource == corev1.VolumeSource{}
		})
}

func convertContainer(container *corev1.Container, path string, sidecar bool) (d Differences) {
	restarts := !sidecar && ptr.Deref(container.RestartPolicy, corev1.ContainerRestartPolicyNever) != corev1.ContainerRestartPolicyNever
	instead := fmt.Sprintf("container %s is never restarted in its pod", container.Name)
	d.addIf(restarts, path+".restartPolicy", instead)
	d.addIf(len(container.RestartPolicyRules) > 0, path+".restartPolicyRules", instead)
	container.RestartPolicyRules = nil
	if restarts {
		container.RestartPolicy = nil
	}
	// The API server fills in File, and a Job from a file must give the same inputs.
	if container.TerminationMessagePolicy == corev1.TerminationMessageReadFile {
		container.TerminationMessagePolicy = ""
	}
	return d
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
		if !slices.Contains(spec.Guards, v1alpha1.Guard{Container: container.Name}) {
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
	return Differences{{"template.spec.containers", fmt.Sprintf(
		"all must exit 0, and the first failure stops the rest; \"workContainers: [%s]\" in the annotation %s accepts that",
		strings.Join(spec.WorkContainers, ", "), v1alpha1.AnnotationSpec)}}, nil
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
