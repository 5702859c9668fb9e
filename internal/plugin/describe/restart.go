package describe

import (
	"fmt"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// BeforeRestart has what a person might not expect of a restart of this engine.
func BeforeRestart(engine *v1alpha1.RunEngine) (sentences []string) {
	spec, status := &engine.Spec, &engine.Status
	if enginestate.NeedsRequest(spec) {
		return nil
	}
	if enginestate.Once(spec) {
		sentences = append(sentences, fmt.Sprintf("A restart overrules once: runID %q runs, even if its work has been done.", spec.RunID))
	}
	if (status.ValuesFrom != "" || status.Request != nil) && len(status.Parameters) > 0 {
		sentences = append(sentences, fmt.Sprintf("It repeats the values of run %d: %s.", status.Run, strings.Join(ValueRows(status.Parameters), " ")))
	}
	return sentences
}
