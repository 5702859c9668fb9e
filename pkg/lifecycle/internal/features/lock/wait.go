package lock

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// queueFor rewrites the status only near the front, or when the place has shrunk to a quarter.
// Else each handover would cost a write for every waiter.
func queueFor(v decide.View, answer answer) decide.Result {
	d, place, shown := v.Draft(), lockqueue.Place(answer.Lock, v.Engine.UID), v.Status.Lock
	message := v.Status.Message
	if v.Status.Reason != v1alpha1.ReasonWaitingForLock || place <= 2 || place <= shown.Place/4 || place > shown.Place || answer.Kept != shown.Kept {
		d.Status.Lock.Place, d.Status.Lock.Kept, message = place, answer.Kept, describeQueue(answer, place, claimOf(v))
	}
	d.WakeAt(v.Now.Add(min(maxPoll, pollPerPlace*time.Duration(cmp.Or(place, lockqueue.MaxWaiters)))))
	return wait(d.View, message).From(d)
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
