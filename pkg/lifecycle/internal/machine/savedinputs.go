package machine

import (
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// needsSavedInputs reports whether a pod may have to be built after the runner has started.
func (v view) needsSavedInputs() bool {
	return ptr.Deref(v.spec.Retry.Limit, 0) > 0 || v.status.Inputs.Teardown
}

// hasInputsToSave is true only while the spec still has them.
func (v view) hasInputsToSave() bool {
	in := v.status.Inputs
	return v.needsSavedInputs() && in.Saved != in.Run && v.present.digests.Run == in.Run
}

func (d *decision) saveInputs() {
	switch err, tried := d.Returned.SavedInputs[d.status.Inputs.Run]; {
	case !d.hasInputsToSave():
	case !tried:
		d.write(effect.SaveInputs{Origin: d.origin(), Inputs: d.present.Inputs})
	case err == nil:
		d.status.Inputs.Saved = d.status.Inputs.Run
	default:
		d.wakeAt(timing.Creation.NextCheck(d.status.StartTime.Time, d.now))
	}
}

// inputsAvailable reports whether another pod of this run could be built.
func (v view) inputsAvailable() bool {
	in := v.status.Inputs
	return !v.status.MayHaveStarted || in.Run == v.present.digests.Run || in.Run == in.Saved
}

// runInputs returns what the run's pods are built from, or nil if that is lost, or else the read that it takes.
func (v view) runInputs() (*runner.Inputs, effect.Effect) {
	switch {
	case v.status.Inputs.Run == v.present.digests.Run:
		return &v.present.Inputs, nil
	case !v.Fetched.SavedInputsRead:
		return nil, effect.ReadInputs{Origin: v.origin()}
	}
	return v.Fetched.SavedInputs, nil
}

// hasInputsToDrop is for a finished run.
func (v view) hasInputsToDrop() bool {
	saved := v.status.Inputs.Saved != "" || v.needsSavedInputs() && v.status.Run > 0
	return saved && enginestate.HasFinalizer(v.Engine) && v.Returned.DroppedInputsOf != v.status.Run
}
