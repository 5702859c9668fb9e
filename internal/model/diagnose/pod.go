package diagnose

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
)

// Pod is a pod with what else is known about it.
type Pod struct {
	*corev1.Pod
	// Role is one of v1alpha1's Role constants.
	Role string
	// Events are nil unless they were read.
	Events []corev1.Event
	// EventsFailed is true if the last read of them did, so that they may be old.
	EventsFailed bool
	// LastSummary is what the status last said of the pod.
	LastSummary v1alpha1.PodSummary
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

// Container names a container in a message. It explains one that the template does not have.
func Container(name string) string {
	if name == v1alpha1.FilesContainer {
		return "container " + name + " (RunEngine's own, added for spec.files from the manager's --helper-image)"
	}
	return "container " + name
}

// routine tells the waiting reasons that every healthy pod shows. Any other is a problem.
func routine(reason string) bool {
	return reason == "" || reason == "ContainerCreating" || reason == "PodInitializing"
}

// containerSpec is empty if the pod has no such container.
func containerSpec(pod *corev1.Pod, name string) *corev1.Container {
	for _, list := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		if i := slices.IndexFunc(list, func(c corev1.Container) bool { return c.Name == name }); i >= 0 {
			return &list[i]
		}
	}
	return &corev1.Container{}
}

// unacknowledged is true for a bound pod on which its kubelet has not said a word.
func unacknowledged(pod *corev1.Pod) bool {
	return pod.Spec.NodeName != "" && pod.Status.StartTime == nil && len(podstatus.Containers(pod)) == 0
}

func boundAt(pod *corev1.Pod) time.Time {
	return cmp.Or(podstatus.Condition(pod, corev1.PodScheduled).LastTransitionTime, pod.CreationTimestamp).Time
}

func cause(what, detail string) string {
	if strings.TrimSpace(detail) == "" {
		return what
	}
	return what + ": " + detail
}
