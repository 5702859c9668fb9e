package machine

import (
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
)

// newsOfEnd derives notifications from what a write changes, as eventsFor does, so each is queued once.
func (v view) newsOfEnd() (all []v1alpha1.Notification) {
	before, after := &v.Engine.Status, v.status
	// A run that a held deletion takes up again keeps its finishTime, and does not end twice.
	if after.Run == 0 || !after.Phase.Final() || after.Run == before.Run && before.FinishTime != nil {
		return nil
	}
	addIf := func(holds bool, occasion v1alpha1.Occasion, message string) {
		if n := v.notificationOf(occasion, after.Reason, message); holds && len(n.To) > 0 {
			all = append(all, n)
		}
	}
	left := enginestate.LeftBehind(after)
	addIf(after.Phase == v1alpha1.PhaseFailed, v1alpha1.OccasionFailed, after.Message)
	addIf(left != "", v1alpha1.OccasionCleanupFailed, left)
	addIf(completedCleanly(after), v1alpha1.OccasionCompleted, after.Message)
	addIf(v.recovered(), v1alpha1.OccasionRecovered, after.Message)
	return all
}

// stuckOn has the problems that the occasion Stuck is for, by the status as it is decided. Some may not be due yet.
func (v view) stuckOn() problem.Problems {
	if len(notification.Subscribers(v.spec, v1alpha1.OccasionStuck)) == 0 {
		return nil
	}
	engine := *v.Engine
	engine.Status = *v.status
	all := problem.OfEngine(&engine)
	for _, request := range requestqueue.Unserved(v.Requests, v.status) {
		for _, p := range problem.OfRequest(request) {
			if !slices.ContainsFunc(all, func(known problem.Problem) bool { return known.Cause == p.Cause }) {
				all = append(all, p)
			}
		}
	}
	return slices.DeleteFunc(all, func(p problem.Problem) bool { return p.Cause.Occasion() != v1alpha1.OccasionStuck })
}

// told reports whether the stored status has had a notification of this very problem.
func (v view) told(cause problem.Cause) bool {
	stored := &v.Engine.Status
	// A release that kept no list told only that the engine was stuck.
	listed := slices.Contains(stored.Notify.Told, v1alpha1.Reason(cause)) || stored.Notify.Stuck && len(stored.Notify.Told) == 0
	return listed && (stored.Run == v.status.Run || cause.OutlastsRun())
}

// newsOfProblem leaves out the sinks that are the problem.
func (v view) newsOfProblem(p problem.Problem) v1alpha1.Notification {
	n := v.notificationOf(v1alpha1.OccasionStuck, v1alpha1.Reason(p.Cause), p.Message)
	if p.Cause.Word() == problem.WordUnheard {
		n.To = slices.DeleteFunc(n.To, func(sink string) bool {
			return slices.ContainsFunc(v.status.Notify.Problems, func(s v1alpha1.SinkProblem) bool { return s.Sink == sink && s.State != v1alpha1.SinkRetrying })
		})
	}
	return n
}

func (v view) notificationOf(occasion v1alpha1.Occasion, reason v1alpha1.Reason, message string) v1alpha1.Notification {
	to := notification.Subscribers(v.spec, occasion)
	if len(to) == 0 {
		return v1alpha1.Notification{}
	}
	return v1alpha1.Notification{
		ID: v.notificationID(occasion, reason), To: to, Occasion: occasion, Time: *v.timestamp(),
		Run: v.status.Run, Request: ptr.Deref(v.status.Request, v1alpha1.ServedRequest{}).Name,
		Reason: reason, Message: text.Line(message, enginestate.MaxPastMessage), ExitCode: v.status.ExitCode,
	}
}

// notificationID is the same for a run's end whoever works it out. Only Stuck can come twice in a run, or in a write.
func (v view) notificationID(occasion v1alpha1.Occasion, reason v1alpha1.Reason) string {
	return digest.Of(struct {
		Engine, Version string
		Run             int32
		Occasion        v1alpha1.Occasion
	}{string(v.Engine.UID), onlyIf(occasion == v1alpha1.OccasionStuck, v.Engine.ResourceVersion+string(reason)), v.status.Run, occasion})
}
