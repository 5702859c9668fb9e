package page

import (
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// comparison is what differs between the inputs and the outputs of two runs.
type comparison struct {
	Key      types.NamespacedName
	Runs     []runName
	From, To runName
	Changes  []change
	// SpecDiffers is true if the digests do. A record keeps no more of a pod than its image.
	SpecDiffers bool
}

type change struct{ Of, From, To string }

// compareRuns takes the runs newest first, and by default the latest two whose inputs are known. It is nil without two.
func compareRuns(key types.NamespacedName, runs []describe.ListedRun, from, to *int32) *comparison {
	runs = slices.DeleteFunc(slices.Clone(runs), func(run describe.ListedRun) bool { return run.Summary == nil })
	if len(runs) < 2 {
		return nil
	}
	c := &comparison{Key: key}
	for i := range runs {
		c.Runs = append(c.Runs, nameOfRun(runs, i))
	}
	choose := func(wanted *int32, fallback int) (runName, *v1alpha1.RunRecord) {
		i := slices.IndexFunc(c.Runs, func(run runName) bool { return wanted != nil && run.ID == *wanted })
		if i < 0 {
			i = fallback
		}
		return c.Runs[i], runs[i].Summary
	}
	var earlier, later *v1alpha1.RunRecord
	c.From, earlier = choose(from, 1)
	c.To, later = choose(to, 0)
	c.SpecDiffers = earlier.Spec.Digest != later.Spec.Digest
	before, after := factsToCompare(earlier), factsToCompare(later)
	for _, name := range sets.List(sets.KeySet(before).Union(sets.KeySet(after))) {
		if before[name] != after[name] {
			c.Changes = append(c.Changes, change{name, before[name], after[name]})
		}
	}
	return c
}

func factsToCompare(r *v1alpha1.RunRecord) map[string]string {
	facts := map[string]string{"runID": r.Spec.RunID, "Digest": r.Spec.Digest}
	for _, attempt := range r.Status.Attempts {
		if attempt.Image != "" {
			facts["Image"+text.OnlyIf(attempt.Step != "", " of step "+attempt.Step)] = attempt.Image
		}
	}
	for name, value := range r.Spec.Parameters {
		facts["Parameter "+name] = strconv.Quote(value)
	}
	for name, value := range r.Status.Outputs {
		facts["Output "+name] = strconv.Quote(value)
	}
	for _, step := range r.Status.Steps {
		for name, value := range step.Outputs {
			if r.Status.Outputs[name] != value {
				facts["Output "+name+" of step "+step.Name] = strconv.Quote(value)
			}
		}
	}
	return facts
}
