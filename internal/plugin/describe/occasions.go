package describe

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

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
