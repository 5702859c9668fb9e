package fairqueue

import (
	"time"

	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// The priorities say which engine comes first when it is their namespace's turn.
const (
	Urgent = 1
	Normal = 0
	Low    = handler.LowPriority
)

// wish is all that has been asked for one engine since its last pass began: the highest priority, and the soonest time.
type wish struct {
	priority int
	// timer is nil once the time has come.
	timer *time.Timer
	due   time.Time
	// line is where it waits for its pass, if it does.
	line *line
}

// line is first in, first out. An engine that has moved to another line stays in this one until it is passed over.
type line []reconcile.Request

func (w *wish) stopTimer() {
	if w.timer != nil {
		w.timer.Stop()
		w.timer = nil
	}
}
