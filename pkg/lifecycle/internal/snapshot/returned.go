package snapshot

import (
	"reflect"
	"slices"
	"time"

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
	// DroppedWorklistsBefore is the first run whose values were left.
	DroppedWorklistsBefore int32
	Operations             map[OperationKey]error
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

const (
	// maxOperations bounds how long one run's cleanup keeps a worker.
	maxOperations = 200
	// maxRetries bounds the requests that a pass spends on objects which have resisted before.
	maxRetries = 50
)

// Untried returns, once each, the operations that this pass is still to try: those that have
// never failed, and then those whose backoff ended first. So no object that resists keeps
// another from its turn. postponed is true if some of the former are left to the next pass.
func (s *Snapshot) Untried(wanted []cleanup.Operation, now time.Time) (untried []cleanup.Operation, postponed bool) {
	var retries []cleanup.Operation
	seen := map[OperationKey]bool{}
	for _, operation := range wanted {
		key := KeyOf(operation)
		_, tried := s.Returned.Operations[key]
		switch failed, ok := s.Remembered.FailedOperations[key]; {
		case tried || operation.Action == "" || seen[key]:
		case !ok:
			untried = append(untried, operation)
		case !now.Before(failed.Retry):
			retries = append(retries, operation)
		}
		seen[key] = true
	}
	if s.Returned.OutOfTime {
		return nil, len(untried) > 0
	}
	if share := max(0, maxOperations-len(s.Returned.Operations)); len(untried) > share {
		return untried[:share], true
	}
	slices.SortStableFunc(retries, func(a, b cleanup.Operation) int {
		return s.Remembered.FailedOperations[KeyOf(a)].Retry.Compare(s.Remembered.FailedOperations[KeyOf(b)].Retry)
	})
	return append(untried, retries[:min(len(retries), maxRetries-s.Returned.Retried)]...), false
}

// FailureOf returns how the operation's latest try failed, if it did.
func (s *Snapshot) FailureOf(key OperationKey) error {
	if err, tried := s.Returned.Operations[key]; tried {
		return err
	}
	return s.Remembered.FailedOperations[key].Err
}
