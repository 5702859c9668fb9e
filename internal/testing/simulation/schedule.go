package simulation

import (
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	everyMinute = "* * * * *"
	// maxCounted is how many ticks of one outage or pause the manager counts.
	maxCounted = 1000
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
		w.beginTicks(engine)
	}
	if tick := status.ScheduledTime; tick != nil && status.Run == before.Run && !tick.Equal(before.ScheduledTime) {
		w.ledger.lastTick = tick.Time
		w.tally["a waiting run that takes a newer tick"]++
		if len(w.podsOf(w.run())) > 0 {
			w.breaks(oneRunPerTick, "run %d takes the tick at %s, and has had a pod", status.Run, tick)
		}
	}
	if (status.Reason == v1alpha1.ReasonTickMissed || status.Reason == v1alpha1.ReasonSkipped) && (before.Reason != status.Reason || before.Run != status.Run) {
		w.ledger.tickRuns--
	}
	accounted := w.ledger.tickRuns
	if status.Schedule.Queued != nil {
		accounted++
	}
	for _, skipped := range status.Schedule.Skipped {
		accounted += int(skipped.Count)
		if !slices.Contains(ptr.Deref(before.Schedule, v1alpha1.ScheduleStatus{}).Skipped, skipped) {
			w.checkSkip(before, engine, skipped)
		}
	}
	minutes := minutesBetween(w.ledger.ticksFrom, status.Schedule.CountedUntil.Time)
	if before.Schedule != nil && accounted < minutes {
		// What one write may leave uncounted is not held against the next.
		uncounted := max(0, minutesBetween(before.Schedule.CountedUntil.Time, status.Schedule.CountedUntil.Time)-maxCounted)
		w.ledger.ticksFrom, minutes = w.ledger.ticksFrom.Add(time.Duration(uncounted)*time.Minute), minutes-uncounted
	}
	if accounted != minutes || status.Schedule.CountedUntil.After(w.now) {
		w.breaks(oneRunPerTick, "%d ticks have come, and %d are accounted for", minutes, accounted)
	}
}

func minutesBetween(from, to time.Time) int {
	return int(to.Truncate(time.Minute).Sub(from.Truncate(time.Minute)) / time.Minute)
}

// beginTicks counts from the manager's first look if there was an edit before that, which may have been to the schedule.
func (w *world) beginTicks(engine *v1alpha1.RunEngine) {
	w.ledger.ticksFrom = engine.CreationTimestamp.Time
	if engine.Generation > 1 {
		w.ledger.ticksFrom = engine.Status.Schedule.CountedUntil.Time
	}
}

// checkSkip is for a count of skipped ticks that has risen.
func (w *world) checkSkip(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine, skipped v1alpha1.SkippedTicks) {
	w.tally["a tick skipped as "+string(skipped.Cause)]++
	status, paused := &engine.Status, ptr.Deref(before.Schedule, v1alpha1.ScheduleStatus{}).Paused
	var hasCause bool
	switch skipped.Cause {
	case v1alpha1.SkipSuspended:
		hasCause = paused == skipped.Cause || engine.Spec.Schedule.Suspend
	case v1alpha1.SkipStopped:
		hasCause = paused == skipped.Cause || stops(engine) || deleted(engine)
	case v1alpha1.SkipUnclean:
		hasCause = w.runOf(runKey{engine.UID, before.Run}).left()
	case v1alpha1.SkipFrozen:
		hasCause = holderIn(before) != "" || holderIn(status) != ""
	case v1alpha1.SkipOverlap:
		hasCause = !before.Phase.Final() || status.Run > before.Run || before.Schedule != nil && before.Schedule.Queued != nil
	case v1alpha1.SkipLate, v1alpha1.SkipMissed:
		hasCause = w.hasLasted(skipped.Last.Time, time.Minute) || w.isPastDeadline(skipped.Last.Time, w.now)
	}
	if !hasCause {
		w.breaks(oneRunPerTick, "a tick is skipped as %s, for no cause", skipped.Cause)
	}
	if pause := status.Schedule.Paused; pause != "" && answersSpec(engine) && !engine.Spec.Schedule.Suspend && !stops(engine) && !deleted(engine) {
		w.breaks(oneRunPerTick, "the schedule is called %s, for no cause", pause)
	}
}

func (w *world) checkRunForTick(last *run, engine *v1alpha1.RunEngine) {
	status, tick := &engine.Status, engine.Status.ScheduledTime
	switch {
	case !tick.After(w.ledger.lastTick) || tick.After(w.now) || tick.Second() != 0:
		w.breaks(oneRunPerTick, "run %d is for %s, after one for %s", status.Run, tick, w.ledger.lastTick)
	case engine.Spec.Schedule.Suspend || stops(engine):
		w.breaks(oneRunPerTick, "run %d begins while the schedule is paused", status.Run)
	case last.left() && !last.acknowledged:
		w.breaks(oneRunPerTick, "run %d begins on top of what the last one left", status.Run)
	case w.isPastDeadline(tick.Time, w.pass.began):
		w.breaks(oneRunPerTick, "run %d begins %s late", status.Run, w.pass.began.Sub(tick.Time))
	}
	w.ledger.lastTick = tick.Time
	w.ledger.tickRuns++
	w.ledger.triggers++
	w.tally["a run for a tick"]++
}

// checkDeadline is for each pod that the manager creates, with the tick that it is told.
func (w *world) checkDeadline(created *workload, told string) {
	tick, err := time.Parse(time.RFC3339, told)
	if err == nil && len(w.podsOf(w.runOf(created.runKey()))) == 1 && w.isPastDeadline(tick, w.pass.began) {
		w.breaks(oneRunPerTick, "%s is created %s after its tick", created.name, w.pass.began.Sub(tick))
	}
}

func (w *world) isPastDeadline(tick, now time.Time) bool {
	deadline := w.manifest.Spec.Schedule.StartingDeadlineSeconds
	return deadline != nil && now.Sub(tick) > time.Duration(*deadline)*time.Second
}

// checkScheduleGoesOn lets a settled engine have one more tick, which only its own timer can bring. An unclean one must skip it.
func (w *world) checkScheduleGoesOn() {
	engine := w.engine
	if engine == nil || engine.Spec.Schedule == nil || stops(engine) {
		return
	}
	blocked := w.isBlocked()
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

// outcomeOfLateTick is empty unless the present run's tick is past its starting deadline.
func (w *world) outcomeOfLateTick(engine *v1alpha1.RunEngine) v1alpha1.Reason {
	switch tick := engine.Status.ScheduledTime; {
	case tick == nil || !w.isPastDeadline(tick.Time, w.now):
		return ""
	case w.run().stillSince.IsZero():
		return v1alpha1.ReasonTickMissed
	}
	return v1alpha1.ReasonSkipped
}
