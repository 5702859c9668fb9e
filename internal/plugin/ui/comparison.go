package ui

import (
	"maps"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
)

// comparison is what differs between the inputs of two runs.
type comparison struct {
	Key      types.NamespacedName
	Runs     []runName
	From, To runName
	Changes  []inputChange
	// SpecDiffers is true if the digests do. A record keeps no more of a pod than its image.
	SpecDiffers bool
}

type inputChange struct{ Input, From, To string }

// compareRuns takes the runs newest first, and by default the latest two whose inputs are known. It is nil without two.
func compareRuns(key types.NamespacedName, runs []cluster.ListedRun, from, to *int32) *comparison {
	runs = slices.DeleteFunc(slices.Clone(runs), func(run cluster.ListedRun) bool { return run.Summary == nil })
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
	before, after := inputsOf(earlier), inputsOf(later)
	either := maps.Clone(before)
	maps.Copy(either, after)
	for _, input := range slices.Sorted(maps.Keys(either)) {
		if before[input] != after[input] {
			c.Changes = append(c.Changes, inputChange{input, before[input], after[input]})
		}
	}
	return c
}

func inputsOf(r *v1alpha1.RunRecord) map[string]string {
	inputs := map[string]string{"runID": r.Spec.RunID, "Digest": r.Spec.Digest}
	for _, attempt := range r.Status.Attempts {
		if attempt.Image != "" {
			inputs["Image"] = attempt.Image
		}
	}
	for name, value := range r.Spec.Parameters {
		inputs["Parameter "+name] = strconv.Quote(value)
	}
	return inputs
}
