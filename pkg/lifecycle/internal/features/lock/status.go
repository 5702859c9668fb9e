package lock

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// freeAcknowledged leaves the lock to a teardown that is still being tried.
func freeAcknowledged(d *decide.Draft) {
	if d.Status.Acknowledgement != nil && d.Status.Phase.Final() && is(d.View, v1alpha1.LockHeld) {
		d.Status.Lock.State = v1alpha1.LockReleased
	}
}

func setState(d *decide.Draft, state v1alpha1.LockState) {
	lock := d.Status.Lock
	if lock.State == state {
		return
	}
	if lock.State == v1alpha1.LockWaiting {
		lock.WaitedSeconds += int32(d.Timestamp().Sub(lock.Since.Time) / time.Second)
	}
	lock.State, lock.Since, lock.Place, lock.Kept = state, *d.Timestamp(), 0, false
	lock.Inherited = lock.Inherited && state == v1alpha1.LockHeld
	if d.Status.Reason == v1alpha1.ReasonWaitingForLock {
		attempt.SetCreating(d)
	}
}

func is(v decide.View, state v1alpha1.LockState) bool {
	return v.Status.Lock != nil && v.Status.Lock.State == state
}

func ownKey(v decide.View) types.NamespacedName {
	lock := ptr.Deref(v.Status.Lock, v1alpha1.LockStatus{})
	return types.NamespacedName{Namespace: lock.Namespace, Name: lock.Name}
}

// pause is the time that the run has waited for the lock.
func pause(v decide.View) decide.Pause {
	return decide.Pause{Now: is(v, v1alpha1.LockWaiting), Past: timing.Seconds(ptr.Deref(v.Status.Lock, v1alpha1.LockStatus{}).WaitedSeconds)}
}

// inherit is for a run that begins. It asks for a lock that the last one has kept, and so takes that claim over.
func inherit(d *decide.Draft, _ decide.Trigger) {
	if kept := d.Status.Lock; is(d.View, v1alpha1.LockHeld) {
		d.Status.Lock = &v1alpha1.LockStatus{Name: kept.Name, Namespace: kept.Namespace, State: v1alpha1.LockWaiting, Since: *d.Timestamp(), Limit: kept.Limit, Inherited: true}
	} else {
		d.Status.Lock = nil
	}
}

// giveUp is for a run that has ended. An unclean one keeps its lock, as its changes may still be in place.
func giveUp(d *decide.Draft) {
	if lock := d.Status.Lock; lock != nil && (lock.State != v1alpha1.LockHeld || enginestate.LeftBehind(d.Status) == "") {
		lock.State, lock.Place, lock.Kept, lock.Inherited = v1alpha1.LockReleased, 0, false, false
	}
}

// toLeave follows the final phase. Before that, an edit could still bring another attempt.
func toLeave(v decide.View) effect.Effect {
	if !is(v, v1alpha1.LockReleased) {
		return nil
	}
	return toLeaveNow(v)
}

// toLeaveNow is nil once the run is known to have no claim.
func toLeaveNow(v decide.View) effect.Effect {
	if write := (leave{Lock: ownKey(v), Run: v.Status.Run}); snapshot.Get[left](v.Parts) != left(write) {
		return write
	}
	return nil
}

// closePromptly is for the sake of whoever is next.
func closePromptly(d *decide.Draft) {
	d.ClosesPromptly = d.ClosesPromptly || d.Status.Lock != nil
}

// outdates counts a move forward only near the front, or when the place has shrunk to a quarter.
// Else each handover would cost a write for every waiter.
func outdates(place int32, kept bool, shown *v1alpha1.LockStatus) bool {
	return place <= 2 || place <= shown.Place/4 || place > shown.Place || kept != shown.Kept
}

func queueFor(v decide.View, answer answer) decide.Result {
	d, place, message := v.Draft(), lockqueue.Place(answer.Lock, v.Engine.UID), v.Status.Message
	if v.Status.Reason != v1alpha1.ReasonWaitingForLock || outdates(place, answer.Kept, v.Status.Lock) {
		d.Status.Lock.Place, d.Status.Lock.Kept, message = place, answer.Kept, describeQueue(answer, place, claimOf(v))
	}
	lookAgain(d, cmp.Or(place, lockqueue.MaxWaiters))
	return wait(d.View, message).From(d)
}

func lookAgain(d *decide.Draft, place int32) {
	if !snapshot.Get[answer](d.Parts).Watched {
		d.WakeAt(d.Now.Add(min(maxPoll, pollPerPlace*time.Duration(place))))
	}
}

func wait(v decide.View, message string) decide.Result {
	limit := ptr.Deref(v.Spec.Lock, v1alpha1.LockSpec{}).WaitSeconds
	if limit == nil || !is(v, v1alpha1.LockWaiting) {
		return decide.WaitAs(v1alpha1.ReasonWaitingForLock, "%s", message)
	}
	deadline := v.Status.Lock.Since.Add(timing.Seconds(*limit))
	if v.Reached(deadline) {
		return decide.EndAs(v1alpha1.ReasonLockTimedOut, "The run exceeded its lock.waitSeconds of %d. %s", *limit, message)
	}
	return decide.WaitAs(v1alpha1.ReasonWaitingForLock, "%s", message).AskAgainAt(deadline)
}

func describeQueue(answer answer, place int32, own v1alpha1.LockClaim) string {
	lock, holder := answer.Lock, "is being handed over"
	if len(lock.Holders) > 0 {
		first := lock.Holders[0]
		holder = fmt.Sprintf("is held by run %d of engine %s%s", first.Run, text.OnlyIf(first.Namespace != own.Namespace, first.Namespace+"/"), first.Engine)
		holder += text.OnlyIf(first.Namespace == own.Namespace && first.Engine == own.Engine && first.EngineUID != own.EngineUID, " (a deleted one of this name)")
		holder += text.OnlyIf(len(lock.Holders) > 1, fmt.Sprintf(" and %d more", len(lock.Holders)-1))
		holder += text.OnlyIf(answer.Kept, ", an earlier run that has ended without a clean cleanup. It stays so until someone deals with that, and runs kubectl runengine acknowledge on that engine or, if it is gone, unlock")
	}
	queue := fmt.Sprintf("This run is number %d in the queue.", place)
	if place == 0 {
		queue = fmt.Sprintf("Its queue of %d is full, and this run joins it when there is room.", lockqueue.MaxWaiters)
	}
	return fmt.Sprintf("Lock %s %s. %s See kubectl runengine locks.", lock.Name, holder, queue)
}
