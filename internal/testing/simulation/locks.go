package simulation

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	lockName = "db"
	// elsewhere is the namespace of the rivals, which another manager serves.
	elsewhere = "elsewhere"
)

// rival is an engine that wants the same lock. It works for as long as it believes that it holds that.
type rival struct{ waiting, working bool }

var rivalUIDs = []types.UID{"rival-a", "rival-b"}

// lock is empty if there is none.
func (w *world) lock() *v1alpha1.RunLock {
	if i := indexOf(w.objects, kindLock, lockName); i >= 0 {
		return w.objects[i].(*v1alpha1.RunLock)
	}
	return &v1alpha1.RunLock{ObjectMeta: metav1.ObjectMeta{Name: lockName}}
}

func (p *process) cachedLock(key types.NamespacedName) (*v1alpha1.RunLock, bool) {
	if i := indexOf(p.cache[kindLock], kindLock, key.Name); i >= 0 {
		return p.cache[kindLock][i].(*v1alpha1.RunLock), true
	}
	return &v1alpha1.RunLock{}, true
}

func (w *world) changeLock(change func(*v1alpha1.RunLock)) {
	lock := w.lock()
	if lock.UID != "" {
		update(w, lock, change)
		return
	}
	change(lock)
	_ = w.create(lock)
}

func isClaimOf(engine types.UID) func(v1alpha1.LockClaim) bool {
	return func(claim v1alpha1.LockClaim) bool { return claim.EngineUID == engine }
}

func (w *world) dropClaim(engine types.UID) {
	w.changeLock(func(lock *v1alpha1.RunLock) {
		lock.Holders, lock.Waiters = slices.DeleteFunc(lock.Holders, isClaimOf(engine)), slices.DeleteFunc(lock.Waiters, isClaimOf(engine))
	})
}

// ask queues the claim, and gives it the lock if there is room for it and for all before it.
func ask(lock *v1alpha1.RunLock, claim v1alpha1.LockClaim) {
	if !slices.ContainsFunc(lock.Waiters, isClaimOf(claim.EngineUID)) {
		lock.Waiters = append(lock.Waiters, claim)
	}
	if ahead := slices.IndexFunc(lock.Waiters, isClaimOf(claim.EngineUID)); len(lock.Holders)+ahead < int(claim.Limit) {
		lock.Holders, lock.Waiters = append(lock.Holders, claim), slices.Delete(lock.Waiters, ahead, ahead+1)
	}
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
		w.dropClaim(uid)
		return
	}
	claim := v1alpha1.LockClaim{Namespace: elsewhere, Engine: string(uid), EngineUID: uid, Run: 1, Limit: *w.manifest.Spec.Lock.Limit, Since: w.stamp()}
	w.changeLock(func(lock *v1alpha1.RunLock) { ask(lock, claim) })
	r.working = slices.ContainsFunc(w.lock().Holders, isClaimOf(uid))
	if r.working || !r.waiting {
		w.narrate("%s asks for the lock; it is given it: %v", uid, r.working)
	}
	r.waiting = !r.working
	w.checkLockLimit()
}

// keepsLock reports whether the run has left something that nobody has dealt with.
func (w *world) keepsLock(r *run) bool {
	return r.left() && !r.acknowledged && !w.unlocked[r.engine]
}

// checkLockLimit goes by what really runs, and by the changes that are still to be undone.
func (w *world) checkLockLimit() {
	if w.manifest.Spec.Lock == nil {
		return
	}
	atWork := map[types.UID]bool{}
	for _, wl := range w.workloads {
		last := w.lastRunOf(wl.engine)
		changesStand := wl.runKey() == last.runKey && w.worked(wl) && (last.phase == "" || w.keepsLock(last))
		// A restart takes the risk of what was left behind upon itself.
		if changesStand || wl.engine != "" && wl.mayRun() && !w.excused(wl) {
			atWork[wl.engine] = true
		}
	}
	rivals := filter(w.rivals[:], func(r rival) bool { return r.working })
	if len(rivals) > 0 && len(atWork) > 0 {
		w.tally["a lock that is shared"]++
	}
	if n := len(atWork) + len(rivals); n > int(*w.manifest.Spec.Lock.Limit) {
		w.breaks(withinLimit, "%d runs are at work", n)
	}
}

// rivalsFinish lets a rival end, or take its turn, and else has a person remove a claim that no manager will.
func (w *world) rivalsFinish() bool {
	before := w.version()
	for i, r := range w.rivals {
		if r.working || r.waiting {
			w.moveRival(i)
		}
	}
	if w.version() != before {
		return true
	}
	for _, claim := range slices.Concat(w.lock().Holders, w.lock().Waiters) {
		if w.isLeftToPerson(claim) {
			w.narrate("a person unlocks what %s has kept", claim.EngineUID)
			w.unlocked[claim.EngineUID] = w.engine == nil || w.engine.UID != claim.EngineUID
			w.dropClaim(claim.EngineUID)
			return true
		}
	}
	return false
}

// isLeftToPerson is true for the claim of an unclean engine that is gone, and for one that a kill has given up on.
func (w *world) isLeftToPerson(claim v1alpha1.LockClaim) bool {
	last, gone := w.lastRunOf(claim.EngineUID), w.engine == nil || w.engine.UID != claim.EngineUID
	abandoned := slices.ContainsFunc(w.runs, func(r *run) bool {
		return r.engine == claim.EngineUID && r.number >= claim.Run && slices.Contains(r.abandoned, kindLock)
	})
	return gone && last.left() && !last.acknowledgementHeld || abandoned && last.phase != "" && (gone || !w.keepsLock(last))
}

// lockWasKept reports whether the present pass can have seen a holder that will not give the lock back.
func (w *world) lockWasKept() bool {
	return slices.ContainsFunc(w.sightingsOf(kindLock, lockName, nil), func(lock client.Object) bool {
		return slices.ContainsFunc(lock.(*v1alpha1.RunLock).Holders, func(holder v1alpha1.LockClaim) bool {
			last := w.lastRunOf(holder.EngineUID)
			return last.left() || last.deleted
		})
	})
}

// waitsForRival reports whether the engine is in the lock's queue, and it is not its turn.
func (w *world) waitsForRival(engine *v1alpha1.RunEngine) bool {
	lock := w.lock()
	ahead := slices.IndexFunc(lock.Waiters, isClaimOf(engine.UID))
	return ahead >= 0 && len(lock.Holders)+ahead >= int(lock.Waiters[ahead].Limit)
}

func (w *world) checkWaitersWereServed() {
	lock := w.lock()
	kept := w.engine != nil && w.keepsLock(w.run()) && slices.ContainsFunc(lock.Holders, isClaimOf(w.engine.UID))
	if !kept && len(lock.Holders)+len(lock.Waiters) > 0 {
		w.breaks(waitersServed, "the lock is left with the holders %v and the waiters %v", lock.Holders, lock.Waiters)
	}
}
