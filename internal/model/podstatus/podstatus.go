// Package podstatus answers the questions about a pod that every package asks.
package podstatus

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Finished reports whether the pod is in a final phase.
func Finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// Dead reports whether nothing runs in the pod and nothing ever will. A deleted
// pod can no longer be bound to a node.
func Dead(pod *corev1.Pod) bool {
	return Finished(pod) || pod.DeletionTimestamp != nil && pod.Spec.NodeName == ""
}

// HasOutcomeFinalizer reports whether the pod waits for its end to be stored.
func HasOutcomeFinalizer(pod *corev1.Pod) bool {
	return slices.Contains(pod.Finalizers, v1alpha1.FinalizerOutcome)
}

// ExitsPending reports whether a kubelet has ended the pod, for a deadline or an eviction,
// and has yet to publish how its containers exited. It writes the phase first.
func ExitsPending(pod *corev1.Pod) bool {
	return Finished(pod) && pod.Status.Reason != "" && AnyRunning(pod)
}

// AnyRunning reports whether the pod's status shows a running container.
func AnyRunning(pod *corev1.Pod) bool {
	return slices.ContainsFunc(Containers(pod), func(s corev1.ContainerStatus) bool { return s.State.Running != nil })
}

// NodeSilent reports whether the node controller has marked the pod as not ready
// over the head of its kubelet. Unlike a kubelet, it gives no reason and leaves
// ContainersReady alone. This spares the manager the right to read nodes.
func NodeSilent(pod *corev1.Pod) bool {
	ready := Condition(pod, corev1.PodReady)
	return !Finished(pod) && ready.Status == corev1.ConditionFalse && ready.Reason == "" &&
		Condition(pod, corev1.ContainersReady).Status == corev1.ConditionTrue
}

// DeletionUnanswered reports whether the pod's kubelet has for a minute not shown that it saw the
// pod's deletion. That is the only sign of a lost node in a pod that was not ready, as the node
// controller leaves such a pod alone. A kubelet that reports no generation gives no sign.
func DeletionUnanswered(pod *corev1.Pod, now time.Time) bool {
	if pod.DeletionTimestamp == nil || Dead(pod) || pod.Status.ObservedGeneration == 0 || pod.Status.ObservedGeneration >= pod.Generation {
		return false
	}
	deleted := pod.DeletionTimestamp.Add(-Seconds(ptr.Deref(pod.DeletionGracePeriodSeconds, 0)))
	return now.Sub(deleted) >= time.Minute
}

// Condition returns the pod's condition of that type, or an empty one.
func Condition(pod *corev1.Pod, conditionType corev1.PodConditionType) corev1.PodCondition {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == conditionType {
			return condition
		}
	}
	return corev1.PodCondition{}
}

// Containers returns the statuses of the init containers and native sidecars, then the others.
func Containers(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
}

// IsSidecar reports whether an init container is a native sidecar.
func IsSidecar(initContainer *corev1.Container) bool {
	return ptr.Deref(initContainer.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
}

// HasSidecar reports whether the pod has a native sidecar of that name.
func HasSidecar(pod *corev1.Pod, name string) bool {
	return slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == name && IsSidecar(&c) })
}

// WithLogs returns the statuses of the containers that the runtime has made, and that therefore have a log.
func WithLogs(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.DeleteFunc(Containers(pod), func(s corev1.ContainerStatus) bool { return s.ContainerID == "" })
}

// MainContainersExited reports whether the kubelet is about to finish the pod by
// itself, stopping its native sidecars.
func MainContainersExited(pod *corev1.Pod) bool {
	statuses := pod.Status.ContainerStatuses
	return len(statuses) >= len(pod.Spec.Containers) &&
		!slices.ContainsFunc(statuses, func(s corev1.ContainerStatus) bool { return s.State.Terminated == nil })
}

// LastSeen is when an event last happened, in whole seconds, whichever API it was sent through.
func LastSeen(event corev1.Event) time.Time {
	if event.Series != nil {
		return event.Series.LastObservedTime.Truncate(time.Second)
	}
	return cmp.Or(event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time).Truncate(time.Second)
}

// Seconds converts one of a pod's periods, which may be large enough to overflow a Duration.
func Seconds(seconds int64) time.Duration {
	const century = 100 * 365 * 24 * 60 * 60
	return time.Duration(min(seconds, century)) * time.Second
}

// GracePeriod returns the seconds that the manager's deletion gives a pod: override if set, else
// the pod's own, and never 0.
func GracePeriod(pod *corev1.Pod, override *int64) int64 {
	return max(1, ptr.Deref(cmp.Or(override, pod.Spec.TerminationGracePeriodSeconds), corev1.DefaultTerminationGracePeriodSeconds))
}

// Halted reports whether the pod has been given the HaltDeadline.
func Halted(pod *corev1.Pod) bool {
	return pod.Spec.ActiveDeadlineSeconds != nil && *pod.Spec.ActiveDeadlineSeconds == HaltDeadline
}

// HaltDeadline is the activeDeadlineSeconds with which the manager stops a pod that it keeps.
const HaltDeadline = 1
