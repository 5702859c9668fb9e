package waiting

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
)

// Setup adds the controller.
func Setup(h *host.Host) error {
	r := &Reconciler{Client: h.Cluster.Client, Live: h.Cluster.Live, Recorder: h.Cluster.Recorder, Now: h.Cluster.Now, Sharded: h.Cluster.Sharded}
	return builder.ControllerManagedBy(h.Manager).Named("runengine-requests").
		Watches(&v1alpha1.RunRequest{}, r.requestHandler()).
		Watches(&v1alpha1.RunEngine{}, r.Handler()).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: h.Concurrency,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](20*time.Millisecond, 30*time.Second),
			ReconciliationTimeout:   time.Minute,
		}).
		Complete(r)
}

// requestHandler gathers the changes to requests that are most likely another manager's, as a pass for them costs a live read.
func (r *Reconciler) requestHandler() handler.EventHandler {
	if !r.Sharded {
		return r.Handler()
	}
	enqueue := func(ctx context.Context, object client.Object, q host.Queue) {
		key := client.ObjectKey{Namespace: object.GetNamespace(), Name: object.(*v1alpha1.RunRequest).Spec.Engine}
		var delay time.Duration
		if apierrors.IsNotFound(r.Client.Get(ctx, key, &v1alpha1.RunEngine{}, client.UnsafeDisableDeepCopy)) {
			delay = enginePatience
		}
		q.AddAfter(reconcile.Request{NamespacedName: key}, delay)
	}
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q host.Queue) { enqueue(ctx, e.Object, q) },
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q host.Queue) {
			// A watch that was broken may show two requests of one name as one change.
			enqueue(ctx, e.ObjectOld, q)
			enqueue(ctx, e.ObjectNew, q)
		},
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q host.Queue) { enqueue(ctx, e.Object, q) },
	}
}

// Handler is for requests and for engines. An engine with no request gets no pass.
func (r *Reconciler) Handler() handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, object client.Object) []reconcile.Request {
		key := client.ObjectKeyFromObject(object)
		if request, ok := object.(*v1alpha1.RunRequest); ok {
			key.Name = request.Spec.Engine
			return []reconcile.Request{{NamespacedName: key}}
		}
		var some v1alpha1.RunRequestList
		err := r.Client.List(ctx, &some, client.InNamespace(key.Namespace), client.MatchingFields{Index.Name: key.Name}, client.Limit(1), client.UnsafeDisableDeepCopy)
		if err == nil && len(some.Items) == 0 {
			return nil
		}
		return []reconcile.Request{{NamespacedName: key}}
	})
}
