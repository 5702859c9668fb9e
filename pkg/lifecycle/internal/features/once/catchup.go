package once

import (
	"cmp"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// markerToCatchUp is for the runIDs that the status shows to have completed before once applied to the engine.
func markerToCatchUp(v decide.View) effect.Effect {
	if v.Status.Once.CaughtUp || !enginestate.Once(v.Spec) {
		return nil
	}
	series := ptr.Deref(v.Status.Settings, v1alpha1.RunSettings{}).Series
	if v.Status.Settings == nil && enginestate.SeriesIsGuessed(v.Engine) {
		series = enginestate.Series(v.Engine)
	}
	for _, run := range enginestate.Runs(v.Status) {
		if run.RunID == "" || run.Reason != v1alpha1.ReasonRunnerSucceeded || run.Phase != v1alpha1.PhaseCompleted {
			continue
		}
		name := runner.MarkerName(cmp.Or(series, v.Engine.Name), run.RunID)
		switch stored := known(v)[name].RunMarker; {
		case stored == nil:
			return readMarker{name}
		case stored.EngineUID == "" || stored.Outcome == v1alpha1.MarkerFailed && stored.SuccessTime == nil:
			return storeMarker{markerOfPastRun(v, stored, series, run)}
		}
	}
	return nil
}

func markerOfPastRun(v decide.View, stored *v1alpha1.RunMarker, series string, run v1alpha1.PastRun) *v1alpha1.RunMarker {
	marker := stored.DeepCopy()
	sign(v, marker, run)
	marker.Series, marker.Outcome = series, v1alpha1.MarkerUnclear
	if run.LeftBehind == "" {
		marker.Outcome, marker.SuccessTime = v1alpha1.MarkerSucceeded, run.FinishTime
	}
	if run.Run == v.Status.Run {
		marker.Inputs, marker.Outputs = workDigest(v), v.Status.Outputs
	}
	return marker
}

// noteCaughtUp spares later passes those reads.
func noteCaughtUp(d *decide.Draft) {
	if enginestate.Once(d.Spec) && (d.Status.Phase.Final() || d.RunSettings().Once) && markerToCatchUp(d.View) == nil {
		d.Status.Once.CaughtUp = true
	}
}
