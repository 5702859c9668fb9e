package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/notification"
)

// recovered reports whether a run that has ended is the first good one after a bad one.
func (v view) recovered() bool {
	return v.provedGood() && v.status.Notify.RecoveryDue
}

// recoveryDue lasts through runs that are stopped or had nothing to do. It is stored, since the history may be empty.
func (v view) recoveryDue() bool {
	if !v.tellsOfRecovery() || v.provedGood() {
		return false
	}
	// One edit can add spec.notify to a failed engine, and begin its next run.
	return v.status.Notify.RecoveryDue || endedBadly(v.status) || endedBadly(&v.Engine.Status)
}

func (v view) tellsOfRecovery() bool {
	return len(notification.Subscribers(v.spec, v1alpha1.OccasionRecovered)) > 0
}

// provedGood leaves out a run that a marker has answered: that success may be older than the failure, as in a rollback.
func (v view) provedGood() bool {
	return completedCleanly(v.status) && (v.status.Reason != v1alpha1.ReasonAlreadyDone || v.saidToBeDone())
}

func endedBadly(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase == v1alpha1.PhaseFailed || status.Phase.Final() && enginestate.LeftBehind(status) != ""
}

// mended reports whether the run leaves its series with no failure to recover from. A run that proves
// nothing says so too if it knows, since it may take the place of the record that did.
func (v view) mended() bool {
	return v.provedGood() || v.status.Phase.Final() && v.tellsOfRecovery() && !v.recoveryDue()
}
