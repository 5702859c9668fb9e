package diagnose

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/internal/podstatus"
)

// WaitsWithoutReason reports whether the pod waits on its node without saying why. Mount and
// network failures look like that: only an event reports them.
func WaitsWithoutReason(pod *corev1.Pod) bool {
	containers := podstatus.Containers(pod)
	return Pending(pod) && pod.Spec.NodeName != "" && !slices.ContainsFunc(containers, func(s corev1.ContainerStatus) bool {
		return s.State.Running != nil || s.State.Waiting != nil && !routine(s.State.Waiting.Reason)
	})
}

// setupOrder ranks events by how far a kubelet must have come to record them.
var setupOrder = map[string]int{
	"FailedScheduling":       1,
	"NetworkNotReady":        2,
	"FailedAttachVolume":     3,
	"SuccessfulAttachVolume": 4,
	"FailedMount":            5,
	"FailedMapVolume":        5,
	"FailedCreatePodSandBox": 6,
	"Pulling":                setupDone,
	"Pulled":                 setupDone,
	"Created":                setupDone,
	"Started":                setupDone,
}

const setupDone = 7

// standingWarnings returns the newest Warning of each reason that the pod has not got past, newest first.
func standingWarnings(pod Pod) []corev1.Event {
	events := slices.Clone(pod.Events)
	slices.SortStableFunc(events, func(a, b corev1.Event) int {
		return cmp.Or(lastSeen(b).Compare(lastSeen(a)), cmp.Compare(setupOrder[b.Reason], setupOrder[a.Reason]), cmp.Compare(b.Name, a.Name))
	})
	var standing []corev1.Event
	for _, event := range events {
		repeated := slices.ContainsFunc(standing, func(newer corev1.Event) bool { return newer.Reason == event.Reason })
		// These follow, and would hide, the event that says why the pull failed.
		echo := event.Message == "Error: ErrImagePull" || event.Message == "Error: ImagePullBackOff"
		if event.Type == corev1.EventTypeWarning && !repeated && !echo && !gotPast(pod.Pod, event, events) {
			standing = append(standing, event)
		}
	}
	return standing
}

func gotPast(pod *corev1.Pod, warning corev1.Event, events []corev1.Event) bool {
	rank, aboutSetup := setupOrder[warning.Reason]
	if warning.Reason == "FailedScheduling" {
		return pod.Spec.NodeName != ""
	}
	sandboxed := podstatus.Condition(pod, corev1.PodReadyToStartContainers).Status == corev1.ConditionTrue
	if aboutSetup && (sandboxed || !WaitsWithoutReason(pod)) {
		return true
	}
	// A kubelet updates no status while it pulls an image, so later events must tell.
	return slices.ContainsFunc(events, func(other corev1.Event) bool {
		if !aboutSetup {
			return other.Reason == "Started" && lastSeen(other).After(lastSeen(warning))
		}
		// A mount times out for as long as its volume is not attached.
		if warning.Reason == "FailedAttachVolume" && other.Reason == "FailedMount" {
			return false
		}
		return setupOrder[other.Reason] > rank && !lastSeen(other).Before(lastSeen(warning))
	})
}

func lastSeen(event corev1.Event) time.Time {
	if event.Series != nil {
		return event.Series.LastObservedTime.Truncate(time.Second)
	}
	return cmp.Or(event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time).Truncate(time.Second)
}
