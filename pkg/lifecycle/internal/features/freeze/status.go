package freeze

import (
	"cmp"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// hold stops the run's clock only while nothing of it is under way, so a worker that hangs still times out.
func hold(d *decide.Draft, holder *v1alpha1.FreezeHolder, standsStill bool) {
	d.Status.Freeze = cmp.Or(d.Status.Freeze, &v1alpha1.FreezeStatus{})
	d.Status.Freeze.Holder = holder
	if standsStill {
		d.Status.Freeze.Since = cmp.Or(d.Status.Freeze.Since, d.Timestamp())
	} else {
		startClock(d)
	}
	if holder.Until != nil {
		d.WakeAt(holder.Until.Time)
	}
	if freeze.Holder(knownTo(d.View).cached, d.Engine, d.Now) == nil {
		// A watch that has not shown the freeze may not show its end.
		d.WakeAt(d.NextCreation())
	}
}

func thaw(d *decide.Draft) {
	if enginestate.Frozen(d.Status) != nil {
		startClock(d)
		d.Status.Freeze.Holder, d.Status.Freeze.ThawTime = nil, d.Timestamp()
	}
}

func startClock(d *decide.Draft) {
	if status := d.Status.Freeze; status.Since != nil {
		status.HeldSeconds += int32(max(d.Timestamp().Sub(status.Since.Time), 0) / time.Second)
		status.Since = nil
	}
}

func pause(v decide.View) decide.Pause {
	status := ptr.Deref(v.Status.Freeze, v1alpha1.FreezeStatus{})
	return decide.Pause{Now: status.Since != nil, Past: timing.Seconds(status.HeldSeconds)}
}

func forget(d *decide.Draft, _ decide.Trigger) {
	d.Status.Freeze = nil
}

func tell(before, after *v1alpha1.RunEngineStatus) (events effect.Events) {
	switch was, is := enginestate.Frozen(enginestate.EarlierInRun(before, after)), enginestate.Frozen(after); {
	case is != nil && is.Problem != "" && (was == nil || was.Problem == ""):
		events.Warn(v1alpha1.EventInvalidFreeze, "Hold", "%s", freeze.Describe(is, "the run"))
	case is != nil && was == nil:
		events.Tell(string(v1alpha1.ReasonFrozen), "Hold", "%s", freeze.Describe(is, "the run"))
	}
	return events
}
