package machine

import (
	"fmt"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// takeAcknowledgement comes first in a decision. No status can be stored past an annotation that the
// manager has not seen, so it covers only what the person could have read.
func (d *decision) takeAcknowledgement() {
	id, done := enginestate.AcknowledgementOn(d.Engine)
	if id == "" || id == d.status.ObservedAcknowledgement {
		return
	}
	d.status.ObservedAcknowledgement = id
	finished := d.status.Phase.Final()
	holdShown := enginestate.AnswersSpec(d.Engine) && enginestate.DeletionHeld(d.Engine) && d.teardownHoldsDeletion()
	damaged := finished && enginestate.LeftBehind(d.status) != "" || holdShown
	unclear := finished && done && d.status.Once.Marker != "" && !completedCleanly(d.status)
	if !damaged && !unclear && !enginestate.WaitsForPerson(d.status) {
		return
	}
	d.status.Acknowledged, d.status.NextRun = true, ""
	d.status.Acknowledgement = &v1alpha1.Acknowledgement{Time: *d.timestamp(), Done: done || d.saidToBeDone()}
	d.freeAcknowledgedLock()
}

func (v view) saidToBeDone() bool {
	return v.status.Acknowledgement != nil && v.status.Acknowledgement.Done
}

// freeAcknowledgedLock leaves the lock to a teardown that is still being tried.
func (d *decision) freeAcknowledgedLock() {
	if d.status.Acknowledgement != nil && d.status.Phase.Final() && d.lockIs(v1alpha1.LockHeld) {
		d.status.Lock.State = v1alpha1.LockReleased
	}
}

// waitAcknowledged ends a run that was waiting for a person.
func waitAcknowledged(v view) result {
	switch {
	case v.status.Acknowledgement == nil:
		return result{}
	case !v.saidToBeDone():
		return endAs(v1alpha1.ReasonAcknowledged, "Nothing was run, because someone has acknowledged the wait.")
	}
	d := v.draft()
	if v.needsMarker() {
		d.status.Once.Marker = v.markerName()
	}
	return endAs(v1alpha1.ReasonAlreadyDone, "Nothing was run, because someone has acknowledged that the work is done.").from(d)
}

func (v view) waysOutOfWait() string {
	return fmt.Sprintf("Check that. To run it, set engineState to restart. If it is done: %s --done", v.acknowledgeCommand())
}

func (v view) acknowledgeCommand() string {
	return fmt.Sprintf("kubectl runengine acknowledge %s -n %s", v.Engine.Name, v.Engine.Namespace)
}
