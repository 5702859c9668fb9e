package describe

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/schedule"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// Pause is empty unless a stop keeps ticks and requests from their runs.
func Pause(engine *v1alpha1.RunEngine) string {
	if !enginestate.RunsOnDemand(&engine.Spec) || !enginestate.Stops(engine.Spec.EngineState) {
		return ""
	}
	return "No tick or request starts a run until: " + commandToResume(engine)
}

// NextRun goes by the spec where the status may not answer that yet.
func NextRun(engine *v1alpha1.RunEngine, now time.Time) string {
	spec := engine.Spec.Schedule
	switch {
	case enginestate.Stops(engine.Spec.EngineState):
		return fmt.Sprintf("Nothing runs while engineState is %s.", engine.Spec.EngineState)
	case spec == nil:
		return "It runs when it is asked to."
	case spec.Suspend:
		return "Its schedule is suspended."
	}
	ticks, err := schedule.Parse(spec.Cron, spec.TimeZone)
	if err != nil {
		return text.Paragraph("No tick starts a run, because " + err.Error())
	}
	which := "next"
	if engine.Status.Run == 0 {
		which = "first"
	}
	next := ticks.Next(now)
	if known := engine.Status.Schedule; known != nil && known.Next != nil && enginestate.AnswersSpec(engine) {
		next = known.Next.Time
	}
	return fmt.Sprintf("Its %s run is at %s.", which, timeAndDistance(next, now))
}

// IdleError is for a verb that needs a run, on an engine that has had none.
func IdleError(engine *v1alpha1.RunEngine) error {
	return fmt.Errorf("engine %s %w. %s To run it now: %s", engine.Name, follow.ErrIdle, NextRun(engine, time.Now()), CommandToRun(engine))
}

// NextTick is for a column: a time, why there is none, or nothing without a schedule.
func NextTick(status *v1alpha1.RunEngineStatus) string {
	ticks := ptr.Deref(status.Schedule, v1alpha1.ScheduleStatus{})
	switch {
	case ticks.Problem != "":
		return "Invalid"
	case ticks.Next != nil:
		return text.Time(ticks.Next.Time)
	}
	return string(ticks.Paused)
}

func timeAndDistance(t, now time.Time) string {
	if t.After(now) {
		return fmt.Sprintf("%s, in %s", text.Time(t), duration.HumanDuration(t.Sub(now)))
	}
	return fmt.Sprintf("%s, %s ago", text.Time(t), duration.HumanDuration(now.Sub(t)))
}
