package schedule

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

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
	if cause != v1alpha1.SkipSuspended && cause != v1alpha1.SkipStopped {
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
