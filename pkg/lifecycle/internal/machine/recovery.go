package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/notification"
)

// recovered reports whether a run that has ended is the first good one after a bad one.
func (v view) recovered() bool {
	return completedCleanly(v.status) && v.status.Notify.RecoveryDue
}

// recoveryDue lasts through runs that are stopped. It is stored, since the history may be empty.
func (v view) recoveryDue() bool {
	if len(notification.Subscribers(v.spec, v1alpha1.OccasionRecovered)) == 0 || completedCleanly(v.status) {
		return false
	}
	endedBadly := func(s *v1alpha1.RunEngineStatus) bool {
		return s.Phase == v1alpha1.PhaseFailed || s.Phase.Final() && enginestate.LeftBehind(s) != ""
	}
	// One edit can add spec.notify to a failed engine, and begin its next run.
	return v.status.Notify.RecoveryDue || endedBadly(v.status) || endedBadly(&v.Engine.Status)
}
