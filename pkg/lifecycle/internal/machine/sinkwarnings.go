package machine

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

func unusableSinkNote(status *v1alpha1.RunEngineStatus) string {
	for _, problem := range status.Notify.Problems {
		if problem.State == v1alpha1.SinkUnusable {
			return "Sink " + problem.Sink + " gets no notifications: see status.notify.problems."
		}
	}
	return ""
}

func warnOfNotifications(before, after *v1alpha1.RunEngineStatus, add func(eventType, reason, action, format string, args ...any)) {
	for _, problem := range after.Notify.Problems {
		if problem.State == v1alpha1.SinkUnusable && !slices.Contains(before.Notify.Problems, problem) {
			add(corev1.EventTypeWarning, v1alpha1.EventSinkUnusable, "Notify "+problem.Sink, "Sink %s gets no notifications. %s", problem.Sink, problem.Message)
		}
	}
	if dropped := after.Notify.Dropped - before.Notify.Dropped; dropped > 0 {
		add(corev1.EventTypeWarning, v1alpha1.EventNotificationGivenUp, "Notify", "Gave up on the oldest notifications, %d in all, because too many were pending.", dropped)
	}
}
