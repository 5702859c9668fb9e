package requests

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Setup adds the controller to a manager whose cache has IndexByEngine.
func Setup(mgr manager.Manager, recorder events.EventRecorder, workers int, sharded bool) error {
	r := &Reconciler{Client: mgr.GetClient(), Live: mgr.GetAPIReader(), Recorder: recorder, Now: time.Now, Sharded: sharded}
	return builder.ControllerManagedBy(mgr).Named("runengine-requests").
		Watches(&v1alpha1.RunRequest{}, r.requestHandler()).
		Watches(&v1alpha1.RunEngine{}, r.Handler()).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: workers,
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
	type passes = workqueue.TypedRateLimitingInterface[reconcile.Request]
	enqueue := func(ctx context.Context, object client.Object, q passes) {
		key := client.ObjectKey{Namespace: object.GetNamespace(), Name: object.(*v1alpha1.RunRequest).Spec.Engine}
		var delay time.Duration
		if apierrors.IsNotFound(r.Client.Get(ctx, key, &v1alpha1.RunEngine{}, client.UnsafeDisableDeepCopy)) {
			delay = enginePatience
		}
		q.AddAfter(reconcile.Request{NamespacedName: key}, delay)
	}
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q passes) { enqueue(ctx, e.Object, q) },
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q passes) {
			// A watch that was broken may show two requests of one name as one change.
			enqueue(ctx, e.ObjectOld, q)
			enqueue(ctx, e.ObjectNew, q)
		},
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q passes) { enqueue(ctx, e.Object, q) },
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
		err := r.Client.List(ctx, &some, client.InNamespace(key.Namespace), client.MatchingFields{IndexByEngine: key.Name}, client.Limit(1), client.UnsafeDisableDeepCopy)
		if err == nil && len(some.Items) == 0 {
			return nil
		}
		return []reconcile.Request{{NamespacedName: key}}
	})
}
