package diagnose

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
)

// WaitsWithoutReason reports whether the pod waits on its node without saying why. Mount and
// network failures look like that: only an event reports them.
func WaitsWithoutReason(pod *corev1.Pod) bool {
	containers := podstatus.Containers(pod)
	return Pending(pod) && pod.Spec.NodeName != "" && !slices.ContainsFunc(containers, func(s corev1.ContainerStatus) bool {
		return s.State.Running != nil || s.State.Waiting != nil && !routine(s.State.Waiting.Reason)
	})
}

// setupOrder ranks events by how far a kubelet must have come to send them.
var setupOrder = map[string]int{
	"FailedScheduling":                 1,
	"NetworkNotReady":                  2,
	"FailedAttachVolume":               3,
	"SuccessfulAttachVolume":           4,
	"FailedCreatePodContainer":         beforeMounts,
	"FailedMount":                      5,
	"FailedMapVolume":                  5,
	"VolumePermissionChangeInProgress": 5,
	"FailedPrepareDynamicResources":    6,
	"FailedCreatePodSandBox":           7,
	"Pulling":                          setupDone,
	"Pulled":                           setupDone,
	"Created":                          setupDone,
	"Started":                          setupDone,
}

const (
	// beforeMounts is not below an attachment, which a controller makes whatever the kubelet does.
	beforeMounts = 4
	setupDone    = 8

	// dataDirectories tells the kubelet's FailedToMakePodDataDirectories, whose reason is a plain "Failed".
	dataDirectories = "error making pod data directories"
)

// setupRank is 0 for an event that is not about a pod's setup.
func setupRank(event corev1.Event) int {
	if event.Reason == "Failed" && strings.Contains(event.Message, dataDirectories) {
		return beforeMounts
	}
	return setupOrder[event.Reason]
}

// WithExpired adds to a pod's events the warnings about its setup that are only left among the
// findings. That an event has expired does not show that the pod got past it.
func WithExpired(pod Pod, findings []v1alpha1.Finding) []corev1.Event {
	events := slices.Clip(pod.Events)
	for _, finding := range findings {
		warning := corev1.Event{Type: corev1.EventTypeWarning, Reason: finding.Reason, Message: finding.Message, LastTimestamp: finding.Since}
		listed := slices.ContainsFunc(pod.Events, func(event corev1.Event) bool { return event.Reason == finding.Reason })
		if finding.Pod == pod.Name && finding.Source == v1alpha1.SourceEvent && setupRank(warning) > 0 && !listed {
			events = append(events, warning)
		}
	}
	return events
}

// standingWarnings returns the newest Warning of each reason that the pod has not got past, newest first.
func standingWarnings(pod Pod) []corev1.Event {
	events := slices.Clone(pod.Events)
	slices.SortStableFunc(events, func(a, b corev1.Event) int {
		return cmp.Or(podstatus.LastSeen(b).Compare(podstatus.LastSeen(a)), cmp.Compare(setupRank(b), setupRank(a)), cmp.Compare(b.Name, a.Name))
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
	rank := setupRank(warning)
	aboutSetup := rank > 0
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
			return other.Reason == "Started" && podstatus.LastSeen(other).After(podstatus.LastSeen(warning))
		}
		// A mount times out for as long as its volume is not attached.
		if warning.Reason == "FailedAttachVolume" && other.Reason == "FailedMount" {
			return false
		}
		return setupRank(other) > rank && !podstatus.LastSeen(other).Before(podstatus.LastSeen(warning))
	})
}
