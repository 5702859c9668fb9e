package once

import (
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// markerFollowsSteps stores what has passed before the next step starts, so that it outlasts an engine which is removed by force.
func markerFollowsSteps(v decide.View) decide.Result {
	if v.Status.Step == "" || v.Status.Once.Marker == "" || !v.Status.MayHaveStarted || enginestate.PresentStep(v.Status).LaunchTime != nil {
		return decide.Result{}
	}
	if read := markerToRead(v); read != nil {
		return awaitMarker(v, read)
	}
	if stored := ownMarker(v); stored.EngineUID != "" && !owns(v, stored) || hasPresentWorkers(v, stored) && hasPresentSteps(v, stored) {
		return decide.Result{}
	}
	marker := markerOfThisRun(v)
	marker.Workers, marker.Steps = workersAtStart(v), stepsSoFar(v)
	return awaitMarker(v, storeMarker{marker})
}

// stepsSoFar is nil for a run with no steps that have pods.
func stepsSoFar(v decide.View) *v1alpha1.MarkedSteps {
	if v.Status.Step == "" {
		return nil
	}
	// A teardown does not wait for the marker, which a kill may then leave as it is.
	removed := ptr.Deref(v.Status.Continues, v1alpha1.Continuation{}).RemovedSteps
	return &v1alpha1.MarkedSteps{All: enginestate.StepsWithPods(v.Status), Removed: removed, TornDown: enginestate.TornDownOrDue(v.Status)}
}

// hasPresentSteps is false after a correction of them, and once another has passed.
func hasPresentSteps(v decide.View, marker *v1alpha1.RunMarker) bool {
	return slices.EqualFunc(ptr.Deref(marker.Steps, v1alpha1.MarkedSteps{}).All, enginestate.StepsWithPods(v.Status), func(a, b v1alpha1.StepStatus) bool {
		return a.Name == b.Name && enginestate.StepPassed(a) == enginestate.StepPassed(b)
	})
}

// stepsAtEnd is nil if a person has said that all is done.
func stepsAtEnd(v decide.View, marked *v1alpha1.MarkedSteps) *v1alpha1.MarkedSteps {
	switch {
	case enginestate.SaidToBeDone(v.Status):
		return nil
	case !v.MayHaveWorked() && v.Status.Reason != v1alpha1.ReasonAlreadyDone:
		return marked
	}
	return stepsSoFar(v)
}

func stepsMayBeUndone(marked *v1alpha1.MarkedSteps) bool {
	return marked != nil && slices.ContainsFunc(marked.All, func(step v1alpha1.StepStatus) bool {
		return enginestate.StepPassed(step) && (marked.TornDown || step.LeftForUndo)
	})
}

// aboutSteps ends in a space, unless it is empty.
func aboutSteps(marker *v1alpha1.RunMarker) string {
	if stepsMayBeUndone(marker.Steps) {
		return "The teardown or the cleanup may have undone steps that passed, so engineState continue repeats those that lack survivesTeardown. "
	}
	for _, step := range ptr.Deref(marker.Steps, v1alpha1.MarkedSteps{}).All {
		if !enginestate.StepPassed(step) {
			return fmt.Sprintf("With engineState continue, it goes on at step %s. ", step.Name)
		}
	}
	return ""
}
