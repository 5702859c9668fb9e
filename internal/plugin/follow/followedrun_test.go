package follow

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/api/v1alpha1"
)

type change = func(*v1alpha1.RunEngine)

// engineAt is an engine whose status answers its spec.
func engineAt(generation int64, run int32, phase v1alpha1.Phase, changes ...change) *v1alpha1.RunEngine {
	engine := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "migrate", Generation: generation}}
	engine.Status = v1alpha1.RunEngineStatus{ObservedGeneration: generation, Run: run, Phase: phase}
	for _, change := range changes {
		change(engine)
	}
	return engine
}

func unanswered(engine *v1alpha1.RunEngine) { engine.Status.ObservedGeneration-- }

func withState(state v1alpha1.EngineState) change {
	return func(engine *v1alpha1.RunEngine) { engine.Spec.EngineState = state }
}

// wantingB asks for runID b, of an engine whose present run has another ID or that one.
func wantingB(served string) change {
	return func(engine *v1alpha1.RunEngine) { engine.Spec.RunID, engine.Status.RunID = "b", served }
}

func withHistory(runs ...v1alpha1.PastRun) change {
	return func(engine *v1alpha1.RunEngine) { engine.Status.History = runs }
}

func withCondition(conditionType string, status metav1.ConditionStatus, message string) change {
	return func(engine *v1alpha1.RunEngine) {
		meta.SetStatusCondition(&engine.Status.Conditions, metav1.Condition{Type: conditionType, Status: status, Message: message})
	}
}

func TestAFollowerStaysWithOneRun(t *testing.T) {
	const (
		initialized, running       = v1alpha1.PhaseInitialized, v1alpha1.PhaseRunning
		completed, failed, stopped = v1alpha1.PhaseCompleted, v1alpha1.PhaseFailed, v1alpha1.PhaseStopped
	)
	type states = []*v1alpha1.RunEngine
	due := withCondition(v1alpha1.ConditionFinished, metav1.ConditionFalse, "")
	held := func(engine *v1alpha1.RunEngine) { engine.Finalizers = []string{v1alpha1.FinalizerCleanup} }
	for name, tc := range map[string]struct {
		choose func(*v1alpha1.RunEngine) FollowedRun
		// seen begins with the state that the run is chosen from. Only the last may give an answer.
		seen states
		want string
	}{
		"a new engine":      {RunForSpec, states{engineAt(1, 0, initialized, unanswered), engineAt(1, 1, running), engineAt(1, 1, failed)}, "run 1 Failed"},
		"an engine at rest": {RunForSpec, states{engineAt(3, 2, completed)}, "run 2 Completed"},
		"a new runID is not answered by the last success": {RunForSpec, states{
			engineAt(2, 1, completed, unanswered, wantingB("a")), engineAt(2, 1, completed, due, wantingB("a")),
			engineAt(2, 2, failed, wantingB("b")),
		}, "run 2 Failed"},
		"a queued runID is not answered by the present run": {RunForSpec, states{
			engineAt(2, 1, running, wantingB("a")), engineAt(2, 1, completed, due, wantingB("a")), engineAt(2, 2, failed, wantingB("b")),
		}, "run 2 Failed"},
		"a runID that a stop holds back": {RunForSpec, states{
			engineAt(2, 1, completed, wantingB("a"), withState(v1alpha1.EngineStateStop)),
		}, "run 2 will not start"},
		"a runID after a stopped run": {RunForSpec, states{
			engineAt(3, 1, stopped, wantingB("a"), withState(v1alpha1.EngineStateStop)),
		}, "run 2 will not start while engineState is stop"},
		"someone else's restart does not take over": {LatestRun, states{
			engineAt(1, 1, running), engineAt(3, 2, completed, withHistory(v1alpha1.PastRun{Run: 1, Phase: stopped})),
		}, "run 1 Stopped"},
		"an outcome that the history has dropped":     {LatestRun, states{engineAt(1, 1, running), engineAt(3, 2, completed)}, "historyLimit has dropped"},
		"an engine that turns out to wait for a tick": {RunForSpec, states{engineAt(1, 0, initialized, unanswered), engineAt(1, 0, v1alpha1.PhaseIdle)}, "has had no run"},
		"an idle engine with a run due":               {RunForSpec, states{engineAt(1, 0, v1alpha1.PhaseIdle, due), engineAt(1, 1, failed)}, "run 1 Failed"},
		"a restart of an idle engine": {RunAfterRestart, states{
			engineAt(2, 0, v1alpha1.PhaseIdle, unanswered), engineAt(2, 0, v1alpha1.PhaseIdle, due), engineAt(3, 1, completed),
		}, "run 1 Completed"},
		"a restart": {RunAfterRestart, states{
			engineAt(2, 1, completed, unanswered), engineAt(3, 1, completed, due), engineAt(3, 2, running), engineAt(3, 2, failed),
		}, "run 2 Failed"},
		"a restart of a first run that has no status yet": {RunAfterRestart, states{
			engineAt(2, 0, initialized, held, unanswered, unanswered), engineAt(3, 1, stopped, due), engineAt(3, 2, completed),
		}, "run 2 Completed"},
		"a restart that a stop overtakes": {RunAfterRestart, states{engineAt(2, 1, completed, unanswered), engineAt(3, 1, completed)}, "run 2 will not start"},
		"a restart that is blocked": {RunAfterRestart, states{
			engineAt(2, 1, stopped, unanswered), engineAt(3, 1, stopped, due, withCondition(v1alpha1.ConditionStalled, metav1.ConditionTrue, "Pod p is left.")),
		}, "Pod p is left."},
	} {
		t.Run(name, func(t *testing.T) {
			f := New(nil, tc.seen[0], tc.choose(tc.seen[0]), nil)
			for i, engine := range tc.seen {
				var got string
				f.updateEngine(watch.Event{Type: watch.Modified, Object: engine})
				if run, err := f.Outcome, f.OutcomeErr; err != nil {
					got = err.Error()
				} else if run != nil {
					got = fmt.Sprintf("run %d %s", run.Run, run.Phase)
				}
				if last := i == len(tc.seen)-1; !last && got != "" || last && !strings.Contains(got, tc.want) {
					t.Fatalf("state %d gives %q, want %q from the last", i, got, tc.want)
				}
			}
		})
	}
}
