package lifecycle

import (
	"maps"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// memory is what this process keeps of each engine between passes. Losing it costs a
// request or prolongs a wait, and changes no outcome.
type memory struct {
	// writes are kept until the cache has caught up, which saves conflicts and repeated writes.
	writes     perEngine[ownWrites]
	remembered perEngine[snapshot.Remembered]
}

type (
	ownWrites        = map[types.UID]client.Object
	failedOperations = map[snapshot.OperationKey]snapshot.FailedOperation
)

// store keeps nothing for an engine at rest, unless that would cost a read in each pass.
func (m *memory) store(engine types.NamespacedName, pass *effect.Pass) {
	if m.writes.forget(engine); len(pass.Written) > 0 {
		m.writes.set(engine, pass.Written)
	}
	if m.remembered.forget(engine); pass.Engine == nil {
		return
	}
	kept := pass.Remembered
	kept.FailedOperations = stillFailing(kept.FailedOperations, &pass.Objects)
	closing := enginestate.HasFinalizer(pass.Engine) || pass.RecordOwed(&pass.Engine.Status)
	if !pass.Engine.Status.Phase.Final() || closing || len(kept.FailedOperations) > 0 || !kept.FailingSince.IsZero() || kept.PresentTookRead {
		m.remembered.set(engine, kept)
	}
}

// stillFailing leaves out the operations on objects that are gone.
func stillFailing(failed failedOperations, objects *cleanup.Inventory) failedOperations {
	if len(failed) == 0 {
		return nil
	}
	exists := map[types.UID]bool{}
	for _, pod := range objects.Pods {
		exists[pod.UID] = true
	}
	for _, job := range objects.Jobs {
		exists[job.UID] = true
	}
	for _, other := range objects.Others {
		exists[other.UID] = true
	}
	maps.DeleteFunc(failed, func(key snapshot.OperationKey, _ snapshot.FailedOperation) bool { return !exists[key.Object] })
	return failed
}

// forgetEchoedWrite frees an engine's second copy, which would otherwise last as long as its next pass gives way.
func (m *memory) forgetEchoedWrite(cached client.Object) {
	m.writes.forgetIf(client.ObjectKeyFromObject(cached), func(writes ownWrites) bool {
		written, ok := writes[cached.GetUID()]
		return ok && len(writes) == 1 && !newer(written, cached)
	})
}

// latest returns our own write in place of a cached object that predates it, and keeps that for the next pass.
func latest[T client.Object](cached T, writes, keep ownWrites) T {
	if written, ok := writes[cached.GetUID()].(T); ok && newer(written, cached) {
		keep[written.GetUID()] = written
		return written
	}
	return cached
}

func newer(a, b client.Object) bool {
	order, err := resourceversion.CompareResourceVersion(a.GetResourceVersion(), b.GetResourceVersion())
	return err == nil && order > 0
}

// perEngine is a map that workers share. Its values are replaced, never changed.
type perEngine[T any] struct {
	mu     sync.Mutex
	values map[types.NamespacedName]T
}

func (m *perEngine[T]) get(engine types.NamespacedName) T {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.values[engine]
}

func (m *perEngine[T]) set(engine types.NamespacedName, value T) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil {
		m.values = map[types.NamespacedName]T{}
	}
	m.values[engine] = value
}

func (m *perEngine[T]) forget(engine types.NamespacedName) {
	m.forgetIf(engine, func(T) bool { return true })
}

func (m *perEngine[T]) forgetIf(engine types.NamespacedName, useless func(T) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if useless(m.values[engine]) {
		delete(m.values, engine)
	}
}
