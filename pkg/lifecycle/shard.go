package lifecycle

import (
	"cmp"
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
)

const (
	// defaultMoveDelay is as long as a Lease lasts. By then a manager that was paused between
	// its write to the engine and its create has either gone on, or may send nothing more.
	defaultMoveDelay = 15 * time.Second
	// handlerDelay is for an engine that is in the cache, and whose event is still to come.
	handlerDelay = 10 * time.Millisecond
	// strangerDelay gathers the events of a pod that is most likely another manager's, as a pass for it costs a live read.
	strangerDelay = time.Minute
)

// shard is what a manager needs when others serve the engines that its cache lacks. It is nil without a selector.
type shard struct {
	cache     client.Reader
	moveDelay time.Duration
	// arrivals has the engines with our finalizer. No manager creates a pod for any other.
	arrivals host.PerEngine[arrival]
}

type arrival struct {
	engine types.UID
	// servedFrom is zero if the engine got its finalizer in this shard.
	servedFrom time.Time
}

// newShard adds its own watch on engines.
func newShard(cache client.Reader, moveDelay time.Duration, watches *builder.Builder) *shard {
	s := &shard{cache: cache, moveDelay: cmp.Or(moveDelay, defaultMoveDelay)}
	watches.Watches(&v1alpha1.RunEngine{}, handler.Funcs{
		// That includes the first list, which cannot show that an engine was moved a moment ago.
		CreateFunc: func(_ context.Context, e event.CreateEvent, _ host.Queue) { s.note(e.Object, true) },
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, _ host.Queue) {
			s.note(e.ObjectNew, e.ObjectOld.GetUID() != e.ObjectNew.GetUID())
		},
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, _ host.Queue) {
			s.arrivals.Forget(client.ObjectKeyFromObject(e.Object))
		},
	})
	return s
}

func (s *shard) note(object client.Object, isNew bool) {
	key := client.ObjectKeyFromObject(object)
	switch engine, ok := object.(*v1alpha1.RunEngine); {
	case !ok || !enginestate.HasFinalizer(engine):
		s.arrivals.Forget(key)
	case isNew:
		s.arrivals.Set(key, arrival{engine.UID, time.Now().Add(s.moveDelay)})
	case s.arrivals.Get(key).engine != engine.UID:
		s.arrivals.Set(key, arrival{engine: engine.UID})
	}
}

// untilServed is positive while the engine's last manager may still be acting on it.
func (s *shard) untilServed(pass *effect.Pass) time.Duration {
	if s == nil || pass.Engine == nil || !enginestate.HasFinalizer(pass.Engine) || pass.Written[pass.Engine.UID] != nil {
		return 0
	}
	if arrived := s.arrivals.Get(client.ObjectKeyFromObject(pass.Engine)); arrived.engine == pass.Engine.UID {
		return time.Until(arrived.servedFrom)
	}
	return handlerDelay
}

// lacks reports whether the engine may be another manager's. Should it come here, that brings a pass.
func (s *shard) lacks(ctx context.Context, engine types.NamespacedName) bool {
	return s != nil && apierrors.IsNotFound(s.cache.Get(ctx, engine, &v1alpha1.RunEngine{}, client.UnsafeDisableDeepCopy))
}
