package notification

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// TellsOfRecovery reports whether any sink wants to hear of one.
func TellsOfRecovery(spec *v1alpha1.RunEngineSpec) bool {
	return len(Subscribers(spec, v1alpha1.OccasionRecovered)) > 0
}

// ProvedGood leaves out a run that a marker has answered: that success may be older than the failure, as in a rollback.
func ProvedGood(status *v1alpha1.RunEngineStatus) bool {
	return enginestate.CompletedCleanly(status) && (status.Reason != v1alpha1.ReasonAlreadyDone || enginestate.SaidToBeDone(status))
}

// RecoveryDue is for the status that is to follow the engine's. It lasts through runs that are
// stopped or had nothing to do, and is stored since the history may be empty.
func RecoveryDue(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) bool {
	if !TellsOfRecovery(&engine.Spec) || ProvedGood(status) {
		return false
	}
	// One edit can add spec.notify to a failed engine, and begin its next run.
	return status.Notify.RecoveryDue || enginestate.EndedBadly(status) || enginestate.EndedBadly(&engine.Status)
}

// Mended reports whether the run leaves its series with no failure to recover from. A run that proves
// nothing says so too if it knows, since its record may take the place of the one that did.
func Mended(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) bool {
	return ProvedGood(status) || status.Phase.Final() && TellsOfRecovery(&engine.Spec) && !RecoveryDue(engine, status)
}
