package cli

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/text"
)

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
