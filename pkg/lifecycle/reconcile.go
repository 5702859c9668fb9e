package lifecycle

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/pkg/lifecycle/internal/machine"
)

const (
	// maxPlans is far more than a restart needs. A pass that uses them up yields its worker.
	maxPlans = 24
	// conflictDelay gives the cache time to deliver the write that won.
	conflictDelay = 100 * time.Millisecond

	// The queue's priorities. What has the low one is done whenever a worker has nothing else to do.
	normalPriority = 0
	lowPriority    = handler.LowPriority
)

// Reconcile decides and acts until there is nothing to do but wait. Each plan's
// results go into the snapshot that the next is decided from.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	pass, err := r.observe(ctx, request.NamespacedName)
	if err != nil {
		return reconcile.Result{}, err
	}
	defer r.memory.store(request.NamespacedName, pass)
	if err := releaseOrphans(ctx, pass, request.NamespacedName); err != nil || pass.Engine == nil {
		return reconcile.Result{}, err
	}
	for range maxPlans {
		plan := machine.Decide(pass.Snapshot, r.cluster.Now())
		switch err := pass.Apply(ctx, plan.Effects); {
		case apierrors.IsConflict(err):
			pass.Remembered.Uncounted = map[types.UID]map[string]int32{pass.Engine.UID: pass.Returned.Removed}
			return requeue(conflictDelay, normalPriority), nil
		case err != nil:
			return reconcile.Result{}, client.IgnoreNotFound(err)
		case plan.Last && plan.LowPriority:
			return requeue(plan.WakeAfter, lowPriority), nil
		case plan.Last:
			return requeue(plan.WakeAfter, normalPriority), nil
		}
	}
	return requeue(conflictDelay, normalPriority), nil
}

// requeue names the priority, which would otherwise be that of whatever caused this pass.
func requeue(delay time.Duration, priority int) reconcile.Result {
	if delay == 0 {
		return reconcile.Result{}
	}
	return reconcile.Result{RequeueAfter: delay, Priority: &priority}
}
