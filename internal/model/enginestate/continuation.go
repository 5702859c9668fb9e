package enginestate

import (
	"maps"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
)

// WorkSoFar is what the run in the status hands to one that continues it. It leaves that run's own teardown to the caller.
func WorkSoFar(spec *v1alpha1.RunEngineSpec, status *v1alpha1.RunEngineStatus) v1alpha1.Continuation {
	carried := ptr.Deref(status.Continues, v1alpha1.Continuation{})
	done := v1alpha1.Continuation{Run: status.Run, Parameters: ParametersDigest(spec, status.Parameters), Steps: StepsWithPods(status), RemovedSteps: carried.RemovedSteps}
	switch queue := QueueOf(status); {
	case queue != nil && queue.Succeeded > 0 && !StepPassed(*PresentStep(status)):
		done.Total, done.Values, done.SucceededIndexes = queue.Total, queue.Values, queue.SucceededIndexes
	case status.Step != "" && status.MayHaveStarted:
	case status.Step == "" && queue == nil && status.Phase == v1alpha1.PhaseCompleted:
		done.SucceededIndexes = "0"
	default:
		// That run has added nothing to what it was given.
		done = carried
	}
	done.MissingSteps = nil
	return *done.DeepCopy()
}

// ParametersOfWork leaves out the lists of workers' values, which may be edited before a run is continued.
func ParametersOfWork(spec *v1alpha1.RunEngineSpec, parameters map[string]string) map[string]string {
	parameters = maps.Clone(parameters)
	for _, step := range append([]v1alpha1.Step{{Workers: spec.Workers}}, spec.Steps...) {
		if step.Workers != nil && step.Workers.ValuesFrom != nil {
			delete(parameters, step.Workers.ValuesFrom.Parameter)
		}
	}
	return parameters
}

// ParametersDigest is that of those, or empty if there are none.
func ParametersDigest(spec *v1alpha1.RunEngineSpec, parameters map[string]string) string {
	if ofWork := ParametersOfWork(spec, parameters); len(ofWork) > 0 {
		return digest.Of(ofWork)
	}
	return ""
}
