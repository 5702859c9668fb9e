package follow

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// stepOfRun has no name in a run whose steps have no pods of their own.
type stepOfRun struct {
	run  int32
	step string
}

func (l *podLog) stepOfRun() stepOfRun {
	return stepOfRun{l.run, l.step}
}

// noteStep is for a runner's pod. A teardown is of no step.
func (logs *podLogs) noteStep(l *podLog, step string) {
	if l.try > 0 || step == "" {
		return
	}
	// A run that continues another turns its first attempt to a later step, which may have no workers.
	l.step, l.numbered = step, l.numbered && l.step == step
	logs.noteAttempts(l.stepOfRun(), describe.AttemptRange{First: l.attempt, Last: l.attempt})
}

func (logs *podLogs) noteAttempts(of stepOfRun, seen describe.AttemptRange) {
	if logs.attempts == nil {
		logs.attempts = map[stepOfRun]describe.AttemptRange{}
	}
	if known, found := logs.attempts[of]; found {
		seen = describe.AttemptRange{First: min(known.First, seen.First), Last: max(known.Last, seen.Last)}
	}
	logs.attempts[of] = seen
}

// updateFromSteps takes what a status still says of the steps before its present one, and which queues are long.
func (logs *podLogs) updateFromSteps(status *v1alpha1.RunEngineStatus) {
	if logs.long == nil {
		logs.long = sets.New[stepOfRun]()
	}
	if enginestate.LongQueue(status) {
		logs.long.Insert(stepOfRun{status.Run, status.Step})
	}
	for step, attempts := range describe.AttemptsByStep(status) {
		logs.noteAttempts(stepOfRun{status.Run, step}, attempts)
		if describe.WorkersOfStep(status, step) > enginestate.ShortQueue {
			logs.long.Insert(stepOfRun{status.Run, step})
		}
	}
}

// attemptInStep counts the attempts of each step from 1.
func (logs *podLogs) attemptInStep(l *podLog) int32 {
	return l.attempt - max(logs.attempts[l.stepOfRun()].First, 1) + 1
}

func (logs *podLogs) isLastOfStep(l *podLog) bool {
	return l.attempt == logs.attempts[l.stepOfRun()].Last
}

func (logs *podLogs) hasSteps(run int32) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(logs.attempts)), func(of stepOfRun) bool { return of.run == run })
}

// nameOf is as in "Run 2, attempt 1" or "Run 2, step migrate". A step's first attempt is no retry, and has no number.
func (logs *podLogs) nameOf(l *podLog) string {
	attempt := logs.attemptInStep(l)
	return fmt.Sprint("Run ", l.run) + text.OnlyIf(l.step != "", ", step "+l.step) + text.OnlyIf(l.step == "" || attempt > 1, fmt.Sprint(", attempt ", attempt))
}

// stepHasPassed reports whether the step that was selected gets no more pods, though the run may go on.
func (r *RunLog) stepHasPassed(run int32) bool {
	status := r.records.status.Load()
	return r.Step != "" && status != nil && status.Run == run && enginestate.StepPassed(*enginestate.StatusOfStep(status.Steps, r.Step))
}

// AddEarlierSteps finds the pods of the steps that are over, of which a status names only one each.
// What cannot be read is said once a log is needed from it.
func (r *RunLog) AddEarlierSteps(ctx context.Context, engine *v1alpha1.RunEngine, run int32) {
	if engine.Status.Run != run || enginestate.PlaceOfStep(&engine.Status, engine.Status.Step) < 1 {
		return
	}
	_ = r.ListPods(ctx, engine)
	if known, _ := r.Records(ctx, run); known != nil {
		r.AddRecord(known)
	}
}
