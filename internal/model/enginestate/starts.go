package enginestate

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
)

// NeedsRequest reports whether nothing but a RunRequest can start a run.
func NeedsRequest(spec *v1alpha1.RunEngineSpec) bool {
	return spec.Approval != nil || slices.ContainsFunc(spec.Parameters, func(p v1alpha1.Parameter) bool { return p.Default == nil })
}

// RunsOnCreate is false for an engine that waits to be asked.
func RunsOnCreate(spec *v1alpha1.RunEngineSpec) bool {
	if spec.RunOnCreate != nil {
		return *spec.RunOnCreate && !NeedsRequest(spec)
	}
	return spec.Schedule == nil && !NeedsRequest(spec)
}

// RunsOnDemand reports whether the engine is there for ticks and requests. Then neither lifting
// a stop nor correcting a failed start repeats a run.
func RunsOnDemand(spec *v1alpha1.RunEngineSpec) bool {
	return spec.Schedule != nil || !RunsOnCreate(spec)
}

// NeedsRestart reports whether a finished run has left something that no restart has acknowledged.
func NeedsRestart(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase.Final() && LeftBehind(status) != "" && !status.Acknowledged && status.NextRun != v1alpha1.NextRunRestart
}
