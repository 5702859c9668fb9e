// Package control does what engineState and a deletion say: it stops, resumes and restarts.
// A tool that applies the same manifest again asks for nothing.
package control

import (
	"cmp"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.DecisionBegins.Add(noteNextRun)
	p.DecisionEnds.Add(explainIgnoredSync)
	p.RunBegins.Add(forgetIgnoredSync)
	p.Interruptions.Add(attempt.AskedToEnd)
	p.AttemptEnds.Add(keepReplacement)
	p.RunEnds.Add(reviewNextRun)
}

// noteNextRun turns engineState into status.nextRun. A restart is stored before
// it is answered and served only after, so a crash in between neither loses nor
// repeats it.
func noteNextRun(d *decide.Draft) {
	switch {
	case d.Deleted() || d.Stopped():
		d.Status.NextRun, d.Status.StateDefaulted = "", false
	case d.RestartUnanswered() && manifestRepeatsRestart(d.View):
		d.Status.StateDefaulted = d.Status.StateDefaulted || enginestate.Stops(d.Status.ObservedState)
	case d.RestartUnanswered() && !restartSeenBefore(d.View):
		d.Status.NextRun, d.Status.Once.RestartRunID = v1alpha1.NextRunRestart, d.Spec.RunID
	case resumeAsked(d.View) && stopLiftedByTool(d.View):
		d.Status.StateDefaulted = true
	case resumeAsked(d.View):
		d.Status.NextRun = v1alpha1.NextRunResume
	}
	d.Status.ObservedState = d.Spec.EngineState
	noteManifestState(d)
}

// restartSeenBefore keeps a restart whose answer is held up from acknowledging what has happened since.
func restartSeenBefore(v decide.View) bool {
	return v.Status.ObservedState == v1alpha1.EngineStateRestart && (v.Status.NextRun != "" || enginestate.AnswersSpec(v.Engine))
}

// resumeAsked is false where active only lifts the stop: a run was a request's, or has used up its runID.
func resumeAsked(v decide.View) bool {
	lifted := enginestate.Stops(v.Status.ObservedState) && v.Spec.EngineState == v1alpha1.EngineStateActive && !v.Deleted()
	return lifted && !enginestate.RunsOnDemand(v.Spec) && v.Status.Request == nil && (v.Spec.RunID == "" || runIDUnused(v))
}

func runIDUnused(v decide.View) bool {
	answered := v.Status.Reason == v1alpha1.ReasonAlreadyDone || v.Status.Reason == v1alpha1.ReasonAcknowledged
	return v.Status.Run > 0 && !enginestate.NewRunID(v.Spec, v.Status) && !v.MayHaveWorked() && !answered
}

// keepReplacement makes the new run come even if what caused it is undone meanwhile. A tick waits in a field of its own.
func keepReplacement(d *decide.Draft) {
	if d.Status.Reason == v1alpha1.ReasonRestarted && enginestate.QueuedTick(d.Status) == nil {
		d.Status.NextRun = cmp.Or(d.Status.NextRun, v1alpha1.NextRunResume)
	}
}

// reviewNextRun is for a run that ends. Whoever asked for another before that did not know how it would.
func reviewNextRun(d *decide.Draft) {
	usedUp := d.Spec.RunID != "" && d.Status.Reason == v1alpha1.ReasonStopRequested && d.MayHaveWorked()
	switch {
	case d.Status.NextRun == v1alpha1.NextRunResume && usedUp:
		d.Status.NextRun = ""
	case d.Status.NextRun != "" && enginestate.LeftBehind(d.Status) != "":
		d.Status.NextRun = v1alpha1.NextRunResume
	}
}
