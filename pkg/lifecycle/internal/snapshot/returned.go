package snapshot

import (
	"reflect"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/pkg/cleanup"
)

// Returned is how the pass's calls went. No write, and no read that has failed, is tried twice in a pass.
type Returned struct {
	// RefusedPods has the API server's answers to the creates that failed, by name.
	RefusedPods map[string]error
	CreatedPods int
	// SavedInputs has the results of saving inputs, by digest.
	SavedInputs map[string]error
	// DroppedInputsOf is the run whose saved inputs were deleted.
	DroppedInputsOf int32
	Operations      map[OperationKey]error
	// Retried counts the operations that had failed in an earlier pass.
	Retried int
	// OutOfTime is true once operations have had their share of the worker.
	OutOfTime bool
	// Removed counts, by kind, the deletions that are not in the status yet.
	Removed map[string]int32
	// FailedQuietly is true once an effect has left its failure for a feature to judge.
	FailedQuietly bool
	// FailedEffects are those that returned an error, in order.
	FailedEffects []FailedEffect
}

// FailedEffect names an effect by its type.
type FailedEffect struct {
	Type reflect.Type
	Err  error
}

// EffectFailed reports whether the effect of that type has.
func (r *Returned) EffectFailed(effect reflect.Type) bool {
	return slices.ContainsFunc(r.FailedEffects, func(failed FailedEffect) bool { return failed.Type == effect })
}

// AnyFailed reports whether any write has, or any effect.
func (r *Returned) AnyFailed() bool {
	return len(r.FailedEffects)+len(r.RefusedPods) > 0 || r.FailedQuietly || anyError(r.SavedInputs) || anyError(r.Operations)
}

func anyError[K comparable](results map[K]error) bool {
	for _, err := range results {
		if err != nil {
			return true
		}
	}
	return false
}

// OperationKey identifies a cleanup operation.
type OperationKey struct {
	Action cleanup.Action
	Object types.UID
}

// KeyOf returns the operation's key.
func KeyOf(operation cleanup.Operation) OperationKey {
	return OperationKey{operation.Action, operation.Object.GetUID()}
}

// KindOf also knows the kinds of typed objects, which come without one.
func KindOf(object runtime.Object) string {
	switch object.(type) {
	case *corev1.Pod:
		return "Pod"
	case *batchv1.Job:
		return "Job"
	}
	return object.GetObjectKind().GroupVersionKind().Kind
}
