package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/fairqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// Reconciler makes the passes of all engines.
type Reconciler struct {
	cluster  effect.Cluster
	settings snapshot.Settings
	points   *decide.Points
	machine  *machine.Machine
	memory   memory
	lanes    lanes
	// servingSince is the time of its first call.
	servingSince func() time.Time
	shard        *shard
}

// NewReconciler is for a cluster that is not a manager's; Setup is for one that is. The cluster's services go before the features' own.
func NewReconciler(opts Options, cluster effect.Cluster) (*Reconciler, error) {
	settings, err := opts.settings()
	points := features.Points()
	cluster.Services, cluster.Jobs = slices.Concat(cluster.Services, points.Services), &cleanup.JobFinder{}
	return &Reconciler{
		cluster: cluster, settings: settings, points: points, machine: machine.New(points), lanes: newLanes(opts.concurrency()),
		servingSince: sync.OnceValue(cluster.Now),
	}, err
}

const (
	// maxPlans is far more than a restart needs. A pass that uses them up gives way to others.
	maxPlans = 32
	// conflictDelay gives the cache time to deliver the write that won.
	conflictDelay = 100 * time.Millisecond
	// orphanDelay is how soon an engine's pass tries again for the pods of its predecessor.
	orphanDelay = 30 * time.Second
)

// Reconcile makes one pass.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	pass, err := r.observe(ctx, request.NamespacedName)
	if err != nil {
		return reconcile.Result{}, err
	}
	if wait := r.shard.untilServed(pass); wait > 0 {
		return requeue(wait, fairqueue.Normal), nil
	}
	if lane := r.lanes.of(pass.Snapshot); lane != nil {
		select {
		case lane.places <- struct{}{}:
			defer func() { <-lane.places }()
		default:
			return lane.whenFull, nil
		}
	}
	defer r.endPass(ctx, pass)

	orphansErr := releaseOrphans(ctx, pass)
	if pass.Engine == nil {
		return reconcile.Result{}, orphansErr
	}
	start := pass.Now()
	result, err := r.decideAndAct(ctx, pass)
	pass.Remembered.SlowGeneration = 0
	if pass.Returned.AnyFailed() && pass.Now().Sub(start) >= timing.SlowPass {
		pass.Remembered.SlowGeneration = pass.Engine.Generation
	}
	if orphansErr != nil && err == nil {
		log.FromContext(ctx).Error(orphansErr, "Cannot release the pods of an earlier engine of this name")
		result.RequeueAfter = min(cmp.Or(result.RequeueAfter, orphanDelay), orphanDelay)
	}
	return result, err
}

// endPass looks at the cache after storing, since the echo of a write often comes before its pass has ended.
func (r *Reconciler) endPass(ctx context.Context, pass *effect.Pass) {
	for _, after := range r.points.AfterPass {
		after(pass)
	}
	r.memory.store(pass)
	if cached := (&v1alpha1.RunEngine{}); len(pass.Written) > 0 && r.cluster.Client.Get(ctx, pass.Key, cached, client.UnsafeDisableDeepCopy) == nil {
		r.memory.forgetEchoedWrite(cached)
	}
}

// decideAndAct goes on until there is nothing to do but wait. Each plan's results go into the
// snapshot that the next is decided from.
func (r *Reconciler) decideAndAct(ctx context.Context, pass *effect.Pass) (reconcile.Result, error) {
	for range maxPlans {
		pass.IndexPods()
		plan := r.machine.Decide(pass.Snapshot, pass.Now())
		switch err := pass.Apply(ctx, plan.Effects...); {
		case apierrors.IsConflict(err):
			rememberRemovals(pass)
			return requeue(conflictDelay, fairqueue.Normal), nil
		case apierrors.IsNotFound(err):
			return reconcile.Result{}, nil
		case err != nil:
			pass.Remembered.FailingSince = cmp.Or(pass.Remembered.FailingSince, pass.Now())
			failure := snapshot.Failure{Err: err, Since: pass.Remembered.FailingSince}
			if errors.Is(err, effect.ErrStatusNotStored) || !failure.WorthTelling(pass.Now()) {
				return reconcile.Result{}, err
			}
		case plan.Last:
			rememberRemovals(pass)
			if len(pass.Returned.FailedEffects) == 0 {
				pass.Remembered.FailingSince = time.Time{}
			}
			if len(pass.Remembered.Created) > 0 {
				// A pod that comes and goes between two passes would else never be missed.
				plan.WakeAfter = min(cmp.Or(plan.WakeAfter, cachePatience), cachePatience)
			}
			if plan.LowPriority {
				return requeue(plan.WakeAfter, fairqueue.Low), nil
			}
			return requeue(plan.WakeAfter, fairqueue.Normal), nil
		}
	}
	return requeue(conflictDelay, fairqueue.Normal), nil
}

// rememberRemovals is for a pass that ends before a status has counted them.
func rememberRemovals(pass *effect.Pass) {
	if len(pass.Returned.Removed) > 0 {
		pass.Remembered.Uncounted = map[types.UID]map[string]int32{pass.Engine.UID: pass.Returned.Removed}
	}
}

// requeue names the priority, which would otherwise be that of whatever caused this pass.
func requeue(delay time.Duration, priority int) reconcile.Result {
	if delay == 0 {
		return reconcile.Result{}
	}
	return reconcile.Result{RequeueAfter: delay, Priority: &priority}
}
