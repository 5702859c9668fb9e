package lifecycle

import (
	"maps"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// memory is what this process keeps of each engine between passes. Losing it costs a
// call or prolongs a wait, and changes no outcome.
type memory struct {
	// writes are kept until the cache has caught up, which saves conflicts and repeated writes.
	writes     host.PerEngine[ownWrites]
	remembered host.PerEngine[snapshot.Remembered]
}

type (
	ownWrites        = map[types.UID]client.Object
	failedOperations = map[snapshot.OperationKey]snapshot.FailedOperation
)

// store keeps nothing for an engine at rest, unless that would cost a read in each pass.
func (m *memory) store(pass *effect.Pass) {
	m.writes.Forget(pass.Key)
	if len(pass.Written) > 0 {
		m.writes.Set(pass.Key, pass.Written)
	}
	m.remembered.Forget(pass.Key)
	if pass.Engine == nil {
		return
	}
	kept := pass.Remembered
	kept.FailedOperations = stillFailing(kept.FailedOperations, &pass.Objects)
	atRest := pass.Engine.Status.Phase.Final() && !enginestate.HasFinalizer(pass.Engine) && len(kept.FailedOperations) == 0 && kept.FailingSince.IsZero()
	if !atRest || pass.KeepMemory || kept.PresentTookRead {
		m.remembered.Set(pass.Key, kept)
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
	m.writes.ForgetIf(client.ObjectKeyFromObject(cached), func(writes ownWrites) bool {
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
