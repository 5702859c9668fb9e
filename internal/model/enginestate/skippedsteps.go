package enginestate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
)

// WorkerInputsOf is empty for no workers.
func WorkerInputsOf(w *v1alpha1.WorkersSpec) v1alpha1.WorkerInputs {
	if w == nil {
		return v1alpha1.WorkerInputs{}
	}
	return v1alpha1.WorkerInputs{Count: w.Count, ByValue: w.Count == 0, Canary: w.Canary, StartTogether: w.StartTogether, TolerateFailures: w.TolerateFailures, OnFailure: w.OnFailure}
}

// WorkersDigest is empty for a step with no workers. Its first half says which they are, and its second in what order.
func WorkersDigest(in v1alpha1.WorkerInputs, values []string) string {
	if in == (v1alpha1.WorkerInputs{}) {
		return ""
	}
	return digest.Of(v1alpha1.WorkersSpec{Count: in.Count, Values: slices.Sorted(slices.Values(values))}) + "/" + digest.Of(values)
}

func withoutOrder(workersDigest string) string {
	which, _, _ := strings.Cut(workersDigest, "/")
	return which
}

// CheckSkipped keeps a tenant that was added to a shared list from being migrated with no backup. With valuesFollow, a
// step that is still to run has values, and its workers may each take the line of an output that has their index.
func CheckSkipped(passed *v1alpha1.StepStatus, workersDigest string, valuesFollow bool) error {
	switch {
	case withoutOrder(workersDigest) != withoutOrder(passed.WorkersDigest):
		return fmt.Errorf("step %s has passed with other workers or values than it has now; give it those back, remove it, or restart", passed.Name)
	case workersDigest != passed.WorkersDigest && valuesFollow && len(passed.Outputs) > 0:
		return fmt.Errorf("the outputs of step %s have their lines in the order that its values had; give it that order back, or restart", passed.Name)
	}
	return nil
}
