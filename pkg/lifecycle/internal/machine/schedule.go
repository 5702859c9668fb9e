package machine

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/schedule"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

const (
	// outageDelay is how late a tick is seen before the manager may have been away.
	outageDelay = 10 * time.Second
	// maxLateness is more than any load explains.
	maxLateness = 5 * time.Minute
)

// recordTicks queues or skips each tick that has come. A tick moves countedUntil in the same
// write that queues it or begins its run, so no crash loses or repeats it.
func (d *decision) recordTicks() {
	spec := d.spec.Schedule
	if spec == nil {
		d.status.Schedule = nil
		return
	}
	ticks, err := schedule.Parse(spec.Cron, spec.TimeZone)
	d.openSchedule(err == nil)
	status, pause := d.status.Schedule, d.pause()
	if status.Paused != "" && status.Paused != pause && err == nil {
		passed := ticks.Between(status.CountedUntil.Time, d.now)
		d.skipTicks(status.Paused, passed.Count, passed.Last)
		d.countUntilNow()
	}
	switch status.Paused, status.Next, status.Problem = pause, nil, ""; {
	case err != nil:
		status.Problem = text.Paragraph(text.Line("No tick starts a run, because "+err.Error(), enginestate.MaxCause))
	case pause == "":
		d.takeTicks(ticks)
		status.Next = new(metav1.NewTime(ticks.Next(status.CountedUntil.Time)))
		d.wakeAt(status.Next.Time)
	}
	d.reviewQueuedTick()
	d.keepPlaceForLock()
}

// openSchedule counts a new or edited schedule's ticks from now, so that the edit starts nothing.
func (d *decision) openSchedule(valid bool) {
	present := digest.Of([]string{d.spec.Schedule.Cron, d.spec.Schedule.TimeZone})
	switch status := d.status.Schedule; {
	case status == nil && d.Engine.Generation == 1 && !enginestate.HasStatus(d.Engine):
		d.status.Schedule = &v1alpha1.ScheduleStatus{Digest: present, CountedUntil: d.Engine.CreationTimestamp}
	case status == nil:
		d.status.Schedule = &v1alpha1.ScheduleStatus{Digest: present, CountedUntil: *d.timestamp()}
	case status.Digest != present || valid && status.Problem != "":
		if status.Next != nil && d.reached(status.Next.Time) {
			d.skipTicks(v1alpha1.SkipMissed, 1, status.Next.Time)
		}
		status.Digest = present
		d.countUntilNow()
	}
}

// countUntilNow never goes back, as the last leader's clock may have been ahead.
func (d *decision) countUntilNow() {
	if status := d.status.Schedule; status.CountedUntil.Before(d.timestamp()) {
		status.CountedUntil = *d.timestamp()
	}
}

func (v view) pause() v1alpha1.SkipCause {
	switch {
	case v.stopped() || v.deleted():
		return v1alpha1.SkipStopped
	case v.spec.Schedule.Suspend:
		return v1alpha1.SkipSuspended
	}
	return ""
}

// takeTicks lets only the latest have a run.
func (d *decision) takeTicks(ticks schedule.Schedule) {
	from := d.status.Schedule.CountedUntil.Time
	due := ticks.Between(from, d.now)
	if due.Count == 0 {
		return
	}
	away := ticks.Between(from, d.lastOutageEnd())
	if away.Count == due.Count {
		away.Count, away.Last = due.Count-1, due.BeforeLast
	}
	d.status.Schedule.CountedUntil = metav1.NewTime(due.Last)
	d.skipTicks(v1alpha1.SkipMissed, away.Count, away.Last)
	d.skipTicks(d.whyOvertaken(), due.Count-1-away.Count, due.BeforeLast)
	switch {
	case d.pastDeadline(due.Last):
		d.skipTicks(v1alpha1.SkipMissed, 1, due.Last)
	case d.overlap() == v1alpha1.OverlapSkip && d.busyAt(due.Last):
		d.skipTicks(v1alpha1.SkipOverlap, 1, due.Last)
	default:
		d.skipQueuedTick(v1alpha1.SkipOverlap)
		d.status.Schedule.Queued = new(metav1.NewTime(due.Last))
	}
}

// lastOutageEnd is the time since which this manager has been there for the engine's ticks.
func (v view) lastOutageEnd() time.Time {
	if earliest := v.now.Add(-maxLateness); earliest.After(v.ServingSince) {
		return earliest
	}
	return v.ServingSince
}

// whyOvertaken is for ticks that a manager at work has seen only together with a later one.
func (v view) whyOvertaken() v1alpha1.SkipCause {
	switch {
	case !v.status.Phase.Final():
		return v1alpha1.SkipOverlap
	case enginestate.NeedsRestart(v.status):
		return v1alpha1.SkipUnclean
	}
	return v1alpha1.SkipLate
}

// busyAt is false for a run that only an outage has kept from ending before the tick.
func (v view) busyAt(tick time.Time) bool {
	if v.status.Phase.Final() {
		return false
	}
	endedBefore := func(end *metav1.Time) bool { return end != nil && end.Time.Before(tick) }
	pods := v.runnerPods()
	working := len(pods) < len(v.workers()) || slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return !endedBefore(runner.WorkOf(pod).FinishTime) })
	return working && !endedBefore(v.attempt().FinishTime) || !v.reached(tick.Add(outageDelay))
}

// reviewQueuedTick skips one that can no longer have its run.
func (d *decision) reviewQueuedTick() {
	switch tick := d.queuedTick(); {
	case tick == nil:
	case d.pause() != "":
		d.skipQueuedTick(d.pause())
	case enginestate.NeedsRestart(d.status):
		d.skipQueuedTick(v1alpha1.SkipUnclean)
	case d.pastDeadline(tick.Time):
		d.skipQueuedTick(v1alpha1.SkipMissed)
	}
}

// keepPlaceForLock spares a run that only waits for its lock from being replaced by one at the end of
// that queue. It takes the newer tick, or goes in that tick's place if a person asked for it.
func (d *decision) keepPlaceForLock() {
	tick := d.queuedTick()
	if tick == nil || d.overlap() != v1alpha1.OverlapReplace || !d.lockIs(v1alpha1.LockWaiting) || !d.awaitsFirstPod() {
		return
	}
	if d.status.ScheduledTime != nil {
		d.status.ScheduledTime, d.status.Schedule.Queued = tick, d.status.ScheduledTime
	}
	d.skipQueuedTick(v1alpha1.SkipOverlap)
}

// tickInTime holds the starting deadline until the run's first pod, whatever that waits for.
func tickInTime(v view) result {
	tick, schedule := v.status.ScheduledTime, v.spec.Schedule
	if tick == nil || schedule == nil || schedule.StartingDeadlineSeconds == nil || !v.awaitsFirstPod() || v.status.Settings == nil {
		return result{}
	}
	if !v.pastDeadline(tick.Time) {
		return result{}.askAgainAt(tick.Add(timing.Seconds(*schedule.StartingDeadlineSeconds) + time.Second))
	}
	d := v.draft()
	d.skipTicks(v1alpha1.SkipMissed, 1, tick.Time)
	return endAs(v1alpha1.ReasonTickMissed, "Nothing was run for the tick at %s, because its startingDeadlineSeconds of %d passed. It was still waiting: %s",
		text.Time(tick.Time), *schedule.StartingDeadlineSeconds, v.status.Message).from(d)
}

func (v view) pastDeadline(tick time.Time) bool {
	deadline := v.spec.Schedule.StartingDeadlineSeconds
	return deadline != nil && v.now.After(tick.Add(timing.Seconds(*deadline)))
}

func (v view) overlap() v1alpha1.OverlapPolicy {
	if v.spec.Schedule == nil || v.spec.Schedule.Overlap == "" {
		return v1alpha1.OverlapSkip
	}
	return v.spec.Schedule.Overlap
}

func (d *decision) skipQueuedTick(cause v1alpha1.SkipCause) {
	if tick := d.queuedTick(); tick != nil {
		d.skipTicks(cause, 1, tick.Time)
		d.status.Schedule.Queued = nil
	}
}

func (d *decision) skipTicks(cause v1alpha1.SkipCause, count int32, last time.Time) {
	if count == 0 {
		return
	}
	if cause != v1alpha1.SkipSuspended && cause != v1alpha1.SkipStopped {
		d.status.Schedule.SkippedInARow += count
	}
	skipped := &d.status.Schedule.Skipped
	i := slices.IndexFunc(*skipped, func(s v1alpha1.SkippedTicks) bool { return s.Cause == cause })
	if i < 0 {
		i, *skipped = len(*skipped), append(*skipped, v1alpha1.SkippedTicks{Cause: cause})
	}
	(*skipped)[i].Count += count
	if (*skipped)[i].Last.Time.Before(last) {
		(*skipped)[i].Last = metav1.NewTime(last)
	}
}

// endRowOfSkips begins the count anew once the engine gets on: a run has its first pod, or has had one and
// left nothing, or a person has dealt with what it left.
func (d *decision) endRowOfSkips() {
	before, after := &d.Engine.Status, d.status
	if before.Run != after.Run {
		before = &v1alpha1.RunEngineStatus{}
	}
	endedCleanly := hadPod(after) && after.Phase.Final() && !before.Phase.Final() && enginestate.LeftBehind(after) == ""
	if after.Schedule != nil && (hadPod(after) && !hadPod(before) || endedCleanly || after.Acknowledged && !before.Acknowledged) {
		after.Schedule.SkippedInARow = 0
	}
}

// tickQueued takes turns with requests under Queue and Replace, which could otherwise keep them waiting for ever.
func tickQueued(v view) request {
	tick := v.queuedTick()
	if tick == nil || enginestate.NeedsRestart(v.status) {
		return request{}
	}
	if next := v.nextRequest(); v.overlap() != v1alpha1.OverlapSkip && next != nil && next.CreationTimestamp.Before(tick) {
		return request{}
	}
	return request{v1alpha1.TriggerSchedule, fmt.Sprintf("the schedule had a tick at %s", text.Time(tick.Time))}
}

// takeTick is for a run that begins.
func (d *decision) takeTick(trigger v1alpha1.Trigger) {
	switch d.status.ScheduledTime = nil; {
	case trigger == v1alpha1.TriggerSchedule:
		d.status.ScheduledTime, d.status.Schedule.Queued = d.queuedTick(), nil
	case d.overlap() != v1alpha1.OverlapQueue:
		d.skipQueuedTick(v1alpha1.SkipOverlap)
	}
}

func replacedByTick(v view) result {
	if v.overlap() != v1alpha1.OverlapReplace || v.queuedTick() == nil {
		return result{}
	}
	return endAs(v1alpha1.ReasonRestarted, "Replaced by the run for the tick at %s.", text.Time(v.queuedTick().Time))
}

// noteSuccess is for a run that has ended.
func (d *decision) noteSuccess() {
	if status := d.status; status.Schedule != nil && status.Phase == v1alpha1.PhaseCompleted && enginestate.LeftBehind(status) == "" {
		status.Schedule.LastSuccess = status.FinishTime
	}
}
