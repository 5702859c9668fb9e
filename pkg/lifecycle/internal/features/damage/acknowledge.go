package damage

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/hold"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// takeAcknowledgement comes first in a decision. No status can be stored past an annotation that the
// manager has not seen, so it covers only what the person could have read.
func takeAcknowledgement(d *decide.Draft) {
	id, done := enginestate.AcknowledgementOn(d.Engine)
	if id == "" || id == d.Status.ObservedAcknowledgement {
		return
	}
	d.Status.ObservedAcknowledgement = id
	finished := d.Status.Phase.Final()
	damaged := finished && enginestate.LeftBehind(d.Status) != "" || showsHoldByTeardown(d.View)
	unclear := finished && done && d.Status.Once.Marker != "" && !enginestate.CompletedCleanly(d.Status)
	if !damaged && !unclear && !enginestate.WaitsForPerson(d.Status) {
		return
	}
	d.Status.Acknowledged, d.Status.NextRun = true, ""
	d.Status.Acknowledgement = &v1alpha1.Acknowledgement{Time: *d.Timestamp(), Done: done || enginestate.SaidToBeDone(d.Status)}
}

// showsHoldByTeardown reports whether the stored status has told of it. An edit since then takes nothing from that.
func showsHoldByTeardown(v decide.View) bool {
	calledStuck := enginestate.Condition(&v.Engine.Status, v1alpha1.ConditionCleanedUp).Reason == v1alpha1.EventCleanupStuck
	return (calledStuck || enginestate.AnswersSpec(v.Engine)) && enginestate.DeletionHeld(v.Engine) && hold.ByTeardown(v)
}

func forgetAcknowledgement(d *decide.Draft, _ decide.Trigger) {
	d.Status.Acknowledged, d.Status.Acknowledgement = false, nil
}

// waitAcknowledged ends a run that was waiting for a person.
func waitAcknowledged(v decide.View) decide.Result {
	switch {
	case v.Status.Acknowledgement == nil:
		return decide.Result{}
	case !enginestate.SaidToBeDone(v.Status):
		return decide.EndAs(v1alpha1.ReasonAcknowledged, "Nothing was run, because someone has acknowledged the wait.")
	}
	return decide.EndAs(v1alpha1.ReasonAlreadyDone, "Nothing was run, because someone has acknowledged that the work is done.")
}

// acknowledgementNote is empty for a wait, whose outcome tells of it.
func acknowledgementNote(v decide.View) string {
	switch {
	case !v.Status.Acknowledged || v.Status.Reason == v1alpha1.ReasonAcknowledged || v.Status.Reason == v1alpha1.ReasonAlreadyDone:
		return ""
	case enginestate.SaidToBeDone(v.Status):
		return "Someone has acknowledged that the work is done."
	case v.Status.Acknowledgement != nil:
		return "Someone has acknowledged that."
	}
	return "A restart has acknowledged that, so requests are served again."
}
