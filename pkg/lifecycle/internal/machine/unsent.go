package machine

import (
	"time"

	"github.com/runengine/runengine/internal/model/enginestate"
)

// A notification is stored only in its engine, so the engine keeps its finalizer until the sinks have taken it.

const (
	// sinkPatience outlasts a failover of the manager and a restart of a sink. A new engine of that name waits so long too.
	sinkPatience = time.Minute

	noteNewsHolds = "The deleted engine stays for up to a minute, until its notifications are sent; set engineState to kill to let it go."
)

// newsHolds is true for a finished engine that must not go with notifications that no sink has.
func (v view) newsHolds() bool {
	unsent := len(v.status.Notify.Pending) > 0 || len(v.newsOfEnd()) > 0
	return unsent && v.status.Phase.Final() && !v.killed() && (!v.deleted() || enginestate.HasFinalizer(v.Engine) && !v.reached(v.newsDeadline()))
}

// newsDeadline is for a deleted engine. The deletion may be what has ended its run.
func (v view) newsDeadline() time.Time {
	if finished := v.status.FinishTime; finished != nil && finished.After(v.Engine.DeletionTimestamp.Time) {
		return finished.Add(sinkPatience)
	}
	return v.Engine.DeletionTimestamp.Add(sinkPatience)
}
