package notify

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// newsOfEnd derives notifications from what a write changes, as events are derived, so each is queued once.
func newsOfEnd(v decide.View) (all []v1alpha1.Notification) {
	after := v.Status
	if len(v.Spec.Notify) == 0 || !enginestate.NewlyEnded(&v.Engine.Status, after) {
		return nil
	}
	addIf := func(holds bool, occasion v1alpha1.Occasion, message string) {
		if n := notificationOf(v, occasion, after.Reason, message); holds && len(n.To) > 0 {
			all = append(all, n)
		}
	}
	left := enginestate.LeftBehind(after)
	addIf(after.Phase == v1alpha1.PhaseFailed, v1alpha1.OccasionFailed, after.Message)
	addIf(left != "", v1alpha1.OccasionCleanupFailed, left)
	addIf(enginestate.CompletedCleanly(after), v1alpha1.OccasionCompleted, after.Message)
	addIf(notification.ProvedGood(after) && after.Notify.RecoveryDue, v1alpha1.OccasionRecovered, after.Message)
	return all
}

// stuckOn has the problems that the occasion Stuck is for, by the status as it is decided. Some may not be due yet.
func stuckOn(v decide.View) problem.Problems {
	if len(notification.Subscribers(v.Spec, v1alpha1.OccasionStuck)) == 0 {
		return nil
	}
	engine := *v.Engine
	engine.Status = *v.Status
	all := problem.OfEngine(&engine)
	for _, request := range requestqueue.Unserved(v.Requests, v.Status) {
		for _, p := range problem.OfRequest(request) {
			if !outdated(v, p.Cause) && !slices.ContainsFunc(all, func(known problem.Problem) bool { return known.Cause == p.Cause }) {
				all = append(all, p)
			}
		}
	}
	return slices.DeleteFunc(all, func(p problem.Problem) bool { return p.Cause.Occasion() != v1alpha1.OccasionStuck })
}

// outdated is for the problem of a request, whose status follows the engine's and may still tell of what is past.
func outdated(v decide.View, cause problem.Cause) bool {
	return cause == problem.RunBlocked && !enginestate.NeedsRestart(v.Status) || cause == problem.EngineNotReady && v.Present != nil && !v.Present.TemplateMissing()
}

// told reports whether the stored status has had a notification of this very problem.
func told(v decide.View, cause problem.Cause) bool {
	stored := &v.Engine.Status
	// A release that kept no list told only that the engine was stuck.
	listed := slices.Contains(stored.Notify.Told, v1alpha1.Reason(cause)) || stored.Notify.Stuck && len(stored.Notify.Told) == 0
	return listed && (stored.Run == v.Status.Run || cause.OutlastsRun())
}

// newsOfProblem leaves out the sinks that are the problem.
func newsOfProblem(v decide.View, p problem.Problem) v1alpha1.Notification {
	n := notificationOf(v, v1alpha1.OccasionStuck, v1alpha1.Reason(p.Cause), p.Message)
	if p.Cause.Word() == problem.WordUnheard {
		n.To = slices.DeleteFunc(n.To, func(sink string) bool {
			return slices.ContainsFunc(v.Status.Notify.Problems, func(s v1alpha1.SinkProblem) bool { return s.Sink == sink && s.State != v1alpha1.SinkRetrying })
		})
	}
	return n
}

func notificationOf(v decide.View, occasion v1alpha1.Occasion, reason v1alpha1.Reason, message string) v1alpha1.Notification {
	to := notification.Subscribers(v.Spec, occasion)
	if len(to) == 0 {
		return v1alpha1.Notification{}
	}
	return v1alpha1.Notification{
		ID: notificationID(v, occasion, reason), To: to, Occasion: occasion, Time: *v.Timestamp(),
		Run: v.Status.Run, Request: ptr.Deref(v.Status.Request, v1alpha1.ServedRequest{}).Name,
		Reason: reason, Message: text.Line(message, enginestate.MaxPastMessage), ExitCode: v.Status.ExitCode,
	}
}

// notificationID is the same for a run's end whoever works it out. Only Stuck can come twice in a run, or in a write.
func notificationID(v decide.View, occasion v1alpha1.Occasion, reason v1alpha1.Reason) string {
	return digest.Of(struct {
		Engine, Version string
		Run             int32
		Occasion        v1alpha1.Occasion
	}{string(v.Engine.UID), text.OnlyIf(occasion == v1alpha1.OccasionStuck, v.Engine.ResourceVersion+string(reason)), v.Status.Run, occasion})
}

// seriesReadTimeout is how long the end of a run waits for the records of its series.
const seriesReadTimeout = 2 * time.Second

// seriesOutcome is that of the latest run in a series' records that failed or mended a failure. It has no engine if there is none.
type seriesOutcome struct {
	read, failed bool
	engine       types.UID
	time         time.Time
}

// askSeriesForRecovery lets the latest run of another engine of the series decide whether this one is a recovery.
func askSeriesForRecovery(v decide.View) decide.Result {
	if !notification.TellsOfRecovery(v.Spec) || v.Status.Record == nil || v.Spec.Approval != nil || attempt.GoesOn(v) || enginestate.FinalPhase(v.Status.Reason) == v1alpha1.PhaseFailed {
		return decide.Result{}
	}
	latest := snapshot.Get[seriesOutcome](v.Parts)
	if !latest.read {
		return decide.Needs(readSeriesOutcome{enginestate.SeriesOfRun(v.Engine, v.Status)})
	}
	// Of the engine's own runs the status knows more: one may have no record. So they also count as the later within one second.
	ownIsLater := slices.ContainsFunc(v.Status.History, func(run v1alpha1.PastRun) bool {
		return run.Phase != v1alpha1.PhaseStopped && run.Reason != v1alpha1.ReasonAlreadyDone && run.FinishTime != nil && !run.FinishTime.Time.Before(latest.time)
	})
	if latest.engine == "" || latest.engine == v.Engine.UID || ownIsLater {
		return decide.Result{}
	}
	d := v.Draft()
	d.Status.Notify.RecoveryDue = latest.failed
	return decide.Result{}.From(d)
}
