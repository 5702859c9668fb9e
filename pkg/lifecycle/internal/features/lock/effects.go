package lock

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runlocks,verbs=get;list;watch;create;update;delete

// answer is a lock as it was after a run had asked for it.
type answer struct {
	Run  int32
	Lock *v1alpha1.RunLock
	// Kept is true if it has holders, and the cache shows each as gone or as having ended uncleanly.
	Kept bool
	// Watched is true if the run will be woken for whatever it waits for.
	Watched bool
}

// left is a lock on which a run is known to have no claim.
type left leave

// ask claims the lock, or a place in its queue. It writes nothing if the run has that already.
type ask struct {
	Lock  types.NamespacedName
	Claim v1alpha1.LockClaim
	// OnlyIfHeld takes a claim over, and makes no new one.
	OnlyIfHeld bool
}

func (e ask) Apply(ctx context.Context, p *effect.Pass) error {
	lock, err := update(ctx, p, e.Lock, func(lock *v1alpha1.RunLock) error {
		if err := restoreHolders(ctx, p, lock); err != nil {
			return err
		}
		if e.OnlyIfHeld && !lockqueue.Holds(lock, e.Claim.EngineUID) {
			return nil
		}
		before := lock.DeepCopy()
		dropDeadClaims(ctx, p, lock)
		lockqueue.Ask(lock, e.Claim, metav1.NewTime(p.Now()).Rfc3339Copy())
		if equality.Semantic.DeepEqual(before, lock) {
			return nil
		}
		// A claim for a run that is over would never be given back.
		return p.Fence(ctx)
	})
	if err != nil {
		return fmt.Errorf("asking for lock %s: %w", e.Lock.Name, err)
	}
	*snapshot.Edit[answer](&p.Parts) = answer{Run: e.Claim.Run, Lock: lock, Kept: isKept(ctx, p, lock), Watched: isWatched(ctx, p, e.Lock, lock)}
	return nil
}

func isKept(ctx context.Context, p *effect.Pass, lock *v1alpha1.RunLock) bool {
	return len(lock.Holders) > 0 && !slices.ContainsFunc(lock.Holders, func(holder v1alpha1.LockClaim) bool {
		var engine v1alpha1.RunEngine
		err := allEngines(p.Cluster).Get(ctx, engineOf(holder), &engine, client.UnsafeDisableDeepCopy)
		ended := engine.UID != holder.EngineUID || engine.Status.Phase.Final() && enginestate.Unclean(&engine.Status)
		return client.IgnoreNotFound(err) != nil || !ended
	})
}

// isWatched is false for the manager's first waiter while a claim is in its way whose end no cache will show: another manager's, or a dead one.
func isWatched(ctx context.Context, p *effect.Pass, key types.NamespacedName, lock *v1alpha1.RunLock) bool {
	if _, watched := snapshot.Get[Services](p.Services).Cached(key); !watched {
		return false
	}
	if lockqueue.Place(lock, p.Engine.UID) == 0 && !lockqueue.Holds(lock, p.Engine.UID) {
		// Beyond a full queue it is woken only when there is room.
		return false
	}
	isUnseen := func(claim v1alpha1.LockClaim, ifGone bool) bool {
		dead, err := seemsDead(ctx, p.Client, lock, claim, ifGone)
		return dead || client.IgnoreNotFound(err) != nil || err != nil && p.Sharded
	}
	if ahead := lock.Waiters[:max(lockqueue.Place(lock, p.Engine.UID)-1, 0)]; len(ahead) > 0 {
		return slices.ContainsFunc(ahead, func(waiter v1alpha1.LockClaim) bool { return !isUnseen(waiter, true) })
	}
	return !slices.ContainsFunc(lock.Holders, func(holder v1alpha1.LockClaim) bool { return isUnseen(holder, false) })
}

// seemsDead reports whether the claim's engine no longer has it in its status. The answer also holds beside an error that says NotFound.
func seemsDead(ctx context.Context, reader client.Reader, lock *v1alpha1.RunLock, claim v1alpha1.LockClaim, ifGone bool) (bool, error) {
	var engine v1alpha1.RunEngine
	if err := reader.Get(ctx, engineOf(claim), &engine, client.UnsafeDisableDeepCopy); err != nil || engine.UID != claim.EngineUID {
		return ifGone, err
	}
	own := engine.Status.Lock
	return own == nil || own.State == v1alpha1.LockReleased || own.Name != lock.Name || own.Namespace != lock.Namespace, nil
}

func engineOf(claim v1alpha1.LockClaim) types.NamespacedName {
	return types.NamespacedName{Namespace: claim.Namespace, Name: claim.Engine}
}

// leave gives up the claim of a run, and of the engine's runs before it.
type leave struct {
	Lock types.NamespacedName
	Run  int32
}

func (e leave) Apply(ctx context.Context, p *effect.Pass) error {
	_, err := update(ctx, p, e.Lock, func(lock *v1alpha1.RunLock) error {
		lockqueue.Leave(lock, p.Engine.UID, e.Run)
		return nil
	})
	if err != nil && !errors.Is(err, effect.ErrNoCRD) {
		return fmt.Errorf("leaving lock %s: %w", e.Lock.Name, err)
	}
	*snapshot.Edit[left](&p.Parts) = left(e)
	return nil
}

// update stores a change only over what it has read, and wakes those whose turn is next.
func update(ctx context.Context, p *effect.Pass, key types.NamespacedName, change func(*v1alpha1.RunLock) error) (*v1alpha1.RunLock, error) {
	done, err := snapshot.Edit[turns](&p.Services).take(ctx, key)
	if err != nil {
		return nil, err
	}
	defer done()
	before := &v1alpha1.RunLock{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	if err := p.Live.Get(ctx, key, before); client.IgnoreNotFound(err) != nil {
		return nil, effect.OfOwnResource(err)
	}
	lock := before.DeepCopy()
	if err := change(lock); err != nil {
		return lock, err
	}
	switch {
	case lock.ResourceVersion != "" && len(lock.Holders)+len(lock.Waiters) == 0 && !stillBelievedHeld(ctx, p, lock):
		err = p.Client.Delete(ctx, before, client.Preconditions{UID: &before.UID, ResourceVersion: &before.ResourceVersion})
	case equality.Semantic.DeepEqual(before, lock):
		return lock, nil
	case lock.ResourceVersion == "":
		err = p.Client.Create(ctx, lock)
	default:
		err = p.Client.Update(ctx, lock)
	}
	if err != nil {
		return nil, effect.OfOwnResource(err)
	}
	wakeUnlocked(ctx, p, lock)
	for _, waiter := range lock.Waiters[:lockqueue.Admitted(lock)] {
		p.Wake(engineOf(waiter))
	}
	return lock, nil
}

// dropDeadClaims removes what stands in the way and that no engine will give back: a waiter whose engine
// was removed by force, or a claim that landed late. A holder whose engine is gone stays.
func dropDeadClaims(ctx context.Context, p *effect.Pass, lock *v1alpha1.RunLock) {
	if lockqueue.Holds(lock, p.Engine.UID) {
		return
	}
	// Another manager's holders cost a read each, so only the run that is next looks at them.
	var hint client.Reader = p.Client
	if len(lock.Waiters) == 0 || lock.Waiters[0].EngineUID == p.Engine.UID {
		hint = allEngines(p.Cluster)
	}
	dead := func(claim v1alpha1.LockClaim, ifGone bool) bool {
		shownBy := func(reader client.Reader, ifUnknown bool) bool {
			if dead, err := seemsDead(ctx, reader, lock, claim, ifGone); client.IgnoreNotFound(err) == nil {
				return dead
			}
			return ifUnknown
		}
		return claim.EngineUID != p.Engine.UID && shownBy(hint, true) && shownBy(p.Live, false)
	}
	lock.Holders = slices.DeleteFunc(lock.Holders, func(holder v1alpha1.LockClaim) bool { return dead(holder, false) })
	for len(lock.Waiters) > 0 && dead(lock.Waiters[0], true) {
		lock.Waiters = lock.Waiters[1:]
	}
}
