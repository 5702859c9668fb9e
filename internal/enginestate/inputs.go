package enginestate

import (
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
)

// SameInputs reports whether two specs ask for the same work. It sees only the name of a referenced template.
func SameInputs(a, b *v1alpha1.RunEngineSpec) bool {
	return equality.Semantic.DeepEqual(inputsOnly(*a), inputsOnly(*b))
}

// inputsOnly clears what takes effect at once, so that a new field counts as an input until it is listed here.
func inputsOnly(spec v1alpha1.RunEngineSpec) v1alpha1.RunEngineSpec {
	spec.EngineState, spec.RunID, spec.RerunOn, spec.RerunPolicy = "", "", nil, ""
	spec.TimeoutSeconds, spec.TTLSecondsAfterFinished, spec.HistoryLimit = nil, nil, nil
	spec.Records, spec.Once, spec.Series, spec.Lock, spec.Notify = nil, nil, "", nil, nil
	spec.Schedule, spec.RunOnCreate, spec.Approval = nil, nil, nil
	spec.FailFast = false
	spec.Retry, spec.PodChecks, spec.DegradedAfterSeconds, spec.InspectReadiness = v1alpha1.RetrySpec{}, nil, nil, false
	spec.Cleanup = v1alpha1.CleanupSpec{Teardown: spec.Cleanup.Teardown.DeepCopy()}
	if teardown := spec.Cleanup.Teardown; teardown != nil {
		teardown.TimeoutSeconds, teardown.HoldDeletion = nil, nil
	}
	return spec
}

// EditHasNotRun begins the note of a status message on inputs that were edited after their run.
const EditHasNotRun = "The inputs were edited since, and that edit has not run"
