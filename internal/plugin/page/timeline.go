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

// maxWorkerRows leaves the rest to the grid.
const maxWorkerRows = 20

// timeline is one run, from its start to its end or to now.
type timeline struct {
	Began, Took string
	Rows        []timelineRow
	start, end  time.Time
}

type timelineRow struct {
	Label, Detail, Took string
	State               badge
	// Inner is true for a part of the step or the attempt above.
	Inner bool
	// Left and Width are percentages. They are empty where the status has no time, as for a step that is only reported.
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
	if status.Step == "" {
		t.addAttempts(status, "")
		t.addWorkers(status)
	}
	for _, step := range status.Steps {
		if enginestate.PlaceOfStep(status, step.Name) >= 0 {
			t.addStep(status, step)
		} else {
			t.add(timelineRow{Label: "Step " + step.Name, State: stepBadge(step), Detail: step.Message, Inner: true}, nil, nil)
		}
	}
	t.addCleanup(status)
	return t
}

// addStep gives attempts rows of their own only if the step was retried. One that passed in an earlier run has no place in this one's time.
func (t *timeline) addStep(status *v1alpha1.RunEngineStatus, step v1alpha1.StepStatus) {
	row := timelineRow{Label: "Step " + step.Name, State: stepBadge(step), Detail: describe.StepOutputs(step)}
	if step.PassedBefore {
		row.Detail = withMessage(row.Detail, step.Message)
		t.add(row, nil, nil)
		return
	}
	switch i := slices.IndexFunc(status.Attempts, func(a v1alpha1.Attempt) bool { return a.Step == step.Name }); {
	case step.Workers > 0:
		row.Detail = joinFacts(describe.Count(int(step.Workers), "worker"), row.Detail)
	case i >= 0 && step.Attempts == 1:
		row.Detail = joinFacts(placeAndExit(status.Attempts[i].PodName, status.Attempts[i].Node, status.Attempts[i].ExitCode), row.Detail)
	}
	row.Detail = withMessage(row.Detail, step.Message)
	end := step.FinishTime
	if step.State != v1alpha1.StepRunning {
		end = cmp.Or(end, enginestate.LatestAttempt(status).OutcomeTime)
	}
	t.add(row, cmp.Or(step.StartTime, step.LaunchTime), end)
	if step.Attempts > 1 {
		t.addAttempts(status, step.Name)
	}
	if step.Name == status.Step {
		t.addWorkers(status)
	}
}

func stepBadge(step v1alpha1.StepStatus) badge {
	return badge{describe.StepState(step), cmp.Or(stepTones[step.State], quiet)}
}

func (t *timeline) addAttempts(status *v1alpha1.RunEngineStatus, step string) {
	for _, a := range status.Attempts {
		if a.Step == step {
			t.add(timelineRow{
				Label: fmt.Sprint("Attempt ", describe.NumberInStep(status, a)), State: outcomeBadge(a.Reason, a.StartTime), Detail: placeAndExit(a.PodName, a.Node, a.ExitCode), Inner: step != "",
			}, a.StartTime, cmp.Or(a.FinishTime, a.OutcomeTime))
		}
	}
}

func (t *timeline) addWorkers(status *v1alpha1.RunEngineStatus) {
	for _, w := range shownWorkers(status, maxWorkerRows) {
		state := badge{describe.WorkerState(w), outcomeBadge(w.Reason, w.StartTime).Tone}
		if w.State == v1alpha1.WorkerBackingOff {
			state.Tone = warning
		}
		retries := describe.WorkerRetries(w)
		detail := withMessage(joinFacts(
			placeAndExit(text.OnlyIf(enginestate.WorkerFailed(w), w.PodName), w.Node, w.ExitCode), text.OnlyIf(retries != "", "retry "+retries), w.Step, strings.Join(describe.Pairs(w.Outputs), " "),
		), w.Message)
		t.add(timelineRow{Label: "Worker " + enginestate.WorkerName(w), State: state, Detail: detail, Inner: true}, w.StartTime, cmp.Or(w.FinishTime, enginestate.LatestAttempt(status).FinishTime))
	}
	if total := enginestate.TotalWorkers(status); len(status.Workers) > maxWorkerRows || enginestate.LongQueue(status) {
		t.Rows = append(t.Rows, timelineRow{Detail: fmt.Sprintf("These are %d of %d workers.", min(len(status.Workers), maxWorkerRows), total), Inner: true})
	}
}

func (t *timeline) addCleanup(status *v1alpha1.RunEngineStatus) {
	latest := enginestate.LatestAttempt(status)
	cleanupStart := cmp.Or(latest.FinishTime, latest.OutcomeTime)
	if teardown := status.Teardown; teardown != nil {
		state := badge{string(teardown.State), cmp.Or(teardownTones[teardown.State], busy)}
		t.add(timelineRow{Label: "Teardown", State: state, Detail: withMessage(fmt.Sprint("try ", teardown.Try), teardown.Message)}, teardown.StartTime, teardown.FinishTime)
		cleanupStart = teardown.FinishTime
	}
	if status.Phase == v1alpha1.PhaseFinalizing && !describe.BetweenSteps(status) || status.Phase.Final() {
		sweepStart := ptr.Deref(status.Cleanup, v1alpha1.CleanupStatus{}).StartTime
		t.add(timelineRow{Label: "Cleanup", State: cleanupBadge(status)}, cmp.Or(sweepStart, cleanupStart), status.FinishTime)
	}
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
	case outcome == v1alpha1.ReasonStepPassed:
		return badge{string(outcome), good}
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

func withMessage(facts, message string) string {
	return facts + text.OnlyIf(facts != "" && message != "", " · ") + message
}
