package follow

import (
	"context"

	"github.com/avast/retry-go/v4"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"

	"github.com/runengine/runengine/internal/plugin/describe"
)

// ObjectsPerPage is below kubectl's 500, since a status can have 256 KiB.
const ObjectsPerPage = 200

// Feed is the changes of some objects, from the state in which the caller has last seen them.
type Feed struct {
	Objects *cache.ListWatch
	// version is empty if the objects have to be listed. known are those that exist at it.
	version string
	known   sets.Set[types.UID]
}

// feedAfter goes on from one state of one object, such as a write has returned.
func feedAfter(objects *cache.ListWatch, from describe.Object) *Feed {
	return &Feed{objects, from.GetResourceVersion(), sets.New(from.GetUID())}
}

// List reads the objects as they are now, and has Watch go on from there.
func (f *Feed) List(ctx context.Context, visit func(describe.Object)) error {
	present := sets.New[types.UID]()
	version, err := List(ctx, f.Objects, ObjectsPerPage, func(object describe.Object) {
		present.Insert(object.GetUID())
		visit(object)
	})
	if err == nil {
		f.version, f.known = version, present
	}
	return err
}

// Watch passes on every change. Of an object that was deleted while no watch could tell, it has only a
// PartialObjectMetadata with the UID. It calls onOutage at the start of each outage, and ends only with an error.
func (f *Feed) Watch(ctx context.Context, onEvent func(watch.Event), onOutage func()) error {
	onRetry := retry.OnRetry(func(try uint, _ error) {
		if try == 0 && ctx.Err() == nil {
			onOutage()
		}
	})
	connect := func(ctx context.Context, options metav1.ListOptions) (stream watch.Interface, err error) {
		err = Reconnect(ctx, func() error {
			stream, err = f.Objects.WatchWithContext(ctx, options)
			return err
		}, onRetry)
		return stream, err
	}
	return retry.Do(func() error {
		if f.version == "" {
			if err := Reconnect(ctx, func() error { return f.catchUp(ctx, onEvent) }, onRetry); err != nil {
				return err
			}
		}
		defer func() { f.version = "" }()
		return WatchFrom(ctx, f.version, connect, func(event watch.Event) {
			if uid := event.Object.(describe.Object).GetUID(); event.Type == watch.Deleted {
				f.known.Delete(uid)
			} else {
				f.known.Insert(uid)
			}
			onEvent(event)
		})
	}, retry.Context(ctx), retry.UntilSucceeded(), retry.RetryIf(IsExpired), retry.Delay(firstReconnectDelay), retry.DelayType(retry.FixedDelay))
}

// catchUp tells of the deletions first, since another object may have taken the name.
func (f *Feed) catchUp(ctx context.Context, onEvent func(watch.Event)) error {
	var present []describe.Object
	before := f.known
	if err := f.List(ctx, func(object describe.Object) { present = append(present, object) }); err != nil {
		return err
	}
	for _, uid := range sets.List(before.Difference(f.known)) {
		onEvent(watch.Event{Type: watch.Deleted, Object: &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{UID: uid}}})
	}
	for _, object := range present {
		onEvent(watch.Event{Type: watch.Modified, Object: object})
	}
	return nil
}
