package lifecycle

import (
	"context"
	"slices"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
)

// waker lets one engine's pass ask for another's.
type waker struct {
	// namespaces are the manager's, or empty for all. A lock's waiter may be another manager's.
	namespaces []string
	queue      atomic.Pointer[host.Queue]
}

// start makes the waker a source of the controller's, which starts before any pass.
func (w *waker) start(_ context.Context, engines host.Queue) error {
	w.queue.Store(&engines)
	return nil
}

func (w *waker) wake(engine types.NamespacedName) {
	if len(w.namespaces) == 0 || slices.Contains(w.namespaces, engine.Namespace) {
		(*w.queue.Load()).Add(reconcile.Request{NamespacedName: engine})
	}
}
