package control

import (
	"maps"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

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
	return trim.WriterOfState(v.Engine) == trim.StateSynced && (earlierManifestState(v) == v1alpha1.EngineStateRestart || answeredByFirstRun || lostInRestore)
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
	restarts := slices.Contains(slices.Collect(maps.Values(d.Status.SyncedStates)), v1alpha1.EngineStateRestart)
	d.Note(text.OnlyIf(d.Status.StateDefaulted, "The stop was removed rather than lifted, so the run is not repeated: set engineState to restart."))
	d.Note(text.OnlyIf(restarts, "Applying engineState restart again starts no run: remove it from the manifest, and use runID there."))
}

func forgetIgnoredSync(d *decide.Draft, _ decide.Trigger) {
	d.Status.StateDefaulted = false
}
