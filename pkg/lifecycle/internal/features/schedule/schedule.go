// Package schedule begins a run for each tick of a cron expression, or counts the tick as skipped.
package schedule

import (
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Refresh.Add(countTicks)
	p.WhileFinished.Add(describeIdle)
	p.DecisionEnds.Add(endRowOfSkips, explain)
	p.Events.Add(warn)
	p.Demands.Add(tickQueued)
	p.RunBegins.Add(takeTick)
	p.Deadlines.Add(tickInTime)
	p.Interruptions.Add(replacedByTick)
	p.RunEnds.Add(noteSuccess)
}

// keepPlace spares a run that only waits for its turn from being replaced by one at the end of
// that queue. It takes the newer tick, or goes in that tick's place if a person asked for it.
func keepPlace(d *decide.Draft) {
	tick := enginestate.QueuedTick(d.Status)
	if tick == nil || overlap(d.View) != v1alpha1.OverlapReplace || !d.Pause().Now || !attempt.AwaitsFirstPod(d.View) {
		return
	}
	if d.Status.ScheduledTime != nil {
		d.Status.ScheduledTime, d.Status.Schedule.Queued = tick, d.Status.ScheduledTime
	}
	skipQueuedTick(d, v1alpha1.SkipOverlap)
}

// tickInTime holds the starting deadline until the run's first pod, whatever that waits for.
func tickInTime(v decide.View) decide.Result {
	tick, schedule := v.Status.ScheduledTime, v.Spec.Schedule
	if tick == nil || schedule == nil || schedule.StartingDeadlineSeconds == nil || !attempt.AwaitsFirstPod(v) || v.Status.Settings == nil {
		return decide.Result{}
	}
	if !pastDeadline(v, tick.Time) {
		return decide.Result{}.AskAgainAt(tick.Add(timing.Seconds(*schedule.StartingDeadlineSeconds) + time.Second))
	}
	d := v.Draft()
	if holder := enginestate.Frozen(v.Status); holder != nil {
		// Somebody meant that, so it is no failure.
		skipTicks(d, v1alpha1.SkipFrozen, 1, tick.Time)
		return decide.EndAs(v1alpha1.ReasonSkipped, "Nothing was run for the tick at %s, because freeze %s/%s held it beyond its startingDeadlineSeconds of %d.",
			text.Time(tick.Time), holder.Namespace, holder.Name, *schedule.StartingDeadlineSeconds).From(d)
	}
	skipTicks(d, v1alpha1.SkipMissed, 1, tick.Time)
	return decide.EndAs(v1alpha1.ReasonTickMissed, "Nothing was run for the tick at %s, because its startingDeadlineSeconds of %d passed. It was still waiting: %s",
		text.Time(tick.Time), *schedule.StartingDeadlineSeconds, v.Status.Message).From(d)
}

func pastDeadline(v decide.View, tick time.Time) bool {
	deadline := v.Spec.Schedule.StartingDeadlineSeconds
	return deadline != nil && v.Now.After(tick.Add(timing.Seconds(*deadline)))
}

func overlap(v decide.View) v1alpha1.OverlapPolicy {
	if v.Spec.Schedule == nil || v.Spec.Schedule.Overlap == "" {
		return v1alpha1.OverlapSkip
	}
	return v.Spec.Schedule.Overlap
}

// tickQueued takes turns with requests under Queue and Replace, which could otherwise keep them waiting for ever.
func tickQueued(v decide.View) decide.Trigger {
	tick := enginestate.QueuedTick(v.Status)
	if tick == nil || enginestate.NeedsRestart(v.Status) {
		return decide.Trigger{}
	}
	return decide.Trigger{
		Kind: v1alpha1.TriggerSchedule, Cause: "the schedule had a tick at " + text.Time(tick.Time), Since: tick, TakesTurns: overlap(v) != v1alpha1.OverlapSkip,
	}
}

// takeTick is for a run that begins.
func takeTick(d *decide.Draft, trigger decide.Trigger) {
	d.Status.ScheduledTime = nil
	switch {
	case trigger.Kind == v1alpha1.TriggerSchedule:
		d.Status.ScheduledTime, d.Status.Schedule.Queued = enginestate.QueuedTick(d.Status), nil
	case overlap(d.View) != v1alpha1.OverlapQueue:
		skipQueuedTick(d, v1alpha1.SkipOverlap)
	}
}

func replacedByTick(v decide.View) decide.Result {
	if overlap(v) != v1alpha1.OverlapReplace || enginestate.QueuedTick(v.Status) == nil {
		return decide.Result{}
	}
	return decide.EndAs(v1alpha1.ReasonRestarted, "Replaced by the run for the tick at %s.", text.Time(enginestate.QueuedTick(v.Status).Time))
}

// noteSuccess is for a run that has ended.
func noteSuccess(d *decide.Draft) {
	if status := d.Status; status.Schedule != nil && enginestate.CompletedCleanly(status) {
		status.Schedule.LastSuccess = status.FinishTime
	}
}

func describeIdle(d *decide.Draft) {
	switch schedule := d.Status.Schedule; {
	case schedule == nil || d.Status.Phase != v1alpha1.PhaseIdle || d.Stopped():
	case schedule.Problem != "":
		d.SetReason(v1alpha1.ReasonInvalidSchedule, "Nothing has run.")
	case schedule.Next == nil:
		d.SetReason(v1alpha1.ReasonScheduled, "Nothing has run. The schedule is suspended.")
	default:
		d.SetReason(v1alpha1.ReasonScheduled, "Nothing has run. The next tick is at %s.", text.Time(schedule.Next.Time))
	}
}

func explain(d *decide.Draft) {
	if schedule := d.Status.Schedule; schedule != nil {
		d.Note(schedule.Problem)
		d.Facts.StalledAs, d.Facts.Stalled = v1alpha1.ReasonInvalidSchedule, schedule.Problem
		// The pass that closes the run also sets the timer for the next tick.
		d.ClosesPromptly = true
	}
}
