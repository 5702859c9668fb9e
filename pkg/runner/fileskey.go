package runner

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
)

// SetFilesKey is the last step before a pod is created, since Build draws no random numbers. It leaves a pod without files as it is.
func SetFilesKey(pod *corev1.Pod, key files.Key) {
	if sidecar := filesSidecar(pod); sidecar != nil {
		sidecar.Env = overlay(sidecar.Env, []corev1.EnvVar{literal(files.KeyVariable, string(key))})
	}
}

// FilesKey is empty if the pod has none.
func FilesKey(pod *corev1.Pod) files.Key {
	if sidecar := filesSidecar(pod); sidecar != nil {
		for _, variable := range sidecar.Env {
			if variable.Name == files.KeyVariable {
				return files.Key(variable.Value)
			}
		}
	}
	return ""
}

func filesSidecar(pod *corev1.Pod) *corev1.Container {
	i := slices.Index(namesOf(pod.Spec.InitContainers), v1alpha1.FilesContainer)
	if i < 0 {
		return nil
	}
	return &pod.Spec.InitContainers[i]
}
