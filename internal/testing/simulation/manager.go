package simulation

import (
	"context"
	"slices"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Env is what the world gives a manager. It takes one call at a time.
type Env struct {
	Client    client.Client
	Live      client.Reader
	Indexer   client.FieldIndexer
	Recorder  events.EventRecorder
	FollowLog func(pod types.UID) func() Log
	Now       func() time.Time
	Freezes   func(namespace string) (cached []v1alpha1.RunFreeze, watched bool)
	Locks     func(types.NamespacedName) (cached *v1alpha1.RunLock, watched bool)
}

// Manager is the code under test.
type Manager struct {
	Reconciler reconcile.Reconciler
	// RunObjects handles pods and Jobs, and Locks handles locks and engines.
	Engines, RunObjects, Requests, Freezes, Locks handler.EventHandler
	// RequestReconciler is the controller of requests, and ForRequests its handler of those and of engines.
	RequestReconciler reconcile.Reconciler
	ForRequests       handler.EventHandler
	Sender            Sender
}

var quiet = log.IntoContext(context.Background(), logr.Discard())

// process is one life of a manager.
type process struct {
	Manager
	world *world
	// cache follows the world's log, and has received each kind up to a version of its own.
	cache             map[string][]client.Object
	received          map[string]int
	indexes           map[string]client.IndexerFunc
	engines, requests queue
	tries             map[string]try
	// untold has the sinks whose refusal it has yet to store.
	untold map[string]bool
	// recordFailingSince is when its calls for a run's record began to fail.
	recordFailingSince map[runKey]time.Time
	// deposed is true once another process leads.
	deposed, dead bool
	// blindToFreezes is true while it knows that its watch on them fails.
	blindToFreezes bool
}

// newProcess lists from an API server that is some changes behind, as one of several can be.
func (w *world) newProcess(lag int) *process {
	p := &process{
		world: w, cache: map[string][]client.Object{}, received: map[string]int{}, indexes: map[string]client.IndexerFunc{},
		tries: map[string]try{}, untold: map[string]bool{}, recordFailingSince: map[runKey]time.Time{},
	}
	p.Manager = w.start(Env{
		Client: connection{process: p}, Live: connection{process: p, live: true}, Indexer: p, Recorder: w, FollowLog: p.followLog, Now: func() time.Time { return w.now },
		Freezes: p.cachedFreezes, Locks: p.cachedLock,
	})
	p.engines, p.requests = queue{process: p, reconciler: p.Reconciler}, queue{process: p, reconciler: p.RequestReconciler}
	for _, kind := range watchedKinds {
		p.fillCache(kind, max(0, w.version()-lag), true)
	}
	return p
}

func (w *world) managerCrashes(c *choice) {
	lag := pick(c, 0, 0, 3, 12)
	w.narrate("the manager is killed; the cache of the next is %d changes behind", lag)
	w.manager.dead = true
	w.manager = w.newProcess(lag)
}

// reconcile may come unasked, as a stray event can bring one about at any time.
func (w *world) reconcile() {
	if engines, refused, pods := &w.manager.engines, w.refusedInEarnest, len(w.workloads); !engines.busy {
		engines.makePass()
		w.lastPassRefused = w.refusedInEarnest > refused && len(w.workloads) == pods
	}
}

// due is when either controller or a sender next has work, or zero.
func (p *process) due() time.Time {
	times := []time.Time{p.engines.due, p.requests.due}
	for _, last := range p.tries {
		times = append(times, last.answerAt)
	}
	times = slices.DeleteFunc(times, time.Time.IsZero)
	if len(times) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(times, time.Time.Compare)
}

// managerCatchesUp delivers every event, and makes the passes that are due.
func (w *world) managerCatchesUp() {
	w.untilQuiet("the manager", func() bool {
		p := w.manager
		for _, kind := range watchedKinds {
			p.receive(kind, w.version())
		}
		switch {
		case p.engines.ready():
			w.reconcile()
		case p.requests.ready():
			p.requests.makePass()
		default:
			return slices.ContainsFunc(Sinks, p.sendNews)
		}
		return true
	})
}

var watchedKinds = []string{kindEngine, kindPod, kindJob, kindFreeze, kindRequest, kindLock}

func isWatched(object client.Object, kind string) bool {
	return kindOf(object) == kind && (object.GetName() == engineName || kind == kindRequest || kind == kindFreeze || kind == kindLock || object.GetLabels()[v1alpha1.LabelEngineUID] != "")
}

func (p *process) IndexField(_ context.Context, kind client.Object, field string, keys client.IndexerFunc) error {
	p.indexes[kindOf(kind)+field] = keys
	return nil
}

func (p *process) indexed(object client.Object, selector fields.Selector) bool {
	if selector == nil {
		return true
	}
	wanted := selector.Requirements()[0]
	return slices.Contains(p.indexes[kindOf(object)+wanted.Field](object), wanted.Value)
}

// watchMoves lets one watch advance a little, or break and list anew.
func (w *world) watchMoves(c *choice) {
	kind := pick(c, filter(watchedKinds, func(kind string) bool {
		return (kind != kindRequest || len(w.manifest.Spec.Parameters) > 0) && (kind != kindLock || w.manifest.Spec.Lock != nil)
	})...)
	if c.oneIn(3) {
		w.narrate("the manager lists %ss anew", kind)
		w.manager.fillCache(kind, w.version(), true)
		return
	}
	n := pick(c, 1, 2, 100)
	w.narrate("the manager receives up to %d %s events", n, kind)
	w.manager.receive(kind, n)
}

func (p *process) receive(kind string, limit int) {
	for limit > 0 && p.received[kind] < p.world.version() {
		p.received[kind]++
		if isWatched(p.world.log[p.received[kind]].object, kind) {
			p.fillCache(kind, p.received[kind], false)
			limit--
		}
	}
}

// fillCache skips to a version and delivers the difference. A relist also delivers what has not changed.
func (p *process) fillCache(kind string, version int, relist bool) {
	before, after := p.cache[kind], filter(p.world.log[version].objects, func(object client.Object) bool { return isWatched(object, kind) })
	p.cache[kind], p.received[kind] = after, version
	deliver := func(handler handler.EventHandler, to *queue) {
		for _, object := range before {
			if indexOf(after, kind, object.GetName()) < 0 {
				handler.Delete(quiet, event.DeleteEvent{Object: object}, to)
			}
		}
		for _, object := range after {
			if i := indexOf(before, kind, object.GetName()); i < 0 {
				handler.Create(quiet, event.CreateEvent{Object: object}, to)
			} else if relist || before[i] != object {
				handler.Update(quiet, event.UpdateEvent{ObjectOld: before[i], ObjectNew: object}, to)
			}
		}
	}
	switch kind {
	case kindEngine:
		deliver(p.Engines, &p.engines)
		deliver(p.Locks, &p.engines)
		deliver(p.ForRequests, &p.requests)
	case kindRequest:
		deliver(p.Requests, &p.engines)
		deliver(p.ForRequests, &p.requests)
	case kindFreeze:
		deliver(p.Freezes, &p.engines)
	case kindLock:
		deliver(p.Locks, &p.engines)
	default:
		deliver(p.RunObjects, &p.engines)
	}
}
