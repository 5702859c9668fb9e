package diagnose

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Pod is a pod with what else is known about it.
type Pod struct {
	*corev1.Pod
	// Role is one of v1alpha1's Role constants.
	Role string
	// Events are nil unless they were read.
	Events []corev1.Event
	// Readiness is what an inspection of its failing probe found, if there was one.
	Readiness string
}

// Own reports whether the manager made the pod, and waits for it.
func (p Pod) Own() bool {
	return p.Role != v1alpha1.RoleSpawned
}

// Pending reports whether the pod has not finished starting, and is free to.
func Pending(pod *corev1.Pod) bool {
	starting := pod.Status.Phase == corev1.PodPending || pod.Status.Phase == ""
	return starting && pod.DeletionTimestamp == nil && len(pod.Spec.SchedulingGates) == 0
}

// routine tells the waiting reasons that every healthy pod shows. Any other is a problem.
func routine(reason string) bool {
	return reason == "" || reason == "ContainerCreating" || reason == "PodInitializing"
}
