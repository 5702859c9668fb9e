package schedule

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/schedule"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

const (
	// outageDelay is how late a tick is seen before the manager may have been away.
	outageDelay = 10 * time.Second
	// maxLateness is more than any load explains.
	maxLateness = 5 * time.Minute
)

// countTicks queues or skips each tick that has come. A tick moves countedUntil in the same
// write that queues it or begins its run, so no crash loses or repeats it.
func countTicks(d *decide.Draft) {
	spec := d.Spec.Schedule
	if spec == nil {
		d.Status.Schedule = nil
		return
	}
	ticks, err := schedule.Parse(spec.Cron, spec.TimeZone)
	open(d, err == nil)
	status, pause := d.Status.Schedule, pausedAs(d.View)
	if status.Paused != "" && status.Paused != pause && err == nil {
		passed := ticks.Between(status.CountedUntil.Time, d.Now)
		skipTicks(d, status.Paused, passed.Count, passed.Last)
		countUntilNow(d)
	}
	status.Paused, status.Next, status.Problem = pause, nil, ""
	switch {
	case err != nil:
		status.Problem = text.Paragraph(text.Line("No tick starts a run, because "+err.Error(), enginestate.MaxCause))
	case pause == "":
		takeTicks(d, ticks)
		status.Next = new(metav1.NewTime(ticks.Next(status.CountedUntil.Time)))
		d.WakeAt(status.Next.Time)
	}
	reviewQueuedTick(d)
	keepPlace(d)
}

// open counts a new or edited schedule's ticks from now, so that the edit starts nothing.
func open(d *decide.Draft, valid bool) {
	present := digest.Of([]string{d.Spec.Schedule.Cron, d.Spec.Schedule.TimeZone})
	switch status := d.Status.Schedule; {
	case status == nil && d.Engine.Generation == 1 && !enginestate.HasStatus(d.Engine):
		d.Status.Schedule = &v1alpha1.ScheduleStatus{Digest: present, CountedUntil: d.Engine.CreationTimestamp}
	case status == nil:
		d.Status.Schedule = &v1alpha1.ScheduleStatus{Digest: present, CountedUntil: *d.Timestamp()}
	case status.Digest != present || valid && status.Problem != "":
		if status.Next != nil && d.Reached(status.Next.Time) {
			skipTicks(d, v1alpha1.SkipMissed, 1, status.Next.Time)
		}
		status.Digest = present
		countUntilNow(d)
	}
}

// countUntilNow never goes back, as the last leader's clock may have been ahead.
func countUntilNow(d *decide.Draft) {
	if status := d.Status.Schedule; status.CountedUntil.Before(d.Timestamp()) {
		status.CountedUntil = *d.Timestamp()
	}
}

func pausedAs(v decide.View) v1alpha1.SkipCause {
	switch {
	case v.Stopped() || v.Deleted():
		return v1alpha1.SkipStopped
	case v.Spec.Schedule.Suspend:
		return v1alpha1.SkipSuspended
	}
	return ""
}

// takeTicks lets only the latest have a run.
func takeTicks(d *decide.Draft, ticks schedule.Schedule) {
	from := d.Status.Schedule.CountedUntil.Time
	due := ticks.Between(from, d.Now)
	if due.Count == 0 {
		return
	}
	away := ticks.Between(from, lastOutageEnd(d.View))
	if away.Count == due.Count {
		away.Count, away.Last = due.Count-1, due.BeforeLast
	}
	d.Status.Schedule.CountedUntil = metav1.NewTime(due.Last)
	skipTicks(d, v1alpha1.SkipMissed, away.Count, away.Last)
	skipTicks(d, whyOvertaken(d.View), due.Count-1-away.Count, due.BeforeLast)
	switch {
	case pastDeadline(d.View, due.Last):
		skipTicks(d, v1alpha1.SkipMissed, 1, due.Last)
	case overlap(d.View) == v1alpha1.OverlapSkip && busyAt(d.View, due.Last):
		skipTicks(d, v1alpha1.SkipOverlap, 1, due.Last)
	default:
		skipQueuedTick(d, v1alpha1.SkipOverlap)
		d.Status.Schedule.Queued = new(metav1.NewTime(due.Last))
	}
}

// lastOutageEnd is the time since which this manager has been there for the engine's ticks.
func lastOutageEnd(v decide.View) time.Time {
	if earliest := v.Now.Add(-maxLateness); earliest.After(v.ServingSince) {
		return earliest
	}
	return v.ServingSince
}

// whyOvertaken is for ticks that a manager at work has seen only together with a later one.
func whyOvertaken(v decide.View) v1alpha1.SkipCause {
	switch {
	case !v.Status.Phase.Final():
		return v1alpha1.SkipOverlap
	case enginestate.NeedsRestart(v.Status):
		return v1alpha1.SkipUnclean
	}
	return v1alpha1.SkipLate
}

// busyAt is false for a run that only an outage has kept from ending before the tick.
func busyAt(v decide.View, tick time.Time) bool {
	if v.Status.Phase.Final() {
		return false
	}
	endedBefore := func(end *metav1.Time) bool { return end != nil && end.Time.Before(tick) }
	pods := attempt.RunnerPods(v)
	working := len(pods) < len(attempt.Workers(v)) || slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return !endedBefore(runner.WorkOf(pod).FinishTime) })
	return working && !endedBefore(v.Attempt().FinishTime) || !v.Reached(tick.Add(outageDelay))
}

// reviewQueuedTick skips one that can no longer have its run.
func reviewQueuedTick(d *decide.Draft) {
	switch tick := enginestate.QueuedTick(d.Status); {
	case tick == nil:
	case pausedAs(d.View) != "":
		skipQueuedTick(d, pausedAs(d.View))
	case enginestate.NeedsRestart(d.Status):
		skipQueuedTick(d, v1alpha1.SkipUnclean)
	case pastDeadline(d.View, tick.Time):
		skipQueuedTick(d, v1alpha1.SkipMissed)
	}
}

func warn(before, after *v1alpha1.RunEngineStatus) (events effect.Events) {
	if problem := problemOf(after); problem != "" && problem != problemOf(before) {
		events.Warn(v1alpha1.EventInvalidSchedule, "Schedule", "%s", problem)
	}
	for _, skipped := range enginestate.NewlySkipped(before, after) {
		if why := whySkipped[skipped.Cause]; why != "" {
			events.Warn(v1alpha1.EventTickSkipped, string(skipped.Cause), "The tick at %s%s started no run, because %s.",
				text.Time(skipped.Last.Time), text.OnlyIf(skipped.Count > 1, fmt.Sprintf(" and %d before it", skipped.Count-1)), why)
		}
	}
	return events
}

// whySkipped lacks the causes that someone has asked for.
var whySkipped = map[v1alpha1.SkipCause]string{
	v1alpha1.SkipOverlap: "another run was under way",
	v1alpha1.SkipLate:    "the manager was too busy to see it before a later tick",
	v1alpha1.SkipMissed:  "no manager was running until a later tick, or startingDeadlineSeconds had passed",
	v1alpha1.SkipUnclean: "the last cleanup left something; deal with that, then acknowledge it",
}

func skipQueuedTick(d *decide.Draft, cause v1alpha1.SkipCause) {
	if tick := enginestate.QueuedTick(d.Status); tick != nil {
		skipTicks(d, cause, 1, tick.Time)
		d.Status.Schedule.Queued = nil
	}
}

func skipTicks(d *decide.Draft, cause v1alpha1.SkipCause, count int32, last time.Time) {
	if count == 0 {
		return
	}
	if cause == v1alpha1.SkipOverlap && enginestate.Frozen(d.Status) != nil {
		cause = v1alpha1.SkipFrozen
	}
	if whySkipped[cause] != "" {
		d.Status.Schedule.SkippedInARow += count
	}
	skipped := &d.Status.Schedule.Skipped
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
func endRowOfSkips(d *decide.Draft) {
	if d.Status.Schedule == nil {
		return
	}
	before, after := enginestate.EarlierInRun(&d.Engine.Status, d.Status), d.Status
	endedCleanly := after.Phase.Final() && !before.Phase.Final() && enginestate.LeftBehind(after) == ""
	if enginestate.HadPod(after) && (!enginestate.HadPod(before) || endedCleanly) || after.Acknowledged && !before.Acknowledged {
		after.Schedule.SkippedInARow = 0
	}
}

func problemOf(status *v1alpha1.RunEngineStatus) string {
	return ptr.Deref(status.Schedule, v1alpha1.ScheduleStatus{}).Problem
}
