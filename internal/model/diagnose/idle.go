package diagnose

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/internal/model/podstatus"
)

// This file tells a pod that takes long to start from one that nobody is starting.

const (
	// setupTime is how long a pod may be on its node before the status says what that is doing for it.
	setupTime = time.Minute

	reasonPulling   = "Pulling"
	reasonPostStart = "PostStartHook"
	reasonIdle      = "NoProgress"
)

// RunsNothing reports whether the pod waits on its node without saying why, and nothing in it
// is at work. A sidecar that is up only waits with the rest.
func RunsNothing(pod *corev1.Pod) bool {
	return Pending(pod) && pod.Spec.NodeName != "" && !unacknowledged(pod) && !slices.ContainsFunc(podstatus.Containers(pod), func(s corev1.ContainerStatus) bool {
		up := podstatus.HasSidecar(pod, s.Name) && ptr.Deref(s.Started, false)
		return s.State.Running != nil && !up || s.State.Waiting != nil && !routine(s.State.Waiting.Reason)
	})
}

func slowToStart(pod Pod, now time.Time) bool {
	return RunsNothing(pod.Pod) && !now.Before(boundAt(pod.Pod).Add(setupTime))
}

// idle is false while the events are unknown, since only they show a pull.
func idle(pod Pod, now time.Time) bool {
	reason, _ := unseenWork(pod)
	return slowToStart(pod, now) && !pod.EventsFailed && reason == ""
}

func idleness(pod Pod) string {
	what := "node " + pod.Spec.NodeName + " is neither pulling an image nor starting a container for it"
	if warnings := standingWarnings(pod); len(warnings) > 0 {
		return what + "; its last warning is " + cause(warnings[0].Reason, warnings[0].Message)
	}
	return what + "; see the log of its kubelet"
}

// unseenWork finds a pull or a postStart hook under way. A kubelet updates no status during either.
func unseenWork(pod Pod) (reason, message string) {
	for _, event := range pod.Events {
		if event.Reason == reasonPulling && !pullEnded(event, pod.Events) {
			return reasonPulling, cause("node "+pod.Spec.NodeName+" is still pulling", event.Message)
		}
		if container := hookedContainer(pod.Pod, event); container != "" {
			return reasonPostStart, "container " + container + " is in its postStart hook"
		}
	}
	// Either can outlast its event, and its end would have left a newer one.
	ended := slices.ContainsFunc(pod.Events, func(event corev1.Event) bool { return setupRank(event) == setupDone || event.Reason == "Failed" })
	if last := pod.LastSummary; !ended && (last.Reason == reasonPulling || last.Reason == reasonPostStart) {
		return last.Reason, last.Message
	}
	return "", ""
}

func pullEnded(pull corev1.Event, events []corev1.Event) bool {
	return slices.ContainsFunc(events, func(other corev1.Event) bool {
		ends := other.Reason == "Pulled" || other.Reason == "Failed"
		return ends && other.InvolvedObject.FieldPath == pull.InvolvedObject.FieldPath && !podstatus.LastSeen(other).Before(podstatus.LastSeen(pull))
	})
}

// hookedContainer names the container that the event says has started, if it has a hook and still reads as waiting.
func hookedContainer(pod *corev1.Pod, event corev1.Event) string {
	if event.Reason != "Started" {
		return ""
	}
	for _, status := range podstatus.Containers(pod) {
		path, hooks := event.InvolvedObject.FieldPath, containerSpec(pod, status.Name).Lifecycle
		named := path == "spec.containers{"+status.Name+"}" || path == "spec.initContainers{"+status.Name+"}"
		if named && status.State.Waiting != nil && hooks != nil && hooks.PostStart != nil {
			return status.Name
		}
	}
	return ""
}
