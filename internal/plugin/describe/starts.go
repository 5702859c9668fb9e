package describe

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/schedule"
	"github.com/runengine/runengine/internal/model/text"
)

// Pause is empty unless a stop keeps ticks and requests from their runs.
func Pause(engine *v1alpha1.RunEngine) string {
	if !enginestate.RunsOnDemand(&engine.Spec) || !enginestate.Stops(engine.Spec.EngineState) {
		return ""
	}
	return "No tick or request starts a run until: " + commandToResume(engine)
}

// HowToLiftStop is for a reader who has been told of that.
func HowToLiftStop(engine *v1alpha1.RunEngine) string {
	return text.OnlyIf(Pause(engine) != "", "To lift that: "+commandToResume(engine))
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
	return fmt.Errorf("engine %s %w. %s To run it now: %s", engine.Name, ErrIdle, NextRun(engine, time.Now()), CommandToRun(engine))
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

// ScheduleRows are empty without a schedule.
func ScheduleRows(engine *v1alpha1.RunEngine, now time.Time) []string {
	spec, status := engine.Spec.Schedule, ptr.Deref(engine.Status.Schedule, v1alpha1.ScheduleStatus{})
	if spec == nil {
		return nil
	}
	rows := []string{fmt.Sprintf("%q in %s, overlap %s", spec.Cron, cmp.Or(spec.TimeZone, "UTC"), cmp.Or(spec.Overlap, v1alpha1.OverlapSkip))}
	switch {
	case status.Problem != "":
		rows = append(rows, "Problem: "+status.Problem)
	case status.Paused != "":
		rows = append(rows, "Paused: "+string(status.Paused))
	case status.Next != nil:
		rows = append(rows, "Next tick: "+timeAndDistance(status.Next.Time, now))
	}
	if status.Queued != nil {
		rows = append(rows, "Queued tick: "+timeAndDistance(status.Queued.Time, now))
	}
	if status.LastSuccess != nil {
		rows = append(rows, "Last success: "+timeAndDistance(status.LastSuccess.Time, now))
	}
	return rows
}

// SkippedRows is a table of the ticks that started no run, under its headings.
func SkippedRows(status *v1alpha1.RunEngineStatus, now time.Time) [][]string {
	rows := [][]string{{"CAUSE", "TICKS", "LAST"}}
	for _, skipped := range ptr.Deref(status.Schedule, v1alpha1.ScheduleStatus{}).Skipped {
		rows = append(rows, []string{string(skipped.Cause), fmt.Sprint(skipped.Count), timeAndDistance(skipped.Last.Time, now)})
	}
	return rows
}

// TickRows has the tick that the run answers, if any.
func TickRows(status *v1alpha1.RunEngineStatus) []string {
	if status.ScheduledTime == nil {
		return nil
	}
	return []string{text.Time(status.ScheduledTime.Time)}
}

// RequestRows says who asked for the run, and who approved it.
func RequestRows(request *v1alpha1.ServedRequest) []string {
	if request == nil {
		return nil
	}
	rows := []string{withRemark(request.Name+", asked by "+cmp.Or(request.RequestedBy, "someone who gave no name"), request.Reason)}
	rows = append(rows, ContinuesRows(request.Continue)...)
	for _, approval := range request.Approvals {
		rows = append(rows, withRemark("Approved by "+approval.By, approval.Comment))
	}
	return rows
}

// AnswerRows have each approval and the rejection, with their comments.
func AnswerRows(request *v1alpha1.RunRequest) (rows []string) {
	for _, approval := range request.Spec.Approvals {
		rows = append(rows, withRemark("Approved by "+approval.By, approval.Comment))
	}
	if no := request.Spec.Rejection; no != nil {
		rows = append(rows, withRemark("Rejected by "+no.By, no.Comment))
	}
	return rows
}

func withRemark(fact, remark string) string {
	if remark == "" {
		return fact
	}
	return fmt.Sprintf("%s: %q", fact, remark)
}
