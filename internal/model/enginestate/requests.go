package enginestate

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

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
