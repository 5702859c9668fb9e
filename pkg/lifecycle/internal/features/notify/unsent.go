package notify

import (
	"time"

	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// A notification is stored only in its engine, so the engine keeps its finalizer until the sinks have taken it.

const (
	// sinkPatience outlasts a failover of the manager and a restart of a sink. A new engine of that name waits so long too.
	sinkPatience = time.Minute

	noteNewsHolds = "The deleted engine stays for up to a minute, until its notifications are sent; set engineState to kill to let it go."
)

func holdOf(v decide.View) decide.Hold {
	switch {
	case !newsHolds(v):
		return decide.NoHold
	case len(newsOfEnd(v)) > 0:
		return decide.AddFinalizer
	}
	return decide.KeepFinalizer
}

// newsHolds is true for a finished engine that must not go with notifications that no sink has.
func newsHolds(v decide.View) bool {
	unsent := len(v.Status.Notify.Pending) > 0 || len(newsOfEnd(v)) > 0
	return unsent && v.Status.Phase.Final() && !v.Killed() && (!v.Deleted() || enginestate.HasFinalizer(v.Engine) && !v.Reached(newsDeadline(v)))
}

// newsDeadline is for a deleted engine. The deletion may be what has ended its run.
func newsDeadline(v decide.View) time.Time {
	if finished := v.Status.FinishTime; finished != nil && finished.After(v.Engine.DeletionTimestamp.Time) {
		return finished.Add(sinkPatience)
	}
	return v.Engine.DeletionTimestamp.Add(sinkPatience)
}
