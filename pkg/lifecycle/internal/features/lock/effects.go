package lock

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runlocks,verbs=get;create;update;delete

// answer is a lock as it was after a run had asked for it.
type answer struct {
	Run  int32
	Lock *v1alpha1.RunLock
	// Kept is true if it has holders, and the cache shows each as gone or as having ended uncleanly.
	Kept bool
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
	*snapshot.Edit[answer](&p.Parts) = answer{Run: e.Claim.Run, Lock: lock, Kept: isKept(ctx, p, lock)}
	return nil
}

func isKept(ctx context.Context, p *effect.Pass, lock *v1alpha1.RunLock) bool {
	return len(lock.Holders) > 0 && !slices.ContainsFunc(lock.Holders, func(holder v1alpha1.LockClaim) bool {
		var engine v1alpha1.RunEngine
		err := allEngines(p.Cluster).Get(ctx, types.NamespacedName{Namespace: holder.Namespace, Name: holder.Engine}, &engine, client.UnsafeDisableDeepCopy)
		ended := engine.UID != holder.EngineUID || engine.Status.Phase.Final() && enginestate.Unclean(&engine.Status)
		return client.IgnoreNotFound(err) != nil || !ended
	})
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
		p.Wake(types.NamespacedName{Namespace: waiter.Namespace, Name: waiter.Engine})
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
			var engine v1alpha1.RunEngine
			switch err := reader.Get(ctx, types.NamespacedName{Namespace: claim.Namespace, Name: claim.Engine}, &engine); {
			case client.IgnoreNotFound(err) != nil:
				return ifUnknown
			case engine.UID != claim.EngineUID:
				return ifGone
			}
			own := engine.Status.Lock
			return own == nil || own.State == v1alpha1.LockReleased || own.Name != lock.Name || own.Namespace != lock.Namespace
		}
		return claim.EngineUID != p.Engine.UID && shownBy(hint, true) && shownBy(p.Live, false)
	}
	lock.Holders = slices.DeleteFunc(lock.Holders, func(holder v1alpha1.LockClaim) bool { return dead(holder, false) })
	for len(lock.Waiters) > 0 && dead(lock.Waiters[0], true) {
		lock.Waiters = lock.Waiters[1:]
	}
}

var errLockBusy = apierrors.NewConflict(schema.GroupResource{Resource: "runlocks"}, "", errors.New("another pass is changing it"))

// turns has this process change each lock in turn. Only that keeps a burst from being mostly conflicts.
type turns struct {
	mu    sync.Mutex
	taken map[types.NamespacedName]chan struct{}
}

// take gives up soon, so that a lock whose calls hang does not hold up every pass.
func (t *turns) take(ctx context.Context, lock types.NamespacedName) (done func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, timing.SlowPass)
	defer cancel()
	for {
		over, taken := t.tryTake(lock)
		if taken {
			return func() { t.giveBack(lock) }, nil
		}
		select {
		case <-over:
		case <-ctx.Done():
			return nil, errLockBusy
		}
	}
}

// tryTake returns the channel that closes when the present turn is over.
func (t *turns) tryTake(lock types.NamespacedName) (over chan struct{}, taken bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if over := t.taken[lock]; over != nil {
		return over, false
	}
	t.taken[lock] = make(chan struct{})
	return nil, true
}

func (t *turns) giveBack(lock types.NamespacedName) {
	t.mu.Lock()
	defer t.mu.Unlock()
	close(t.taken[lock])
	delete(t.taken, lock)
}
