package integration

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/testing/podtest"
)

// node does to a pod what a scheduler and a kubelet do, when the test says so. Each
// method leaves the pod's newest version in its argument.
type node struct {
	w    *world
	name string
}

// exit is how a container ends. The zero exit is the first container's success, now.
type exit struct {
	container       string
	code            int32
	reason, message string
	at              time.Time
}

// apply ends the container. One that was not running has started just now.
func (how exit) apply(pod *corev1.Pod) {
	name := cmp.Or(how.container, pod.Spec.Containers[0].Name)
	terminated := corev1.ContainerStateTerminated{
		ExitCode: how.code, Reason: cmp.Or(how.reason, "Error"), Message: how.message,
		StartedAt: metav1.Now(), FinishedAt: metav1.NewTime(cmp.Or(how.at, time.Now())),
	}
	for _, container := range podstatus.Containers(pod) {
		if container.Name == name && container.State.Running != nil {
			terminated.StartedAt = container.State.Running.StartedAt
		}
	}
	switch {
	case how.reason == "StartError":
		terminated.StartedAt = metav1.Unix(0, 0)
	case how.reason == "" && how.code == 0:
		terminated.Reason = "Completed"
	}
	podtest.Terminated(name, terminated)(pod)
}

// sigterm is the code of a process that does not handle the signal.
const sigterm = 143

func (n node) bind(pod *corev1.Pod) {
	n.w.t.Helper()
	if n.w.refresh(pod) && pod.Spec.NodeName != "" {
		return
	}
	binding := &corev1.Binding{
		ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID},
		Target:     corev1.ObjectReference{Kind: "Node", Name: n.name},
	}
	n.w.must(admin.SubResource("binding").Create(n.w.ctx, pod, binding))
}

// refuse fails the pod at the kubelet's admission, which writes no container statuses.
func (n node) refuse(pod *corev1.Pod, reason, message string) {
	n.w.t.Helper()
	n.bind(pod)
	n.w.changeStatus(pod, podtest.Phase(corev1.PodFailed, reason), podtest.Seen, func(pod *corev1.Pod) {
		pod.Status.Message, pod.Status.StartTime, pod.Status.Conditions = "Pod was rejected: "+message, new(metav1.Now()), nil
	})
}

// wait takes the pod, and leaves its first container waiting.
func (n node) wait(pod *corev1.Pod, reason, message string) {
	n.w.t.Helper()
	n.bind(pod)
	n.report(pod, podtest.Waiting(pod.Spec.Containers[0].Name, reason, message))
}

// failSetup takes the pod, and fails before it has a sandbox. Only an event says why.
func (n node) failSetup(pod *corev1.Pod, reason, message string) {
	n.w.t.Helper()
	n.wait(pod, "ContainerCreating", "")
	n.w.changeStatus(pod, podtest.Transition(corev1.PodReadyToStartContainers, corev1.ConditionFalse, "", "", metav1.Now()))
	n.event(pod, "", reason, message)
}

// start takes the pod through its init containers, and starts all others.
func (n node) start(pod *corev1.Pod) {
	n.w.t.Helper()
	n.bind(pod)
	changes := []podtest.Change{podtest.Phase(corev1.PodRunning, "")}
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		changes = append(changes, podtest.Started(container.Name, metav1.Now()))
	}
	for _, container := range pod.Spec.InitContainers {
		if container.RestartPolicy == nil {
			changes = append(changes, exit{container: container.Name}.apply)
		}
	}
	n.report(pod, changes...)
}

// exit ends a container, and then the pod unless that has another main container running.
func (n node) exit(pod *corev1.Pod, how exit) {
	n.w.t.Helper()
	n.publishExit(pod, how)
	if !slices.ContainsFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.State.Running != nil }) {
		n.kill(pod, exit{code: sigterm})
		n.finish(pod)
	}
}

// publishExit ends a container, starting it if need be. A kubelet writes the final phase later.
func (n node) publishExit(pod *corev1.Pod, how exit) {
	n.w.t.Helper()
	n.bind(pod)
	n.report(pod, how.apply)
}

// kill signals each container that still runs, which then ends like this.
func (n node) kill(pod *corev1.Pod, how exit) {
	n.w.t.Helper()
	running := filter(podstatus.Containers(pod), func(s corev1.ContainerStatus) bool { return s.State.Running != nil })
	for _, container := range running {
		n.event(pod, container.Name, "Killing", "Stopping container "+container.Name)
	}
	for _, container := range running {
		how.container = container.Name
		n.publishExit(pod, how)
	}
}

// finish writes the final phase that the containers' exits give.
func (n node) finish(pod *corev1.Pod) {
	n.w.t.Helper()
	n.report(pod, func(pod *corev1.Pod) {
		phase := corev1.PodSucceeded
		for _, container := range pod.Status.ContainerStatuses {
			if waiting := container.State.Waiting; waiting != nil && waiting.Reason != podInitializing {
				podtest.Unknown(container.Name)(pod)
			}
			if exited := container.State.Terminated; exited == nil || exited.ExitCode != 0 {
				phase = corev1.PodFailed
			}
		}
		podtest.Phase(phase, pod.Status.Reason)(pod)
	})
}

// fail writes the final phase of a pod that the kubelet ended for a reason of its own.
func (n node) fail(pod *corev1.Pod, reason, message string, marks ...podtest.Change) {
	n.w.t.Helper()
	explain := func(pod *corev1.Pod) { pod.Status.Message = message }
	n.report(pod, append(marks, podtest.Phase(corev1.PodFailed, reason), explain)...)
}

// terminate waits for the pod's deletion, and carries it out.
func (n node) terminate(pod *corev1.Pod, how exit) {
	n.w.t.Helper()
	n.w.awaitDeleting(pod)
	n.kill(pod, how)
	n.finish(pod)
	n.remove(pod)
}

// remove is the kubelet's last delete.
func (n node) remove(pod *corev1.Pod) {
	n.w.t.Helper()
	err := admin.Delete(n.w.ctx, pod, client.GracePeriodSeconds(0), client.Preconditions{UID: &pod.UID})
	n.w.must(client.IgnoreNotFound(err))
}

// enforceDeadline waits for the pod to have an activeDeadlineSeconds, and carries it out.
func (n node) enforceDeadline(pod *corev1.Pod, how exit) {
	n.w.t.Helper()
	n.w.eventually("a deadline on pod "+pod.Name, func() bool { return n.w.refresh(pod) && pod.Spec.ActiveDeadlineSeconds != nil })
	n.kill(pod, how)
	n.fail(pod, "DeadlineExceeded", "Pod was active on the node longer than the specified deadline")
}

// event is about the whole pod if container is empty.
func (n node) event(pod *corev1.Pod, container, reason, message string) {
	n.w.t.Helper()
	event := &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Namespace: pod.Namespace, GenerateName: "kubelet-"},
		InvolvedObject: corev1.ObjectReference{APIVersion: "v1", Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID},
		Source:         corev1.EventSource{Component: "kubelet", Host: n.name},
		Type:           corev1.EventTypeWarning, Reason: reason, Message: message,
		FirstTimestamp: metav1.Now(), LastTimestamp: metav1.Now(), Count: 1,
	}
	if reason == "Killing" {
		event.Type = corev1.EventTypeNormal
	}
	if slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == container }) {
		event.InvolvedObject.FieldPath = "spec.initContainers{" + container + "}"
	} else if container != "" {
		event.InvolvedObject.FieldPath = "spec.containers{" + container + "}"
	}
	n.w.create(event)
}

// report is one status write by the kubelet.
func (n node) report(pod *corev1.Pod, changes ...podtest.Change) {
	n.w.t.Helper()
	n.w.changeStatus(pod, slices.Concat([]podtest.Change{admit}, changes, []podtest.Change{deriveConditions, podtest.Seen})...)
}

const podInitializing = "PodInitializing"

// admit gives a new pod the status that a kubelet first writes.
func admit(pod *corev1.Pod) {
	if pod.Status.StartTime != nil {
		return
	}
	reason := "ContainerCreating"
	if len(pod.Spec.InitContainers) > 0 {
		reason = podInitializing
	}
	pod.Status.StartTime = new(metav1.Now())
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		podtest.Waiting(container.Name, reason, "")(pod)
	}
}

func deriveConditions(pod *corev1.Pod) {
	sandboxed, initialized, reason := corev1.ConditionTrue, corev1.ConditionTrue, ""
	if podstatus.Finished(pod) {
		sandboxed = corev1.ConditionFalse
	}
	if waiting := pod.Status.ContainerStatuses[0].State.Waiting; waiting != nil && waiting.Reason == podInitializing {
		initialized, reason = corev1.ConditionFalse, "ContainersNotInitialized"
	}
	now := metav1.Now()
	podtest.Transition(corev1.PodReadyToStartContainers, sandboxed, "", "", now)(pod)
	podtest.Transition(corev1.PodInitialized, initialized, reason, "", now)(pod)
	podtest.Readiness(now)(pod)
}
