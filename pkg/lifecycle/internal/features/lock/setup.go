package lock

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Services has the cache of locks, which only says whom to wake.
type Services struct {
	// Cached has an empty lock for one that does not exist. It is false for a namespace that is not being watched just now.
	Cached func(key types.NamespacedName) (lock *v1alpha1.RunLock, watched bool)
}

// anyLock has the form NAMESPACE/NAME, as only such a key can be looked up in all namespaces.
const anyLock = "any/*"

var indexOfWaiters = host.Index{Kind: &v1alpha1.RunEngine{}, Name: "awaitedLock", Keys: func(object client.Object) []string {
	if lock := object.(*v1alpha1.RunEngine).Status.Lock; lock != nil && lock.State == v1alpha1.LockWaiting {
		return []string{lock.Namespace + "/" + lock.Name, anyLock}
	}
	return nil
}}

func setUp(h *host.Host) error {
	services := snapshot.Edit[Services](&h.Cluster.Services)
	changes := Handler(h.Cluster.Client, services)
	followers, err := h.Follow(host.Followed{
		Kind: &v1alpha1.RunLock{}, List: &v1alpha1.RunLockList{}, Handler: changes,
		AlsoIn: text.OnlyIf(len(h.Settings.ClusterLocks) > 0, h.Settings.ClusterLockNamespace),
		OnDoubt: func(string) {
			for _, engine := range cachedWaiters(h.Context, h.Cluster.Client, anyLock) {
				h.Cluster.Wake(client.ObjectKeyFromObject(&engine))
			}
		},
	})
	if err != nil {
		return fmt.Errorf("following the locks: %w", err)
	}
	services.Cached = func(key types.NamespacedName) (*v1alpha1.RunLock, bool) {
		cache := followers.Cache(key.Namespace)
		if cache == nil {
			return nil, false
		}
		if found, exists, _ := cache.GetByKey(key.String()); exists {
			return found.(*v1alpha1.RunLock), true
		}
		return &v1alpha1.RunLock{}, true
	}
	h.Watches.Watches(&v1alpha1.RunEngine{}, changes)
	return nil
}

// Handler takes changes of locks and of engines, and gives a pass to each waiter for which they may be news.
func Handler(cache client.Reader, services *Services) handler.EventHandler {
	return host.OnChange(func(ctx context.Context, before, after client.Object, q host.Queue) {
		for _, key := range locksChanged(before, after) {
			if lock, watched := services.Cached(key); watched {
				for _, engine := range toWake(lock, cachedWaiters(ctx, cache, key.String())) {
					q.Add(reconcile.Request{NamespacedName: client.ObjectKeyFromObject(engine)})
				}
			}
		}
	})
}

// locksChanged has an engine's earlier lock too, since a relist shows a deletion and a creation as one change.
func locksChanged(before, after client.Object) []types.NamespacedName {
	if _, isLock := after.(*v1alpha1.RunLock); isLock {
		return []types.NamespacedName{client.ObjectKeyFromObject(after)}
	}
	was, is := standingOf(before), standingOf(after)
	if was == is {
		return nil
	}
	return slices.DeleteFunc(slices.Compact([]types.NamespacedName{was.lock, is.lock}), func(key types.NamespacedName) bool { return key.Name == "" })
}

// standing is all of an engine that matters to those who wait for its lock.
type standing struct {
	engine               types.UID
	lock                 types.NamespacedName
	state                v1alpha1.LockState
	kept, final, unclean bool
}

// standingOf is empty for no engine, and for one with no lock.
func standingOf(object client.Object) standing {
	engine, _ := object.(*v1alpha1.RunEngine)
	if engine == nil || engine.Status.Lock == nil {
		return standing{}
	}
	lock := engine.Status.Lock
	return standing{engine.UID, types.NamespacedName{Namespace: lock.Namespace, Name: lock.Name}, lock.State, lock.Kept, engine.Status.Phase.Final(), enginestate.Unclean(&engine.Status)}
}

// toWake always has the manager's first waiter, which looks at the claims before it for all. The others hear from its status whether those are kept.
func toWake(lock *v1alpha1.RunLock, waiting []v1alpha1.RunEngine) (woken []*v1alpha1.RunEngine) {
	unplaced := make(map[types.UID]*v1alpha1.RunEngine, len(waiting))
	for i := range waiting {
		unplaced[waiting[i].UID] = &waiting[i]
	}
	var first *v1alpha1.LockStatus
	admitted := lockqueue.Admitted(lock)
	for i, claim := range lock.Waiters {
		engine := unplaced[claim.EngineUID]
		if engine == nil {
			continue
		}
		delete(unplaced, claim.EngineUID)
		if shown := engine.Status.Lock; first == nil || i < admitted || outdates(int32(i+1), first.Kept, shown) {
			first, woken = cmp.Or(first, shown), append(woken, engine)
		}
	}
	// Those that have had a place, or a claim, are all to find out what has become of it.
	room := lockqueue.MaxWaiters - len(lock.Waiters)
	for i, engine := range waiting {
		if shown := engine.Status.Lock; unplaced[engine.UID] != nil && (room > 0 || shown.Place > 0 || shown.Inherited) {
			woken, room = append(woken, &waiting[i]), room-1
		}
	}
	return woken
}

func cachedWaiters(ctx context.Context, cache client.Reader, lock string) []v1alpha1.RunEngine {
	var engines v1alpha1.RunEngineList
	if err := cache.List(ctx, &engines, client.MatchingFields{indexOfWaiters.Name: lock}, client.UnsafeDisableDeepCopy); err != nil {
		log.FromContext(ctx).Error(err, "Cannot look a lock's waiters up in the cache")
	}
	return engines.Items
}
