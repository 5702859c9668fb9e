package enginestate

import (
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Starting reports whether the reason is that of a step which every start goes through.
func Starting(reason v1alpha1.Reason) bool {
	return slices.Contains([]v1alpha1.Reason{v1alpha1.ReasonClearing, v1alpha1.ReasonPodPending, "ContainerCreating", "PodInitializing"}, reason)
}

// HeldUp reports whether a run with this reason waits for something that the cluster lacks or refuses.
func HeldUp(reason v1alpha1.Reason) bool {
	return slices.Contains([]v1alpha1.Reason{
		v1alpha1.ReasonPodRefused, v1alpha1.ReasonWaitingForMarker, v1alpha1.ReasonWaitingForRequest, v1alpha1.ReasonWaitingForApproval,
		v1alpha1.ReasonWaitingForFinalizer, v1alpha1.ReasonWaitingForTemplate, v1alpha1.ReasonWaitingForInputs, v1alpha1.ReasonWaitingForResources,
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
