package enginestate

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// NewlySkipped returns the ticks that one status counts as skipped, and an earlier one does not.
func NewlySkipped(before, after *v1alpha1.RunEngineStatus) (added []v1alpha1.SkippedTicks) {
	for _, skipped := range ptr.Deref(after.Schedule, v1alpha1.ScheduleStatus{}).Skipped {
		for _, known := range ptr.Deref(before.Schedule, v1alpha1.ScheduleStatus{}).Skipped {
			if known.Cause == skipped.Cause {
				skipped.Count -= known.Count
			}
		}
		if skipped.Count > 0 {
			added = append(added, skipped)
		}
	}
	return added
}

// QueuedTick is the one that waits for its run, or nil.
func QueuedTick(status *v1alpha1.RunEngineStatus) *metav1.Time {
	return ptr.Deref(status.Schedule, v1alpha1.ScheduleStatus{}).Queued
}
