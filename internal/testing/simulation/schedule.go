package simulation

import (
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

const (
	oneRunPerTick = "a tick starts one run or says why not"

	everyMinute = "* * * * *"
)

func (w *world) userSuspends(c *choice) {
	w.setSuspend(c.oneIn(2))
}

func (w *world) setSuspend(suspend bool) {
	if w.engine != nil && w.engine.Spec.Schedule != nil && w.engine.Spec.Schedule.Suspend != suspend {
		w.edit(map[bool]string{true: "suspend", false: "no suspend"}[suspend], func(spec *v1alpha1.RunEngineSpec) { spec.Schedule.Suspend = suspend })
	}
}

// tickReplacesRun reports whether a tick has asked for the run's end, as an edit can.
func (w *world) tickReplacesRun() bool {
	e := w.engine
	return e != nil && e.Spec.Schedule != nil && e.Spec.Schedule.Overlap == v1alpha1.OverlapReplace &&
		e.Status.StartTime != nil && w.now.Truncate(time.Minute).After(e.Status.StartTime.Time)
}

// checkTicks is for each status. It counts the minutes itself.
func (w *world) checkTicks(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	status := &engine.Status
	if status.Schedule == nil {
		return
	}
	if before.Schedule == nil {
		// An edit before the manager's first look may have been to the schedule.
		if w.ledger.ticksFrom = engine.CreationTimestamp.Time; engine.Generation > 1 {
			w.ledger.ticksFrom = status.Schedule.CountedUntil.Time
		}
	}
	if tick := status.ScheduledTime; tick != nil && status.Run != before.Run {
		w.checkRunForTick(before, engine)
	}
	if tick := status.ScheduledTime; tick != nil && status.Run == before.Run && !tick.Equal(before.ScheduledTime) {
		if w.ledger.lastTick = tick.Time; slices.ContainsFunc(w.workloadsOf(engine.UID), func(wl *workload) bool { return wl.origin.Run == status.Run }) {
			w.breaks(oneRunPerTick, "run %d takes the tick at %s, and has had a pod", status.Run, tick)
		}
		w.tally["a waiting run that takes a newer tick"]++
	}
	if status.Reason == v1alpha1.ReasonTickMissed && (before.Reason != status.Reason || before.Run != status.Run) {
		w.ledger.tickRuns--
	}
	accounted := w.ledger.tickRuns
	if status.Schedule.Queued != nil {
		accounted++
	}
	for _, skipped := range status.Schedule.Skipped {
		accounted += int(skipped.Count)
	}
	for _, skipped := range enginestate.NewlySkipped(before, status) {
		w.tally["a tick skipped as "+string(skipped.Cause)]++
		w.ledger.longPause = w.ledger.longPause || skipped.Count >= 999
	}
	minutes := int(status.Schedule.CountedUntil.Truncate(time.Minute).Sub(w.ledger.ticksFrom.Truncate(time.Minute)) / time.Minute)
	if accounted != minutes && !w.ledger.longPause {
		w.breaks(oneRunPerTick, "%d ticks have come, and %d are accounted for", minutes, accounted)
	}
}

func (w *world) checkRunForTick(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	status, tick := &engine.Status, engine.Status.ScheduledTime
	deadline, late := engine.Spec.Schedule.StartingDeadlineSeconds, w.passBegan.Sub(tick.Time)
	switch {
	case !tick.After(w.ledger.lastTick) || tick.After(w.now) || tick.Second() != 0:
		w.breaks(oneRunPerTick, "run %d is for %s, after one for %s", status.Run, tick, w.ledger.lastTick)
	case engine.Spec.Schedule.Suspend || enginestate.Stops(engine.Spec.EngineState):
		w.breaks(oneRunPerTick, "run %d begins while the schedule is paused", status.Run)
	case enginestate.Unclean(before) && !before.Acknowledged && before.Phase.Final():
		w.breaks(oneRunPerTick, "run %d begins on top of what the last one left", status.Run)
	case deadline != nil && late > time.Duration(*deadline)*time.Second:
		w.breaks(oneRunPerTick, "run %d begins %s late", status.Run, late)
	}
	w.ledger.lastTick = tick.Time
	w.ledger.tickRuns++
	w.ledger.requests++
	w.tally["a run for a tick"]++
}

// checkDeadline is for each pod that the manager creates, with the tick that it is told.
func (w *world) checkDeadline(created *workload, told string) {
	tick, err := time.Parse(time.RFC3339, told)
	if err != nil || w.manifest.Spec.Schedule.StartingDeadlineSeconds == nil || !w.firstOfItsRun(created) {
		return
	}
	if late := w.passBegan.Sub(tick); late > time.Duration(*w.manifest.Spec.Schedule.StartingDeadlineSeconds)*time.Second {
		w.breaks(oneRunPerTick, "%s is created %s after its tick", created.name, late)
	}
}

func (w *world) firstOfItsRun(created *workload) bool {
	return !slices.ContainsFunc(w.workloadsOf(created.engine), func(wl *workload) bool { return wl != created && wl.origin.Run == created.origin.Run })
}

// checkScheduleGoesOn lets a settled engine have one more tick, which only its own timer can bring. An unclean one must skip it.
func (w *world) checkScheduleGoesOn() {
	engine := w.engine
	if engine == nil || engine.Spec.Schedule == nil || enginestate.Stops(engine.Spec.EngineState) {
		return
	}
	blocked := enginestate.Unclean(&engine.Status) && !engine.Status.Acknowledged
	w.setSuspend(false)
	w.allCatchUp()
	tick := w.now.Truncate(time.Minute).Add(time.Minute)
	for !w.manager.engines.due.IsZero() && !w.manager.engines.due.After(tick) && w.broken == nil {
		w.advance(w.manager.engines.due)
		w.allCatchUp()
	}
	switch ran := w.ledger.lastTick.Equal(tick); {
	case !ran && !blocked:
		w.breaks(oneRunPerTick, "the tick at %s gets no run", tick)
	case ran && blocked:
		w.breaks(oneRunPerTick, "the tick at %s runs over what the last run has left", tick)
	}
	w.setSuspend(true)
	w.comeToRest()
}
