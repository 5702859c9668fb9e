package cli

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// asksForNoRun reports whether applying the spec starts nothing, so that no run is its answer.
func asksForNoRun(spec *v1alpha1.RunEngineSpec, isNew bool) bool {
	reruns := !isNew && (spec.RunID != "" || len(spec.RerunOn) > 0)
	asks := enginestate.RunsOnCreate(spec) || reruns || spec.EngineState == v1alpha1.EngineStateRestart
	return !asks || enginestate.NeedsRequest(spec)
}

// restartPendingForRun is false where a restart only ends the run.
func restartPendingForRun(engine *v1alpha1.RunEngine) bool {
	return enginestate.RestartPending(engine) && !enginestate.NeedsRequest(&engine.Spec)
}
