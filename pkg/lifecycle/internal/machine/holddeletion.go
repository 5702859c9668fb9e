package machine

import (
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
)

const noteDeletionHeld = "The engine stays until its teardown has succeeded; set engineState to kill to let it go."

func (v view) asksToHoldDeletion() bool {
	return v.spec.Cleanup.Teardown != nil && ptr.Deref(v.spec.Cleanup.Teardown.HoldDeletion, false)
}

func (v view) killed() bool {
	return v.spec.EngineState == v1alpha1.EngineStateKill
}

// deletionHeld is true while the teardown's tries do not run out.
func (v view) deletionHeld() bool {
	return v.deleted() && v.asksToHoldDeletion() && !v.killed()
}

// teardownOwed is true if a deletion would try a failed teardown again. A restart acknowledges the failure.
func (v view) teardownOwed() bool {
	canHold := v.asksToHoldDeletion() && !v.killed() && (!v.deleted() || enginestate.HasFinalizer(v.Engine)) && !v.inputsGivenUp()
	return canHold && enginestate.TeardownIs(v.status, v1alpha1.TeardownFailed) && v.status.NextRun != v1alpha1.RunRequestRestart && !v.status.Acknowledged
}

// inputsGivenUp reports whether the run's inputs are neither saved any more nor in the spec.
func (v view) inputsGivenUp() bool {
	return !v.status.Inputs.Saving && v.status.Inputs.Saved == "" && !v.inputsUnchanged()
}

// teardownHoldsDeletion is true once the teardown of a held engine has met any trouble.
func (v view) teardownHoldsDeletion() bool {
	try := v.status.Teardown
	if !v.deletionHeld() || try == nil || try.State == v1alpha1.TeardownSucceeded {
		return false
	}
	refused := try.StartTime != nil && try.PodUID == ""
	return refused || try.Try > 1 || try.State != v1alpha1.TeardownRunning
}

// holdOrReleaseDeletion takes a failed teardown up again for a held deletion, and fails one that
// has had its tries when the hold is gone.
func holdOrReleaseDeletion(v view) result {
	d := v.draft()
	switch try := d.status.Teardown; {
	case v.deleted() && v.teardownOwed():
		try.State = v1alpha1.TeardownRetrying
	case enginestate.TeardownIs(v.status, v1alpha1.TeardownRetrying) && v.triesUsedUp():
		try.State = v1alpha1.TeardownFailed
	default:
		return result{}
	}
	return result{}.from(d)
}

func (v view) triesUsedUp() bool {
	return v.status.Teardown.Try >= enginestate.TeardownTries && !v.deletionHeld()
}
