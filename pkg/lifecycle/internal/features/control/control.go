// Package control does what engineState and a deletion say: it stops, resumes and restarts.
// A tool that applies the same manifest again asks for nothing.
package control

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.DecisionBegins.Add(noteNextRun)
	p.DecisionEnds.Add(explainIgnoredSync)
	p.Events.Add(tellOfIgnoredContinue)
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
	case d.RestartUnanswered() && restartSeenBefore(d.View):
	case d.Spec.EngineState == v1alpha1.EngineStateRestart:
		d.Status.NextRun, d.Status.Once.RestartRunID = v1alpha1.NextRunRestart, d.Spec.RunID
	case d.Spec.EngineState == v1alpha1.EngineStateContinue && enginestate.CanContinue(d.Status) && !enginestate.NeedsRequest(d.Spec):
		// Where no run could follow, this would only cost the present one its retry.
		d.Status.NextRun = v1alpha1.NextRunContinue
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
	return v.Status.ObservedState == v.Spec.EngineState && (v.Status.NextRun != "" || enginestate.AnswersSpec(v.Engine))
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
	usedUp := d.Spec.RunID != "" && d.Attempt().Reason != v1alpha1.ReasonRestarted && d.MayHaveWorked()
	switch {
	case d.Status.NextRun == v1alpha1.NextRunResume && usedUp:
		d.Status.NextRun = ""
	case d.Status.NextRun == v1alpha1.NextRunRestart && enginestate.LeftBehind(d.Status) != "":
		d.Status.NextRun = v1alpha1.NextRunResume
	}
}

// noteManifestState leaves out active, which spares most engines a write. On a copy, no entry means that it is not known.
func noteManifestState(d *decide.Draft) {
	switch tool, state := trim.ManifestState(d.Engine); {
	case state == "":
	case state == v1alpha1.EngineStateActive && d.Status.RestoredFrom == "":
		delete(d.Status.SyncedStates, tool)
	default:
		d.Status.SyncedStates = maps.Collect(maps.All(d.Status.SyncedStates))
		d.Status.SyncedStates[tool] = state
	}
}

// earlierManifestState is what the tool that has written engineState had before.
func earlierManifestState(v decide.View) v1alpha1.EngineState {
	tool, _ := trim.ManifestState(v.Engine)
	return v.Status.SyncedStates[tool]
}

// manifestRepeatsRestart is also true until the engine has a status, as it may have been created so. Its first run answers that.
func manifestRepeatsRestart(v decide.View) bool {
	answeredByFirstRun := !enginestate.HasStatus(v.Engine) && enginestate.RunsOnCreate(v.Spec)
	lostInRestore := v.Status.RestoredFrom != "" && earlierManifestState(v) == ""
	return trim.WriterOfState(v.Engine) == trim.StateSynced && (earlierManifestState(v) == v.Spec.EngineState || answeredByFirstRun || lostInRestore)
}

// stopLiftedByTool reports whether nobody has asked for a run: a sync has written over someone
// else's stop, or has removed the field, as Flux does to one that kubectl set.
func stopLiftedByTool(v decide.View) bool {
	switch trim.WriterOfState(v.Engine) {
	case trim.StateSynced:
		return v.Status.Run > 0 && !enginestate.Stops(earlierManifestState(v))
	case trim.StateDefaulted:
		// Where nothing would be repeated, the run that the manifest asks for is still owed.
		owed := v.Status.Run == 0 || (v.Status.Run == 1 || v.Spec.RunID != "") && v.Status.Phase.Final() && !v.MayHaveWorked()
		return !owed
	default:
		return false
	}
}

func explainIgnoredSync(d *decide.Draft) {
	if !d.AtRest() {
		return
	}
	synced := slices.Sorted(maps.Values(d.Status.SyncedStates))
	d.Note(text.OnlyIf(d.Status.StateDefaulted, "The stop was removed rather than lifted, so the run is not repeated: set engineState to restart."))
	if i := slices.IndexFunc(synced, enginestate.AsksForRun); i >= 0 {
		d.Note(fmt.Sprintf("Applying engineState %s again starts no run: remove it from the manifest, and use runID there.", synced[i]))
	}
}

func tellOfIgnoredContinue(before, after *v1alpha1.RunEngineStatus) (events effect.Events) {
	synced := slices.Contains(slices.Collect(maps.Values(after.SyncedStates)), v1alpha1.EngineStateContinue)
	switch {
	case after.ObservedState != v1alpha1.EngineStateContinue || before.ObservedState == after.ObservedState || after.NextRun != "":
	case !enginestate.CanContinue(after):
		events.Warn(v1alpha1.EventNothingToContinue, "Continue", "Run %d is under way, so engineState continue starts nothing. Ask again when it has ended.", after.Run)
	case !synced:
		events.Warn(v1alpha1.EventNothingToContinue, "Continue", "engineState continue starts nothing. Where only a request can start a run, use kubectl runengine continue, which makes one.")
	}
	return events
}

func forgetIgnoredSync(d *decide.Draft, _ decide.Trigger) {
	d.Status.StateDefaulted = false
}
