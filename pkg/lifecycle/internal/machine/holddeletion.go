package machine

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	noteDeletionHeld = "The engine stays until its teardown has succeeded; set engineState to kill to let it go."
	noteDamageHolds  = "The deleted engine stays until that is acknowledged, or engineState is set to kill."

	// namespacePoll is how often a held engine looks whether its namespace is being deleted, which no watch of the manager's shows.
	namespacePoll = 30 * time.Second
)

// holdDeletion is nil by default. An edit that names a value counts, and one that only removes the teardown does not.
func (v view) holdDeletion() *bool {
	return cmp.Or(ptr.Deref(v.spec.Cleanup.Teardown, v1alpha1.Teardown{}).HoldDeletion, v.settings().HoldDeletion)
}

// mayHold reports whether what the run leaves would keep its engine.
func (v view) mayHold() bool {
	byDefault := !ptr.Deref(v.Fetched.NamespaceDeleted, false)
	dealtWith := v.status.Acknowledged || v.status.Phase.Final() && v.status.NextRun == v1alpha1.NextRunRestart
	return ptr.Deref(v.holdDeletion(), byDefault) && !v.killed() && !dealtWith && (!v.deleted() || enginestate.HasFinalizer(v.Engine))
}

// deletionHeld is true while the teardown's tries do not run out.
func (v view) deletionHeld() bool {
	return v.deleted() && v.mayHold()
}

// teardownOwed is true if a deletion would try a failed teardown again. Unasked it does not: weeks may have passed.
func (v view) teardownOwed() bool {
	return ptr.Deref(v.holdDeletion(), false) && v.mayHold() && !v.inputsGivenUp() && enginestate.TeardownIs(v.status, v1alpha1.TeardownFailed)
}

// damageHolds is true for a finished run whose engine must not go before someone has heard of what it left.
func (v view) damageHolds() bool {
	return v.status.Settings != nil && v.status.Phase.Final() && v.mayHold() && enginestate.LeftBehind(v.status) != ""
}

// keepsEngine reports whether a finished run needs the finalizer.
func (v view) keepsEngine() bool {
	return v.damageHolds() || v.teardownOwed() || v.RecordOwed(v.status)
}

// heldByDefault is true while a deletion is held that would go on if the namespace were being deleted.
func (v view) heldByDefault() bool {
	return v.deleted() && v.holdDeletion() == nil && (v.damageHolds() || v.teardownHoldsDeletion())
}

// inputsGivenUp reports whether the run's inputs are neither saved any more nor in the spec.
func (v view) inputsGivenUp() bool {
	return !v.status.Inputs.Saving && v.status.Inputs.Saved == "" && !v.inputsUnchanged()
}

// teardownHoldsDeletion is true once the teardown of a held engine has met any trouble, while it is still being tried.
func (v view) teardownHoldsDeletion() bool {
	try := v.status.Teardown
	if !v.deletionHeld() || try == nil || try.State == v1alpha1.TeardownSucceeded || try.State == v1alpha1.TeardownFailed && !v.teardownOwed() {
		return false
	}
	refused := try.StartTime != nil && try.PodUID == ""
	return refused || try.Try > 1 || try.State != v1alpha1.TeardownRunning
}

// teardownTrouble says why the teardown holds the deletion.
func (v view) teardownTrouble() string {
	try := v.status.Teardown
	failed := try.Try
	if enginestate.TeardownIs(v.status, v1alpha1.TeardownRunning) {
		failed--
	}
	return text.Paragraph(onlyIf(failed > 0, fmt.Sprintf("Try %d of the teardown has failed.", failed)), text.Line(try.Message, enginestate.MaxCause))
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
