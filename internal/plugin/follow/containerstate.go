package follow

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// containerState is what a pod shows of one of its containers.
type containerState struct {
	exists, started, ended bool
}

func containerStateOf(pod *corev1.Pod, name string) containerState {
	state := containerState{
		exists: slices.ContainsFunc(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers), func(c corev1.Container) bool { return c.Name == name }),
	}
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if status.Name == name {
			state.ended = status.State.Terminated != nil
			state.started = state.ended || status.State.Running != nil || status.LastTerminationState.Terminated != nil
		}
	}
	return state
}
