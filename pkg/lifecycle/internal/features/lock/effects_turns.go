package lock

import (
	"context"
	"errors"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

var errLockBusy = apierrors.NewConflict(schema.GroupResource{Resource: "runlocks"}, "", errors.New("another pass is changing it"))

// turns has this process change each lock in turn. Only that keeps a burst from being mostly conflicts.
type turns struct {
	mu    sync.Mutex
	taken map[types.NamespacedName]chan struct{}
}

// take gives up soon, so that a lock whose calls hang does not hold up every pass.
func (t *turns) take(ctx context.Context, lock types.NamespacedName) (done func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, timing.SlowPass)
	defer cancel()
	for {
		over, taken := t.tryTake(lock)
		if taken {
			return func() { t.giveBack(lock) }, nil
		}
		select {
		case <-over:
		case <-ctx.Done():
			return nil, errLockBusy
		}
	}
}

// tryTake returns the channel that closes when the present turn is over.
func (t *turns) tryTake(lock types.NamespacedName) (over chan struct{}, taken bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if over := t.taken[lock]; over != nil {
		return over, false
	}
	t.taken[lock] = make(chan struct{})
	return nil, true
}

func (t *turns) giveBack(lock types.NamespacedName) {
	t.mu.Lock()
	defer t.mu.Unlock()
	close(t.taken[lock])
	delete(t.taken, lock)
}
