package once

import (
	"cmp"
	"fmt"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// This file is about a run's beginning and its end.

// begin lets a restart overrule once, unless the runID has changed since that was asked for.
func begin(d *decide.Draft, trigger decide.Trigger) {
	before := d.Status.Once
	d.Status.Once = v1alpha1.OnceStatus{
		Overridden: trigger.Kind == v1alpha1.TriggerRestart && enginestate.Once(d.Spec) && !decide.Differ(before.RestartRunID, d.Spec.RunID),
		CaughtUp:   before.CaughtUp && d.Status.Settings.Once,
	}
}

// keepSeries sees to it that an edit neither orphans a marker nor gets past one.
func keepSeries(d *decide.Draft, before *v1alpha1.RunSettings) {
	settings := d.Status.Settings
	switch {
	case d.Status.Once.Marker != "":
		settings.Once, settings.Series = true, before.Series
	case settings.Once && (d.Status.Reason == v1alpha1.ReasonWaitingForRestart || d.Status.Reason == v1alpha1.ReasonWaitingForSeries):
		settings.Series = before.Series
	}
	d.Status.Once.CaughtUp = d.Status.Once.CaughtUp && settings.Once
}

// markSaidToBeDone gives a marker to a run whose wait someone has ended that way.
func markSaidToBeDone(d *decide.Draft) {
	if enginestate.SaidToBeDone(d.Status) && needsMarker(d.View) {
		d.Status.Once.Marker = markerName(d.View)
	}
}

// forbidsRetry is for the attempt that has ended. A run that has no settings was promised its retries.
func forbidsRetry(v decide.View) (forbidden bool, why string) {
	if v.Status.Settings == nil || !v.Status.Settings.Once || v.WorkOf(v.Attempt()) != enginestate.UnclearWork {
		return false, ""
	}
	return true, fmt.Sprintf("Under once it is not retried, because %s may have finished. %s", cmp.Or(v.Attempt().FinishedWork, "the work"), attempt.WaysOutOfWait(v))
}

// closePromptly is for the sake of other engines of the series.
func closePromptly(d *decide.Draft) {
	d.ClosesPromptly = d.ClosesPromptly || d.Status.Once.Marker != ""
}

// markerToClose gives the marker the outcome of a finished run. One that was deleted meanwhile is made again.
func markerToClose(v decide.View) effect.Effect {
	if v.Status.Once.Marker == "" {
		return nil
	}
	if read := markerToRead(v); read != nil {
		return read
	}
	stored, closed := ownMarker(v), markerOfThisRun(v)
	closed.Workers, closed.Steps = workersAtEnd(v, closed.Workers), stepsAtEnd(v, closed.Steps)
	switch open := owns(v, stored) && stored.Outcome == "" || stored.EngineUID == "" && v.MayHaveWorked(); {
	case enginestate.SaidToBeDone(v.Status) && stored.Outcome != v1alpha1.MarkerSucceeded && !known(v)[stored.Name].inUse:
		closed.Outcome, closed.SuccessTime, closed.Inputs = v1alpha1.MarkerSucceeded, &v.Status.Acknowledgement.Time, cmp.Or(closed.Inputs, workDigest(v))
	case !open:
		return nil
	default:
		closed.Outcome = markerOutcome(v, closed.Workers, closed.Steps)
	}
	if closed.Outcome == v1alpha1.MarkerSucceeded && !enginestate.SaidToBeDone(v.Status) {
		closed.SuccessTime = v.Status.FinishTime
	}
	if v.MayHaveWorked() && (closed.SuccessTime == nil || closed.Outcome == v1alpha1.MarkerSucceeded) {
		closed.Inputs, closed.Outputs = workDigest(v), v.Status.Outputs
	}
	return storeMarker{closed}
}

func markerOutcome(v decide.View, workers *v1alpha1.MarkedWorkers, steps *v1alpha1.MarkedSteps) v1alpha1.MarkerOutcome {
	work := v.WorkOf(v.Attempt())
	skippedSome := v.Status.Queue != nil && v.Status.Queue.Skipped > 0
	// A Job that is scaled to no completions is complete, and has not done its work.
	emptied := v.Spec.Job != nil && v.Spec.Job.Empty && v.Status.Reason == v1alpha1.ReasonAlreadyDone
	switch {
	case enginestate.LeftBehind(v.Status) != "":
		return v1alpha1.MarkerUnclear
	case !emptied && (enginestate.Succeeded(v.Attempt().Reason) || v.Status.Reason == v1alpha1.ReasonAlreadyDone):
		return v1alpha1.MarkerSucceeded
	case stepsMayBeUndone(steps):
		return v1alpha1.MarkerUnclear
	case clearByWorker(v, workers):
		return v1alpha1.MarkerFailed
	case work == enginestate.UnclearWork || mayBeUndone(workers) || skippedSome && workers == nil:
		return v1alpha1.MarkerUnclear
	}
	return v1alpha1.MarkerFailed
}
