package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// minBarPercent keeps a part that took under a second in sight.
const minBarPercent = 1.0

// timeline is one run, from its start to its end or to now.
type timeline struct {
	Began, Took string
	Rows        []timelineRow
	start, end  time.Time
}

type timelineRow struct {
	Label, Detail, Took string
	State               badge
	// Inner is true for a part of the attempt above.
	Inner bool
	// Left and Width are percentages. They are empty where the status has no time, as for a step.
	Left, Width string
}

var (
	stepTones     = map[v1alpha1.StepState]tone{v1alpha1.StepRunning: busy, v1alpha1.StepPassed: good, v1alpha1.StepFailed: bad, v1alpha1.StepAborted: warning}
	teardownTones = map[v1alpha1.TeardownState]tone{v1alpha1.TeardownSucceeded: good, v1alpha1.TeardownFailed: bad, v1alpha1.TeardownRetrying: warning}
)

func timelineOf(status *v1alpha1.RunEngineStatus, now time.Time) timeline {
	if status.StartTime == nil {
		return timeline{}
	}
	t := timeline{
		Began: text.Time(status.StartTime.Time), Took: describe.Elapsed(status.StartTime, status.FinishTime, now),
		start: status.StartTime.Time, end: ptr.Deref(status.FinishTime, metav1.NewTime(now)).Time,
	}
	for _, a := range status.Attempts {
		state := outcomeBadge(a.Reason, a.StartTime)
		t.add(timelineRow{Label: fmt.Sprint("Attempt ", a.Number), State: state, Detail: placeAndExit(a.PodName, a.Node, a.ExitCode)}, a.StartTime, cmp.Or(a.FinishTime, a.OutcomeTime))
	}
	latest := enginestate.LatestAttempt(status)
	for _, w := range shownWorkers(status) {
		state := badge{describe.WorkerState(w), outcomeBadge(w.Reason, w.StartTime).Tone}
		if w.State == v1alpha1.WorkerBackingOff {
			state.Tone = warning
		}
		retries := describe.WorkerRetries(w)
		detail := joinFacts(placeAndExit("", w.Node, w.ExitCode), text.OnlyIf(retries != "", "retry "+retries), w.Step, strings.Join(describe.Pairs(w.Outputs), " "), w.Message)
		t.add(timelineRow{Label: "Worker " + enginestate.WorkerName(w), State: state, Detail: detail, Inner: true}, w.StartTime, cmp.Or(w.FinishTime, latest.FinishTime))
	}
	for _, step := range status.Steps {
		t.add(timelineRow{Label: "Step " + step.Name, State: badge{string(step.State), cmp.Or(stepTones[step.State], quiet)}, Detail: step.Message, Inner: true}, nil, nil)
	}
	cleanupStart := cmp.Or(latest.FinishTime, latest.OutcomeTime)
	if teardown := status.Teardown; teardown != nil {
		state := badge{string(teardown.State), cmp.Or(teardownTones[teardown.State], busy)}
		t.add(timelineRow{Label: "Teardown", State: state, Detail: joinFacts(fmt.Sprint("try ", teardown.Try), teardown.Message)}, teardown.StartTime, teardown.FinishTime)
		cleanupStart = teardown.FinishTime
	}
	if status.Phase == v1alpha1.PhaseFinalizing || status.Phase.Final() {
		sweepStart := ptr.Deref(status.Cleanup, v1alpha1.CleanupStatus{}).StartTime
		t.add(timelineRow{Label: "Cleanup", State: cleanupBadge(status)}, cmp.Or(sweepStart, cleanupStart), status.FinishTime)
	}
	return t
}

func (t *timeline) add(row timelineRow, start, end *metav1.Time) {
	if start != nil {
		whole := max(t.end.Sub(t.start), time.Second)
		percent := func(at time.Time) float64 { return min(max(100*float64(at.Sub(t.start))/float64(whole), 0), 100) }
		left := min(percent(start.Time), 100-minBarPercent)
		width := max(percent(ptr.Deref(end, metav1.NewTime(t.end)).Time)-left, minBarPercent)
		row.Left, row.Width, row.Took = fmt.Sprintf("%.1f%%", left), fmt.Sprintf("%.1f%%", width), describe.Elapsed(start, end, t.end)
	}
	t.Rows = append(t.Rows, row)
}

func outcomeBadge(outcome v1alpha1.Reason, started *metav1.Time) badge {
	switch {
	case outcome != "":
		return badge{string(outcome), phaseBadge(enginestate.FinalPhase(outcome)).Tone}
	case started != nil:
		return badge{"Running", busy}
	}
	return badge{"Pending", quiet}
}

func cleanupBadge(status *v1alpha1.RunEngineStatus) badge {
	switch {
	case enginestate.Unclean(status):
		return badge{"Unclean", bad}
	case status.Phase.Final():
		return badge{"Done", good}
	}
	return badge{"Under way", busy}
}

func placeAndExit(pod, node string, code *int32) string {
	if node != "" {
		pod = strings.TrimSpace(pod + " on " + node)
	}
	if code == nil {
		return pod
	}
	return joinFacts(pod, fmt.Sprint("exit ", *code))
}

func joinFacts(facts ...string) string {
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), ", ")
}
