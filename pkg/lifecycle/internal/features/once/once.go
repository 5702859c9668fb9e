// Package once keeps the work of a runID from being done twice, by a RunMarker that outlasts the engine.
package once

import (
	"maps"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Refresh.Add(noteCaughtUp)
	p.DecisionEnds.Add(closePromptly)
	p.RunBegins.Add(begin)
	p.SettingsEdited.Add(keepSeries)
	p.Checks.Add(allows)
	p.EarlierWork.Add(markedWork)
	p.Reserves.Add(markerFollowsSteps, markerTaken)
	p.AttemptEnds.Add(markSaidToBeDone)
	p.ForbidsRetry.Add(forbidsRetry)
	p.Closers.Add(markerToClose)
	p.LateClosers.Add(markerToCatchUp)
}

const waitsForStore = "The run starts when its marker for once is stored."

// allows comes before anything is reserved, so that a run with nothing to do does not queue.
func allows(v decide.View) decide.Result {
	if !needsMarker(v) {
		return decide.Result{}
	}
	if next := markerStepBeforeRun(v); next != nil {
		return awaitMarker(v, next)
	}
	switch marker := earlierMarker(v); {
	case marker.EngineUID == "" || owns(v, marker):
	case known(v)[marker.Name].inUse:
		return decide.WaitAs(v1alpha1.ReasonWaitingForSeries, "Engine %s of the same series is running runID %q. This run goes by how that ends.", marker.Engine, marker.RunID).
			AskAgainAt(v.NextCreation())
	case v.Status.Once.Overridden:
	case mayBeAnotherTask(v, marker):
		return decide.EndAs(v1alpha1.ReasonInvalidSpec,
			"Nothing was run: engine %s had runID %q and the same generateName, but other or unknown inputs, so it may be another task. Set series, to %q if it is the same.",
			marker.Engine, marker.RunID, seriesOf(v))
	case askedToContinue(v) && (marker.Workers != nil || marker.Steps != nil || marker.Outcome != v1alpha1.MarkerSucceeded):
	case marker.Outcome == "" || marker.Outcome == v1alpha1.MarkerUnclear:
		return waitForPerson(v, marker)
	case marker.SuccessTime != nil:
		d := v.Draft()
		d.Status.Outputs = maps.Clone(marker.Outputs)
		return decide.EndAs(v1alpha1.ReasonAlreadyDone, "Nothing was run, because runID %q succeeded at %s.%s", marker.RunID, text.Time(marker.SuccessTime.Time),
			text.OnlyIf(inputsDifferFrom(v, marker), " That run had other inputs; to run these, change runID.")).From(d)
	}
	return answerForCopy(v)
}

// answerForCopy ends the wait of a restored copy whose runID has a marker: that has let the run pass.
func answerForCopy(v decide.View) decide.Result {
	switch {
	case !v.Status.Restored || enginestate.NewlyRestored(v.Engine):
		return decide.Result{}
	case earlierMarker(v).EngineUID == "":
		// A restore may bring the marker later.
		return decide.Result{}.AskAgainAt(v.NextCreation())
	}
	d := v.Draft()
	d.Status.Restored = false
	return decide.Result{}.From(d)
}

// waitForPerson keeps neither other runs nor the next runID waiting with it.
func waitForPerson(v decide.View, marker *v1alpha1.RunMarker) decide.Result {
	if enginestate.NewRunID(v.Spec, v.Status) {
		return attempt.ReplacedWhileWaiting(v)
	}
	return v.Consult(append(slices.Clone(v.Points.Unreserves), func(v decide.View) decide.Result {
		// Someone may acknowledge it on another engine of the series.
		return decide.WaitAs(v1alpha1.ReasonWaitingForRestart, "runID %q began a run at %s whose end is not clear, or was not clean. %s",
			marker.RunID, text.Time(marker.StartTime.Time), aboutSteps(marker)+aboutWorkers(v, marker)+attempt.WaysOutOfWait(v)).AskAgainAt(v.NextCreation())
	})...)
}

// mayBeAnotherTask is for a marker that nothing but generateName connects with this engine.
func mayBeAnotherTask(v decide.View, marker *v1alpha1.RunMarker) bool {
	unknownSuccess := marker.SuccessTime != nil && marker.Inputs == ""
	return enginestate.SeriesIsGuessed(v.Engine) && marker.EngineUID != v.Engine.UID && (inputsDifferFrom(v, marker) || unknownSuccess)
}

// markerStepBeforeRun is nil once all is known of the runID.
func markerStepBeforeRun(v decide.View) effect.Effect {
	if next := markerToCatchUp(v); next != nil {
		return next
	}
	return markerToRead(v)
}

func inputsDifferFrom(v decide.View, marker *v1alpha1.RunMarker) bool {
	return decide.Differ(marker.Inputs, v.Status.Inputs.Work)
}

// awaitMarker has a marker read or stored, and says so if that fails.
func awaitMarker(v decide.View, next effect.Effect) decide.Result {
	_, reads := next.(readMarker)
	switch {
	case v.Failed(next) && reads:
		return decide.WaitAs(v1alpha1.ReasonWaitingForMarker, "The run starts when its marker for once can be read.")
	case v.Failed(next):
		return decide.WaitAs(v1alpha1.ReasonWaitingForMarker, waitsForStore)
	case reads:
		return decide.Needs(next)
	}
	return decide.Awaits(next)
}

// markerTaken is the last gate. The status names the marker first, so that the run's end finds it.
func markerTaken(v decide.View) decide.Result {
	if !needsMarker(v) || owns(v, ownMarker(v)) && hasPresentWorkers(v, ownMarker(v)) && hasPresentSteps(v, ownMarker(v)) {
		return decide.Result{}
	}
	d, marker := v.Draft(), markerOfThisRun(v)
	marker.Workers, marker.Steps = workersAtStart(v), stepsSoFar(v)
	marker.StartTime, marker.Outcome, d.Status.Once.Marker = *v.Timestamp(), "", marker.Name
	if v.Status.Reason != v1alpha1.ReasonWaitingForMarker {
		// The status must not offer a wait to acknowledge once a pod may exist.
		attempt.SetCreating(d)
	}
	if v.Failed(storeMarker{}) {
		return decide.WaitAs(v1alpha1.ReasonWaitingForMarker, waitsForStore)
	}
	return decide.Awaits(storeMarker{marker}).From(d)
}
