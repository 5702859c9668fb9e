// Package notify tells sinks of what needs a person.
//
// A notification is stored in the same write as what it tells of, is sent outside the passes, and
// is removed once the deliverer is done with it. No run waits for that.
package notify

import (
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify/delivery"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Register adds the feature.
func Register(p *decide.Points) {
	snapshot.Edit[Services](&p.Services).Deliverer = delivery.New(nil, nil)
	p.Setups.Add(setUp)
	p.Observers.Add(observe)
	p.AfterPass.Add(handOver)
	p.Refresh.Add(noteDeliveries)
	p.DecisionEnds.Add(explain, markRequests)
	p.BeforeStore.Add(forgetDelivered, queue)
	p.Events.Add(warn)
	p.AfterSweep.Add(askSeriesForRecovery)
	p.Holds.Add(holdOf)
}

func unusableSinkNote(status *v1alpha1.RunEngineStatus) string {
	for _, problem := range status.Notify.Problems {
		if problem.State == v1alpha1.SinkUnusable {
			return "Sink " + problem.Sink + " gets no notifications: see status.notify.problems."
		}
	}
	return ""
}

func warn(before, after *v1alpha1.RunEngineStatus) (events effect.Events) {
	for _, problem := range after.Notify.Problems {
		if problem.State == v1alpha1.SinkUnusable && !slices.Contains(before.Notify.Problems, problem) {
			events.Warn(v1alpha1.EventSinkUnusable, "Notify "+problem.Sink, "Sink %s gets no notifications. %s", problem.Sink, problem.Message)
		}
	}
	if dropped := after.Notify.Dropped - before.Notify.Dropped; dropped > 0 {
		events.Warn(v1alpha1.EventNotificationGivenUp, "Notify", "Gave up on the oldest notifications, %d in all, because too many were pending.", dropped)
	}
	return events
}

func explain(d *decide.Draft) {
	d.Note(unusableSinkNote(d.Status))
	if d.Deleted() && newsHolds(d.View) {
		d.Note(text.OnlyIf(d.Hold() < decide.KeepInputs, noteNewsHolds))
		d.WakeAt(newsDeadline(d.View))
	}
}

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
