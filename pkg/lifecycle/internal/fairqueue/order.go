package fairqueue

import (
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// The priorities say which engine comes first when it is their namespace's turn.
const (
	Urgent = 1
	Normal = 0
	Low    = handler.LowPriority
)

// wish is all that has been asked for one engine since its last pass began: the highest priority, and the soonest time.
type wish struct {
	priority int
	// timer is nil once the time has come.
	timer *time.Timer
	due   time.Time
	// line is where it waits for its pass, if it does.
	line *line
}

// line is first in, first out. An engine that has moved to another line stays in this one until it is passed over.
type line []reconcile.Request

func (w *wish) stopTimer() {
	if w.timer != nil {
		w.timer.Stop()
		w.timer = nil
	}
}

type namespace struct {
	name                string
	urgent, normal, low line
}

// order is a workqueue.Queue.
type order struct {
	mu     *sync.Mutex
	wishes map[reconcile.Request]*wish
	// taken has the priorities of those whose pass is about to begin.
	taken map[reconcile.Request]int

	waiting    int
	namespaces map[string]*namespace
	turns      []*namespace
}

func (o *order) Len() int { return o.waiting }

func (o *order) Push(engine reconcile.Request) {
	o.waiting++
	o.Touch(engine)
}

// Touch puts the engine at the end of its priority's line, unless it is in that already.
func (o *order) Touch(engine reconcile.Request) {
	o.mu.Lock()
	defer o.mu.Unlock()
	w := o.wishes[engine]
	if w == nil {
		// A pass has begun between the wish and this call.
		w = &wish{priority: Low}
		o.wishes[engine] = w
	}
	w.stopTimer()
	if next := o.lineFor(engine.Namespace, w.priority); w.line != next {
		w.line, *next = next, append(*next, engine)
	}
}

func (o *order) lineFor(name string, priority int) *line {
	ns := o.namespaces[name]
	if ns == nil {
		ns = &namespace{name: name}
		o.namespaces[name], o.turns = ns, append(o.turns, ns)
	}
	switch {
	case priority > Normal:
		return &ns.urgent
	case priority < Normal:
		return &ns.low
	}
	return &ns.normal
}

func (o *order) Pop() reconcile.Request {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting--
	// The work queue asks only when one waits.
	for {
		ns := o.turns[0]
		o.turns = o.turns[1:]
		if engine, found := o.take(&ns.urgent, &ns.normal, &ns.low); found {
			o.turns = append(o.turns, ns)
			return engine
		}
		delete(o.namespaces, ns.name)
	}
}

func (o *order) take(lines ...*line) (_ reconcile.Request, found bool) {
	for _, l := range lines {
		for len(*l) > 0 {
			engine := (*l)[0]
			*l = (*l)[1:]
			if w := o.wishes[engine]; w != nil && w.line == l {
				delete(o.wishes, engine)
				o.taken[engine] = w.priority
				return engine, true
			}
		}
	}
	return reconcile.Request{}, false
}
