package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// observe begins a pass with what the cache has. Its engine is nil if there is none.
func (r *Reconciler) observe(ctx context.Context, key types.NamespacedName) (*effect.Pass, error) {
	pass := &effect.Pass{Cluster: &r.cluster, Key: key, Snapshot: snapshot.New(r.settings, r.memory.remembered.Get(key)), Written: ownWrites{}}
	pass.ServingSince = r.servingSince()
	// Before the cache, as a write is forgotten once the cache has it.
	writes := r.memory.writes.Get(key)
	engine := &v1alpha1.RunEngine{}
	if err := pass.Client.Get(ctx, key, engine, client.UnsafeDisableDeepCopy); err != nil {
		return pass, client.IgnoreNotFound(err)
	}
	pass.Engine = latest(engine, writes, pass.Written)
	maps.Copy(pass.Returned.Removed, pass.Remembered.Uncounted[engine.UID])
	pass.Remembered.Uncounted = nil

	ofRun := []client.ListOption{client.InNamespace(key.Namespace), client.MatchingFields{byEngineUID: string(engine.UID)}, client.UnsafeDisableDeepCopy}
	var pods corev1.PodList
	var jobs batchv1.JobList
	if err := errors.Join(pass.Client.List(ctx, &pods, ofRun...), pass.Client.List(ctx, &jobs, ofRun...)); err != nil {
		return nil, fmt.Errorf("listing the cache: %w", err)
	}
	for i := range pods.Items {
		pass.Objects.Pods = append(pass.Objects.Pods, latest(&pods.Items[i], writes, pass.Written))
	}
	for i := range jobs.Items {
		pass.Objects.Jobs = append(pass.Objects.Jobs, &jobs.Items[i])
	}
	pass.OnlyCached, pass.FoundWorkers = true, pass.Engine.Status.Workers
	addCreatedPods(pass)

	for _, observe := range r.points.Observers {
		if err := observe(ctx, pass); err != nil {
			return nil, err
		}
	}
	return pass, observeInputs(ctx, pass)
}

// cachePatience is how long a new pod may be missing from the cache before a live read looks for it.
const cachePatience = 2 * time.Second

// addCreatedPods spares a queue that read, which it would else need in nearly every pass.
func addCreatedPods(pass *effect.Pass) {
	created := pass.Remembered.Created
	pass.Remembered.Created = nil
	pass.IndexPods()
	for _, one := range created {
		if pass.Pod(one.Pod.Name) == nil && engineUID(one.Pod) == string(pass.Engine.UID) && podstatus.HasOutcomeFinalizer(one.Pod) && pass.Now().Sub(one.Time) < cachePatience {
			pass.Objects.Pods, pass.Remembered.Created = append(pass.Objects.Pods, one.Pod), append(pass.Remembered.Created, one)
			pass.OnlyCached = false
		}
	}
}

// observeInputs leaves them to be read if the cache lacks them, and their description too unless it is remembered.
func observeInputs(ctx context.Context, pass *effect.Pass) error {
	engine := pass.Engine
	versions, trimmed := snapshot.Versions{Engine: engine.UID, Generation: engine.Generation}, trim.LacksInputs(engine)
	var referenced *corev1.PodTemplateSpec
	if ref := engine.Spec.PodTemplateRef; ref != nil {
		var shared corev1.PodTemplate
		switch err := pass.Client.Get(ctx, types.NamespacedName{Namespace: engine.Namespace, Name: ref.Name}, &shared); {
		case err == nil:
			referenced, versions.Template, trimmed = &shared.Template, shared.ResourceVersion, trimmed || trim.LacksInputs(&shared)
		case !apierrors.IsNotFound(err):
			return fmt.Errorf("reading PodTemplate %s: %w", ref.Name, err)
		}
	}
	switch kept := &pass.Remembered; {
	case trimmed && kept.PresentOf != versions:
		kept.PresentOf = snapshot.Versions{}
		return nil
	case kept.PresentOf != versions:
		pass.Inputs, kept.Present = snapshot.PresentInputs(&engine.Spec, referenced)
		kept.PresentOf = versions
	case !trimmed:
		pass.Inputs = snapshot.InputsOf(&engine.Spec, referenced)
	}
	pass.Remembered.PresentTookRead, pass.Present = trimmed, new(pass.Remembered.Present)
	return nil
}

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
	if written, ok := writes[cached.GetUID()].(T); ok && (newer(written, cached) || deletedSince(written, cached)) {
		keep[written.GetUID()] = written
		return written
	}
	return cached
}

// deletedSince is for a pod whose deletion followed our last write to it.
func deletedSince(written, cached client.Object) bool {
	return written.GetResourceVersion() == cached.GetResourceVersion() && written.GetDeletionTimestamp() != nil && cached.GetDeletionTimestamp() == nil
}

func newer(a, b client.Object) bool {
	order, err := resourceversion.CompareResourceVersion(a.GetResourceVersion(), b.GetResourceVersion())
	return err == nil && order > 0
}
