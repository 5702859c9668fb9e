package simulation

import (
	"context"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
)

var watched = [...]client.Object{&v1alpha1.RunEngine{}, &corev1.Pod{}, &batchv1.Job{}}

// cache is a manager's informers. Each follows the store's log at its own pace.
type cache struct {
	objects []client.Object
	read    [len(watched)]int
	indexes map[string]client.IndexerFunc
}

func (c *cache) IndexField(_ context.Context, kind client.Object, field string, keys client.IndexerFunc) error {
	c.indexes[kindOf(kind)+field] = keys
	return nil
}

func (c *cache) selects(selector fields.Selector, object client.Object) bool {
	if selector == nil {
		return true
	}
	wanted := selector.Requirements()[0]
	return slices.Contains(c.indexes[kindOf(object)+wanted.Field](object), wanted.Value)
}

func cached(object client.Object) bool {
	return object.GetName() == engineName || object.GetLabels()[v1alpha1.LabelEngineUID] != ""
}

// watchMoves lets one watch advance a little, or break and list anew.
func (w *world) watchMoves(c *choice) {
	kind := c.of(len(watched))
	if c.oneIn(3) {
		w.tell("the manager lists %ss anew", kindOf(watched[kind]))
		w.manager.relist(kind, 0)
		return
	}
	n := pick(c, 1, 2, 100)
	w.tell("the manager receives up to %d %s events", n, kindOf(watched[kind]))
	w.manager.receive(kind, n)
}

func (p *process) receive(kind, limit int) {
	log := p.world.store.log
	for read := &p.cache.read[kind]; limit > 0 && *read < len(log); *read++ {
		if c := log[*read]; sameKind(c.object(), watched[kind]) && cached(c.object()) {
			p.deliver(c.object(), c.after == nil)
			limit--
		}
	}
}

// relist skips every state between the cache's and the one of lag changes ago.
func (p *process) relist(kind, lag int) {
	log := p.world.store.log
	p.cache.read[kind] = max(0, len(log)-lag)
	var listed []client.Object
	for _, c := range log[:p.cache.read[kind]] {
		if object := c.object(); sameKind(object, watched[kind]) && cached(object) {
			listed = slices.DeleteFunc(listed, func(other client.Object) bool { return other.GetName() == object.GetName() })
			if c.after != nil {
				listed = append(listed, object)
			}
		}
	}
	for _, object := range slices.Clone(p.cache.objects) {
		if sameKind(object, watched[kind]) && indexOf(listed, object, object.GetName()) < 0 {
			p.deliver(object, true)
		}
	}
	for _, object := range listed {
		p.deliver(object, false)
	}
}

func (p *process) deliver(object client.Object, gone bool) {
	handler := p.RunObjects
	if sameKind(object, watched[0]) {
		handler = p.Engines
	}
	switch i := indexOf(p.cache.objects, object, object.GetName()); {
	case gone:
		p.cache.objects = slices.Delete(p.cache.objects, i, i+1)
		handler.Delete(quiet, event.DeleteEvent{Object: object}, &p.queue)
	case i < 0:
		p.cache.objects = append(p.cache.objects, object)
		handler.Create(quiet, event.CreateEvent{Object: object}, &p.queue)
	default:
		before := p.cache.objects[i]
		p.cache.objects[i] = object
		handler.Update(quiet, event.UpdateEvent{ObjectOld: before, ObjectNew: object}, &p.queue)
	}
}

// queue holds the one key there is. Like the real one, it keeps only the earliest time.
type queue struct {
	workqueue.TypedRateLimitingInterface[reconcile.Request]
	world *world
	due   time.Time
}

func (q *queue) Add(request reconcile.Request) {
	q.AddAfter(request, 0)
}

func (q *queue) AddAfter(_ reconcile.Request, delay time.Duration) {
	if due := q.world.now.Add(delay); q.due.IsZero() || due.Before(q.due) {
		q.due = due
	}
}
