package lock

import (
	"fmt"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// wantedKey is empty if the spec has none, or has a mistake.
func wantedKey(v decide.View) (key types.NamespacedName, mistake string) {
	switch lock := v.Spec.Lock; {
	case lock == nil:
		return key, ""
	case lock.Scope != v1alpha1.LockScopeCluster:
		return types.NamespacedName{Namespace: v.Engine.Namespace, Name: lock.Name}, ""
	case slices.Contains(v.Settings.ClusterLocks, lock.Name):
		return types.NamespacedName{Namespace: v.Settings.ClusterLockNamespace, Name: clusterPrefix + lock.Name}, ""
	default:
		return key, fmt.Sprintf("Cluster lock %s is not on the manager's --cluster-locks list. Have it added, or use scope Namespace.", lock.Name)
	}
}

// claimOf follows an edit of the limit for as long as the spec names the run's lock.
func claimOf(v decide.View) v1alpha1.LockClaim {
	limit := max(1, v.Status.Lock.Limit)
	if wanted, _ := wantedKey(v); wanted == ownKey(v) {
		limit = ptr.Deref(v.Spec.Lock.Limit, 1)
	}
	return v1alpha1.LockClaim{Namespace: v.Engine.Namespace, Engine: v.Engine.Name, EngineUID: v.Engine.UID, Run: v.Status.Run, Limit: limit}
}

// reviewClaim is for a holder that is past the gates. It passes a new limit on to the RunLock, and learns of an unlock.
func reviewClaim(d *decide.Draft) {
	if !is(d.View, v1alpha1.LockHeld) || d.Failed(ask{}) || !claimInDoubt(d.View) {
		return
	}
	switch own, answer := ownKey(d.View), snapshot.Get[answer](d.Parts); {
	case answer.Run != d.Status.Run || answer.Lock.Name != own.Name:
		d.Write(ask{Lock: own, Claim: claimOf(d.View), OnlyIfHeld: true})
	case lockqueue.Holds(answer.Lock, d.Engine.UID):
		d.Status.Lock.Limit = claimOf(d.View).Limit
	default:
		setState(d, v1alpha1.LockReleased)
		// That deletes a RunLock which only this status has kept.
		d.Write(leave{Lock: own, Run: d.Status.Run})
	}
}

// claimInDoubt spares the passes of a run under way a read each. Those of an engine at rest are rare.
func claimInDoubt(v decide.View) bool {
	if v.Status.Phase.Final() {
		return true
	}
	unlocked := v.Engine.Annotations[v1alpha1.AnnotationUnlocked] == strconv.Itoa(int(v.Status.Run))
	return (attempt.Launched(v) || v.Status.Phase != v1alpha1.PhaseInitialized) && (unlocked || v.Status.Lock.Limit != claimOf(v).Limit)
}
