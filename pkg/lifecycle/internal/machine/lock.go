package machine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

const (
	// This manager wakes a waiter whose turn has come. For an unlock, or another manager's
	// run, a waiter looks again: less often the further back it is.
	lockPollPerPlace = 2 * time.Second
	maxLockPoll      = time.Minute

	// clusterLockPrefix cannot be part of a lock's name, so the two scopes never meet.
	clusterLockPrefix = "cluster."
)

// lockStillAwaited spares a waiter the other gates, which it has passed before.
func lockStillAwaited(v view) result {
	if !v.lockIs(v1alpha1.LockWaiting) {
		return result{}
	}
	return lockHeld(v)
}

// lockHeld asks again for each pod, in case someone has taken the lock away. The status names
// a lock before that is asked for, so no crash leaves a claim that nobody knows of.
func lockHeld(v view) result {
	wanted, mistake := v.wantedLock()
	switch own, inherited := v.ownLock(), v.lockIs(v1alpha1.LockWaiting) && v.status.Lock.Inherited; {
	case v.lockIs(v1alpha1.LockHeld), inherited && v.spec.Lock == nil:
		wanted = own
	case inherited && own != wanted:
		return keepInheritedLock(v)
	case v.lockIs(v1alpha1.LockWaiting) && own != wanted:
		return leaveLockUnused(v)
	case mistake != "":
		return endAs(v1alpha1.ReasonInvalidSpec, "%s", mistake)
	case wanted.Name == "":
		return result{}
	}
	d, answer := v.draft(), v.Returned.Lock
	if d.status.Lock == nil || d.lockIs(v1alpha1.LockReleased) {
		waited := ptr.Deref(d.status.Lock, v1alpha1.LockStatus{}).WaitedSeconds
		d.status.Lock = &v1alpha1.LockStatus{Name: wanted.Name, Namespace: wanted.Namespace, State: v1alpha1.LockWaiting, Since: *d.timestamp(), WaitedSeconds: waited}
	}
	d.status.Lock.Limit = d.claim().Limit
	switch answered := answer.Run == v.status.Run && answer.Lock != nil && answer.Lock.Name == wanted.Name; {
	case v.failed(effect.AskForLock{}):
		return d.waitForLock(fmt.Sprintf("Lock %s cannot be asked for yet.", wanted.Name)).from(d)
	case !answered:
		d.write(effect.AskForLock{Lock: wanted, Claim: d.claim()})
		return result{state: waiting}.from(d)
	case lockqueue.Holds(answer.Lock, v.Engine.UID):
		d.recordLockState(v1alpha1.LockHeld)
		return result{}.from(d)
	}
	d.recordLockState(v1alpha1.LockWaiting)
	d.status.Lock.Inherited = false
	return queueFor(d.view, answer).from(d)
}

// wantedLock is empty if the spec has none, or has a mistake.
func (v view) wantedLock() (key types.NamespacedName, mistake string) {
	switch lock := v.spec.Lock; {
	case lock == nil:
		return key, ""
	case lock.Scope != v1alpha1.LockScopeCluster:
		return types.NamespacedName{Namespace: v.Engine.Namespace, Name: lock.Name}, ""
	case slices.Contains(v.Settings.ClusterLocks, lock.Name):
		return types.NamespacedName{Namespace: v.Settings.ClusterLockNamespace, Name: clusterLockPrefix + lock.Name}, ""
	default:
		return key, fmt.Sprintf("Cluster lock %s is not on the manager's --cluster-locks list. Have it added, or use scope Namespace.", lock.Name)
	}
}

// claim follows an edit of the limit for as long as the spec names the run's lock.
func (v view) claim() v1alpha1.LockClaim {
	limit := max(1, v.status.Lock.Limit)
	if wanted, _ := v.wantedLock(); wanted == v.ownLock() {
		limit = ptr.Deref(v.spec.Lock.Limit, 1)
	}
	return v1alpha1.LockClaim{Namespace: v.Engine.Namespace, Engine: v.Engine.Name, EngineUID: v.Engine.UID, Run: v.status.Run, Limit: limit}
}

// reviewClaim is for a holder that is past the gates. It passes a new limit on to the RunLock, and learns of an unlock.
func (d *decision) reviewClaim() {
	if !d.lockIs(v1alpha1.LockHeld) || d.failed(effect.AskForLock{}) || !d.claimInDoubt() {
		return
	}
	switch own, answer := d.ownLock(), d.Returned.Lock; {
	case answer.Run != d.status.Run || answer.Lock.Name != own.Name:
		d.write(effect.AskForLock{Lock: own, Claim: d.claim(), OnlyIfHeld: true})
	case lockqueue.Holds(answer.Lock, d.Engine.UID):
		d.status.Lock.Limit = d.claim().Limit
	default:
		d.recordLockState(v1alpha1.LockReleased)
		// That deletes a RunLock which only this status has kept.
		d.write(effect.LeaveLock{Lock: own, Run: d.status.Run})
	}
}

// claimInDoubt spares the passes of a run under way a read each. Those of an engine at rest are rare.
func (v view) claimInDoubt() bool {
	if v.status.Phase.Final() {
		return true
	}
	unlocked := v.Engine.Annotations[v1alpha1.AnnotationUnlocked] == strconv.Itoa(int(v.status.Run))
	return (v.launched() || v.status.Phase != v1alpha1.PhaseInitialized) && (unlocked || v.status.Lock.Limit != v.claim().Limit)
}

// leaveLockUnused is for a run that has no pod, and no use for the lock that it has asked for.
func leaveLockUnused(v view) result {
	d, leave := v.draft(), effect.LeaveLock{Lock: v.ownLock(), Run: v.status.Run}
	if v.Returned.LeftLock != snapshot.LeftLock(leave) {
		d.write(leave)
		return result{state: waiting}.from(d)
	}
	// The time that it has waited still does not count.
	d.recordLockState(v1alpha1.LockReleased)
	return result{state: startsOver}.from(d)
}

func (d *decision) recordLockState(state v1alpha1.LockState) {
	lock := d.status.Lock
	if lock.State == state {
		return
	}
	if lock.State == v1alpha1.LockWaiting {
		lock.WaitedSeconds += int32(d.timestamp().Sub(lock.Since.Time) / time.Second)
	}
	lock.State, lock.Since, lock.Place, lock.Kept, lock.Inherited = state, *d.timestamp(), 0, false, false
	if d.status.Reason == v1alpha1.ReasonWaitingForLock {
		d.setCreating()
	}
}

// queueFor rewrites the status only near the front, or when the place has shrunk to a quarter.
// Else each handover would cost a write for every waiter.
func queueFor(v view, answer snapshot.LockAnswer) result {
	d, place, shown := v.draft(), lockqueue.Place(answer.Lock, v.Engine.UID), v.status.Lock
	message := v.status.Message
	if v.status.Reason != v1alpha1.ReasonWaitingForLock || place <= 2 || place <= shown.Place/4 || place > shown.Place || answer.Kept != shown.Kept {
		d.status.Lock.Place, d.status.Lock.Kept, message = place, answer.Kept, describeQueue(answer, place, v.claim())
	}
	d.wakeAt(v.now.Add(min(maxLockPoll, lockPollPerPlace*time.Duration(cmp.Or(place, lockqueue.MaxWaiters)))))
	return d.waitForLock(message).from(d)
}

func (v view) waitForLock(message string) result {
	limit := ptr.Deref(v.spec.Lock, v1alpha1.LockSpec{}).WaitSeconds
	if limit == nil || !v.lockIs(v1alpha1.LockWaiting) {
		return waitAs(v1alpha1.ReasonWaitingForLock, "%s", message)
	}
	deadline := v.status.Lock.Since.Add(timing.Seconds(*limit))
	if v.reached(deadline) {
		return endAs(v1alpha1.ReasonLockTimedOut, "The run exceeded its lock.waitSeconds of %d. %s", *limit, message)
	}
	return waitAs(v1alpha1.ReasonWaitingForLock, "%s", message).askAgainAt(deadline)
}

func describeQueue(answer snapshot.LockAnswer, place int32, own v1alpha1.LockClaim) string {
	lock, holder := answer.Lock, "is being handed over"
	if len(lock.Holders) > 0 {
		first := lock.Holders[0]
		holder = fmt.Sprintf("is held by run %d of engine %s%s", first.Run, onlyIf(first.Namespace != own.Namespace, first.Namespace+"/"), first.Engine)
		holder += onlyIf(first.Namespace == own.Namespace && first.Engine == own.Engine && first.EngineUID != own.EngineUID, " (a deleted one of this name)")
		holder += onlyIf(len(lock.Holders) > 1, fmt.Sprintf(" and %d more", len(lock.Holders)-1))
		holder += onlyIf(answer.Kept, ", an earlier run that has ended without a clean cleanup. It stays so until someone deals with that, and runs kubectl runengine acknowledge on that engine or, if it is gone, unlock")
	}
	queue := fmt.Sprintf("This run is number %d in the queue.", place)
	if place == 0 {
		queue = fmt.Sprintf("Its queue of %d is full, and this run joins it when there is room.", lockqueue.MaxWaiters)
	}
	return fmt.Sprintf("Lock %s %s. %s See kubectl runengine locks.", lock.Name, holder, queue)
}

// keepInheritedLock holds back a run whose spec names another lock than the last run has kept. A run
// has one lock, and an edit does not undo what that one guards.
func keepInheritedLock(v view) result {
	d, own := v.draft(), v.ownLock()
	switch answer := v.Returned.Lock; {
	case v.failed(effect.AskForLock{}):
		return d.waitForLock(fmt.Sprintf("Lock %s cannot be asked for yet.", own.Name))
	case answer.Run != v.status.Run:
		d.write(effect.AskForLock{Lock: own, Claim: v.claim(), OnlyIfHeld: true})
		return result{state: waiting}.from(d)
	case !lockqueue.Holds(answer.Lock, v.Engine.UID):
		d.status.Lock.Inherited, d.status.Lock.Kept = false, false
		return result{state: startsOver}.from(d)
	}
	d.status.Lock.Kept = true
	d.wakeAt(v.now.Add(lockPollPerPlace))
	return d.waitForLock(fmt.Sprintf(
		"The last run left something and has kept lock %s, but the spec names another. Name that one again for this run, or have an administrator unlock it.", own.Name)).from(d)
}
