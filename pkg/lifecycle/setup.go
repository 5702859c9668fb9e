// Package lifecycle is the reconciler of RunEngine resources. Each pass observes
// the cluster into a snapshot, has the state machine decide on a plan, and applies
// the plan's effects. The machine is in internal/machine/machine.go, and is pure.
package lifecycle

import (
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/eventsender"
	"github.com/runengine/runengine/internal/manager/metrics"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/fairqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runengines,verbs=get;list;watch;patch;delete
// +kubebuilder:rbac:groups=runengine.dev,resources=runengines/status,verbs=update
// +kubebuilder:rbac:groups="",resources=pods,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups="",resources=podtemplates,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=events,verbs=list
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=list;watch;patch;delete
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

const controllerName = "runengine"

// Setup adds the reconciler to a manager whose scheme has client-go's and the
// RunEngine types. Its caches need only hold the pods and Jobs with the label
// v1alpha1.LabelEngineUID, and the ConfigMaps and Secrets with v1alpha1.LabelWatch.
// A process can lead with only one such manager at a time, as its metrics are global.
func Setup(ctx context.Context, mgr manager.Manager, opts Options) error {
	if err := mgr.Add(&metrics.Census{Cache: mgr.GetCache()}); err != nil {
		return fmt.Errorf("adding the metrics: %w", err)
	}
	events, err := eventsender.New(mgr, controllerName)
	if err != nil {
		return err
	}
	lean, err := newLeanClient(mgr)
	if err != nil {
		return err
	}
	others, watches := &waker{namespaces: opts.Namespaces}, builder.ControllerManagedBy(mgr).Named(controllerName)
	r, err := NewReconciler(opts, effect.Cluster{
		Client: lean, Live: mgr.GetAPIReader(), Recorder: events, Now: time.Now, Parallelism: 8, Sharded: opts.Selector != nil, Wake: others.wake,
	})
	if err != nil {
		return err
	}
	if err := r.AddIndexes(ctx, mgr.GetFieldIndexer()); err != nil {
		return err
	}
	if r.cluster.Sharded {
		r.shard = newShard(mgr.GetClient(), opts.MoveDelay, watches)
	}
	h := &host.Host{
		Context: ctx, Manager: mgr, Cluster: &r.cluster, Settings: r.settings, Watches: watches, Namespaces: opts.Namespaces, Concurrency: opts.concurrency(), Lacks: r.shard.lacks,
	}
	for _, setUp := range r.points.Setups {
		if err := setUp(h); err != nil {
			return err
		}
	}
	return watches.
		Watches(&v1alpha1.RunEngine{}, r.engineHandler()).
		Watches(&corev1.Pod{}, r.runObjectHandler(), builder.WithPredicates(withoutListedReleasedPods)).
		Watches(&batchv1.Job{}, r.runObjectHandler()).
		Watches(&corev1.PodTemplate{}, handler.EnqueueRequestsFromMapFunc(r.enginesUsingTemplate)).
		WatchesRawSource(source.Func(others.start)).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: h.Concurrency,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](20*time.Millisecond, 30*time.Second),
			NewQueue: func(name string, limiter workqueue.TypedRateLimiter[reconcile.Request]) host.Queue {
				return fairqueue.New(name, limiter, max(2, h.Concurrency/4))
			},
			EnableWarmup: new(true),
		}).
		Complete(r)
}
