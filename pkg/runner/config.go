package runner

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Config returns the sorted names of the ConfigMaps and Secrets whose data reaches the runner pod's containers.
func (in Inputs) Config() (configMaps, secrets []string) {
	spec := in.Template.Spec.DeepCopy()
	if runner, err := in.pickRunner(spec.Containers); err == nil {
		runner.Env = overlay(runner.Env, in.Env)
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
