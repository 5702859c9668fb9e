// Package damage keeps what a run has left from being forgotten: the engine outlasts its
// deletion until a person acknowledges that.
package damage

import (
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/hold"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Reads.Add(namespaceToRead)
	p.DecisionBegins.Add(takeAcknowledgement)
	p.DecisionEnds.Add(explain)
	p.RunBegins.Add(forgetAcknowledgement)
	p.Interruptions.Add(waitAcknowledged)
	p.Holds.Add(holdOf)
}

// namespacePoll is how often a held engine looks whether its namespace is being deleted, which no watch of the manager's shows.
const namespacePoll = 30 * time.Second

// holds is true for a finished run whose engine must not go before someone has heard of what it left.
func holds(v decide.View) bool {
	return v.Status.Settings != nil && v.Status.Phase.Final() && enginestate.LeftBehind(v.Status) != "" && hold.Applies(v)
}

func holdOf(v decide.View) decide.Hold {
	switch given := v.Status.Acknowledgement; {
	case holds(v):
		return decide.KeepInputs
	case given != nil && !equality.Semantic.DeepEqual(given, v.Engine.Status.Acknowledgement):
		// The closers pass it on.
		return decide.AddFinalizer
	}
	return decide.NoHold
}

// heldByDefault is true while a deletion is held that would go on if the namespace were being deleted.
func heldByDefault(v decide.View) bool {
	return v.Deleted() && hold.Setting(v) == nil && (holds(v) || hold.ByTeardown(v))
}

func namespaceToRead(v decide.View) effect.Effect {
	if !heldByDefault(v) {
		return nil
	}
	return hold.NamespaceRead(v)
}

func explain(d *decide.Draft) {
	d.Note(text.OnlyIf(d.Deleted() && holds(d.View), "The deleted engine stays until that is acknowledged, or engineState is set to kill."))
	d.Note(acknowledgementNote(d.View))
	if heldByDefault(d.View) {
		d.WakeAt(d.Now.Add(namespacePoll))
	}
}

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
