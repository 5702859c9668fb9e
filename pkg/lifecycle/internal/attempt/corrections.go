package attempt

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// A correction is an edit of the inputs of a run that has not started.

// TakeCorrections gives such a run the present inputs.
func TakeCorrections(d *decide.Draft) {
	if !d.Status.MayHaveStarted && !enginestate.Approved(d.Status) {
		before := d.Status.Inputs
		d.Status.Inputs = d.Present.Digests
		d.Status.Inputs.Saving, d.Status.Inputs.Saved = before.Saving, before.Saved
		d.Call(d.Points.InputsTaken)
		listWorkers(d)
	}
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
	origin, _ := runner.OriginOf(pod)
	d.Status.RunID, d.Status.Inputs.Run, d.Status.StartTime = origin.RunID, origin.Digest, pod.CreationTimestamp.DeepCopy()
	TakeSettings(d)
	if !enginestate.HasOrigin(d.Engine) {
		// It was begun by a release that stored neither.
		d.Status.Settings = nil
	}
	if d.InputsEdited() {
		// A run with workers has a status before it has a pod.
		d.Status.Inputs.Engine, d.Status.Inputs.Workers, d.Status.Workers = "", v1alpha1.WorkersSpec{}, nil
	} else {
		DeclareStepsAndTargets(d, &runner.Inputs{Steps: d.Spec.Steps, Targets: d.Spec.Targets})
	}
}
