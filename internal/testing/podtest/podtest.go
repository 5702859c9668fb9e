// Package podtest changes pods as a cluster would. It is the only fake of a pod's status.
// Changes at fixed seconds are for table tests; those that take a time are for a node with a clock.
package podtest

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Node is where Bound puts a pod.
const Node = "node-1"

// At returns the time that many seconds into a test's story.
func At(second int) metav1.Time {
	return metav1.NewTime(time.Date(2026, 1, 1, 0, 0, second, 0, time.UTC))
}

// Change is something that happens to a pod.
type Change func(*corev1.Pod)

// With returns a copy of the pod after the changes.
func With(pod *corev1.Pod, changes ...Change) *corev1.Pod {
	pod = pod.DeepCopy()
	for _, change := range changes {
		change(pod)
	}
	return pod
}

// Bound schedules the pod, unless it has a node.
func Bound(pod *corev1.Pod) {
	pod.Spec.NodeName, pod.Status.Phase = cmp.Or(pod.Spec.NodeName, Node), cmp.Or(pod.Status.Phase, corev1.PodPending)
}

// Waiting makes a container wait.
func Waiting(container, reason, message string) Change {
	return func(pod *corev1.Pod) {
		status(pod, container).State = corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
	}
}

// AtBarrier has a worker's container wait for the others, in a kubelet's words.
func AtBarrier(container string) Change {
	return Waiting(container, "CreateContainerConfigError", "missing value for RUNENGINE_WAITS_FOR_ALL_WORKERS")
}

// Running starts a container at second 1.
func Running(container string) Change {
	return func(pod *corev1.Pod) {
		Started(container, At(1))(pod)
		if !isInit(pod, container) {
			pod.Status.Phase = corev1.PodRunning
			Condition(corev1.ContainersReady, corev1.ConditionTrue, "", 1)(pod)
			Condition(corev1.PodReady, corev1.ConditionTrue, "", 1)(pod)
		}
	}
}

// Exited ends a container at second 10. It leaves the pod's phase alone.
func Exited(container string, code int32, reason, message string) Change {
	return func(pod *corev1.Pod) {
		Terminated(container, corev1.ContainerStateTerminated{ExitCode: code, Reason: reason, Message: message, StartedAt: At(1), FinishedAt: At(10)})(pod)
		Condition(corev1.ContainersReady, corev1.ConditionFalse, "ContainersNotReady", 10)(pod)
		Condition(corev1.PodReady, corev1.ConditionFalse, "ContainersNotReady", 10)(pod)
	}
}

// Unknown gives a container the exit that a kubelet makes up when it finds none.
func Unknown(container string) Change {
	return func(pod *corev1.Pod) {
		status(pod, container).State = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
			ExitCode: 137, Reason: "ContainerStatusUnknown", Message: "The container could not be located when the pod was terminated",
		}}
	}
}

// Phase sets the pod's phase and reason.
func Phase(phase corev1.PodPhase, reason string) Change {
	return func(pod *corev1.Pod) { pod.Status.Phase, pod.Status.Reason = phase, reason }
}

// Deleted deletes the pod with a grace period that ends at that second.
func Deleted(graceEnd int) Change {
	return func(pod *corev1.Pod) {
		pod.DeletionTimestamp, pod.DeletionGracePeriodSeconds = new(At(graceEnd)), new(int64(30))
		pod.Generation++
	}
}

// Seen makes the status current with the pod's generation.
func Seen(pod *corev1.Pod) {
	pod.Status.ObservedGeneration = pod.Generation
}

// NodeSilent does what the node controller does to the pods of a silent node.
func NodeSilent(pod *corev1.Pod) {
	Condition(corev1.PodReady, corev1.ConditionFalse, "", 50)(pod)
}

// Condition sets one of the pod's conditions, whatever it was.
func Condition(conditionType corev1.PodConditionType, status corev1.ConditionStatus, reason string, second int) Change {
	return func(pod *corev1.Pod) {
		pod.Status.Conditions = slices.DeleteFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == conditionType })
		Transition(conditionType, status, reason, "", At(second))(pod)
	}
}

// Started starts a container at that time, and changes nothing else.
func Started(container string, at metav1.Time) Change {
	return func(pod *corev1.Pod) {
		s := status(pod, container)
		s.ContainerID, s.Ready = "containerd://"+container, true
		s.State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: at}}
	}
}

// Terminated ends a container in that way, and changes nothing else.
func Terminated(container string, exit corev1.ContainerStateTerminated) Change {
	exit.ContainerID = "containerd://" + container
	return func(pod *corev1.Pod) {
		s := status(pod, container)
		s.ContainerID, s.Ready, s.State = exit.ContainerID, false, corev1.ContainerState{Terminated: new(exit)}
	}
}

// ExitedAt ends a container with that code at that second, and changes nothing else.
func ExitedAt(container string, code int32, second int) Change {
	return Terminated(container, corev1.ContainerStateTerminated{ExitCode: code, StartedAt: At(1), FinishedAt: At(second)})
}

// Restarted starts a sidecar again at that second, after an exit with code 1. It has yet to pass its startup probe.
func Restarted(container string, second int) Change {
	return func(pod *corev1.Pod) {
		Started(container, At(second))(pod)
		s := status(pod, container)
		s.RestartCount, s.Started, s.Ready = s.RestartCount+1, new(false), false
		s.LastTerminationState = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, FinishedAt: At(second)}}
	}
}

// Up has a running container pass its startup probe, as one that has none does at once.
func Up(container string) Change {
	return func(pod *corev1.Pod) {
		s := status(pod, container)
		s.Started, s.Ready = new(true), true
	}
}

// Readiness derives the conditions Ready and ContainersReady from the phase and the containers.
func Readiness(at metav1.Time) Change {
	return func(pod *corev1.Pod) {
		ready, reason := corev1.ConditionFalse, "ContainersNotReady"
		switch {
		case pod.Status.Phase == corev1.PodSucceeded:
			reason = "PodCompleted"
		case pod.Status.Phase == corev1.PodFailed:
			reason = "PodFailed"
		case !slices.ContainsFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return !s.Ready }):
			ready, reason = corev1.ConditionTrue, ""
		}
		Transition(corev1.ContainersReady, ready, reason, "", at)(pod)
		Transition(corev1.PodReady, ready, reason, "", at)(pod)
	}
}

// Transition sets one of the pod's conditions, which keeps its time if its status stays.
func Transition(conditionType corev1.PodConditionType, status corev1.ConditionStatus, reason, message string, at metav1.Time) Change {
	return func(pod *corev1.Pod) {
		c := entry(&pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == conditionType })
		if c.Status != status {
			c.LastTransitionTime = at
		}
		c.Type, c.Status, c.Reason, c.Message = conditionType, status, reason, message
	}
}

func isInit(pod *corev1.Pod, container string) bool {
	return slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == container })
}

// status has a kubelet take the pod, and returns the container's status for it to write.
func status(pod *corev1.Pod, container string) *corev1.ContainerStatus {
	Bound(pod)
	Seen(pod)
	pod.Status.StartTime = cmp.Or(pod.Status.StartTime, new(At(0)))
	list := &pod.Status.ContainerStatuses
	if isInit(pod, container) {
		list = &pod.Status.InitContainerStatuses
	}
	s := entry(list, func(s corev1.ContainerStatus) bool { return s.Name == container })
	s.Name = container
	return s
}

// entry returns the list's entry that matches, or adds a blank one.
func entry[T any](list *[]T, matches func(T) bool) *T {
	i := slices.IndexFunc(*list, matches)
	if i < 0 {
		i, *list = len(*list), append(*list, *new(T))
	}
	return &(*list)[i]
}
