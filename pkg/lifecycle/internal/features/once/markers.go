package once

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

// markers are those that the pass has read or stored, by name. One that does not exist reads as empty.
type markers map[string]knownMarker

type knownMarker struct {
	*v1alpha1.RunMarker
	// inUse is true if its run is under way in another engine.
	inUse bool
}

func known(v decide.View) markers {
	return snapshot.Get[markers](v.Parts)
}

func needsMarker(v decide.View) bool {
	return v.RunSettings().Once && v.Status.RunID != "" && !v.Status.MayHaveStarted
}

func seriesOf(v decide.View) string {
	return enginestate.SeriesOfRun(v.Engine, v.Status)
}

func markerName(v decide.View) string {
	return cmp.Or(v.Status.Once.Marker, runner.MarkerName(seriesOf(v), v.Status.RunID))
}

// ownMarker is nil until it has been read.
func ownMarker(v decide.View) *v1alpha1.RunMarker {
	return known(v)[markerName(v)].RunMarker
}

// markerToRead is nil once marker and earlierMarker can answer.
func markerToRead(v decide.View) effect.Effect {
	switch ofName := runner.MarkerName(v.Engine.Name, v.Status.RunID); {
	case ownMarker(v) == nil:
		return readMarker{markerName(v)}
	case ownMarker(v).EngineUID == "" && known(v)[ofName].RunMarker == nil:
		return readMarker{ofName}
	}
	return nil
}

// earlierMarker is the series', or else one for the engine's name that has no series.
func earlierMarker(v decide.View) *v1alpha1.RunMarker {
	if ownMarker(v).EngineUID != "" {
		return ownMarker(v)
	}
	if ofName := known(v)[runner.MarkerName(v.Engine.Name, v.Status.RunID)].RunMarker; ofName.EngineUID != "" && ofName.Series == "" {
		return ofName
	}
	return ownMarker(v)
}

func owns(v decide.View, marker *v1alpha1.RunMarker) bool {
	return marker.EngineUID == v.Engine.UID && marker.Run == v.Status.Run
}

// markerOfThisRun keeps what is known of an earlier success.
func markerOfThisRun(v decide.View) *v1alpha1.RunMarker {
	marker := earlierMarker(v).DeepCopy()
	if marker.EngineUID == "" || marker.Name != markerName(v) {
		marker.ObjectMeta, marker.Series = *ownMarker(v).ObjectMeta.DeepCopy(), seriesOf(v)
	}
	sign(v, marker, enginestate.PresentRun(v.Status))
	return marker
}

func sign(v decide.View, marker *v1alpha1.RunMarker, run v1alpha1.PastRun) {
	marker.Engine, marker.EngineUID, marker.RunID, marker.Run = v.Engine.Name, v.Engine.UID, run.RunID, run.Run
	if marker.StartTime.IsZero() {
		marker.StartTime = ptr.Deref(run.StartTime, *v.Timestamp())
	}
	metav1.SetMetaDataLabel(&marker.ObjectMeta, v1alpha1.LabelEngine, runner.EngineLabel(v.Engine.Name))
}

// workDigest is empty if the run is from before that digest existed, and its inputs have been edited since.
func workDigest(v decide.View) string {
	return cmp.Or(v.Status.Inputs.Work, text.OnlyIf(v.InputsUnchanged(), v.Present.Digests.Work))
}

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
	marker.Series, marker.Outcome, marker.Workers, marker.Steps = series, v1alpha1.MarkerUnclear, nil, nil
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
