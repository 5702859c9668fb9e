// Package lifecycle is the reconciler of RunEngine resources. Each pass observes
// the cluster into a snapshot, has the state machine decide on a plan, and applies
// the plan's effects. The machine is in internal/machine/machine.go, and is pure.
package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/features"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/metrics"
	"github.com/runengine/runengine/internal/manager/readiness"
	"github.com/runengine/runengine/internal/manager/recorder"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/fairqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/requests"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runengines,verbs=get;list;watch;patch;delete
// +kubebuilder:rbac:groups=runengine.dev,resources=runengines/status,verbs=update
// +kubebuilder:rbac:groups="",resources=pods,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups="",resources=configmaps;podtemplates,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=events,verbs=list
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=list;watch;patch;delete
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

const (
	controllerName = "runengine"
	defaultWorkers = 16
)

// Options configures the reconciler. The zero value is usable.
type Options struct {
	// Workers is how many engines are reconciled at once. The default is 16.
	Workers int
	// DefaultRunnerImage is for runner containers that name no image.
	DefaultRunnerImage string
	// HelperImage is the image of RunEngine's manager, for the sidecar of spec.files.
	// Without it, a run that asks for files fails as InvalidSpec.
	HelperImage string
	// PodChecks are tried after an engine's own. Nil means the built-in rules.
	PodChecks []v1alpha1.PodCheck
	// AllowReadinessInspection serves spec.inspectReadiness. It needs get on pods/proxy.
	AllowReadinessInspection bool
	// CleanupResources are those that an engine may declare. Each needs list and delete.
	CleanupResources []schema.GroupResource
	// WatchSecrets lets ConfigChange see labelled Secrets. It needs list and watch on them.
	WatchSecrets bool
	// DefaultRecords is spec.records.keep for the engines that have no spec.records. Nil means 10.
	DefaultRecords *int32
	// RecordsBudget bounds the bytes of all records. The default is DefaultRecordsBudget.
	RecordsBudget int64
	// ClusterLocks are the names that a lock of scope Cluster may have. Their RunLocks are in
	// ClusterLockNamespace, which must be the same for all managers.
	ClusterLocks         []string
	ClusterLockNamespace string
	// Sinks are those that spec.notify may name.
	Sinks []sinks.Sink
	// Namespaces are those of the manager's caches, or empty for all. Records are pruned there.
	Namespaces []string
	// Selector is that of the manager's cache of engines, or nil if that has all. The other engines are left to other managers.
	Selector labels.Selector
	// MoveDelay is how long an engine that comes under Selector mid-run is left alone. The default
	// is 15 seconds, and less than a Lease lasts is not safe.
	MoveDelay time.Duration
}

func (opts Options) settings() (snapshot.Settings, error) {
	rules := opts.PodChecks
	if rules == nil {
		rules = diagnose.Defaults()
	}
	checks, err := diagnose.Compile(rules)
	return snapshot.Settings{
		DefaultImage:         opts.DefaultRunnerImage,
		HelperImage:          opts.HelperImage,
		PodChecks:            checks,
		InspectReadiness:     opts.AllowReadinessInspection,
		CleanupResources:     opts.CleanupResources,
		WatchSecrets:         opts.WatchSecrets,
		DefaultRecords:       ptr.Deref(opts.DefaultRecords, DefaultRecords),
		ClusterLocks:         opts.ClusterLocks,
		ClusterLockNamespace: opts.ClusterLockNamespace,
		Sinks:                sinkNamespaces(opts.Sinks),
		AtomicRelists:        features.FeatureGates().Enabled(features.AtomicFIFO),
	}, err
}

// Setup adds the reconciler to a manager whose scheme has client-go's and the
// RunEngine types. Its caches need only hold the pods and Jobs with the label
// v1alpha1.LabelEngineUID, and the ConfigMaps and Secrets with v1alpha1.LabelWatch.
// A process can lead with only one such manager at a time, as its metrics are global.
func Setup(ctx context.Context, mgr manager.Manager, opts Options) error {
	settings, err := opts.settings()
	if err != nil {
		return err
	}
	inspector, err := readiness.NewInspector(mgr.GetConfig())
	if err != nil {
		return err
	}
	if err := addIndexes(ctx, mgr.GetFieldIndexer()); err != nil {
		return fmt.Errorf("indexing the cache: %w", err)
	}
	if err := mgr.Add(&metrics.Census{Cache: mgr.GetCache()}); err != nil {
		return fmt.Errorf("adding the metrics: %w", err)
	}
	events, err := recorder.New(mgr, controllerName)
	if err != nil {
		return err
	}
	workers := cmp.Or(opts.Workers, defaultWorkers)
	r := newReconciler(settings, effect.Cluster{
		Client: mgr.GetClient(), Live: mgr.GetAPIReader(), Recorder: events, Now: time.Now, Parallelism: 8, Sharded: opts.Selector != nil,
	}, workers)
	r.inspections.inspector, r.inspections.queue = inspector, workqueue.NewTyped[types.NamespacedName]()
	pacer := &fairqueue.Pacer{Share: max(2, workers/4)}
	r.crowded = pacer.Crowded
	others := &waker{namespaces: opts.Namespaces}
	r.cluster.Wake = others.wake
	logsRead, err := setUpRecords(mgr, opts.Namespaces, opts.RecordsBudget, &r.cluster)
	if err != nil {
		return err
	}
	if err := requests.Setup(mgr, events, workers, r.cluster.Sharded); err != nil {
		return fmt.Errorf("setting up the controller of requests: %w", err)
	}
	watches := builder.ControllerManagedBy(mgr).Named(controllerName)
	if r.cluster.Sharded {
		r.shard = newShard(mgr.GetClient(), opts.MoveDelay, watches)
	}
	if opts.WatchSecrets {
		watches = watches.Watches(&corev1.Secret{}, r.configHandler())
	}
	return watches.
		Watches(&corev1.ConfigMap{}, r.configHandler()).
		Watches(&v1alpha1.RunEngine{}, r.engineHandler()).
		Watches(&v1alpha1.RunRequest{}, requestHandler(), r.shard.ownRequests(ctx)).
		Watches(&corev1.Pod{}, r.runObjectHandler(), builder.WithPredicates(withoutListedReleasedPods)).
		Watches(&batchv1.Job{}, r.runObjectHandler()).
		Watches(&corev1.PodTemplate{}, handler.EnqueueRequestsFromMapFunc(r.enginesUsingTemplate)).
		WatchesRawSource(source.Func(r.inspections.start)).
		WatchesRawSource(logsRead).
		WatchesRawSource(r.setUpDelivery(opts.Sinks)).
		WatchesRawSource(source.Func(others.start)).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: workers,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](20*time.Millisecond, 30*time.Second),
			NewQueue: func(name string, limiter workqueue.TypedRateLimiter[reconcile.Request]) queue {
				return fairqueue.New(name, limiter, pacer)
			},
			EnableWarmup: new(true),
		}).
		Complete(r)
}
