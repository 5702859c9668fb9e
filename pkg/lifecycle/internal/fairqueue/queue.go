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

	pacer *Pacer

	mu     sync.Mutex
	wishes map[reconcile.Request]*wish
	taken  map[reconcile.Request]int
}

// New returns a priorityqueue.PriorityQueue, for controller.Options.NewQueue.
func New(name string, limiter workqueue.TypedRateLimiter[reconcile.Request], pacer *Pacer) workqueue.TypedRateLimitingInterface[reconcile.Request] {
	q := &queue{TypedRateLimiter: limiter, pacer: pacer, wishes: map[reconcile.Request]*wish{}, taken: map[reconcile.Request]int{}}
	q.TypedInterface = workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[reconcile.Request]{
		Name: name, Queue: &order{mu: &q.mu, wishes: q.wishes, taken: q.taken, namespaces: map[string]*namespace{}},
	})
	return q
}

func (q *queue) Add(request reconcile.Request) { q.AddAfter(request, 0) }

func (q *queue) AddAfter(request reconcile.Request, delay time.Duration) {
	q.AddWithOpts(priorityqueue.AddOpts{After: delay}, request)
}

func (q *queue) AddRateLimited(request reconcile.Request) {
	q.AddWithOpts(priorityqueue.AddOpts{RateLimited: true}, request)
}

func (q *queue) AddWithOpts(opts priorityqueue.AddOpts, requests ...reconcile.Request) {
	for _, request := range requests {
		delay := opts.After
		if opts.RateLimited {
			delay = q.When(request)
		}
		if q.wish(request, ptr.Deref(opts.Priority, Normal), delay) {
			q.TypedInterface.Add(request)
		}
	}
}

func (q *queue) Get() (_ reconcile.Request, shutdown bool) {
	request, _, shutdown := q.GetWithPriority()
	return request, shutdown
}

func (q *queue) GetWithPriority() (_ reconcile.Request, priority int, shutdown bool) {
	request, shutdown := q.TypedInterface.Get()
	if shutdown {
		return request, 0, true
	}
	q.mu.Lock()
	priority = q.taken[request]
	delete(q.taken, request)
	q.mu.Unlock()
	q.pacer.begin(request, priority)
	return request, priority, false
}

func (q *queue) Done(request reconcile.Request) {
	q.pacer.end(request)
	q.TypedInterface.Done(request)
}

// wish reports whether the embedded queue must now hear of the request.
func (q *queue) wish(request reconcile.Request, priority int, delay time.Duration) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	w, known := q.wishes[request]
	if !known {
		w = &wish{priority: priority}
		q.wishes[request] = w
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
	w.due, w.timer = due, time.AfterFunc(delay, func() { q.AddWithOpts(priorityqueue.AddOpts{Priority: new(Low)}, request) })
	return false
}
