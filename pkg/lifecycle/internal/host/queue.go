package host

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Queue has the engines that are to get a pass.
type Queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// Enqueue takes one of the priorities in the package fairqueue.
func Enqueue(q Queue, engine types.NamespacedName, delay time.Duration, priority int) {
	if prioritized, ok := q.(priorityqueue.PriorityQueue[reconcile.Request]); ok {
		prioritized.AddWithOpts(priorityqueue.AddOpts{After: delay, Priority: &priority}, reconcile.Request{NamespacedName: engine})
		return
	}
	q.AddAfter(reconcile.Request{NamespacedName: engine}, delay)
}

// OnChange passes a nil before for creations and deletions.
func OnChange(handle func(ctx context.Context, before, after client.Object, q Queue)) handler.EventHandler {
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q Queue) { handle(ctx, nil, e.Object, q) },
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q Queue) { handle(ctx, e.ObjectOld, e.ObjectNew, q) },
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q Queue) { handle(ctx, nil, e.Object, q) },
	}
}

// EnginesBy looks engines up in one of the cache's indexes.
func EnginesBy(ctx context.Context, cache client.Reader, namespace, index, key string) []reconcile.Request {
	var engines v1alpha1.RunEngineList
	if err := cache.List(ctx, &engines, client.InNamespace(namespace), client.MatchingFields{index: key}, client.UnsafeDisableDeepCopy); err != nil {
		log.FromContext(ctx).Error(err, "Cannot look engines up in the cache", "index", index, "key", key)
	}
	found := make([]reconcile.Request, len(engines.Items))
	for i := range engines.Items {
		found[i].NamespacedName = client.ObjectKeyFromObject(&engines.Items[i])
	}
	return found
}
