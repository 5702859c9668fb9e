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
	return v.Status.Step != "" || ptr.Deref(retrySpec(v).Limit, 0) > 0 || v.Status.Inputs.Teardown || v.Status.Inputs.Workers.Count > 1 || v.Status.Inputs.Workers.ByValue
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
		d.Write(effect.SaveInputs{Slot: Slot(d.View), Inputs: *d.Inputs})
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
		return nil, effect.ReadRevision{Slot: Slot(v)}
	}
	return v.Fetched.Revision.Inputs, nil
}

// InputsToDrop is the closer for that copy.
func InputsToDrop(v decide.View) effect.Effect {
	saved := v.Status.Inputs.Saving || v.Status.Inputs.Saved != "" || needsSavedInputs(v) && v.Status.Run > 0
	if !saved || v.Returned.DroppedInputsOf == v.Status.Run || v.Hold() == decide.KeepInputs {
		return nil
	}
	return effect.DropInputs{Slot: Slot(v)}
}

// NoteInputsDropped comes before the drop. A restart or a kill lets the inputs of a failed teardown
// go, and if that is then taken back, a deletion must not be held for a teardown that cannot be built.
func NoteInputsDropped(d *decide.Draft) {
	if enginestate.TeardownIs(d.Status, v1alpha1.TeardownFailed) && InputsToDrop(d.View) != nil {
		d.Status.Inputs.Saving, d.Status.Inputs.Saved = false, ""
	}
}

// A correction is an edit of the inputs of a run that has not started.

// TakeCorrections gives such a run the present inputs.
func TakeCorrections(d *decide.Draft) {
	if !d.Status.MayHaveStarted && !enginestate.Approved(d.Status) {
		before := d.Status.Inputs
		d.Status.Inputs = d.Present.Digests
		d.Status.Inputs.Saving, d.Status.Inputs.Saved = before.Saving, before.Saved
		d.Call(d.Points.InputsTaken)
		if before.Run == d.Status.Inputs.Run && d.Status.Step != "" {
			d.Status.Inputs.Workers = before.Workers
		} else if before.Run != d.Status.Inputs.Run || before.Workers != d.Status.Inputs.Workers {
			beginAnew(d)
		}
	}
	if queue := d.Status.Queue; queue != nil {
		// The parallelism is no input.
		Resize(d, queue.Total)
	}
}

// beginAnew is for an attempt that has no pod, and has got other inputs.
func beginAnew(d *decide.Draft) {
	if d.Status.Step != "" || FirstStep(d.View) != "" {
		d.Status.Workers = nil
	}
	TurnToFirstStep(d)
	beginStep(d)
	beginQueue(d)
}

// FollowSettings lets edits reach the settings of a run that has neither a pod nor work behind it.
func FollowSettings(d *decide.Draft) {
	before := d.Status.Settings
	if before == nil || d.Status.MayHaveStarted || Launched(d.View) {
		return
	}
	TakeSettings(d)
	for _, edited := range d.Points.SettingsEdited {
		edited(d, before)
	}
}

// TakeSettings gives the run the present ones.
func TakeSettings(d *decide.Draft) {
	ofRun := *d.Engine
	ofRun.Spec.RunID = d.Status.RunID
	d.Status.Settings = new(enginestate.PresentSettings(&ofRun))
}

// RecoverInputs is for a first run whose status was never stored. Its pod says what it was made from.
func RecoverInputs(d *decide.Draft) {
	pod := FirstPod(d.View)
	if pod == nil {
		return
	}
	slot, _ := runner.SlotOf(pod)
	d.Status.RunID, d.Status.Inputs.Run, d.Status.StartTime = slot.RunID, slot.Digest, pod.CreationTimestamp.DeepCopy()
	TakeSettings(d)
	if !enginestate.HasOrigin(d.Engine) {
		// It was begun by a release that stored neither.
		d.Status.Settings = nil
	}
	if d.InputsEdited() {
		// A run with workers, or with steps that have pods, has a status before it has a pod.
		d.Status.Inputs.Engine, d.Status.Inputs.Workers, d.Status.Inputs.Steps = "", v1alpha1.WorkerInputs{}, nil
		beginAnew(d)
	} else {
		DeclareStepsAndTargets(d, &runner.Inputs{Steps: d.Spec.Steps, Targets: d.Spec.Targets})
	}
}

// TemplateExists is the gate for a podTemplateRef.
func TemplateExists(v decide.View) decide.Result {
	if v.Status.Inputs.Run != "" {
		return decide.Result{}
	}
	return decide.WaitAs(v1alpha1.ReasonWaitingForTemplate, "PodTemplate %s does not exist. The run starts when it does.", v.Spec.PodTemplateRef.Name)
}
