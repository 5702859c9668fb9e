package lifecycle

import (
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/pkg/lifecycle/internal/fairqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// A lane limits how many passes the engines of one sort have at once.
type lane struct {
	places chan struct{}
	// whenFull is how to come back: waiting for a place would keep a goroutine.
	whenFull reconcile.Result
}

type lanes struct {
	// slow leaves room for other engines while some have calls that hang.
	slow lane
	// large bounds memory: a pass holds several copies of the engine's inputs.
	large lane
}

func newLanes(passes int) lanes {
	return lanes{
		slow:  lane{make(chan struct{}, max(1, passes/2)), reconcile.Result{RequeueAfter: timing.SlowPass, Priority: new(fairqueue.Low)}},
		large: lane{make(chan struct{}, max(1, passes/4)), reconcile.Result{RequeueAfter: 100 * time.Millisecond}},
	}
}

// of is nil for most engines. An edit, such as a stop, gets one pass outside the slow lane.
func (l *lanes) of(s *snapshot.Snapshot) *lane {
	switch {
	case s.Engine == nil:
	case s.Remembered.SlowGeneration == s.Engine.Generation:
		return &l.slow
	case s.Inputs == nil:
		return &l.large
	}
	return nil
}
