package machine

import (
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/runner"
)

func (v view) needsMarker() bool {
	return ptr.Deref(v.spec.Once, false) && v.status.RunID != "" && !v.status.MayHaveStarted
}

// marker is nil until it has been read.
func (v view) marker() *v1alpha1.RunMarker {
	return v.Fetched.Markers[v.origin().MarkerName()]
}

func (v view) ownsMarker() bool {
	return v.marker().EngineUID == v.Engine.UID && v.marker().Run == v.status.Run
}

// onceAllows comes before the lock, so that a run with nothing to do does not queue.
func onceAllows(v view) result {
	switch marker := v.marker(); {
	case !v.needsMarker():
	case marker == nil && v.failed(effect.ReadMarker{}):
		return waitAs(v1alpha1.ReasonPodRefused, "The run starts when its marker for once can be read.")
	case marker == nil:
		return needs(effect.ReadMarker{Name: v.origin().MarkerName()})
	case marker.EngineUID == "" || v.ownsMarker() || v.status.Once.Overridden:
	case marker.Outcome == "" || marker.Outcome == v1alpha1.MarkerUnclear:
		return waitAs(v1alpha1.ReasonWaitingForRestart,
			"runID %q began a run at %s whose end is not clear, or was not clean. Check what that did, then set engineState to restart.", marker.RunID, text.Time(marker.StartTime.Time))
	case marker.SuccessTime != nil:
		return endAs(v1alpha1.ReasonAlreadyDone, "Nothing was run, because runID %q succeeded at %s.", marker.RunID, text.Time(marker.SuccessTime.Time))
	}
	return result{}
}

// markerTaken is the last gate. The status names the marker first, so that the run's end finds it.
func markerTaken(v view) result {
	if !v.needsMarker() || v.ownsMarker() {
		return result{}
	}
	if v.failed(effect.StoreMarker{}) {
		return waitAs(v1alpha1.ReasonPodRefused, "The run starts when its marker for once is stored.")
	}
	d, marker := v.draft(), v.markerOfThisRun()
	marker.StartTime, marker.Outcome, d.status.Once.Marker = *v.timestamp(), "", marker.Name
	d.write(effect.StoreMarker{Marker: marker})
	return result{state: waiting}.from(d)
}

func (v view) markerOfThisRun() *v1alpha1.RunMarker {
	marker := v.marker().DeepCopy()
	marker.Engine, marker.RunID, marker.EngineUID, marker.Run = v.Engine.Name, v.status.RunID, v.Engine.UID, v.status.Run
	metav1.SetMetaDataLabel(&marker.ObjectMeta, v1alpha1.LabelEngine, runner.EngineLabel(v.Engine.Name))
	return marker
}

// markerToClose gives the marker the outcome of a finished run. One that was deleted meanwhile is made again.
func markerToClose(v view) effect.Effect {
	switch marker := v.marker(); {
	case v.status.Once.Marker == "":
		return nil
	case marker == nil:
		return effect.ReadMarker{Name: v.status.Once.Marker}
	case !v.ownsMarker() && (marker.EngineUID != "" || !v.status.MayHaveStarted):
		return nil
	}
	closed := v.markerOfThisRun()
	switch {
	case enginestate.LeftBehind(v.status) != "" || v.status.Reason == v1alpha1.ReasonRunnerLost || v.mayHaveFinished():
		closed.Outcome = v1alpha1.MarkerUnclear
	case v.status.Reason == v1alpha1.ReasonRunnerSucceeded:
		closed.Outcome, closed.SuccessTime = v1alpha1.MarkerSucceeded, v.status.FinishTime
	default:
		closed.Outcome = v1alpha1.MarkerFailed
	}
	if closed.StartTime.IsZero() {
		closed.StartTime = *v.status.StartTime
	}
	if equality.Semantic.DeepEqual(closed, v.marker()) {
		return nil
	}
	return effect.StoreMarker{Marker: closed}
}

// mayHaveFinished is true if the runner was told to end, and exited 0. A shell ignores that signal, and does all its work.
func (v view) mayHaveFinished() bool {
	imposed := v.status.Phase == v1alpha1.PhaseStopped || v.status.Reason == v1alpha1.ReasonTimedOut || v.status.Reason == v1alpha1.ReasonDisrupted
	return imposed && v.status.MayHaveStarted && ptr.Equal(v.status.ExitCode, new(int32(0)))
}
