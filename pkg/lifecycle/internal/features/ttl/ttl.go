// Package ttl deletes an engine some time after its run.
package ttl

import (
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.WhileFinished.Add(expire)
}

// expire deletes the engine when its time to live is over, and its notifications are sent.
func expire(d *decide.Draft) {
	ttl, finished := d.Spec.TTLSecondsAfterFinished, d.Status.FinishTime
	if ttl == nil || finished == nil || d.Deleted() || bool(snapshot.Get[deleted](d.Parts)) {
		return
	}
	if d.Unsettled || d.Next.Cause != "" || enginestate.HasFinalizer(d.Engine) || enginestate.NeedsRestart(d.Status) || len(d.Requests) > 0 {
		return
	}
	expiry := finished.Add(timing.Seconds(*ttl))
	d.WakeAt(expiry)
	if d.Reached(expiry) && len(d.Status.Notify.Pending) == 0 {
		d.Write(deleteEngine{})
	}
}
