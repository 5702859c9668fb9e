package machine

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/runner"
)

// This file says which marker is a runID's. One that does not exist reads as empty.

func (v view) needsMarker() bool {
	return v.settings().Once && v.status.RunID != "" && !v.status.MayHaveStarted
}

func (v view) series() string {
	return enginestate.SeriesOfRun(v.Engine, v.status)
}

func (v view) markerName() string {
	return cmp.Or(v.status.Once.Marker, runner.MarkerName(v.series(), v.status.RunID))
}

// marker is nil until it has been read.
func (v view) marker() *v1alpha1.RunMarker {
	return v.Fetched.Markers[v.markerName()]
}

// markerToRead is nil once marker and earlierMarker can answer.
func (v view) markerToRead() effect.Effect {
	switch ofName := runner.MarkerName(v.Engine.Name, v.status.RunID); {
	case v.marker() == nil:
		return effect.ReadMarker{Name: v.markerName()}
	case v.marker().EngineUID == "" && v.Fetched.Markers[ofName] == nil:
		return effect.ReadMarker{Name: ofName}
	}
	return nil
}

// earlierMarker is the series', or else one for the engine's name that has no series.
func (v view) earlierMarker() *v1alpha1.RunMarker {
	if v.marker().EngineUID != "" {
		return v.marker()
	}
	if ofName := v.Fetched.Markers[runner.MarkerName(v.Engine.Name, v.status.RunID)]; ofName.EngineUID != "" && ofName.Series == "" {
		return ofName
	}
	return v.marker()
}

func (v view) owns(marker *v1alpha1.RunMarker) bool {
	return marker.EngineUID == v.Engine.UID && marker.Run == v.status.Run
}

// markerOfThisRun keeps what is known of an earlier success.
func (v view) markerOfThisRun() *v1alpha1.RunMarker {
	marker := v.earlierMarker().DeepCopy()
	if marker.EngineUID == "" || marker.Name != v.markerName() {
		marker.ObjectMeta, marker.Series = *v.marker().ObjectMeta.DeepCopy(), v.series()
	}
	v.sign(marker, enginestate.PresentRun(v.status))
	return marker
}

func (v view) sign(marker *v1alpha1.RunMarker, run v1alpha1.PastRun) {
	marker.Engine, marker.EngineUID, marker.RunID, marker.Run = v.Engine.Name, v.Engine.UID, run.RunID, run.Run
	if marker.StartTime.IsZero() {
		marker.StartTime = ptr.Deref(run.StartTime, *v.timestamp())
	}
	metav1.SetMetaDataLabel(&marker.ObjectMeta, v1alpha1.LabelEngine, runner.EngineLabel(v.Engine.Name))
}

// markerToCatchUp is for the runIDs that the status shows to have completed before once applied to the engine.
func markerToCatchUp(v view) effect.Effect {
	if v.status.Once.CaughtUp || !enginestate.Once(v.spec) {
		return nil
	}
	series := ptr.Deref(v.status.Settings, v1alpha1.RunSettings{}).Series
	if v.status.Settings == nil && enginestate.SeriesIsGuessed(v.Engine) {
		series = enginestate.Series(v.Engine)
	}
	for _, run := range enginestate.Runs(v.status) {
		if run.RunID == "" || run.Reason != v1alpha1.ReasonRunnerSucceeded || run.Phase != v1alpha1.PhaseCompleted {
			continue
		}
		name := runner.MarkerName(cmp.Or(series, v.Engine.Name), run.RunID)
		switch stored := v.Fetched.Markers[name]; {
		case stored == nil:
			return effect.ReadMarker{Name: name}
		case stored.EngineUID == "" || stored.Outcome == v1alpha1.MarkerFailed && stored.SuccessTime == nil:
			return effect.StoreMarker{Marker: v.markerOfPastRun(stored, series, run)}
		}
	}
	return nil
}

func (v view) markerOfPastRun(stored *v1alpha1.RunMarker, series string, run v1alpha1.PastRun) *v1alpha1.RunMarker {
	marker := stored.DeepCopy()
	v.sign(marker, run)
	marker.Series, marker.Outcome = series, v1alpha1.MarkerUnclear
	if run.LeftBehind == "" {
		marker.Outcome, marker.SuccessTime = v1alpha1.MarkerSucceeded, run.FinishTime
	}
	if run.Run == v.status.Run {
		marker.Inputs, marker.Outputs = v.workDigest(), v.status.Outputs
	}
	return marker
}

// workDigest is empty if the run is from before that digest existed, and its inputs have been edited since.
func (v view) workDigest() string {
	return cmp.Or(v.status.Inputs.Work, onlyIf(v.inputsUnchanged(), v.Present.Digests.Work))
}

// recordMarkersCaughtUp spares later passes those reads.
func (d *decision) recordMarkersCaughtUp() {
	if enginestate.Once(d.spec) && (d.status.Phase.Final() || d.settings().Once) && markerToCatchUp(d.view) == nil {
		d.status.Once.CaughtUp = true
	}
}
