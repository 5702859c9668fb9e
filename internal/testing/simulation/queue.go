package simulation

import (
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// queue is one controller's work queue. There is one key, so it is the time at which that is due.
type queue struct {
	workqueue.TypedRateLimitingInterface[reconcile.Request]
	world      *world
	reconciler reconcile.Reconciler
	due        time.Time
	errorDelay time.Duration
	// busy is true during a pass.
	busy bool
}

func (q *queue) Add(request reconcile.Request) { q.AddAfter(request, 0) }

// AddAfter keeps only the earliest time, like the real queue.
func (q *queue) AddAfter(_ reconcile.Request, delay time.Duration) {
	if due := q.world.now.Add(delay); q.due.IsZero() || due.Before(q.due) {
		q.due = due
	}
}

func (q *queue) ready() bool {
	return !q.busy && !q.due.IsZero() && !q.due.After(q.world.now)
}

func (q *queue) pass() {
	if q.busy {
		return
	}
	key := reconcile.Request{NamespacedName: client.ObjectKey{Namespace: namespace, Name: engineName}}
	q.busy, q.due = true, time.Time{}
	result, err := q.reconciler.Reconcile(quiet, key)
	if q.busy = false; err != nil {
		q.errorDelay = min(max(2*q.errorDelay, 20*time.Millisecond), 30*time.Second)
		q.AddAfter(key, q.errorDelay)
	} else if q.errorDelay = 0; result.RequeueAfter > 0 {
		q.AddAfter(key, result.RequeueAfter)
	}
}
