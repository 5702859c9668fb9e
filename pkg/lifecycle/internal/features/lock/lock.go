// Package lock lets only so many runs at once have pods, and the others wait in order.
package lock

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Register adds the feature.
func Register(p *decide.Points) {
	snapshot.Edit[turns](&p.Services).taken = map[types.NamespacedName]chan struct{}{}
	snapshot.Edit[Services](&p.Services).Cached = func(types.NamespacedName) (*v1alpha1.RunLock, bool) { return nil, false }
	p.Indexes.Add(indexOfHolders, indexOfWaiters)
	p.Setups.Add(setUp)
	p.DecisionBegins.Add(freeAcknowledged)
	p.DecisionEnds.Add(reviewClaim, closePromptly)
	p.RunBegins.Add(inherit)
	p.Permits.Add(stillAwaited)
	p.Reserves.Add(held)
	p.Unreserves.Add(unreserve)
	p.Pauses.Add(pause)
	p.RunEnds.Add(giveUp, freeAcknowledged)
	p.Closers.Add(toLeave)
}

const (
	// A waiter that no watch will wake looks again: less often the further back it is.
	pollPerPlace = 2 * time.Second
	maxPoll      = time.Minute
)

// stillAwaited spares a waiter the other gates, which it has passed before.
func stillAwaited(v decide.View) decide.Result {
	if !is(v, v1alpha1.LockWaiting) {
		return decide.Result{}
	}
	return held(v)
}

// held asks again for each pod, in case someone has taken the lock away. The status names
// a lock before that is asked for, so no crash leaves a claim that nobody knows of.
func held(v decide.View) decide.Result {
	wanted, mistake := wantedKey(v)
	switch own, inherited := ownKey(v), is(v, v1alpha1.LockWaiting) && v.Status.Lock.Inherited; {
	case is(v, v1alpha1.LockHeld), inherited && v.Spec.Lock == nil:
		wanted = own
	case inherited && own != wanted:
		return keepInherited(v)
	case is(v, v1alpha1.LockWaiting) && own != wanted:
		return leaveUnused(v)
	case mistake != "":
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "%s", mistake)
	case wanted.Name == "":
		return decide.Result{}
	}
	d, answer := v.Draft(), snapshot.Get[answer](v.Parts)
	if d.Status.Lock == nil || is(d.View, v1alpha1.LockReleased) {
		waited := ptr.Deref(d.Status.Lock, v1alpha1.LockStatus{}).WaitedSeconds
		d.Status.Lock = &v1alpha1.LockStatus{Name: wanted.Name, Namespace: wanted.Namespace, State: v1alpha1.LockWaiting, Since: *d.Timestamp(), WaitedSeconds: waited}
	}
	d.Status.Lock.Limit = claimOf(d.View).Limit
	switch answered := answer.Run == v.Status.Run && answer.Lock != nil && answer.Lock.Name == wanted.Name; {
	case v.Failed(ask{}):
		return wait(d.View, fmt.Sprintf("Lock %s cannot be asked for yet.", wanted.Name)).From(d)
	case !answered:
		d.Write(ask{Lock: wanted, Claim: claimOf(d.View)})
		return decide.Result{State: decide.Waiting}.From(d)
	case lockqueue.Holds(answer.Lock, v.Engine.UID):
		setState(d, v1alpha1.LockHeld)
		return decide.Result{}.From(d)
	}
	setState(d, v1alpha1.LockWaiting)
	d.Status.Lock.Inherited = false
	return queueFor(d.View, answer).From(d)
}

// unreserve lets others have the lock, or the place in its queue, while this run waits for something else.
// One that the last run has kept stays, as what that left is still there.
func unreserve(v decide.View) decide.Result {
	if v.Status.Lock == nil || is(v, v1alpha1.LockReleased) || v.Status.Lock.Inherited {
		return decide.Result{}
	}
	return leaveUnused(v)
}

// leaveUnused is for a run that has no pod, and no use for the lock that it has asked for.
func leaveUnused(v decide.View) decide.Result {
	if write := toLeaveNow(v); write != nil {
		return decide.Awaits(write)
	}
	d := v.Draft()
	// The time that it has waited still does not count.
	setState(d, v1alpha1.LockReleased)
	return decide.Result{State: decide.StartsOver}.From(d)
}

// keepInherited holds back a run whose spec names another lock than the last run has kept. A run
// has one lock, and an edit does not undo what that one guards.
func keepInherited(v decide.View) decide.Result {
	d, own := v.Draft(), ownKey(v)
	switch answer := snapshot.Get[answer](v.Parts); {
	case v.Failed(ask{}):
		return wait(d.View, fmt.Sprintf("Lock %s cannot be asked for yet.", own.Name))
	case answer.Run != v.Status.Run:
		return decide.Awaits(ask{Lock: own, Claim: claimOf(v), OnlyIfHeld: true})
	case !lockqueue.Holds(answer.Lock, v.Engine.UID):
		d.Status.Lock.Inherited, d.Status.Lock.Kept = false, false
		return decide.Result{State: decide.StartsOver}.From(d)
	}
	d.Status.Lock.Kept = true
	lookAgain(d, 1)
	return wait(d.View, fmt.Sprintf(
		"The last run left something and has kept lock %s, but the spec names another. Name that one again for this run, or have an administrator unlock it.", own.Name)).From(d)
}

// wantedKey is empty if the spec has none, or has a mistake.
func wantedKey(v decide.View) (key types.NamespacedName, mistake string) {
	switch lock := v.Spec.Lock; {
	case lock == nil:
		return key, ""
	case lock.Scope != v1alpha1.LockScopeCluster, slices.Contains(v.Settings.ClusterLocks, lock.Name):
		return lockqueue.Key(lock, v.Engine.Namespace, v.Settings.ClusterLockNamespace), ""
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
