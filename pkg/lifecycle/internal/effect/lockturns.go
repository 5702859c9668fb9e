package effect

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

// LockTurns has this process change each lock in turn. Only that keeps a burst from being mostly conflicts.
type LockTurns struct {
	mu    sync.Mutex
	taken map[types.NamespacedName]chan struct{}
}

// take gives up soon, so that a lock whose requests hang does not keep every worker.
func (t *LockTurns) take(ctx context.Context, lock types.NamespacedName) (done func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, timing.SlowPass)
	defer cancel()
	for {
		t.mu.Lock()
		over, busy := t.taken[lock]
		if !busy {
			if over = make(chan struct{}); t.taken == nil {
				t.taken = map[types.NamespacedName]chan struct{}{}
			}
			t.taken[lock] = over
		}
		if t.mu.Unlock(); !busy {
			return func() {
				t.mu.Lock()
				defer t.mu.Unlock()
				delete(t.taken, lock)
				close(over)
			}, nil
		}
		select {
		case <-over:
		case <-ctx.Done():
			return nil, errLockBusy
		}
	}
}
