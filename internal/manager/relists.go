package manager

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/packing"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// stopsFirst is an informer of engines that still hears of stops while it lists them all again, which takes
// many seconds beside thousands of finished ones. Until the list is in, it has nothing else that is new.
type stopsFirst struct {
	toolscache.SharedIndexInformer
	listening atomic.Bool

	mu       sync.Mutex
	handlers []toolscache.ResourceEventHandler
	// ahead has the stopped engines that the last relist has heard of, by their key.
	ahead map[string]*v1alpha1.RunEngine
}

const unfinished = "status.phase!=" + string(v1alpha1.PhaseCompleted) + ",status.phase!=" + string(v1alpha1.PhaseFailed) +
	",status.phase!=" + string(v1alpha1.PhaseStopped) + ",status.phase!=" + string(v1alpha1.PhaseIdle)

func newStopsFirst(source *toolscache.ListWatch, build func(toolscache.ListerWatcher) toolscache.SharedIndexInformer) *stopsFirst {
	s := &stopsFirst{}
	s.SharedIndexInformer = build(&toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
			s.listenMeanwhile(ctx, source)
			return source.ListWithContext(ctx, opts)
		},
		WatchFuncWithContext: func(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
			if ptr.Deref(opts.SendInitialEvents, false) {
				s.listenMeanwhile(ctx, source)
			}
			return source.WatchWithContext(ctx, opts)
		},
	})
	return s
}

// listenMeanwhile does nothing for the first list, before which no run is served.
func (s *stopsFirst) listenMeanwhile(ctx context.Context, source *toolscache.ListWatch) {
	if !s.HasSynced() || !s.listening.CompareAndSwap(false, true) {
		return
	}
	s.forgetWhatIsStored()
	stale := s.LastSyncResourceVersion()
	go func() {
		defer s.listening.Store(false)
		changes, err := s.catchUp(ctx, source)
		if err != nil {
			// The stops then come with the list.
			return
		}
		defer changes.Stop()
		for s.LastSyncResourceVersion() == stale {
			select {
			case change, open := <-changes.ResultChan():
				if !open {
					return
				}
				if change.Type != watch.Deleted {
					s.hear(change.Object)
				}
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
			}
		}
	}()
}

// catchUp asks the API server's cache, which finds the few among the many at once.
func (s *stopsFirst) catchUp(ctx context.Context, source *toolscache.ListWatch) (watch.Interface, error) {
	list, err := source.ListWithContext(ctx, metav1.ListOptions{FieldSelector: unfinished, ResourceVersion: "0"})
	if err != nil {
		return nil, err
	}
	if err := meta.EachListItem(list, func(item runtime.Object) error { s.hear(item); return nil }); err != nil {
		return nil, err
	}
	return source.WatchWithContext(ctx, metav1.ListOptions{FieldSelector: unfinished, ResourceVersion: list.(metav1.ListInterface).GetResourceVersion()})
}

func (s *stopsFirst) hear(object runtime.Object) {
	engine, is := packing.Unpack(object).(*v1alpha1.RunEngine)
	if !is || engine.DeletionTimestamp == nil && !enginestate.Stops(engine.Spec.EngineState) {
		return
	}
	key := toolscache.MetaObjectToName(engine).String()
	before, known, _ := s.GetIndexer().GetByKey(key) // An informer's store has no errors.
	if !known || !isNewer(engine, before) {
		return
	}
	engine = trim.Object(engine.DeepCopy()).(*v1alpha1.RunEngine)
	s.mu.Lock()
	s.ahead[key] = engine
	handlers := s.handlers
	s.mu.Unlock()
	for _, handler := range handlers {
		handler.OnUpdate(before, engine)
	}
}

func (s *stopsFirst) forgetWhatIsStored() {
	s.mu.Lock()
	defer s.mu.Unlock()
	stillAhead := map[string]*v1alpha1.RunEngine{}
	for key, engine := range s.ahead {
		if stored, known, _ := s.SharedIndexInformer.GetIndexer().GetByKey(key); known && isNewer(engine, stored) {
			stillAhead[key] = engine
		}
	}
	s.ahead = stillAhead
}

func (s *stopsFirst) AddEventHandlerWithOptions(handler toolscache.ResourceEventHandler, opts toolscache.HandlerOptions) (toolscache.ResourceEventHandlerRegistration, error) {
	s.mu.Lock()
	s.handlers = append(s.handlers, handler)
	s.mu.Unlock()
	return s.SharedIndexInformer.AddEventHandlerWithOptions(handler, opts)
}

func (s *stopsFirst) GetIndexer() toolscache.Indexer {
	return storeWithStops{s.SharedIndexInformer.GetIndexer(), s}
}

type storeWithStops struct {
	toolscache.Indexer
	informer *stopsFirst
}

// GetByKey is how a pass reads its engine.
func (s storeWithStops) GetByKey(key string) (any, bool, error) {
	stored, known, err := s.Indexer.GetByKey(key)
	s.informer.mu.Lock()
	defer s.informer.mu.Unlock()
	if ahead := s.informer.ahead[key]; known && ahead != nil && isNewer(ahead, stored) {
		return ahead, true, nil
	}
	return stored, known, err
}

func isNewer(engine *v1alpha1.RunEngine, stored any) bool {
	other, err := meta.Accessor(stored)
	if err != nil {
		return false
	}
	order, err := resourceversion.CompareResourceVersion(engine.ResourceVersion, other.GetResourceVersion())
	return err == nil && order > 0
}
