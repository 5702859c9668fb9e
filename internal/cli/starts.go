package cli

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/follow"
	"github.com/runengine/runengine/internal/schedule"
	"github.com/runengine/runengine/internal/text"
)

// commandToRun is the one that gives this engine another run, and follows it.
func commandToRun(engine *v1alpha1.RunEngine) string {
	if !enginestate.NeedsRequest(&engine.Spec) {
		return commandFor("restart", engine) + " --follow"
	}
	words := []string{commandFor("start", engine)}
	for _, parameter := range engine.Spec.Parameters {
		if parameter.Default == nil {
			words = append(words, "-p "+parameter.Name+"=VALUE")
		}
	}
	return strings.Join(words, " ")
}

func commandToResume(engine *v1alpha1.RunEngine) string {
	return fmt.Sprintf(`kubectl patch re %s -n %s --type=merge -p '{"spec":{"engineState":"active"}}'`, engine.Name, engine.Namespace)
}

// describePause is empty unless a stop keeps ticks and requests from their runs.
func describePause(engine *v1alpha1.RunEngine) string {
	if !enginestate.RunsOnDemand(&engine.Spec) || !enginestate.Stops(engine.Spec.EngineState) {
		return ""
	}
	return "No tick or request starts a run until: " + commandToResume(engine)
}

// asksForNoRun reports whether applying the spec starts nothing, so that no run is its answer.
func asksForNoRun(spec *v1alpha1.RunEngineSpec, isNew bool) bool {
	reruns := !isNew && (spec.RunID != "" || len(spec.RerunOn) > 0)
	asks := enginestate.RunsOnCreate(spec) || reruns || spec.EngineState == v1alpha1.EngineStateRestart
	return !asks || enginestate.NeedsRequest(spec)
}

// describeNextRun goes by the spec where the status may not answer that yet.
func describeNextRun(engine *v1alpha1.RunEngine, now time.Time) string {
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

func isIdle(engine *v1alpha1.RunEngine) error {
	return fmt.Errorf("engine %s %w. %s To run it now: %s", engine.Name, follow.ErrIdle, describeNextRun(engine, time.Now()), commandToRun(engine))
}

// restartPendingForRun is false where a restart only ends the run.
func restartPendingForRun(engine *v1alpha1.RunEngine) bool {
	return enginestate.RestartPending(engine) && !enginestate.NeedsRequest(&engine.Spec)
}

// nextTick is for a column: a time, why there is none, or nothing without a schedule.
func nextTick(status *v1alpha1.RunEngineStatus) string {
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

func scheduleRows(engine *v1alpha1.RunEngine, now time.Time) []string {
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

func skippedRows(status *v1alpha1.RunEngineStatus, now time.Time) []string {
	rows := [][]string{{"CAUSE", "TICKS", "LAST"}}
	for _, skipped := range ptr.Deref(status.Schedule, v1alpha1.ScheduleStatus{}).Skipped {
		rows = append(rows, []string{string(skipped.Cause), fmt.Sprint(skipped.Count), timeAndDistance(skipped.Last.Time, now)})
	}
	return table(rows)
}

func tickRows(status *v1alpha1.RunEngineStatus) []string {
	if status.ScheduledTime == nil {
		return nil
	}
	return []string{text.Time(status.ScheduledTime.Time)}
}

func requestRows(request *v1alpha1.ServedRequest) []string {
	if request == nil {
		return nil
	}
	rows := []string{withRemark(request.Name+", asked by "+cmp.Or(request.RequestedBy, "someone who gave no name"), request.Reason)}
	for _, approval := range request.Approvals {
		rows = append(rows, withRemark("Approved by "+approval.By, approval.Comment))
	}
	return rows
}

func withRemark(fact, remark string) string {
	if remark == "" {
		return fact
	}
	return fmt.Sprintf("%s: %q", fact, remark)
}

// parameterRows has what the engine takes, beside what its run was given.
func parameterRows(engine *v1alpha1.RunEngine) []string {
	rows := [][]string{{"NAME", "THIS RUN", "DEFAULT", "TAKES", "DESCRIPTION"}}
	undeclared := maps.Clone(engine.Status.Parameters)
	for _, parameter := range engine.Spec.Parameters {
		value, fallback := "", "(required)"
		if given, ok := engine.Status.Parameters[parameter.Name]; ok {
			value = fmt.Sprintf("%q", given)
		}
		if delete(undeclared, parameter.Name); parameter.Default != nil {
			fallback = fmt.Sprintf("%q", *parameter.Default)
		}
		takes := cmp.Or(strings.Join(choicesOf(parameter), "|"), parameter.Pattern, string(parameter.Type))
		rows = append(rows, []string{parameter.Name, value, fallback, takes, parameter.Description})
	}
	return append(table(rows), valueRows(undeclared)...)
}

func waitingRows(waiting []*v1alpha1.Request, now time.Time) []string {
	rows := [][]string{{"REQUEST", "WAITS AS", "AGE", "BY", "REASON"}}
	for _, request := range waiting {
		rows = append(rows, []string{request.Name, string(request.Status.Reason), elapsed(&request.CreationTimestamp, nil, now), request.Spec.RequestedBy, request.Spec.Reason})
	}
	return table(rows)
}
