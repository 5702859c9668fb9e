// Package jobs runs the Jobs whose spec.managedBy is v1alpha1.JobManager. Each gets one engine
// of its own name, and a status that follows that engine's. It uses only the public API of engines.
package jobs

import (
	"cmp"
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	runtimemanager "sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager"
	"github.com/runengine/runengine/internal/manager/eventsender"
	"github.com/runengine/runengine/internal/manager/metrics"
)

const (
	controllerName = "runengine-jobs"
	defaultPasses  = 16
)

// Options configures the controller. The zero value is usable.
type Options struct {
	// Passes is how many Jobs are reconciled at once. The default is 16.
	Passes int
	// Namespaces are those of the manager's caches, or empty for all.
	Namespaces []string
	// Selector is that of the manager's cache of engines, or nil if that has all. A Job is served
	// by the manager of its engine, and while it has none, by the one that selects the Job.
	Selector labels.Selector
}

// Setup adds the controller to a manager whose scheme has client-go's and the RunEngine types.
// It starts with the rights of the engines' reconciler alone, and runs Jobs once it also has
// those of config/rbac/jobs.yaml.
func Setup(mgr runtimemanager.Manager, opts Options) error {
	jobs, err := manager.AddJobCache(mgr, opts.Namespaces)
	if err != nil {
		return err
	}
	// Before the manager has started, this waits for nothing.
	if err := mgr.GetFieldIndexer().IndexField(context.Background(), &v1alpha1.RunEngine{}, byBlockedSeries, blockedSeries); err != nil {
		return fmt.Errorf("indexing engines by series: %w", err)
	}
	served := share{opts.Selector}
	if err := mgr.Add(metrics.JobCensus{Jobs: jobs, Engines: mgr.GetCache(), Serves: served.has}); err != nil {
		return fmt.Errorf("adding the metrics: %w", err)
	}
	events, err := eventsender.New(mgr, controllerName)
	if err != nil {
		return err
	}
	return builder.ControllerManagedBy(mgr).Named(controllerName).
		WatchesRawSource(source.Kind(jobs, &batchv1.Job{}, &handler.TypedEnqueueRequestForObject[*batchv1.Job]{})).
		WatchesRawSource(source.Kind(mgr.GetCache(), &v1alpha1.RunEngine{}, engineHandler)).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: cmp.Or(opts.Passes, defaultPasses),
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](20*time.Millisecond, 30*time.Second),
			ReconciliationTimeout:   time.Minute,
		}).
		Complete(&reconciler{client: mgr.GetClient(), live: mgr.GetAPIReader(), jobs: jobs, share: served, announcer: announcer{sender: events}})
}
