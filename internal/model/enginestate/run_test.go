package enginestate

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// engineInRun has no status if run is 0.
func engineInRun(run int32, phase v1alpha1.Phase, state v1alpha1.EngineState) *v1alpha1.RunEngine {
	return &v1alpha1.RunEngine{
		Spec:   v1alpha1.RunEngineSpec{EngineState: state},
		Status: v1alpha1.RunEngineStatus{ObservedGeneration: int64(run), Run: run, Phase: phase},
	}
}

func TestRunNumbers(t *testing.T) {
	for name, tc := range map[string]struct {
		run                   int32
		finalizers            []string
		present, afterRestart int32
	}{
		"no manager has seen it":         {present: 1, afterRestart: 1},
		"a first run with no status yet": {finalizers: []string{v1alpha1.FinalizerCleanup}, present: 1, afterRestart: 2},
		"a later run":                    {run: 3, finalizers: []string{v1alpha1.FinalizerCleanup}, present: 3, afterRestart: 4},
		"a run that was cleaned up":      {run: 3, present: 3, afterRestart: 4},
	} {
		t.Run(name, func(t *testing.T) {
			engine := engineInRun(tc.run, v1alpha1.PhaseInitialized, v1alpha1.EngineStateActive)
			engine.Finalizers = tc.finalizers
			if present, next := RunNumber(&engine.Status), RunNumberAfterRestart(engine); present != tc.present || next != tc.afterRestart {
				t.Errorf("the run is %d, and after a restart %d; want %d and %d", present, next, tc.present, tc.afterRestart)
			}
		})
	}
}

func TestWhereARunStands(t *testing.T) {
	const running, failed, active = v1alpha1.PhaseRunning, v1alpha1.PhaseFailed, v1alpha1.EngineStateActive
	restartNoted := engineInRun(2, running, active)
	restartNoted.Status.NextRun = "Restart"
	type standing struct{ queued, ended, restartPending bool }
	for name, tc := range map[string]struct {
		engine *v1alpha1.RunEngine
		run    int32
		want   standing
	}{
		"before any status":            {engineInRun(0, v1alpha1.PhaseInitialized, active), 1, standing{}},
		"its number is not known":      {engineInRun(2, failed, active), 0, standing{}},
		"under way":                    {engineInRun(2, running, active), 2, standing{}},
		"in its final phase":           {engineInRun(2, failed, active), 2, standing{ended: true}},
		"followed by another":          {engineInRun(2, running, active), 1, standing{ended: true}},
		"behind a run that goes on":    {engineInRun(2, running, active), 3, standing{queued: true}},
		"behind a run that has ended":  {engineInRun(2, failed, active), 3, standing{}},
		"behind a run that is stopped": {engineInRun(2, running, v1alpha1.EngineStateStop), 3, standing{}},
		"a restart in the spec":        {engineInRun(2, running, v1alpha1.EngineStateRestart), 3, standing{restartPending: true}},
		"a restart in the status":      {restartNoted, 3, standing{restartPending: true}},
	} {
		t.Run(name, func(t *testing.T) {
			got := standing{RunQueued(tc.engine, tc.run), RunEnded(&tc.engine.Status, tc.run), RestartPending(tc.engine)}
			if got != tc.want {
				t.Errorf("got %+v, want %+v", got, tc.want)
			}
		})
	}
}

func TestARunIsBlockedOrOutdatedByItsConditions(t *testing.T) {
	due := metav1.Condition{Type: v1alpha1.ConditionFinished, Status: metav1.ConditionFalse}
	stalled := metav1.Condition{Type: v1alpha1.ConditionStalled, Status: metav1.ConditionTrue}
	for name, tc := range map[string]struct {
		conditions        []metav1.Condition
		blocked, outdated bool
	}{
		"no conditions":         {},
		"due":                   {conditions: []metav1.Condition{due}},
		"stalled with none due": {conditions: []metav1.Condition{stalled}},
		"due and stalled":       {conditions: []metav1.Condition{due, stalled}, blocked: true},
		"up to date":            {conditions: []metav1.Condition{{Type: v1alpha1.ConditionUpToDate, Status: metav1.ConditionTrue}}},
		"edited":                {conditions: []metav1.Condition{{Type: v1alpha1.ConditionUpToDate, Status: metav1.ConditionFalse}}, outdated: true},
	} {
		t.Run(name, func(t *testing.T) {
			engine := engineInRun(1, v1alpha1.PhaseFailed, v1alpha1.EngineStateActive)
			engine.Status.Conditions = tc.conditions
			if blocked, outdated := RunBlocked(engine), RunOutdated(&engine.Status); blocked != tc.blocked || outdated != tc.outdated {
				t.Errorf("blocked=%t outdated=%t, want %t and %t", blocked, outdated, tc.blocked, tc.outdated)
			}
		})
	}
}

func TestRunsAreNewestFirst(t *testing.T) {
	for name, tc := range map[string]struct {
		status v1alpha1.RunEngineStatus
		want   []int32
	}{
		"no run yet": {},
		"one run":    {v1alpha1.RunEngineStatus{Run: 1}, []int32{1}},
		"a history":  {v1alpha1.RunEngineStatus{Run: 4, History: []v1alpha1.PastRun{{Run: 3}, {Run: 2}}}, []int32{4, 3, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			runs := Runs(&tc.status)
			if runs == nil || !slices.EqualFunc(runs, tc.want, func(run v1alpha1.PastRun, number int32) bool { return run.Run == number }) {
				t.Errorf("the runs are %#v, want the numbers %v", runs, tc.want)
			}
		})
	}
}

func TestAScheduleThatIsNotValidBlocksNoRun(t *testing.T) {
	engine := engineInRun(1, v1alpha1.PhaseCompleted, v1alpha1.EngineStateActive)
	engine.Status.Conditions = []metav1.Condition{
		{Type: v1alpha1.ConditionFinished, Status: metav1.ConditionFalse},
		{Type: v1alpha1.ConditionStalled, Status: metav1.ConditionTrue, Reason: string(v1alpha1.ReasonInvalidSchedule)},
	}
	if !RunDue(engine) || RunBlocked(engine) {
		t.Errorf("the run is due: %t, and blocked: %t", RunDue(engine), RunBlocked(engine))
	}
}
