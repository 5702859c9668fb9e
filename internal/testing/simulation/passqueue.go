package simulation

import (
	"maps"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// queue is one controller's work queue. There is one key, so it is the time at which that is due.
type queue struct {
	workqueue.TypedRateLimitingInterface[reconcile.Request]
	process    *process
	reconciler reconcile.Reconciler
	due        time.Time
	errorDelay time.Duration
	// busy is true during a pass.
	busy bool
}

func (q *queue) Add(key reconcile.Request) { q.AddAfter(key, 0) }

// AddAfter keeps only the earliest time, like the real queue.
func (q *queue) AddAfter(_ reconcile.Request, delay time.Duration) {
	if due := q.process.world.now.Add(delay); q.due.IsZero() || due.Before(q.due) {
		q.due = due
	}
}

func (q *queue) ready() bool {
	return !q.busy && !q.due.IsZero() && !q.due.After(q.process.world.now)
}

// pass is what the model sees of one call of Reconcile.
type pass struct {
	process *process
	// began, version and cache are as at its beginning.
	began   time.Time
	version int
	cache   map[string][]client.Object
	// blindToFreezes is that of its process at its beginning.
	blindToFreezes bool
	// failed has the calls that were refused or not answered.
	failed []call
	// metQuota and metPolicy are true once that has refused a pod.
	metQuota, metPolicy bool
}

// dateFailuresFromNow is for the end of a pass that has taken long. The manager's backoff begins then.
func (w *world) dateFailuresFromNow() {
	for name, failed := range w.lastFailureOf {
		if len(w.pass.failed) > 0 && !failed.Before(w.pass.began) {
			w.lastFailureOf[name] = w.now
		}
	}
}

func (q *queue) makePass() {
	w := q.process.world
	outer := w.pass
	w.pass = &pass{process: q.process, began: w.now, version: w.version(), cache: maps.Clone(q.process.cache), blindToFreezes: q.process.blindToFreezes}
	q.busy, q.due = true, time.Time{}
	result, err := q.reconciler.Reconcile(quiet, engineKey)
	w.dateFailuresFromNow()
	q.busy, w.pass = false, outer
	if err != nil {
		q.errorDelay = min(max(2*q.errorDelay, 20*time.Millisecond), 30*time.Second)
		q.AddAfter(engineKey, q.errorDelay)
		return
	}
	q.errorDelay = 0
	if result.RequeueAfter > 0 {
		q.AddAfter(engineKey, result.RequeueAfter)
	}
}
