package lifecycle

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/fairqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// engineHandler serves users at once. Any other change is most likely the echo of
// a write by a pass that has already done what follows from it.
func (r *Reconciler) engineHandler() handler.EventHandler {
	return host.OnChange(func(_ context.Context, before, after client.Object, q host.Queue) {
		request := reconcile.Request{NamespacedName: client.ObjectKeyFromObject(after)}
		switch engine, ok := after.(*v1alpha1.RunEngine); {
		case before != nil && before.GetUID() == after.GetUID() && before.GetGeneration() == after.GetGeneration():
			r.memory.forgetEchoedWrite(after)
			host.Enqueue(q, request.NamespacedName, timing.BatchPeriod, fairqueue.Low)
		case ok && !engine.Status.Phase.Final() && enginestate.HasFinalizer(engine) && (engine.DeletionTimestamp != nil || enginestate.Stops(engine.Spec.EngineState)):
			host.Enqueue(q, request.NamespacedName, 0, fairqueue.Urgent)
		case ok && engine.Status.Phase.Final() && enginestate.AnswersSpec(engine) && (engine.Status.Lock == nil || !enginestate.HasFinalizer(engine)):
			// This gets the low priority by itself if it is from the list that a new manager begins with.
			q.Add(request)
		default:
			host.Enqueue(q, request.NamespacedName, 0, fairqueue.Normal)
		}
	})
}

// withoutListedReleasedPods spares a new manager a second pass of each finished engine.
var withoutListedReleasedPods = predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool {
	return !e.IsInInitialList || len(e.Object.GetFinalizers()) > 0
}}

// progressPeriod gathers the changes of a pod that starts, and spares a runner that is over by then the write of Running.
const progressPeriod = 100 * time.Millisecond

// runObjectHandler serves the pods that the manager waits on soon, their ends at once, and batches the rest.
func (r *Reconciler) runObjectHandler() handler.EventHandler {
	return host.OnChange(func(ctx context.Context, _, object client.Object, q host.Queue) {
		var waiting reconcile.Request
		if pod, ok := object.(*corev1.Pod); ok && podstatus.HasOutcomeFinalizer(pod) {
			if slot, _ := runner.SlotOf(pod); slot.Engine.Name != "" {
				waiting.NamespacedName = slot.Engine
				r.enqueueForOwnPod(ctx, q, waiting, pod)
			}
		}
		for _, request := range host.EnginesBy(ctx, r.cluster.Client, object.GetNamespace(), engineByUID.Name, engineUID(object)) {
			if request != waiting {
				q.AddAfter(request, timing.BatchPeriod)
			}
		}
	})
}

func (r *Reconciler) enqueueForOwnPod(ctx context.Context, q host.Queue, engine reconcile.Request, pod *corev1.Pod) {
	exited := slices.ContainsFunc(podstatus.Containers(pod), func(status corev1.ContainerStatus) bool {
		return status.State.Terminated != nil || status.LastTerminationState.Terminated != nil
	})
	switch {
	case r.shard.lacks(ctx, engine.NamespacedName):
		// It still gets a pass, since its engine may have been removed by force.
		host.Enqueue(q, engine.NamespacedName, strangerDelay, fairqueue.Low)
	case exited || podstatus.Finished(pod):
		q.Add(engine)
	case pod.DeletionTimestamp == nil:
		q.AddAfter(engine, progressPeriod)
	case pod.Labels[v1alpha1.LabelRole] == v1alpha1.RoleRunner && r.finalizing(ctx, engine.NamespacedName):
		// No outcome rests on this deletion, which is most likely the sweep's own.
		q.AddAfter(engine, timing.BookkeepingDelay)
	default:
		q.Add(engine)
	}
}

func (r *Reconciler) finalizing(ctx context.Context, key client.ObjectKey) bool {
	writes, engine := r.memory.writes.Get(key), &v1alpha1.RunEngine{}
	return r.cluster.Client.Get(ctx, key, engine, client.UnsafeDisableDeepCopy) == nil && latest(engine, writes, ownWrites{}).Status.Phase == v1alpha1.PhaseFinalizing
}

func (r *Reconciler) enginesUsingTemplate(ctx context.Context, template client.Object) []reconcile.Request {
	return host.EnginesBy(ctx, r.cluster.Client, template.GetNamespace(), engineByTemplate.Name, template.GetName())
}

// waker lets one engine's pass ask for another's.
type waker struct {
	// namespaces are the manager's, or empty for all. A lock's waiter may be another manager's.
	namespaces []string
	queue      atomic.Pointer[host.Queue]
}

// start makes the waker a source of the controller's, which starts before any pass.
func (w *waker) start(_ context.Context, engines host.Queue) error {
	w.queue.Store(&engines)
	return nil
}

// wake does nothing before the start, since every engine then has its first pass to come. A watch can fail that early.
func (w *waker) wake(engine types.NamespacedName) {
	if queue := w.queue.Load(); queue != nil && (len(w.namespaces) == 0 || slices.Contains(w.namespaces, engine.Namespace)) {
		(*queue).Add(reconcile.Request{NamespacedName: engine})
	}
}

// The cache's indexes, besides those of the features.
var (
	engineByUID = host.IndexOf(&v1alpha1.RunEngine{}, "uid", func(engine *v1alpha1.RunEngine) string { return string(engine.UID) })

	engineByTemplate = host.IndexOf(&v1alpha1.RunEngine{}, "podTemplateRef", func(engine *v1alpha1.RunEngine) string {
		return ptr.Deref(engine.Spec.PodTemplateRef, v1alpha1.PodTemplateReference{}).Name
	})

	unreleasedPodByEngine = host.IndexOf(&corev1.Pod{}, "unreleasedFor", func(pod *corev1.Pod) string {
		slot, _ := runner.SlotOf(pod)
		return text.OnlyIf(podstatus.HasOutcomeFinalizer(pod), slot.Engine.Name)
	})
)

// byEngineUID is one of pods, and one of Jobs.
const byEngineUID = "engineUID"

// AddIndexes gives a cache those that the passes and the watches use.
func (r *Reconciler) AddIndexes(ctx context.Context, indexer client.FieldIndexer) error {
	for _, index := range append([]host.Index{
		engineByUID, engineByTemplate, unreleasedPodByEngine,
		host.IndexOf[client.Object](&corev1.Pod{}, byEngineUID, engineUID), host.IndexOf[client.Object](&batchv1.Job{}, byEngineUID, engineUID),
	}, r.points.Indexes...) {
		if err := indexer.IndexField(ctx, index.Kind, index.Name, index.Keys); err != nil {
			return fmt.Errorf("indexing the cache: %w", err)
		}
	}
	return nil
}

func engineUID(object client.Object) string {
	return object.GetLabels()[v1alpha1.LabelEngineUID]
}
