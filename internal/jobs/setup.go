// Package jobs runs the Jobs whose spec.managedBy is v1alpha1.JobManager. Each gets one engine
// of its own name, and a status that follows that engine's. It uses only the public API of engines.
package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	runtimemanager "sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager"
	"github.com/runengine/runengine/internal/manager/eventsender"
	"github.com/runengine/runengine/internal/manager/metrics"
	"github.com/runengine/runengine/internal/manager/shard"
	"github.com/runengine/runengine/internal/model/enginestate"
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

// batchPeriod is how long a run's progress may take to show in its Job. A write of
// the counts that is under way would hold up that of an ending which follows at once.
const batchPeriod = 250 * time.Millisecond

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

var engineHandler = handler.TypedFuncs[*v1alpha1.RunEngine, reconcile.Request]{
	CreateFunc: func(_ context.Context, e event.TypedCreateEvent[*v1alpha1.RunEngine], q queue) {
		enqueueChange(q, e.Object, e.Object)
	},
	UpdateFunc: func(_ context.Context, e event.TypedUpdateEvent[*v1alpha1.RunEngine], q queue) {
		enqueueChange(q, e.ObjectOld, e.ObjectNew)
	},
	// A Job may be waiting for any engine to give up its name.
	DeleteFunc: func(_ context.Context, e event.TypedDeleteEvent[*v1alpha1.RunEngine], q queue) {
		q.Add(reconcile.Request{NamespacedName: client.ObjectKeyFromObject(e.Object)})
	},
}

func enqueueChange(q queue, before, after *v1alpha1.RunEngine) {
	switch pass := (reconcile.Request{NamespacedName: client.ObjectKeyFromObject(after)}); {
	case before.UID != after.UID:
		// A watch that was broken shows a deletion and a creation as one change.
		q.Add(pass)
	case awaitsOwner(after), mustOutliveJob(after):
		q.Add(pass)
	case after.DeletionTimestamp != nil && enginestate.BlocksLaterJobs(after):
		// A Job that waits for the name would now wait for a person.
		q.Add(pass)
	case jobOf(before) == "" && jobOf(after) == "" && !heldForJob(after):
	case over(after):
		q.Add(pass)
	default:
		q.AddAfter(pass, batchPeriod)
	}
}

// elsewhereRetry is how soon a manager looks again at an engine that is another's. No watch
// shows it that engine's end, after which the Job may need a new one.
const elsewhereRetry = 15 * time.Second

var errElsewhere = errors.New("another manager serves the Job")

// share is which Jobs this manager serves: those whose name is taken by one of its engines, and
// those that its selector matches while no engine has their name. The zero value has all.
type share struct {
	selector labels.Selector
}

// has takes a Job, or a whole engine.
func (s share) has(object metav1.Object) bool {
	return shard.Selects(s.selector, object.GetLabels())
}

// labelsFor keeps a Job's engine with this manager. The Job's other labels mean something to other tools.
func (s share) labelsFor(job *batchv1.Job) map[string]string {
	return shard.DecidingLabels(s.selector, job.Labels)
}
