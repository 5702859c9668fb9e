package lock

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// A RunLock that lacks an engine's claim says that it was unlocked. A RunLock that is missing says
// nothing, so its holders are taken from the engines. That is why an empty one stays until no engine's
// status has a claim on it.

var indexOfHolders = host.IndexOf(&v1alpha1.RunEngine{}, "heldLock", heldBy)

// heldBy is NAMESPACE/NAME of the lock that the engine's status says it holds, or empty.
func heldBy(engine *v1alpha1.RunEngine) string {
	lock := engine.Status.Lock
	if lock == nil || lock.State != v1alpha1.LockHeld && !lock.Inherited {
		return ""
	}
	if lock.Limit == 0 && engine.Status.Phase.Final() {
		// A release that stored no limit went on saying Held after an unlock.
		return ""
	}
	return types.NamespacedName{Namespace: lock.Namespace, Name: lock.Name}.String()
}

// restoreHolders changes only a lock that does not exist.
func restoreHolders(ctx context.Context, p *effect.Pass, lock *v1alpha1.RunLock) error {
	if lock.ResourceVersion != "" {
		return nil
	}
	engines, err := cachedHolders(ctx, p, lock)
	if err != nil {
		return err
	}
	if own := p.Engine.Status.Lock; own != nil && own.Place > 0 {
		// This run had a place, so the lock was deleted. That is rare enough to look for other managers' engines too.
		others, err := listedHolders(ctx, p, lock)
		if err != nil {
			return err
		}
		engines = append(engines, others...)
	}
	lock.Holders, err = confirmedClaims(ctx, p, lock, engines)
	return err
}

// stillBelievedHeld errs towards yes, as an empty lock that stays does no harm.
func stillBelievedHeld(ctx context.Context, p *effect.Pass, lock *v1alpha1.RunLock) bool {
	engines, err := cachedHolders(ctx, p, lock)
	if err != nil {
		return true
	}
	claims, err := confirmedClaims(ctx, p, lock, engines)
	return err != nil || len(claims) > 0
}

// wakeUnlocked lets the engines that were taken off the lock by hand find that out.
func wakeUnlocked(ctx context.Context, p *effect.Pass, lock *v1alpha1.RunLock) {
	engines, _ := cachedHolders(ctx, p, lock) // Their own next pass does as well.
	for _, engine := range engines {
		if engine.UID != p.Engine.UID && !lockqueue.Holds(lock, engine.UID) {
			p.Wake(client.ObjectKeyFromObject(&engine))
		}
	}
}

// cachedHolders has the pass's own engine as the pass knows it.
func cachedHolders(ctx context.Context, p *effect.Pass, lock *v1alpha1.RunLock) ([]v1alpha1.RunEngine, error) {
	var cached v1alpha1.RunEngineList
	if err := p.Client.List(ctx, &cached, client.MatchingFields{indexOfHolders.Name: client.ObjectKeyFromObject(lock).String()}, client.UnsafeDisableDeepCopy); err != nil {
		return nil, fmt.Errorf("listing the cache: %w", err)
	}
	others := slices.DeleteFunc(cached.Items, func(engine v1alpha1.RunEngine) bool { return engine.UID == p.Engine.UID })
	return onlyHolders(append(others, *p.Engine), lock), nil
}

// listedHolders are none if this manager may not look where they can be.
func listedHolders(ctx context.Context, p *effect.Pass, lock *v1alpha1.RunLock) ([]v1alpha1.RunEngine, error) {
	namespace := lock.Namespace
	if namespace == p.Settings.ClusterLockNamespace {
		namespace = ""
	}
	var all v1alpha1.RunEngineList
	if err := p.Live.List(ctx, &all, client.InNamespace(namespace)); err != nil && !snapshot.IsRefusal(err) {
		return nil, fmt.Errorf("looking for its holders: %w", err)
	}
	return onlyHolders(all.Items, lock), nil
}

func onlyHolders(engines []v1alpha1.RunEngine, lock *v1alpha1.RunLock) []v1alpha1.RunEngine {
	return slices.DeleteFunc(engines, func(engine v1alpha1.RunEngine) bool {
		return heldBy(&engine) != client.ObjectKeyFromObject(lock).String()
	})
}

// confirmedClaims reads each engine live, as nobody would give back a claim that only a stale cache shows.
func confirmedClaims(ctx context.Context, p *effect.Pass, lock *v1alpha1.RunLock, engines []v1alpha1.RunEngine) (claims []v1alpha1.LockClaim, _ error) {
	for _, hint := range engines {
		var engine v1alpha1.RunEngine
		if err := p.Live.Get(ctx, client.ObjectKeyFromObject(&hint), &engine); client.IgnoreNotFound(err) != nil {
			return nil, fmt.Errorf("reading its holder %s: %w", hint.Name, err)
		}
		known := slices.ContainsFunc(claims, func(claim v1alpha1.LockClaim) bool { return claim.EngineUID == engine.UID })
		if own := engine.Status.Lock; !known && heldBy(&engine) == client.ObjectKeyFromObject(lock).String() {
			claims = append(claims, v1alpha1.LockClaim{
				Namespace: engine.Namespace, Engine: engine.Name, EngineUID: engine.UID, Run: engine.Status.Run, Limit: max(1, own.Limit), Since: own.Since,
			})
		}
	}
	return claims, nil
}

// allEngines reads from the cache, but does not take another manager's engine for gone.
func allEngines(c *effect.Cluster) client.Reader {
	if c.Sharded {
		return cacheThenLive{c.Client, c.Live}
	}
	return c.Client
}

type cacheThenLive struct {
	client.Reader
	live client.Reader
}

func (r cacheThenLive) Get(ctx context.Context, key client.ObjectKey, object client.Object, opts ...client.GetOption) error {
	if err := r.Reader.Get(ctx, key, object, opts...); !apierrors.IsNotFound(err) {
		return err
	}
	return r.live.Get(ctx, key, object, opts...)
}
