package lifecycle

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// engineHandler serves users at once. Any other change is most likely the echo of
// a write by a pass that has already done what follows from it.
func (r *reconciler) engineHandler() handler.EventHandler {
	return onChange(func(_ context.Context, before, after client.Object, q queue) {
		request := reconcile.Request{NamespacedName: client.ObjectKeyFromObject(after)}
		switch engine, ok := after.(*v1alpha1.RunEngine); {
		case before != nil && before.GetUID() == after.GetUID() && before.GetGeneration() == after.GetGeneration():
			r.memory.forgetEchoedWrite(after)
			enqueue(q, request, timing.BatchPeriod, lowPriority)
		case ok && !engine.Status.Phase.Final() && enginestate.HasFinalizer(engine) && (engine.DeletionTimestamp != nil || enginestate.Stops(engine.Spec.EngineState)):
			enqueue(q, request, 0, urgentPriority)
		case ok && engine.Status.Phase.Final() && enginestate.AnswersSpec(engine) && (engine.Status.Lock == nil || !enginestate.HasFinalizer(engine)):
			// This gets the low priority by itself if it is from the list that a new manager begins with.
			q.Add(request)
		default:
			enqueue(q, request, 0, normalPriority)
		}
	})
}

// requestHandler serves at once what may begin or end a run. Any other change is to a status.
func requestHandler() handler.EventHandler {
	return onChange(func(_ context.Context, before, after client.Object, q queue) {
		was, _ := before.(*v1alpha1.RunRequest)
		request, _ := after.(*v1alpha1.RunRequest)
		engine := func(of *v1alpha1.RunRequest) reconcile.Request {
			return reconcile.Request{NamespacedName: client.ObjectKey{Namespace: of.Namespace, Name: of.Spec.Engine}}
		}
		switch {
		case was == nil && !stillOpen(request):
		case was != nil && was.UID != request.UID:
			enqueue(q, engine(was), 0, normalPriority)
			fallthrough
		case was == nil || was.Generation != request.Generation || was.Status.VerifiedGeneration != request.Status.VerifiedGeneration:
			enqueue(q, engine(request), 0, normalPriority)
		default:
			enqueue(q, engine(request), timing.BatchPeriod, lowPriority)
		}
	})
}

func enqueue(q queue, request reconcile.Request, delay time.Duration, priority int) {
	if prioritized, ok := q.(priorityqueue.PriorityQueue[reconcile.Request]); ok {
		prioritized.AddWithOpts(priorityqueue.AddOpts{After: delay, Priority: &priority}, request)
		return
	}
	q.AddAfter(request, delay)
}

// withoutListedReleasedPods spares a new manager a second pass of each finished engine.
var withoutListedReleasedPods = predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool {
	return !e.IsInInitialList || len(e.Object.GetFinalizers()) > 0
}}

// progressPeriod gathers the changes of a pod that starts, and spares a runner that is over by then the write of Running.
const progressPeriod = 100 * time.Millisecond

// runObjectHandler serves the pods that the manager waits on soon, their ends at once, and batches the rest.
func (r *reconciler) runObjectHandler() handler.EventHandler {
	return onChange(func(ctx context.Context, _, object client.Object, q queue) {
		var waiting reconcile.Request
		if pod, ok := object.(*corev1.Pod); ok && podstatus.HasOutcomeFinalizer(pod) {
			if origin, _ := runner.OriginOf(pod); origin.Engine.Name != "" {
				waiting.NamespacedName = origin.Engine
				r.enqueueForOwnPod(ctx, q, waiting, pod)
			}
		}
		for _, request := range r.enginesBy(ctx, object.GetNamespace(), engineByUID, engineUID(object)) {
			if request != waiting {
				q.AddAfter(request, timing.BatchPeriod)
			}
		}
	})
}

func (r *reconciler) enqueueForOwnPod(ctx context.Context, q queue, engine reconcile.Request, pod *corev1.Pod) {
	exited := slices.ContainsFunc(podstatus.Containers(pod), func(status corev1.ContainerStatus) bool {
		return status.State.Terminated != nil || status.LastTerminationState.Terminated != nil
	})
	switch {
	case r.shard.lacks(ctx, engine.NamespacedName):
		// It still gets a pass, since its engine may have been removed by force.
		enqueue(q, engine, strangerDelay, lowPriority)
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

func (r *reconciler) finalizing(ctx context.Context, key client.ObjectKey) bool {
	writes, engine := r.memory.writes.get(key), &v1alpha1.RunEngine{}
	return r.cluster.Client.Get(ctx, key, engine, client.UnsafeDisableDeepCopy) == nil && latest(engine, writes, ownWrites{}).Status.Phase == v1alpha1.PhaseFinalizing
}

// configHandler batches, so that a ConfigMap and a Secret that are applied together give one run.
func (r *reconciler) configHandler() handler.EventHandler {
	return onChange(func(ctx context.Context, _, object client.Object, q queue) {
		for _, request := range r.enginesBy(ctx, object.GetNamespace(), engineByTrigger, string(v1alpha1.RerunOnConfigChange)) {
			q.AddAfter(request, timing.BatchPeriod)
		}
	})
}

// onChange passes a nil before for creations and deletions.
func onChange(handle func(ctx context.Context, before, after client.Object, q queue)) handler.EventHandler {
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q queue) { handle(ctx, nil, e.Object, q) },
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q queue) { handle(ctx, e.ObjectOld, e.ObjectNew, q) },
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q queue) { handle(ctx, nil, e.Object, q) },
	}
}

func (r *reconciler) enginesUsingTemplate(ctx context.Context, template client.Object) []reconcile.Request {
	return r.enginesBy(ctx, template.GetNamespace(), engineByTemplate, template.GetName())
}

func (r *reconciler) enginesBy(ctx context.Context, namespace, index, key string) []reconcile.Request {
	var engines v1alpha1.RunEngineList
	if err := r.cluster.Client.List(ctx, &engines, client.InNamespace(namespace), client.MatchingFields{index: key}, client.UnsafeDisableDeepCopy); err != nil {
		log.FromContext(ctx).Error(err, "Cannot look engines up in the cache", "index", index, "key", key)
	}
	requests := make([]reconcile.Request, len(engines.Items))
	for i := range engines.Items {
		requests[i].NamespacedName = client.ObjectKeyFromObject(&engines.Items[i])
	}
	return requests
}
