package rerun

import (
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
