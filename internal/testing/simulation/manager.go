package simulation

import (
	"context"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Env is what the world gives a manager. It takes one request at a time.
type Env struct {
	Client  client.Client
	Live    client.Reader
	Indexer client.FieldIndexer
	Now     func() time.Time
}

// Manager is the code under test.
type Manager struct {
	Reconciler reconcile.Reconciler
	// RunObjects handles pods and Jobs.
	Engines, RunObjects handler.EventHandler
}

var quiet = log.IntoContext(context.Background(), logr.Discard())

// process is one life of a manager.
type process struct {
	Manager
	world *world
	cache cache
	queue queue
	// busy is true during a pass, and deposed once another process leads.
	busy, deposed, dead bool
}

// newProcess lists from an API server that is some changes behind, as one of several can be.
func (w *world) newProcess(lag int) *process {
	p := &process{world: w, cache: cache{indexes: map[string]client.IndexerFunc{}}, queue: queue{world: w}}
	p.Manager = w.start(Env{
		Client: connection{process: p}, Live: connection{process: p, live: true}, Indexer: &p.cache, Now: func() time.Time { return w.now },
	})
	for kind := range watched {
		p.relist(kind, lag)
	}
	return p
}

func (w *world) managerCrashes(c *choice) {
	lag := pick(c, 0, 0, 3, 12)
	w.tell("the manager is killed; the cache of the next is %d changes behind", lag)
	w.manager.dead = true
	w.manager = w.newProcess(lag)
}

// pass may come unasked, as a stray event can bring one about at any time.
func (w *world) pass() {
	p := w.manager
	if p.busy {
		return
	}
	key := reconcile.Request{NamespacedName: types.NamespacedName{Namespace: namespace, Name: engineName}}
	p.busy, p.queue.due = true, time.Time{}
	result, err := p.Reconciler.Reconcile(quiet, key)
	p.busy = false
	if err != nil {
		p.queue.AddAfter(key, 20*time.Millisecond)
	} else if result.RequeueAfter > 0 {
		p.queue.AddAfter(key, result.RequeueAfter)
	}
}

// managerCatchesUp delivers every event, and makes the passes that are due.
func (w *world) managerCatchesUp() {
	w.untilQuiet("the manager", func() bool {
		p := w.manager
		for kind := range watched {
			p.receive(kind, len(w.store.log))
		}
		if p.busy || p.queue.due.IsZero() || p.queue.due.After(w.now) {
			return false
		}
		w.pass()
		return true
	})
}
