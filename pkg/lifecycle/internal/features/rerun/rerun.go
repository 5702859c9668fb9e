// Package rerun begins a run when the runID changes, or something that spec.rerunOn names.
package rerun

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Indexes.Add(indexOfWatchers)
	p.Setups.Add(watchConfig)
	p.Reads.Add(configToRead)
	p.DecisionBegins.Add(noteWatchedInputs)
	p.DecisionEnds.Add(explain)
	p.Edits.Add(runIDChanged, watchedInputsChanged)
	p.InputsTaken.Add(takeWatchedInputs)
	p.Interruptions.Add(replacedByRerun)
	p.Diagnosed.Add(takeConfig)
}

// noteWatchedInputs takes whatever rerunOn sees for the first time as what the run has
// had. So turning rerunOn on, or labelling an object, starts nothing.
func noteWatchedInputs(d *decide.Draft) {
	had, present := &d.Status.Rerun, &d.Present.Rerun
	if !slices.Contains(d.Spec.RerunOn, v1alpha1.RerunOnSpecChange) {
		had.Spec, had.EmptyFields = "", ""
	}
	had.Spec, had.EmptyFields = cmp.Or(had.Spec, present.Spec), cmp.Or(had.EmptyFields, present.EmptyFields)
	if d.Status.Run > 0 && d.InputsUnchanged() {
		// A status from before this digest existed.
		d.Status.Inputs.EmptyFields = d.Present.Digests.EmptyFields
	}
	if d.Present.TemplateMissing() && slices.Contains(d.Spec.RerunOn, v1alpha1.RerunOnConfigChange) {
		return
	}
	config := slices.Clone(present.Config)
	for i, object := range config {
		config[i].Digest = cmp.Or(configDigest(d.View, object), object.Digest)
	}
	had.Config = config
}

// takeWatchedInputs notes that the run gets what is there now.
func takeWatchedInputs(d *decide.Draft) {
	d.Status.Rerun = v1alpha1.RerunStatus{}
	noteWatchedInputs(d)
}

func watchedInputsChanged(v decide.View) decide.Trigger {
	switch had, present := &v.Status.Rerun, &v.Present.Rerun; {
	case v.Status.Run == 0 && v.Status.Phase != v1alpha1.PhaseIdle:
		return decide.Trigger{}
	case decide.Differ(had.Spec, present.Spec), decide.Differ(had.EmptyFields, present.EmptyFields):
		return decide.Trigger{Kind: v1alpha1.TriggerSpecChange, Cause: "the inputs were edited"}
	}
	change := configChange(v)
	return decide.AskIf(change != "", v1alpha1.TriggerConfigChange, change)
}

func runIDChanged(v decide.View) decide.Trigger {
	if !enginestate.NewRunID(v.Spec, v.Status) {
		return decide.Trigger{}
	}
	return decide.Trigger{Kind: v1alpha1.TriggerRunID, Cause: fmt.Sprintf("runID is now %q", v.Spec.RunID)}
}

func replacedByRerun(v decide.View) decide.Result {
	switch {
	case v.Spec.RerunPolicy != v1alpha1.RerunPolicyReplace:
	case enginestate.NewRunID(v.Spec, v.Status):
		return decide.EndAs(v1alpha1.ReasonRestarted, "Replaced by the run for runID %q.", v.Spec.RunID)
	case v.Status.MayHaveStarted && watchedInputsChanged(v).Cause != "":
		return decide.EndAs(v1alpha1.ReasonRestarted, "Replaced by a new run, because %s.", watchedInputsChanged(v).Cause)
	}
	return decide.Result{}
}

func explain(d *decide.Draft) {
	newID := enginestate.NewRunID(d.Spec, d.Status)
	if d.Spec.RunID != "" || len(d.Spec.RerunOn) > 0 {
		d.Facts.Unasked = d.Status.ScheduledTime != nil && !newID && watchedInputsChanged(d.View).Cause == ""
	}
	d.Facts.Outdated, d.Facts.Unwatched = text.Paragraph(configChange(d.View)), unwatchedConfig(d.View)
	d.Note(text.OnlyIf(d.AtRest() && d.InputsEdited() && d.Spec.RunID != "" && !newID, "The inputs were edited since, and that edit has not run: change runID."))
}

// takeConfig is for a pod that has yet to read its ConfigMaps and Secrets.
func takeConfig(d *decide.Draft, worstFirst []diagnose.Diagnosis) {
	waiting := d.Status.Phase == v1alpha1.PhaseInitialized && attempt.WorstOwn(worstFirst).Troubled && len(attempt.Unlaunched(d.View)) == 0
	if waiting && !d.Status.MayHaveStarted && !d.Present.TemplateMissing() {
		d.Status.Rerun.Config = slices.Clone(d.Present.Rerun.Config)
	}
}

// configDigest is that of the data which the run has had.
func configDigest(v decide.View, object v1alpha1.ConfigStatus) string {
	for _, had := range v.Status.Rerun.Config {
		if had.Kind == object.Kind && had.Name == object.Name {
			return had.Digest
		}
	}
	return ""
}

func configChange(v decide.View) string {
	for _, present := range v.Present.Rerun.Config {
		if !present.Unseen && present.Digest != configDigest(v, present) {
			return fmt.Sprintf("%s %s was edited", present.Kind, present.Name)
		}
	}
	return ""
}

// unwatchedConfig names what ConfigChange cannot see, if anything.
func unwatchedConfig(v decide.View) string {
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

func configToRead(v decide.View) effect.Effect {
	if len(v.Present.Rerun.Config) == 0 || v.Present.ConfigRead {
		return nil
	}
	return readConfig{}
}
