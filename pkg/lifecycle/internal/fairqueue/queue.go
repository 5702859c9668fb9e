// Package fairqueue is the controller's queue. It is controller-runtime's priority queue, except that
// namespaces take turns, so that a burst in one delays another by a single pass.
package fairqueue

import (
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type queue struct {
	// The embedded queue has those whose time has come. It calls the order with its own lock held, so is never called under mu.
	workqueue.TypedInterface[reconcile.Request]
	workqueue.TypedRateLimiter[reconcile.Request]

	pacer pacer

	mu     sync.Mutex
	wishes map[reconcile.Request]*wish
	taken  map[reconcile.Request]int
}

// New returns a priorityqueue.PriorityQueue, for controller.Options.NewQueue. share is how many passes
// a namespace may have at once while it is in another's way.
func New(name string, limiter workqueue.TypedRateLimiter[reconcile.Request], share int) workqueue.TypedRateLimitingInterface[reconcile.Request] {
	q := &queue{TypedRateLimiter: limiter, wishes: map[reconcile.Request]*wish{}, taken: map[reconcile.Request]int{}}
	q.pacer.share, q.pacer.underWay = share, map[reconcile.Request]pass{}
	q.TypedInterface = workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[reconcile.Request]{
		Name: name, Queue: &order{mu: &q.mu, wishes: q.wishes, taken: q.taken, namespaces: map[string]*namespace{}},
	})
	return q
}

func (q *queue) Add(engine reconcile.Request) { q.AddAfter(engine, 0) }

func (q *queue) AddAfter(engine reconcile.Request, delay time.Duration) {
	q.AddWithOpts(priorityqueue.AddOpts{After: delay}, engine)
}

func (q *queue) AddRateLimited(engine reconcile.Request) {
	q.AddWithOpts(priorityqueue.AddOpts{RateLimited: true}, engine)
}

func (q *queue) AddWithOpts(opts priorityqueue.AddOpts, engines ...reconcile.Request) {
	for _, engine := range engines {
		delay := opts.After
		if opts.RateLimited {
			delay = q.When(engine)
		}
		if q.wish(engine, ptr.Deref(opts.Priority, Normal), delay) {
			q.TypedInterface.Add(engine)
		}
	}
}

func (q *queue) Get() (_ reconcile.Request, shutdown bool) {
	engine, _, shutdown := q.GetWithPriority()
	return engine, shutdown
}

func (q *queue) GetWithPriority() (_ reconcile.Request, priority int, shutdown bool) {
	engine, shutdown := q.TypedInterface.Get()
	if shutdown {
		return engine, 0, true
	}
	q.mu.Lock()
	priority = q.taken[engine]
	delete(q.taken, engine)
	q.mu.Unlock()
	q.pacer.begin(engine, priority)
	return engine, priority, false
}

func (q *queue) Done(engine reconcile.Request) {
	q.pacer.end(engine)
	q.TypedInterface.Done(engine)
}

// wish reports whether the embedded queue must now hear of the engine.
func (q *queue) wish(engine reconcile.Request, priority int, delay time.Duration) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	w, known := q.wishes[engine]
	if !known {
		w = &wish{priority: priority}
		q.wishes[engine] = w
	}
	raised, due := priority > w.priority, time.Now().Add(delay)
	w.priority = max(w.priority, priority)
	switch {
	case known && w.timer == nil:
		return raised
	case known && delay > 0 && !due.Before(w.due):
		return false
	}
	w.stopTimer()
	if delay <= 0 {
		return true
	}
	// The lowest priority leaves the wish its own.
	w.due, w.timer = due, time.AfterFunc(delay, func() { q.AddWithOpts(priorityqueue.AddOpts{Priority: new(Low)}, engine) })
	return false
}
