package simulation

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/lockqueue"
)

const (
	withinLimit   = "never more than limit holders"
	waitersServed = "every waiter is served"

	lockName = "db"
	// elsewhere is the namespace of the rivals, which another manager serves.
	elsewhere = "elsewhere"
)

// rival is an engine that wants the same lock. It works for as long as it believes that it holds that.
type rival struct{ waiting, working bool }

var rivalUIDs = []types.UID{"rival-a", "rival-b"}

func (w *world) changeLock(change func(*v1alpha1.RunLock)) *v1alpha1.RunLock {
	if stored, err := get(w.objects, "RunLock", lockName, "", ""); err == nil {
		return update(w, stored.(*v1alpha1.RunLock), change)
	}
	lock := &v1alpha1.RunLock{ObjectMeta: metav1.ObjectMeta{Name: lockName}}
	change(lock)
	_ = w.create(lock)
	return lock
}

func (w *world) rivalMoves(c *choice) {
	if w.manifest.Spec.Lock != nil {
		w.moveRival(c.of(len(rivalUIDs)))
	}
}

func (w *world) moveRival(i int) {
	r, uid := &w.rivals[i], rivalUIDs[i]
	if r.working {
		w.narrate("%s ends", uid)
		*r = rival{}
		w.changeLock(func(lock *v1alpha1.RunLock) { lockqueue.Leave(lock, uid, 1) })
		return
	}
	claim := v1alpha1.LockClaim{Namespace: elsewhere, Engine: string(uid), EngineUID: uid, Run: 1, Limit: *w.manifest.Spec.Lock.Limit}
	r.working = lockqueue.Holds(w.changeLock(func(lock *v1alpha1.RunLock) { lockqueue.Ask(lock, claim, w.stamp()) }), uid)
	if was := r.waiting; r.working || !was {
		w.narrate("%s asks for the lock; it is given it: %v", uid, r.working)
	}
	r.waiting = !r.working
	w.checkLockLimit()
}

// checkLockLimit goes by what really runs, and by the changes that are still to be undone.
func (w *world) checkLockLimit() {
	if w.manifest.Spec.Lock == nil {
		return
	}
	atWork := map[types.UID]bool{}
	for _, wl := range w.workloads {
		// A restart takes the risk of what was left behind upon itself.
		if wl.engine != "" && wl.mayRun() && !w.excused(wl) {
			atWork[wl.engine] = true
		}
	}
	if e := w.engine; e != nil && e.Status.MayHaveStarted && (!e.Status.Phase.Final() || enginestate.Unclean(&e.Status) && !w.wasAcknowledged(e)) {
		atWork[e.UID] = true
	}
	rivals := filter(w.rivals[:], func(r rival) bool { return r.working })
	if len(rivals) > 0 && len(atWork) > 0 {
		w.tally["a lock that is shared"]++
	}
	if n := len(atWork) + len(rivals); n > int(*w.manifest.Spec.Lock.Limit) {
		w.breaks(withinLimit, "%d runs are at work", n)
	}
}

// rivalsFinish lets a rival end, or take its turn, and has a person free what an unclean end has kept.
func (w *world) rivalsFinish() bool {
	before := w.version()
	for i, r := range w.rivals {
		if r.working || r.waiting {
			w.moveRival(i)
		}
	}
	stored, err := get(w.objects, "RunLock", lockName, "", "")
	if err != nil || w.version() != before {
		return w.version() != before
	}
	for _, holder := range stored.(*v1alpha1.RunLock).Holders {
		// A kill also gives up on a lock that the manager may not leave.
		if kept := w.leftUnclean[holder.EngineUID] || w.everKilled && w.everRefused["update RunLock"]; kept && (w.engine == nil || w.engine.UID != holder.EngineUID) {
			w.narrate("a person unlocks what %s has kept", holder.EngineUID)
			w.changeLock(func(lock *v1alpha1.RunLock) { lockqueue.Leave(lock, holder.EngineUID, holder.Run) })
			return true
		}
	}
	return false
}

// queuesBehindAnother reports whether the engine says that it waits in the lock's queue, and truly does.
func (w *world) queuesBehindAnother(engine *v1alpha1.RunEngine) bool {
	stored, err := get(w.objects, "RunLock", lockName, "", "")
	if err != nil || engine.Status.Reason != v1alpha1.ReasonWaitingForLock {
		return false
	}
	lock := stored.(*v1alpha1.RunLock)
	return int(lockqueue.Place(lock, engine.UID)) > lockqueue.Admitted(lock)
}

func (w *world) checkWaitersWereServed() {
	stored, err := get(w.objects, "RunLock", lockName, "", "")
	if err != nil {
		return
	}
	lock := stored.(*v1alpha1.RunLock)
	keptByEngine := w.engine != nil && enginestate.Unclean(&w.engine.Status) && lockqueue.Holds(lock, w.engine.UID)
	if gaveUp := w.everKilled && len(w.everRefused) > 0; !keptByEngine && !gaveUp && len(lock.Holders)+len(lock.Waiters) > 0 {
		w.breaks(waitersServed, "the lock is left with the holders %v and the waiters %v", lock.Holders, lock.Waiters)
	}
}
