package trim

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/pkg/runner"
)

// Pod names what it keeps of the spec, since almost any field of a template can be large. Of the
// status it drops log text that the template has not asked for, so that no decision can repeat that.
func Pod(whole *corev1.Pod) *corev1.Pod {
	spec := &whole.Spec
	pod := &corev1.Pod{
		ObjectMeta: metadata(whole.ObjectMeta),
		Spec: corev1.PodSpec{
			InitContainers:                containers(spec.InitContainers),
			Containers:                    containers(spec.Containers),
			Volumes:                       volumes(spec.Volumes),
			NodeName:                      spec.NodeName,
			HostNetwork:                   spec.HostNetwork,
			SchedulerName:                 spec.SchedulerName,
			SchedulingGates:               spec.SchedulingGates,
			ActiveDeadlineSeconds:         spec.ActiveDeadlineSeconds,
			TerminationGracePeriodSeconds: spec.TerminationGracePeriodSeconds,
		},
		Status: whole.Status,
	}
	if key := runner.FilesKey(whole); key != "" {
		runner.SetFilesKey(pod, key)
	}
	unasked := runner.UnaskedQuotes(whole)
	for _, statuses := range []*[]corev1.ContainerStatus{&pod.Status.InitContainerStatuses, &pod.Status.ContainerStatuses} {
		*statuses = slices.Clone(*statuses)
		for i := range *statuses {
			status := &(*statuses)[i]
			status.VolumeMounts, status.Resources, status.AllocatedResources = nil, nil, nil
			if slices.Contains(unasked, status.Name) {
				status.State.Terminated = runner.WithoutLogText(status.State.Terminated)
				status.LastTerminationState.Terminated = runner.WithoutLogText(status.LastTerminationState.Terminated)
			}
		}
	}
	return pod
}

func containers(whole []corev1.Container) []corev1.Container {
	trimmed := slices.Clone(whole)
	for i, c := range whole {
		trimmed[i] = corev1.Container{
			Name: c.Name, Image: c.Image, Ports: c.Ports, RestartPolicy: c.RestartPolicy,
			StartupProbe: probe(c.StartupProbe), LivenessProbe: probe(c.LivenessProbe), ReadinessProbe: probe(c.ReadinessProbe),
		}
		if limit, set := c.Resources.Limits[corev1.ResourceEphemeralStorage]; set {
			trimmed[i].Resources.Limits = corev1.ResourceList{corev1.ResourceEphemeralStorage: limit}
		}
		if c.Lifecycle != nil && c.Lifecycle.PostStart != nil {
			trimmed[i].Lifecycle = &corev1.Lifecycle{PostStart: &corev1.LifecycleHandler{}}
		}
	}
	return trimmed
}

func probe(whole *corev1.Probe) *corev1.Probe {
	if whole == nil {
		return nil
	}
	trimmed := *whole
	trimmed.Exec = nil
	if whole.HTTPGet != nil {
		trimmed.HTTPGet = new(*whole.HTTPGet)
		trimmed.HTTPGet.HTTPHeaders = nil
	}
	return &trimmed
}

// volumes keeps those that can get a pod evicted, and those that a finished pod still holds.
func volumes(whole []corev1.Volume) (trimmed []corev1.Volume) {
	for _, volume := range whole {
		switch {
		case volume.Ephemeral != nil:
			trimmed = append(trimmed, corev1.Volume{Name: volume.Name, VolumeSource: corev1.VolumeSource{Ephemeral: &corev1.EphemeralVolumeSource{}}})
		case volume.PersistentVolumeClaim != nil, volume.EmptyDir != nil && volume.EmptyDir.SizeLimit != nil:
			trimmed = append(trimmed, volume)
		}
	}
	return trimmed
}
