package machine

import (
	"cmp"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/diagnose"
	"github.com/runengine/runengine/internal/digest"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/notification"
	"github.com/runengine/runengine/internal/text"
)

// occasions derives notifications from what a write changes, as eventsFor does, so each is queued once.
func (v view) occasions() (all []v1alpha1.Notification) {
	before, after := &v.Engine.Status, v.status
	if after.Run != before.Run {
		before = &v1alpha1.RunEngineStatus{}
	}
	addIf := func(holds bool, occasion v1alpha1.Occasion, reason v1alpha1.Reason, message string) {
		if to := notification.Subscribers(v.spec, occasion); holds && len(to) > 0 {
			all = append(all, v1alpha1.Notification{
				ID: v.notificationID(occasion), To: to, Occasion: occasion, Time: *v.timestamp(),
				Run: after.Run, Request: ptr.Deref(after.Request, v1alpha1.ServedRequest{}).Name,
				Reason: reason, Message: text.Line(message, enginestate.MaxPastMessage), ExitCode: after.ExitCode,
			})
		}
	}
	reason, message := v.whyStuck()
	addIf(reason != "" && !before.Notify.Stuck, v1alpha1.OccasionStuck, reason, message)

	// A run that a held deletion takes up again keeps its finishTime, and does not end twice.
	if after.Run > 0 && after.Phase.Final() && before.FinishTime == nil {
		left := enginestate.LeftBehind(after)
		addIf(after.Phase == v1alpha1.PhaseFailed, v1alpha1.OccasionFailed, after.Reason, after.Message)
		addIf(left != "", v1alpha1.OccasionCleanupFailed, after.Reason, left)
		addIf(completedCleanly(after), v1alpha1.OccasionCompleted, after.Reason, after.Message)
		addIf(v.recovered(), v1alpha1.OccasionRecovered, after.Reason, after.Message)
	}
	return all
}

// notificationID is the same for a run's end whoever works it out. Only Stuck can come twice in a run.
func (v view) notificationID(occasion v1alpha1.Occasion) string {
	return digest.Of(struct {
		Engine, Version string
		Run             int32
		Occasion        v1alpha1.Occasion
	}{string(v.Engine.UID), onlyIf(occasion == v1alpha1.OccasionStuck, v.Engine.ResourceVersion), v.status.Run, occasion})
}

// whyStuck gives no reason for an engine that is at rest, or gets on by itself.
func (v view) whyStuck() (v1alpha1.Reason, string) {
	status := v.status
	switch stuck, overdue := enginestate.StuckOn(status), v.refusalOverdue(); {
	case status.Phase.Final() && scheduleProblem(status) != "":
		return v1alpha1.ReasonInvalidSchedule, scheduleProblem(status)
	case status.Phase.Final():
		return "", ""
	case stuck != "" || held(status):
		return reasonCleanupStuck, cmp.Or(stuck, noteDeletionHeld)
	case status.Reason == v1alpha1.ReasonWaitingForRestart, enginestate.WaitsForUnlock(status), !overdue.IsZero() && v.reached(overdue):
		return status.Reason, status.Message
	}
	for _, conditionType := range diagnose.DegradedTypes {
		if degraded := enginestate.Condition(status, conditionType); degraded.Status == metav1.ConditionTrue {
			return v1alpha1.Reason(conditionType), degraded.Message
		}
	}
	return "", ""
}

// refusalOverdue is when an attempt that cannot get its pod counts as stuck, or zero for any other.
func (v view) refusalOverdue() time.Time {
	if v.status.Phase != v1alpha1.PhaseInitialized || v.status.Reason != v1alpha1.ReasonPodRefused {
		return time.Time{}
	}
	return cmp.Or(v.backoffEnd(), v.status.StartTime.Time).Add(v.degradedAfter())
}

func completedCleanly(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase == v1alpha1.PhaseCompleted && enginestate.LeftBehind(status) == ""
}

