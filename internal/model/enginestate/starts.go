package enginestate

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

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

// TakesRequests reports whether the engine is meant for them. For any other, a request would repeat work that is to be done once.
func TakesRequests(engine *v1alpha1.RunEngine) bool {
	return WhyNoRequests(engine) == ""
}

// WhyNoRequests says why the engine takes none, and what to do instead. It is empty for one that does.
func WhyNoRequests(engine *v1alpha1.RunEngine) string {
	switch spec, owner := &engine.Spec, metav1.GetControllerOfNoCopy(engine); {
	case slices.Contains(engine.Finalizers, v1alpha1.FinalizerJob), owner != nil && owner.Kind == "Job" && owner.Name == engine.Name:
		return "It belongs to a Job, which runs once. For another run, create another Job."
	case Once(spec):
		return "It runs each runID once. Give it a new runID or restart it, or set once to false."
	case len(spec.Parameters) == 0 && spec.Approval == nil && spec.Schedule == nil && ptr.Deref(spec.RunOnCreate, true):
		return "It runs when it is created. Restart it, or make it one for requests with runOnCreate: false."
	}
	return ""
}

// NewlySkipped returns the ticks that one status counts as skipped, and an earlier one does not.
func NewlySkipped(before, after *v1alpha1.RunEngineStatus) (added []v1alpha1.SkippedTicks) {
	for _, skipped := range ptr.Deref(after.Schedule, v1alpha1.ScheduleStatus{}).Skipped {
		for _, known := range ptr.Deref(before.Schedule, v1alpha1.ScheduleStatus{}).Skipped {
			if known.Cause == skipped.Cause {
				skipped.Count -= known.Count
			}
		}
		if skipped.Count > 0 {
			added = append(added, skipped)
		}
	}
	return added
}

// QueuedTick is the one that waits for its run, or nil.
func QueuedTick(status *v1alpha1.RunEngineStatus) *metav1.Time {
	return ptr.Deref(status.Schedule, v1alpha1.ScheduleStatus{}).Queued
}

// Starting reports whether the reason is that of a step which every start goes through.
func Starting(reason v1alpha1.Reason) bool {
	return slices.Contains([]v1alpha1.Reason{v1alpha1.ReasonClearing, v1alpha1.ReasonPodPending, "ContainerCreating", "PodInitializing"}, reason)
}

// HeldUp reports whether a run with this reason waits for something that the cluster lacks or refuses.
func HeldUp(reason v1alpha1.Reason) bool {
	return slices.Contains([]v1alpha1.Reason{
		v1alpha1.ReasonPodRefused, v1alpha1.ReasonWaitingForMarker, v1alpha1.ReasonWaitingForRequest, v1alpha1.ReasonWaitingForApproval,
		v1alpha1.ReasonWaitingForFinalizer, v1alpha1.ReasonWaitingForTemplate, v1alpha1.ReasonWaitingForInputs, v1alpha1.ReasonWaitingForResources,
		v1alpha1.ReasonWaitingForValues, v1alpha1.ReasonWaitingForFreezes,
	}, reason)
}

// WaitsForPerson reports whether the run starts only once someone has checked what an earlier one did.
func WaitsForPerson(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase == v1alpha1.PhaseInitialized && (status.Reason == v1alpha1.ReasonWaitingForRestart || status.Reason == v1alpha1.ReasonRestored)
}

const defaultDegradedAfterSeconds = 300

// DegradedAfter is how long the engine's run may be kept from starting before that is told.
func DegradedAfter(spec *v1alpha1.RunEngineSpec) time.Duration {
	return time.Duration(ptr.Deref(spec.DegradedAfterSeconds, defaultDegradedAfterSeconds)) * time.Second
}
