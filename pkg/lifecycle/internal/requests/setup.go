package requests

import (
	"context"
	"time"

	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Setup adds the controller to a manager whose cache has IndexByEngine.
func Setup(mgr manager.Manager, recorder events.EventRecorder, workers int) error {
	r := &Reconciler{Client: mgr.GetClient(), Live: mgr.GetAPIReader(), Recorder: recorder, Now: time.Now}
	return builder.ControllerManagedBy(mgr).Named("runengine-requests").
		Watches(&v1alpha1.Request{}, r.Handler()).
		Watches(&v1alpha1.RunEngine{}, r.Handler()).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: workers,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](20*time.Millisecond, 30*time.Second),
			ReconciliationTimeout:   time.Minute,
		}).
		Complete(r)
}

// Handler is for requests and for engines. An engine with no request gets no pass.
func (r *Reconciler) Handler() handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, object client.Object) []reconcile.Request {
		key := client.ObjectKeyFromObject(object)
		if request, ok := object.(*v1alpha1.Request); ok {
			key.Name = request.Spec.Engine
			return []reconcile.Request{{NamespacedName: key}}
		}
		var some v1alpha1.RequestList
		err := r.Client.List(ctx, &some, client.InNamespace(key.Namespace), client.MatchingFields{IndexByEngine: key.Name}, client.Limit(1), client.UnsafeDisableDeepCopy)
		if err == nil && len(some.Items) == 0 {
			return nil
		}
		return []reconcile.Request{{NamespacedName: key}}
	})
}
