package decide

import (
	"reflect"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// View is the snapshot, with the status as it has been decided so far.
type View struct {
	*snapshot.Snapshot
	Spec   *v1alpha1.RunEngineSpec
	Status *v1alpha1.RunEngineStatus
	Now    time.Time
	Points *Points
}

// Deleted reports whether the engine is being deleted.
func (v View) Deleted() bool {
	return v.Engine.DeletionTimestamp != nil
}

// Stopped is also true for a kill.
func (v View) Stopped() bool {
	return enginestate.Stops(v.Spec.EngineState)
}

// Killed reports whether engineState is kill.
func (v View) Killed() bool {
	return v.Spec.EngineState == v1alpha1.EngineStateKill
}

// RestartUnanswered is true until the manager has set engineState back to active, also from continue.
func (v View) RestartUnanswered() bool {
	return enginestate.AsksForRun(v.Spec.EngineState) && !v.Deleted()
}

// RunSettings are those that the run is judged and cleaned up by.
func (v View) RunSettings() v1alpha1.RunSettings {
	return enginestate.Settings(v.Engine, v.Status)
}

// Attempt is the latest. It points into the status.
func (v View) Attempt() *v1alpha1.Attempt {
	return enginestate.LatestAttempt(v.Status)
}

// WorkOf is for an attempt of this run.
func (v View) WorkOf(attempt *v1alpha1.Attempt) enginestate.Work {
	return enginestate.WorkOf(attempt, v.RunSettings().RepeatInit)
}

// MayHaveWorked is about all attempts of the run.
func (v View) MayHaveWorked() bool {
	return enginestate.RunMayHaveWorked(v.Engine, v.Status)
}

// InputsEdited reports whether the run's inputs are known not to be the present ones.
func (v View) InputsEdited() bool {
	return !v.Present.TemplateMissing() && !v.InputsUnchanged()
}

// InputsUnchanged reports whether the run's inputs are known to be the present ones.
func (v View) InputsUnchanged() bool {
	return v.Present.Digests.Run == v.Status.Inputs.Run && !Differ(v.Status.Inputs.EmptyFields, v.Present.Digests.EmptyFields)
}

// Differ is false if either digest is not known.
func Differ(a, b string) bool {
	return a != "" && b != "" && a != b
}

// Reached reports whether that time has come.
func (v View) Reached(t time.Time) bool {
	return !v.Now.Before(t)
}

// Timestamp is now as the API server will store it.
func (v View) Timestamp() *metav1.Time {
	return new(metav1.NewTime(v.Now).Rfc3339Copy())
}

// NextCreation is when to try again for what a run's pod needs.
func (v View) NextCreation() time.Time {
	return timing.Creation.NextCheck(v.Status.StartTime.Time, v.Now)
}

// Failed reports whether an effect of that type has, in this pass.
func (v View) Failed(e effect.Effect) bool {
	return v.Returned.EffectFailed(reflect.TypeOf(e))
}

// NotFailed lets the rest of a plan go on without the effects that have failed in this pass.
func (v View) NotFailed(effects ...effect.Effect) []effect.Effect {
	return slices.DeleteFunc(slices.Clone(effects), v.Failed)
}

// Any asks each feature, up to the first that says yes.
func (v View) Any(questions List[Question]) bool {
	return slices.ContainsFunc(questions, func(holds Question) bool { return holds(v) })
}

// Allows reports whether a trigger of that kind can start a run.
func (v View) Allows(kind v1alpha1.Trigger) bool {
	return !slices.ContainsFunc(v.Points.Allows, func(allows func(View, v1alpha1.Trigger) bool) bool { return !allows(v, kind) })
}

// Pause adds up those of all features.
func (v View) Pause() (all Pause) {
	for _, pauseOf := range v.Points.Pauses {
		one := pauseOf(v)
		all = Pause{Now: all.Now || one.Now, Past: all.Past + one.Past}
	}
	return all
}

// Hold is the most that any feature needs.
func (v View) Hold() (most Hold) {
	for _, holdOf := range v.Points.Holds {
		most = max(most, holdOf(v))
	}
	return most
}
