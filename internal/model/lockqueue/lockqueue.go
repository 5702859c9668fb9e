// Package lockqueue has the rules of a RunLock. Whoever applies one stores the result
// under the resourceVersion that it has read. It is pure.
package lockqueue

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
)

// MaxWaiters is the schema's limit.
const MaxWaiters = 1000

// clusterPrefix cannot be part of a lock's name, so the two scopes never meet.
const clusterPrefix = "cluster."

// Key is where the RunLock is that an engine of that namespace names.
func Key(lock *v1alpha1.LockSpec, namespace, clusterNamespace string) types.NamespacedName {
	if lock.Scope == v1alpha1.LockScopeCluster {
		return types.NamespacedName{Namespace: clusterNamespace, Name: clusterPrefix + lock.Name}
	}
	return types.NamespacedName{Namespace: namespace, Name: lock.Name}
}

// Ask gives the claim the lock if it is its turn, and else a place in the queue if there is one.
// An engine has one claim, which passes to its later runs.
func Ask(lock *v1alpha1.RunLock, claim v1alpha1.LockClaim, now metav1.Time) {
	if i := indexOf(lock.Holders, claim.EngineUID); i >= 0 {
		lock.Holders[i].Run, lock.Holders[i].Limit = max(lock.Holders[i].Run, claim.Run), claim.Limit
		return
	}
	i := indexOf(lock.Waiters, claim.EngineUID)
	claim.Since = now
	if i < 0 && len(lock.Waiters) < MaxWaiters {
		i, lock.Waiters = len(lock.Waiters), append(lock.Waiters, claim)
	}
	if i < 0 {
		return
	}
	waiter := &lock.Waiters[i]
	waiter.Run, waiter.Limit = max(waiter.Run, claim.Run), claim.Limit
	if i < Admitted(lock) {
		claim.Run = waiter.Run
		lock.Holders, lock.Waiters = append(lock.Holders, claim), slices.Delete(lock.Waiters, i, i+1)
	}
}

// Admitted counts the waiters at the front that may all hold the lock beside its holders.
func Admitted(lock *v1alpha1.RunLock) int {
	claims := slices.Concat(lock.Holders, lock.Waiters)
	limit := len(claims)
	for i, claim := range claims {
		limit = min(limit, int(claim.Limit))
		if i >= limit {
			return max(0, i-len(lock.Holders))
		}
	}
	return len(lock.Waiters)
}

// Leave removes the engine's claim, unless that has passed to a later run.
func Leave(lock *v1alpha1.RunLock, engine types.UID, run int32) {
	over := func(claim v1alpha1.LockClaim) bool { return claim.EngineUID == engine && claim.Run <= run }
	lock.Holders, lock.Waiters = slices.DeleteFunc(lock.Holders, over), slices.DeleteFunc(lock.Waiters, over)
}

// Holds reports whether the engine is a holder.
func Holds(lock *v1alpha1.RunLock, engine types.UID) bool {
	return indexOf(lock.Holders, engine) >= 0
}

// Place counts from 1, and is 0 for an engine that does not wait.
func Place(lock *v1alpha1.RunLock, engine types.UID) int32 {
	return int32(indexOf(lock.Waiters, engine) + 1)
}

func indexOf(claims []v1alpha1.LockClaim, engine types.UID) int {
	return slices.IndexFunc(claims, func(claim v1alpha1.LockClaim) bool { return claim.EngineUID == engine })
}
