// Package notify tells sinks of what needs a person.
//
// A notification is stored in the same write as what it tells of, is sent outside the passes, and
// is removed once the deliverer is done with it. No run waits for that.
package notify

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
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
