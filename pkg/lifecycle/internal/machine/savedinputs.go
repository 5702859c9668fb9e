package machine

import (
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// needsSavedInputs reports whether a pod may have to be built after the runner has started.
func (v view) needsSavedInputs() bool {
	return ptr.Deref(v.retrySpec().Limit, 0) > 0 || v.status.Inputs.Teardown || v.status.Inputs.Workers.Count > 1
}

// hasInputsToSave is true only while the spec still has them.
func (v view) hasInputsToSave() bool {
	in := v.status.Inputs
	return v.needsSavedInputs() && in.Saved != in.Run && v.inputsUnchanged()
}

func (d *decision) saveInputs() {
	switch err, tried := d.Returned.SavedInputs[d.status.Inputs.Run]; {
	case !d.hasInputsToSave():
	case !tried && d.Inputs == nil:
		d.read(effect.ReadInputs{})
	case !tried:
		d.status.Inputs.Saving = true
		d.write(effect.SaveInputs{Origin: d.origin(), Inputs: *d.Inputs})
	case err == nil:
		d.status.Inputs.Saved = d.status.Inputs.Run
	default:
		d.wakeAt(d.nextCreation())
	}
}

// inputsAvailable reports whether another pod of this run could be built.
func (v view) inputsAvailable() bool {
	in := v.status.Inputs
	return !v.status.MayHaveStarted || v.inputsUnchanged() || in.Run == in.Saved
}

// runInputs returns what the run's pods are built from, or nil if that is lost, or else the read that it takes.
func (v view) runInputs() (*runner.Inputs, effect.Effect) {
	copyMustDo := v.failed(effect.ReadInputs{}) && v.status.MayHaveStarted && v.status.Inputs.Saved == v.status.Inputs.Run
	switch {
	case v.inputsUnchanged() && v.Inputs != nil:
		return v.Inputs, nil
	case v.inputsUnchanged() && !copyMustDo:
		return nil, effect.ReadInputs{}
	case v.Fetched.Revision == nil:
		return nil, effect.ReadRevision{Origin: v.origin()}
	}
	return v.Fetched.Revision.Inputs, nil
}

func inputsToDrop(v view) effect.Effect {
	saved := v.status.Inputs.Saving || v.status.Inputs.Saved != "" || v.needsSavedInputs() && v.status.Run > 0
	if !saved || v.Returned.DroppedInputsOf == v.status.Run || v.keepsEngine() {
		return nil
	}
	return effect.DropInputs{Origin: v.origin()}
}

// recordInputsDropped comes before the drop. A restart or a kill lets the inputs of a failed teardown
// go, and if that is then taken back, a deletion must not be held for a teardown that cannot be built.
func (d *decision) recordInputsDropped() {
	if enginestate.TeardownIs(d.status, v1alpha1.TeardownFailed) && inputsToDrop(d.view) != nil {
		d.status.Inputs.Saving, d.status.Inputs.Saved = false, ""
	}
}

// nextCreation is when to try again for what a run's pod needs.
func (v view) nextCreation() time.Time {
	return timing.Creation.NextCheck(v.status.StartTime.Time, v.now)
}
