package machine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

// recordWatchedInputs takes whatever rerunOn sees for the first time as what the run has
// had. So turning rerunOn on, or labelling an object, starts nothing.
func (d *decision) recordWatchedInputs() {
	had, present := &d.status.Rerun, &d.Present.Rerun
	if !d.RerunsOn(v1alpha1.RerunOnSpecChange) {
		had.Spec, had.EmptyFields = "", ""
	}
	had.Spec, had.EmptyFields = cmp.Or(had.Spec, present.Spec), cmp.Or(had.EmptyFields, present.EmptyFields)
	if d.status.Run > 0 && d.inputsUnchanged() {
		// A status from before this digest existed.
		d.status.Inputs.EmptyFields = d.Present.Digests.EmptyFields
	}
	if d.Present.TemplateMissing() && d.RerunsOn(v1alpha1.RerunOnConfigChange) {
		return
	}
	config := slices.Clone(present.Config)
	for i, object := range config {
		config[i].Digest = cmp.Or(d.configDigest(object), object.Digest)
	}
	had.Config = config
}

// takeWatchedInputs records that the run gets what is there now.
func (d *decision) takeWatchedInputs() {
	d.status.Rerun = v1alpha1.RerunStatus{}
	d.recordWatchedInputs()
}

// takeConfig is for a pod that has yet to read its ConfigMaps and Secrets.
func (d *decision) takeConfig() {
	if !d.status.MayHaveStarted && !d.Present.TemplateMissing() {
		d.status.Rerun.Config = slices.Clone(d.Present.Rerun.Config)
	}
}

// configDigest is that of the data which the run has had.
func (v view) configDigest(object v1alpha1.ConfigStatus) string {
	for _, had := range v.status.Rerun.Config {
		if had.Kind == object.Kind && had.Name == object.Name {
			return had.Digest
		}
	}
	return ""
}

func watchedInputsChanged(v view) request {
	switch had, present := &v.status.Rerun, &v.Present.Rerun; {
	case v.status.Run == 0 && v.status.Phase != v1alpha1.PhaseIdle:
		return request{}
	case differ(had.Spec, present.Spec), differ(had.EmptyFields, present.EmptyFields):
		return request{v1alpha1.TriggerSpecChange, "the inputs were edited"}
	}
	change := v.configChange()
	return askIf(change != "", v1alpha1.TriggerConfigChange, change)
}

func (v view) configChange() string {
	for _, present := range v.Present.Rerun.Config {
		if !present.Unseen && present.Digest != v.configDigest(present) {
			return fmt.Sprintf("%s %s was edited", present.Kind, present.Name)
		}
	}
	return ""
}

func runIDChanged(v view) request {
	return askIf(enginestate.NewRunID(v.spec, v.status), v1alpha1.TriggerRunID, fmt.Sprintf("runID is now %q", v.spec.RunID))
}

func replacedByRerun(v view) result {
	switch {
	case v.spec.RerunPolicy != v1alpha1.RerunPolicyReplace:
	case enginestate.NewRunID(v.spec, v.status):
		return endAs(v1alpha1.ReasonRestarted, "Replaced by the run for runID %q.", v.spec.RunID)
	case v.status.MayHaveStarted && watchedInputsChanged(v).cause != "":
		return endAs(v1alpha1.ReasonRestarted, "Replaced by a new run, because %s.", watchedInputsChanged(v).cause)
	}
	return result{}
}

func (v view) replacedWhileWaiting() result {
	return endAs(v1alpha1.ReasonRestarted, "Replaced, while it was waiting, by the run for runID %q.", v.spec.RunID)
}

// unwatchedConfig names what ConfigChange cannot see, if anything.
func (v view) unwatchedConfig() string {
	var unseen, sentences []string
	for _, object := range v.Present.Rerun.Config {
		if object.Unseen {
			unseen = append(unseen, object.Kind+" "+object.Name)
		}
	}
	if v.Present.ConfigPastLimit > 0 {
		sentences = append(sentences, fmt.Sprintf("Only %d ConfigMaps and Secrets are watched; %d more are not.", enginestate.MaxConfig, v.Present.ConfigPastLimit))
	}
	if len(unseen) > 0 {
		sentences = append(sentences, fmt.Sprintf(`Not watched: %s. Each must exist and have the label %s: "true", and Secrets need the manager's --watch-secrets.`,
			text.Line(strings.Join(unseen, ", "), enginestate.MaxCause), v1alpha1.LabelWatch))
	}
	return text.Paragraph(sentences...)
}
