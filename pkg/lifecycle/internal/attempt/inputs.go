package attempt

import (
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// needsSavedInputs reports whether a pod may have to be built after the runner has started.
func needsSavedInputs(v decide.View) bool {
	return ptr.Deref(retrySpec(v).Limit, 0) > 0 || v.Status.Inputs.Teardown || v.Status.Inputs.Workers.Count > 1
}

// hasInputsToSave is true only while the spec still has them.
func hasInputsToSave(v decide.View) bool {
	in := v.Status.Inputs
	return needsSavedInputs(v) && in.Saved != in.Run && v.InputsUnchanged()
}

// SaveInputs keeps a copy of them for the pods that are built later, if there can be any.
func SaveInputs(d *decide.Draft) {
	switch err, tried := d.Returned.SavedInputs[d.Status.Inputs.Run]; {
	case !hasInputsToSave(d.View):
	case !tried && d.Inputs == nil:
		d.Read(effect.ReadInputs{})
	case !tried:
		d.Status.Inputs.Saving = true
		d.Write(effect.SaveInputs{Origin: Origin(d.View), Inputs: *d.Inputs})
	case err == nil:
		d.Status.Inputs.Saved = d.Status.Inputs.Run
	default:
		d.WakeAt(d.NextCreation())
	}
}

// inputsAvailable reports whether another pod of this run could be built.
func inputsAvailable(v decide.View) bool {
	in := v.Status.Inputs
	return !v.Status.MayHaveStarted || v.InputsUnchanged() || in.Run == in.Saved
}

// RunInputs returns what the run's pods are built from, or nil if that is lost, or else the read that it takes.
func RunInputs(v decide.View) (*runner.Inputs, effect.Effect) {
	copyMustDo := v.Failed(effect.ReadInputs{}) && v.Status.MayHaveStarted && v.Status.Inputs.Saved == v.Status.Inputs.Run
	switch {
	case v.InputsUnchanged() && v.Inputs != nil:
		return v.Inputs, nil
	case v.InputsUnchanged() && !copyMustDo:
		return nil, effect.ReadInputs{}
	case v.Fetched.Revision == nil:
		return nil, effect.ReadRevision{Origin: Origin(v)}
	}
	return v.Fetched.Revision.Inputs, nil
}

// InputsToDrop is the closer for that copy.
func InputsToDrop(v decide.View) effect.Effect {
	saved := v.Status.Inputs.Saving || v.Status.Inputs.Saved != "" || needsSavedInputs(v) && v.Status.Run > 0
	if !saved || v.Returned.DroppedInputsOf == v.Status.Run || v.Hold() == decide.KeepInputs {
		return nil
	}
	return effect.DropInputs{Origin: Origin(v)}
}

// NoteInputsDropped comes before the drop. A restart or a kill lets the inputs of a failed teardown
// go, and if that is then taken back, a deletion must not be held for a teardown that cannot be built.
func NoteInputsDropped(d *decide.Draft) {
	if enginestate.TeardownIs(d.Status, v1alpha1.TeardownFailed) && InputsToDrop(d.View) != nil {
		d.Status.Inputs.Saving, d.Status.Inputs.Saved = false, ""
	}
}
