package problem

import (
	"fmt"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// ticksInVain is how many ticks in a row may come to nothing. One or two are a run that takes long for once.
const ticksInVain = 3

func invalidSchedule(engine *v1alpha1.RunEngine) Problems {
	if ticks := engine.Status.Schedule; ticks != nil && ticks.Problem != "" {
		return present(InvalidSchedule, ticks.Problem)
	}
	return nil
}

func ticksSkipped(engine *v1alpha1.RunEngine) Problems {
	status, ticks := &engine.Status, engine.Status.Schedule
	if ticks == nil || ticks.Paused != "" || ticks.SkippedInARow < ticksInVain {
		return nil
	}
	message := fmt.Sprintf("The last %d ticks started no run.", ticks.SkippedInARow)
	if status.Phase.Final() {
		return present(TicksSkipped, message+" status.schedule.skipped has the causes.")
	}
	return present(TicksSkipped, fmt.Sprintf("%s Run %d is still %s: %s", message, status.Run, status.Phase, status.Message))
}

// runsReplaced is for a schedule whose every tick starts a run, and ends the one before.
func runsReplaced(engine *v1alpha1.RunEngine) Problems {
	if schedule := engine.Spec.Schedule; schedule == nil || schedule.Overlap != v1alpha1.OverlapReplace || schedule.Suspend || enginestate.Stops(engine.Spec.EngineState) {
		return nil
	}
	ended := slices.DeleteFunc(enginestate.Runs(&engine.Status), func(run v1alpha1.PastRun) bool { return !run.Phase.Final() })
	notReplaced := func(run v1alpha1.PastRun) bool {
		return run.Reason != v1alpha1.ReasonRestarted || run.ScheduledTime == nil
	}
	if len(ended) < ticksInVain || slices.ContainsFunc(ended[:ticksInVain], notReplaced) {
		return nil
	}
	return present(RunsReplaced, fmt.Sprintf("The last %d runs were each replaced before they had ended. Find what holds them up, or give them longer between ticks.", ticksInVain))
}
