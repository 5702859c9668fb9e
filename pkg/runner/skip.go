package runner

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// dropWork takes out of a teardown pod what must not run again: the containers that
// skipContainers names, the work containers and the guards.
func dropWork(pod *corev1.Pod, runner string, skipped []string, in Inputs) error {
	if err := checkSkipped(pod, runner, skipped); err != nil {
		return err
	}
	setNames(pod, annotationWork, nil)
	setNames(pod, annotationInit, nil)
	setNames(pod, annotationGuards, nil)
	delete(pod.Annotations, annotationResumes)
	return leaveOut(pod, runner, slices.Concat(skipped, in.WorkContainers, in.guardNames()))
}

func checkSkipped(pod *corev1.Pod, runner string, skipped []string) error {
	others := slices.DeleteFunc(namesOf(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)), func(name string) bool { return name == runner })
	for _, name := range skipped {
		switch {
		case slices.Contains(others, name):
		case name == runner:
			return fmt.Errorf("cleanup.teardown.skipContainers has %q, the runner container, in which the teardown runs: remove it from the list", name)
		case len(others) == 0:
			return fmt.Errorf("cleanup.teardown.skipContainers has %q, but the template has only the runner container: remove the list", name)
		default:
			return fmt.Errorf("cleanup.teardown.skipContainers has %q, which is not in the template: choose from %s", name, strings.Join(others, ", "))
		}
	}
	return nil
}

// leaveOut is removeContainers for a teardown pod.
func leaveOut(pod *corev1.Pod, runner string, names []string) error {
	removeContainers(pod, runner, names)
	// Only the kubelet would find this, when the runner has long made its changes.
	if name := missingReference(&pod.Spec, runner, names); name != "" {
		return fmt.Errorf("the teardown pod lacks container %q, which a resourceFieldRef names: remove that reference", name)
	}
	return nil
}

// removeContainers removes those, except for the runner, and the annotations that name them.
func removeContainers(pod *corev1.Pod, runner string, names []string) {
	gone := func(name string) bool { return name != runner && slices.Contains(names, name) }
	for _, list := range []*[]corev1.Container{&pod.Spec.InitContainers, &pod.Spec.Containers} {
		*list = slices.DeleteFunc(*list, func(c corev1.Container) bool { return gone(c.Name) })
	}
	for _, name := range names {
		if gone(name) {
			// The API server refuses a profile for a container that the pod lacks.
			delete(pod.Annotations, corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix+name)
		}
	}
	if gone(pod.Annotations[annotationKubectlDefault]) {
		pod.Annotations[annotationKubectlDefault] = runner
	}
}

// missingReference is the first of the removed containers that a resourceFieldRef still names, if any.
func missingReference(spec *corev1.PodSpec, runner string, removed []string) string {
	for _, reference := range resourceReferences(spec) {
		if reference != nil && reference.ContainerName != runner && slices.Contains(removed, reference.ContainerName) {
			return reference.ContainerName
		}
	}
	return ""
}

// resourceReferences has a nil for each variable or file of another kind.
func resourceReferences(spec *corev1.PodSpec) (references []*corev1.ResourceFieldSelector) {
	mounted := map[string]bool{}
	for _, container := range containers(spec) {
		for _, variable := range container.Env {
			if variable.ValueFrom != nil {
				references = append(references, variable.ValueFrom.ResourceFieldRef)
			}
		}
		for _, mount := range container.VolumeMounts {
			mounted[mount.Name] = true
		}
	}
	for i := range spec.Volumes {
		if volume := &spec.Volumes[i]; mounted[volume.Name] {
			for _, file := range downwardFiles(volume) {
				references = append(references, file.ResourceFieldRef)
			}
		}
	}
	return references
}

func downwardFiles(volume *corev1.Volume) (files []corev1.DownwardAPIVolumeFile) {
	if volume.DownwardAPI != nil {
		return volume.DownwardAPI.Items
	}
	if volume.Projected != nil {
		for _, source := range volume.Projected.Sources {
			if source.DownwardAPI != nil {
				files = append(files, source.DownwardAPI.Items...)
			}
		}
	}
	return files
}
