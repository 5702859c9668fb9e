// Package host is what a feature's watches and goroutines plug into.
package host

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Host is a manager that has not started.
type Host struct {
	// Context lasts as long as the manager.
	Context  context.Context
	Manager  manager.Manager
	Cluster  *effect.Cluster
	Settings snapshot.Settings
	// Watches are those of the controller of engines.
	Watches *builder.Builder
	// Namespaces are the manager's, or empty for all. Concurrency is how many passes it makes at once.
	Namespaces  []string
	Concurrency int
	// Lacks reports whether the engine may be another manager's.
	Lacks func(context.Context, types.NamespacedName) bool
}

// OnStart calls start, which must not block, before the first pass.
func (h *Host) OnStart(start func(context.Context)) {
	h.Watches.WatchesRawSource(source.Func(func(ctx context.Context, _ Queue) error {
		start(ctx)
		return nil
	}))
}

// An Observer reads from the cache or from memory, and makes no call.
type Observer func(context.Context, *effect.Pass) error

// Index is one of the cache's.
type Index struct {
	Kind client.Object
	Name string
	Keys client.IndexerFunc
}

// IndexOf leaves out the objects whose key is empty.
func IndexOf[T client.Object](kind T, name string, key func(T) string) Index {
	return Index{kind, name, func(object client.Object) []string {
		if typed, ok := object.(T); ok && key(typed) != "" {
			return []string{key(typed)}
		}
		return nil
	}}
}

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
