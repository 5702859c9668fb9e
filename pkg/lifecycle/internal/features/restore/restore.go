// Package restore keeps an engine that comes back from a backup from running again.
//
// A copy has the origin of the engine that it was made from. The status first says that the engine
// is restored, and only then does the engine get an origin of its own.
package restore

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Reads.Add(restartToDrop)
	p.DecisionBegins.Add(noteCopy)
	p.Refresh.Add(keepRunID)
	p.DecisionEnds.Add(noteOrigin)
	p.RunBegins.Add(stayRestored)
	p.Checks.Add(notRestored)
}

// restartToDrop comes before the status says that the engine is a copy. After that, a restart that came with it could pass for a new one.
func restartToDrop(v decide.View) effect.Effect {
	if enginestate.NewlyRestored(v.Engine) && v.RestartUnanswered() {
		return effect.AnswerRestart{}
	}
	return nil
}

// noteCopy drops what the original was asked for, since that may have served it.
func noteCopy(d *decide.Draft) {
	if enginestate.NewlyRestored(d.Engine) {
		d.Status.Restored, d.Status.RestoredFrom, d.Status.NextRun = true, enginestate.OriginDigest(d.Engine), ""
	}
	if d.Status.Restored && d.Status.Phase == "" && enginestate.RunsOnDemand(d.Spec) {
		machine.BecomeIdle(d)
	}
}

// keepRunID is for a copy that comes stopped. The ID that came with it is not a new one.
func keepRunID(d *decide.Draft) {
	if d.Status.Restored && !enginestate.HasStatus(d.Engine) && d.Status.Phase == v1alpha1.PhaseStopped {
		d.Status.RunID = d.Spec.RunID
	}
}

// noteOrigin is also for a finished engine, whose origin a replace may have dropped.
func noteOrigin(d *decide.Draft) {
	// Until its status is stored, only the lack of an origin shows that a first run has no settings.
	known := enginestate.HasStatus(d.Engine) || !attempt.Launched(d.View)
	d.NoteOrigin = (d.Status.Run > 0 || d.Status.Restored) && known && !enginestate.HasOrigin(d.Engine) && !enginestate.NewlyRestored(d.Engine)
}

// stayRestored is for a run that the original would have had too.
func stayRestored(d *decide.Draft, trigger decide.Trigger) {
	unasked := trigger.Kind == v1alpha1.TriggerCreation || trigger.Kind == v1alpha1.TriggerResume || trigger.Kind == v1alpha1.TriggerCorrection
	d.Status.Restored = d.Status.Restored && (unasked || enginestate.NewlyRestored(d.Engine))
}

// notRestored lets pass what cannot have been the original's run. An earlier check that knows better ends the wait.
func notRestored(v decide.View) decide.Result {
	switch {
	case !v.Status.Restored:
		return decide.Result{}
	case enginestate.NewlyRestored(v.Engine):
		return decide.Result{State: decide.Waiting}
	case v.Status.ScheduledTime != nil || v.Status.Request != nil:
		d := v.Draft()
		d.Status.Restored = false
		return decide.Result{}.From(d)
	case enginestate.NewRunID(v.Spec, v.Status):
		return attempt.ReplacedWhileWaiting(v)
	}
	return decide.WaitAs(v1alpha1.ReasonRestored, "The engine is a restored copy, whose work may have been done already. %s", attempt.WaysOutOfWait(v))
}
