package machine

import (
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

func (v view) lockIs(state v1alpha1.LockState) bool {
	return v.status.Lock != nil && v.status.Lock.State == state
}

func (v view) ownLock() types.NamespacedName {
	lock := ptr.Deref(v.status.Lock, v1alpha1.LockStatus{})
	return types.NamespacedName{Namespace: lock.Namespace, Name: lock.Name}
}

// waitedForLock is the time that the run's timeout leaves out.
func (v view) waitedForLock() time.Duration {
	return timing.Seconds(ptr.Deref(v.status.Lock, v1alpha1.LockStatus{}).WaitedSeconds)
}

// inheritLock is for a run that begins. It asks for a lock that the last one has kept, and so takes that claim over.
func (d *decision) inheritLock() {
	if kept := d.status.Lock; d.lockIs(v1alpha1.LockHeld) {
		d.status.Lock = &v1alpha1.LockStatus{Name: kept.Name, Namespace: kept.Namespace, State: v1alpha1.LockWaiting, Since: *d.timestamp(), Limit: kept.Limit, Inherited: true}
	} else {
		d.status.Lock = nil
	}
}

// giveUpLock is for a run that has ended. An unclean one keeps its lock, as its changes may still be in place.
func (d *decision) giveUpLock() {
	if lock := d.status.Lock; lock != nil && (lock.State != v1alpha1.LockHeld || enginestate.LeftBehind(d.status) == "") {
		lock.State, lock.Place, lock.Kept, lock.Inherited = v1alpha1.LockReleased, 0, false, false
	}
}

// lockToLeave follows the final phase. Before that, an edit could still bring another attempt.
func lockToLeave(v view) effect.Effect {
	leave := effect.LeaveLock{Lock: v.ownLock(), Run: v.status.Run}
	if !v.lockIs(v1alpha1.LockReleased) || v.Returned.LeftLock == snapshot.LeftLock(leave) {
		return nil
	}
	return leave
}
