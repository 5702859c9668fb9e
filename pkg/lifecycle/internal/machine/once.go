package machine

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// onceAllows comes before the lock, so that a run with nothing to do does not queue.
func onceAllows(v view) result {
	if !v.needsMarker() {
		return result{}
	}
	if next := v.markerStepBeforeRun(); next != nil {
		return v.awaitMarker(v.draft(), next)
	}
	switch marker := v.earlierMarker(); {
	case marker.EngineUID == "" || v.owns(marker):
	case v.Fetched.MarkersInUse[marker.Name]:
		return waitAs(v1alpha1.ReasonWaitingForSeries, "Engine %s of the same series is running runID %q. This run goes by how that ends.", marker.Engine, marker.RunID).
			askAgainAt(v.nextCreation())
	case v.status.Once.Overridden:
	case v.mayBeAnotherTask(marker):
		return endAs(v1alpha1.ReasonInvalidSpec,
			"Nothing was run: engine %s had runID %q and the same generateName, but other or unknown inputs, so it may be another task. Set series, to %q if it is the same.",
			marker.Engine, marker.RunID, v.series())
	case marker.Outcome == "" || marker.Outcome == v1alpha1.MarkerUnclear:
		return waitForPerson(v, marker)
	case marker.SuccessTime != nil:
		d := v.draft()
		d.status.Outputs = maps.Clone(marker.Outputs)
		return endAs(v1alpha1.ReasonAlreadyDone, "Nothing was run, because runID %q succeeded at %s.%s", marker.RunID, text.Time(marker.SuccessTime.Time),
			onlyIf(v.inputsDifferFrom(marker), " That run had other inputs; to run these, change runID.")).from(d)
	}
	return result{}
}

// waitForPerson keeps neither other users of the lock nor the next runID waiting with it.
func waitForPerson(v view, marker *v1alpha1.RunMarker) result {
	switch {
	case enginestate.NewRunID(v.spec, v.status):
		return v.replacedWhileWaiting()
	case v.lockIs(v1alpha1.LockHeld):
		return leaveLockUnused(v)
	}
	// Someone may acknowledge it on another engine of the series.
	return waitAs(v1alpha1.ReasonWaitingForRestart, "runID %q began a run at %s whose end is not clear, or was not clean. %s",
		marker.RunID, text.Time(marker.StartTime.Time), v.waysOutOfWait()).askAgainAt(v.nextCreation())
}

// restartOverrulesOnce is false if the runID has changed since the restart was asked for.
func (v view) restartOverrulesOnce() bool {
	return enginestate.Once(v.spec) && !differ(v.status.Once.RestartRunID, v.spec.RunID)
}

// mayBeAnotherTask is for a marker that nothing but generateName connects with this engine.
func (v view) mayBeAnotherTask(marker *v1alpha1.RunMarker) bool {
	unknownSuccess := marker.SuccessTime != nil && marker.Inputs == ""
	return enginestate.SeriesIsGuessed(v.Engine) && marker.EngineUID != v.Engine.UID && (v.inputsDifferFrom(marker) || unknownSuccess)
}

// markerStepBeforeRun is nil once all is known of the runID.
func (v view) markerStepBeforeRun() effect.Effect {
	if next := markerToCatchUp(v); next != nil {
		return next
	}
	return v.markerToRead()
}

func (v view) inputsDifferFrom(marker *v1alpha1.RunMarker) bool {
	return differ(marker.Inputs, v.status.Inputs.Work)
}

// awaitMarker has a marker read or stored, and says so if that fails.
func (v view) awaitMarker(d *decision, next effect.Effect) result {
	_, reads := next.(effect.ReadMarker)
	switch {
	case v.failed(next) && reads:
		return waitAs(v1alpha1.ReasonWaitingForMarker, "The run starts when its marker for once can be read.")
	case v.failed(next):
		return waitAs(v1alpha1.ReasonWaitingForMarker, "The run starts when its marker for once is stored.")
	case reads:
		return needs(next)
	}
	d.write(next)
	return result{state: waiting}.from(d)
}

// markerTaken is the last gate. The status names the marker first, so that the run's end finds it.
func markerTaken(v view) result {
	if !v.needsMarker() || v.owns(v.marker()) {
		return result{}
	}
	d, marker := v.draft(), v.markerOfThisRun()
	marker.StartTime, marker.Outcome, d.status.Once.Marker = *v.timestamp(), "", marker.Name
	if v.status.Reason != v1alpha1.ReasonWaitingForMarker {
		// The status must not offer a wait to acknowledge once a pod may exist.
		d.setCreating()
	}
	return v.awaitMarker(d, effect.StoreMarker{Marker: marker})
}

// markerToClose gives the marker the outcome of a finished run. One that was deleted meanwhile is made again.
func markerToClose(v view) effect.Effect {
	if v.status.Once.Marker == "" {
		return nil
	}
	if read := v.markerToRead(); read != nil {
		return read
	}
	stored, closed := v.marker(), v.markerOfThisRun()
	switch open := v.owns(stored) && stored.Outcome == "" || stored.EngineUID == "" && v.mayHaveWorked(); {
	case v.saidToBeDone() && stored.Outcome != v1alpha1.MarkerSucceeded && !v.Fetched.MarkersInUse[stored.Name]:
		closed.Outcome, closed.SuccessTime, closed.Inputs = v1alpha1.MarkerSucceeded, &v.status.Acknowledgement.Time, cmp.Or(closed.Inputs, v.workDigest())
	case !open:
		return nil
	default:
		closed.Outcome = v.markerOutcome()
	}
	if closed.Outcome == v1alpha1.MarkerSucceeded && !v.saidToBeDone() {
		closed.SuccessTime = v.status.FinishTime
	}
	if v.mayHaveWorked() && (closed.SuccessTime == nil || closed.Outcome == v1alpha1.MarkerSucceeded) {
		closed.Inputs, closed.Outputs = v.workDigest(), v.status.Outputs
	}
	return effect.StoreMarker{Marker: closed}
}

func (v view) markerOutcome() v1alpha1.MarkerOutcome {
	switch work := v.workOf(v.attempt()); {
	case enginestate.LeftBehind(v.status) != "" || work == enginestate.UnclearWork:
		return v1alpha1.MarkerUnclear
	case work == enginestate.DoneWork:
		return v1alpha1.MarkerSucceeded
	}
	return v1alpha1.MarkerFailed
}

// onceForbidsRetry is for the attempt that has ended. A run that has no settings was promised its retries.
func (v view) onceForbidsRetry() bool {
	return v.status.Settings != nil && v.status.Settings.Once && v.workOf(v.attempt()) == enginestate.UnclearWork
}

func (v view) whyOnceForbidsRetry() string {
	return fmt.Sprintf("Under once it is not retried, because %s may have finished. %s", cmp.Or(v.attempt().FinishedWork, "the work"), v.waysOutOfWait())
}
