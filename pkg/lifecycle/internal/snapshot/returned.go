package snapshot

import (
	"errors"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/pkg/cleanup"
)

// maxOperations bounds how long one run's cleanup keeps a worker.
const maxOperations = 200

// Returned is how the pass's writes went. No write is tried twice in a pass.
type Returned struct {
	// RefusedPods has the API server's answers to the creates that failed, by name.
	RefusedPods map[string]error
	// SavedInputs has the results of saving inputs, by digest.
	SavedInputs map[string]error
	// DroppedInputsOf is the run whose saved inputs were deleted.
	DroppedInputsOf int32
	Operations      map[OperationKey]error
	// Removed counts, by kind, the deletions that are not in the status yet.
	Removed       map[string]int32
	EngineDeleted bool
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

// Untried returns, once each, the operations that this pass is still to try. postponed is
// true if it has done its share, and leaves some to the next.
func (r *Returned) Untried(wanted []cleanup.Operation) (untried []cleanup.Operation, postponed bool) {
	for _, operation := range wanted {
		key := KeyOf(operation)
		_, tried := r.Operations[key]
		if tried || operation.Action == "" || slices.ContainsFunc(untried, func(other cleanup.Operation) bool { return KeyOf(other) == key }) {
			continue
		}
		if len(r.Operations)+len(untried) >= maxOperations {
			return untried, true
		}
		untried = append(untried, operation)
	}
	return untried, false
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

type permanent struct{ error }

func (p permanent) Unwrap() error { return p.error }

// Permanent marks the answer to a request that would get it again. Only whoever
// made the request can tell: a 403 may pass for a create, but not for a list.
func Permanent(err error) error {
	return permanent{err}
}

// IsPermanent reports whether Permanent has marked the error.
func IsPermanent(err error) bool {
	return errors.As(err, new(permanent))
}
