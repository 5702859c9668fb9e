// Package diagnose says how pods are doing and what keeps them from starting. It
// is pure: it has no client and no clock.
package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	// StartupTime is how long a pod may take to start before that is worth a look.
	StartupTime = 5 * time.Second
	// silenceTime is how long a busy kubelet may take to report a new pod.
	silenceTime = 30 * time.Second

	maxReason  = 64
	maxMessage = 384
	// maxQuote is how much of that a termination message may take.
	maxQuote = 256

	reasonNodeSilent = string(v1alpha1.ReasonNodeSilent)
)

// Diagnosis is how a pod is doing.
type Diagnosis struct {
	Pod     Pod
	State   v1alpha1.PodState
	Reason  string
	Message string
	// Troubled is true if something is in the pod's way, beyond the usual wait.
	Troubled bool
	// Changes is when the diagnosis will differ even if the pod does not.
	Changes time.Time
}

// stages are walked in the order in which a pod passes them, after what overrides them all.
var stages = []func(Pod, time.Time) Diagnosis{
	silentNode, finished, terminating,
	scheduling, awaitingKubelet, failingContainer, failingSetup, busyUnseen, initialising, creating, notReady,
}

// Examine describes the first stage that the pod has not passed.
func Examine(pod Pod, now time.Time) Diagnosis {
	diagnosis := Diagnosis{State: v1alpha1.PodRunning}
	for _, stage := range stages {
		if found := stage(pod, now); found.State != "" {
			diagnosis = found
			break
		}
	}
	diagnosis.Pod, diagnosis.Reason, diagnosis.Message = pod, text.Line(diagnosis.Reason, maxReason), text.Line(diagnosis.Message, maxMessage)
	return diagnosis
}

func trouble(state v1alpha1.PodState, reason, message string) Diagnosis {
	return Diagnosis{State: state, Reason: reason, Message: message, Troubled: true}
}

func silentNode(pod Pod, now time.Time) Diagnosis {
	if !podstatus.NodeSilent(pod.Pod) && !podstatus.DeletionUnanswered(pod.Pod, now) {
		return Diagnosis{}
	}
	return trouble(v1alpha1.PodUnknown, reasonNodeSilent, "node "+pod.Spec.NodeName+" has stopped reporting")
}

func finished(pod Pod, now time.Time) Diagnosis {
	switch {
	case pod.Status.Phase == corev1.PodSucceeded:
		return Diagnosis{State: v1alpha1.PodSucceeded}
	case pod.Status.Phase != corev1.PodFailed:
		return Diagnosis{}
	case pod.Status.Reason != "":
		return trouble(v1alpha1.PodError, pod.Status.Reason, cause(pod.Status.Reason, pod.Status.Message))
	}
	if failing := failingContainer(pod, now); failing.State != "" {
		return failing
	}
	return trouble(v1alpha1.PodError, "Failed", "it has failed")
}

func terminating(pod Pod, _ time.Time) Diagnosis {
	if pod.DeletionTimestamp == nil {
		return Diagnosis{}
	}
	return Diagnosis{State: v1alpha1.PodTerminating}
}

func scheduling(pod Pod, _ time.Time) Diagnosis {
	if pod.Spec.NodeName != "" {
		return Diagnosis{}
	}
	if gates := pod.Spec.SchedulingGates; len(gates) > 0 {
		return trouble(v1alpha1.PodAllocating, corev1.PodReasonSchedulingGated, "scheduling gate "+gates[0].Name+" holds it")
	}
	if scheduled, refused := unschedulable(pod.Pod); refused {
		return trouble(v1alpha1.PodBlocked, scheduled.Reason, cause(scheduled.Reason, scheduled.Message))
	}
	return Diagnosis{State: v1alpha1.PodAllocating, Message: "it is waiting to be scheduled by " + cmp.Or(pod.Spec.SchedulerName, corev1.DefaultSchedulerName)}
}

// unschedulable ignores the condition that a gate leaves behind until the scheduler has looked.
func unschedulable(pod *corev1.Pod) (corev1.PodCondition, bool) {
	scheduled := podstatus.Condition(pod, corev1.PodScheduled)
	return scheduled, pod.Spec.NodeName == "" && scheduled.Status == corev1.ConditionFalse && scheduled.Reason != corev1.PodReasonSchedulingGated
}

func awaitingKubelet(pod Pod, now time.Time) Diagnosis {
	if !unacknowledged(pod.Pod) {
		return Diagnosis{}
	}
	if silent := boundAt(pod.Pod).Add(silenceTime); now.Before(silent) {
		return Diagnosis{State: v1alpha1.PodPreparing, Message: "it is waiting for node " + pod.Spec.NodeName + " to take it up", Changes: silent}
	}
	return trouble(v1alpha1.PodUnknown, reasonNodeSilent, silence(pod.Pod))
}

func silence(pod *corev1.Pod) string {
	return "node " + pod.Spec.NodeName + " reports nothing about it"
}

func failingContainer(pod Pod, _ time.Time) Diagnosis {
	for _, container := range podstatus.Containers(pod.Pod) {
		if waiting := container.State.Waiting; waiting != nil && !routine(waiting.Reason) {
			return trouble(v1alpha1.PodError, waiting.Reason, Container(container.Name)+": "+cause(waiting.Reason, waiting.Message))
		}
		if exit := container.State.Terminated; exit != nil && exit.ExitCode != 0 {
			what := fmt.Sprintf("%s exited with code %d", Container(container.Name), exit.ExitCode)
			return trouble(v1alpha1.PodError, exit.Reason, cause(what, text.LastLines(exit.Message, maxQuote)))
		}
	}
	return Diagnosis{}
}

func failingSetup(pod Pod, _ time.Time) Diagnosis {
	warnings := standingWarnings(pod)
	if len(warnings) == 0 || !WaitsWithoutReason(pod.Pod) {
		return Diagnosis{}
	}
	newest := warnings[0]
	return trouble(v1alpha1.PodPreparing, newest.Reason, cause(newest.Reason, newest.Message))
}

func busyUnseen(pod Pod, now time.Time) Diagnosis {
	reason, message := unseenWork(pod)
	if reason == "" || !slowToStart(pod, now) {
		return Diagnosis{}
	}
	return Diagnosis{State: v1alpha1.PodPreparing, Reason: reason, Message: message}
}

func initialising(pod Pod, _ time.Time) Diagnosis {
	if !Pending(pod.Pod) || podstatus.Condition(pod.Pod, corev1.PodInitialized).Status == corev1.ConditionTrue {
		return Diagnosis{}
	}
	// The last one that runs is the one that the rest wait for; native sidecars before it run on.
	for _, container := range slices.Backward(pod.Status.InitContainerStatuses) {
		if container.State.Running != nil {
			message := "init container " + container.Name + " is running"
			if podstatus.HasSidecar(pod.Pod, container.Name) && !ptr.Deref(container.Started, false) {
				message += ", and has not passed its startup probe"
			}
			return Diagnosis{State: v1alpha1.PodPreparing, Reason: "PodInitializing", Message: message}
		}
	}
	return Diagnosis{}
}

func creating(pod Pod, _ time.Time) Diagnosis {
	for _, container := range podstatus.Containers(pod.Pod) {
		if waiting := container.State.Waiting; waiting != nil {
			return Diagnosis{State: v1alpha1.PodPreparing, Reason: waiting.Reason, Message: "container " + container.Name + " is being created on node " + pod.Spec.NodeName}
		}
	}
	return Diagnosis{}
}

func notReady(pod Pod, _ time.Time) Diagnosis {
	if container := UnreadyContainer(pod.Pod); container != nil {
		return trouble(v1alpha1.PodNotReady, "ContainersNotReady", cause("container "+container.Name+" is not passing its probe", pod.Readiness))
	}
	if ready := podstatus.Condition(pod.Pod, corev1.PodReady); ready.Reason == "ReadinessGatesNotReady" {
		return trouble(v1alpha1.PodNotReady, ready.Reason, ready.Message)
	}
	return Diagnosis{}
}

// UnreadyContainer returns the first container that runs and has not passed its probe.
func UnreadyContainer(pod *corev1.Pod) *corev1.Container {
	for _, status := range podstatus.Containers(pod) {
		if status.State.Running == nil || status.Ready {
			continue
		}
		if container := containerSpec(pod, status.Name); container.ReadinessProbe != nil || container.StartupProbe != nil {
			return container
		}
	}
	return nil
}
