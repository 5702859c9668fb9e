package machine

import (
	"maps"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// recordRequests turns engineState into a stored request. A restart is stored before
// it is answered and served only after, so a crash in between neither loses nor
// repeats it.
func (d *decision) recordRequests() {
	switch {
	case d.deleted() || d.stopped():
		d.status.NextRun, d.status.StateDefaulted = "", false
	case d.restartUnanswered() && d.manifestRepeatsRestart():
		d.status.StateDefaulted = d.status.StateDefaulted || enginestate.Stops(d.status.ObservedState)
	case d.restartUnanswered() && !d.restartSeenBefore():
		d.status.NextRun, d.status.Once.RestartRunID = v1alpha1.NextRunRestart, d.spec.RunID
	case d.resumeAsked() && d.stopLiftedByTool():
		d.status.StateDefaulted = true
	case d.resumeAsked():
		d.status.NextRun = v1alpha1.NextRunResume
	}
	d.status.ObservedState = d.spec.EngineState
	d.recordManifestState()
}

// recordManifestState leaves out active, which spares most engines a write. On a copy, no entry means that it is not known.
func (d *decision) recordManifestState() {
	switch tool, state := trim.ManifestState(d.Engine); {
	case state == "":
	case state == v1alpha1.EngineStateActive && d.status.RestoredFrom == "":
		delete(d.status.SyncedStates, tool)
	default:
		d.status.SyncedStates = maps.Collect(maps.All(d.status.SyncedStates))
		d.status.SyncedStates[tool] = state
	}
}

// earlierManifestState is what the tool that has written engineState had before.
func (v view) earlierManifestState() v1alpha1.EngineState {
	tool, _ := trim.ManifestState(v.Engine)
	return v.status.SyncedStates[tool]
}

// manifestRepeatsRestart is also true until the engine has a status, as it may have been created so. Its first run answers that.
func (v view) manifestRepeatsRestart() bool {
	answeredByFirstRun := !enginestate.HasStatus(v.Engine) && enginestate.RunsOnCreate(v.spec)
	lostInRestore := v.status.RestoredFrom != "" && v.earlierManifestState() == ""
	return trim.WriterOfState(v.Engine) == trim.StateSynced && (v.earlierManifestState() == v1alpha1.EngineStateRestart || answeredByFirstRun || lostInRestore)
}

// restartSeenBefore keeps a restart whose answer is held up from acknowledging what has happened since.
func (v view) restartSeenBefore() bool {
	return v.status.ObservedState == v1alpha1.EngineStateRestart && (v.status.NextRun != "" || enginestate.AnswersSpec(v.Engine))
}

// resumeAsked is false where active only lifts the stop: a run was a request's, or has used up its runID.
func (v view) resumeAsked() bool {
	lifted := enginestate.Stops(v.status.ObservedState) && v.spec.EngineState == v1alpha1.EngineStateActive && !v.deleted()
	return lifted && !enginestate.RunsOnDemand(v.spec) && v.status.Request == nil && (v.spec.RunID == "" || v.runIDUnused())
}

func (v view) runIDUnused() bool {
	answered := v.status.Reason == v1alpha1.ReasonAlreadyDone || v.status.Reason == v1alpha1.ReasonAcknowledged
	return v.status.Run > 0 && !enginestate.NewRunID(v.spec, v.status) && !v.mayHaveWorked() && !answered
}

// stopLiftedByTool reports whether nobody has asked for a run: a sync has written over someone
// else's stop, or has removed the field, as Flux does to one that kubectl set.
func (v view) stopLiftedByTool() bool {
	switch trim.WriterOfState(v.Engine) {
	case trim.StateSynced:
		return v.status.Run > 0 && !enginestate.Stops(v.earlierManifestState())
	case trim.StateDefaulted:
		// Where nothing would be repeated, the run that the manifest asks for is still owed.
		owed := v.status.Run == 0 || (v.status.Run == 1 || v.spec.RunID != "") && v.status.Phase.Final() && !v.mayHaveWorked()
		return !owed
	default:
		return false
	}
}

// reviewNextRun is for a run that ends. Whoever asked for another before that did not know how it would.
func (d *decision) reviewNextRun() {
	usedUp := d.spec.RunID != "" && d.status.Reason == v1alpha1.ReasonStopRequested && d.mayHaveWorked()
	switch {
	case d.status.NextRun == v1alpha1.NextRunResume && usedUp:
		d.status.NextRun = ""
	case d.status.NextRun != "" && enginestate.LeftBehind(d.status) != "":
		d.status.NextRun = v1alpha1.NextRunResume
	}
}

func (v view) restartUnanswered() bool {
	return v.spec.EngineState == v1alpha1.EngineStateRestart && !v.deleted()
}

// nextRun says why there is to be another run, and what besides the present run keeps it from beginning.
type nextRun struct {
	request
	obstacle string
	// needsUser is true if the obstacle will not go by itself.
	needsUser bool
}

func (v view) nextRun(triggers []trigger) (next nextRun) {
	for i := 0; i < len(triggers) && next.cause == "" && !v.deleted() && !v.stopped(); i++ {
		if asked := triggers[i](v); asked.trigger == v1alpha1.TriggerRequest || !enginestate.NeedsRequest(v.spec) {
			next.request = asked
		}
	}
	switch {
	case next.cause == "":
	case v.restartUnanswered():
		next.obstacle = "the restart is being answered"
	case v.status.NextRun != v1alpha1.NextRunRestart && !v.status.Acknowledged && enginestate.LeftBehind(v.status) != "":
		next.obstacle, next.needsUser = "the last cleanup left something; deal with it, then acknowledge it or set engineState to restart", true
	}
	return next
}

func restartAccepted(v view) request {
	return askIf(v.status.NextRun == v1alpha1.NextRunRestart, v1alpha1.TriggerRestart, "a restart was requested")
}

func resumed(v view) request {
	return askIf(v.status.NextRun == v1alpha1.NextRunResume, v1alpha1.TriggerResume, "the last one was stopped or replaced")
}

func neverRun(v view) request {
	return askIf(v.status.Run == 0 && v.status.Phase != v1alpha1.PhaseIdle, v1alpha1.TriggerResume, "engineState is active")
}

func engineDeleted(v view) result {
	if !v.deleted() {
		return result{}
	}
	return endAs(v1alpha1.ReasonEngineDeleted, "The engine was deleted.")
}

func stopRequested(v view) result {
	if !v.stopped() {
		return result{}
	}
	return endAs(v1alpha1.ReasonStopRequested, "A stop was requested.")
}

func restartRequested(v view) result {
	if v.status.NextRun == "" {
		return result{}
	}
	return endAs(v1alpha1.ReasonRestarted, "A restart was requested.")
}
