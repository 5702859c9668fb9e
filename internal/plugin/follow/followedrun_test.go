package follow

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/api/v1alpha1"
	et "github.com/runengine/runengine/internal/testing/enginetest"
)

// wantingB asks for runID b, of an engine whose present run has another ID or that one.
func wantingB(served string) et.Change {
	return func(engine *v1alpha1.RunEngine) { engine.Spec.RunID, engine.Status.RunID = "b", served }
}

func withHistory(runs ...v1alpha1.PastRun) et.Change {
	return func(engine *v1alpha1.RunEngine) { engine.Status.History = runs }
}

func TestAFollowerStaysWithOneRun(t *testing.T) {
	const (
		initialized, running       = v1alpha1.PhaseInitialized, v1alpha1.PhaseRunning
		completed, failed, stopped = v1alpha1.PhaseCompleted, v1alpha1.PhaseFailed, v1alpha1.PhaseStopped
	)
	type states = []*v1alpha1.RunEngine
	due := et.WithCondition(v1alpha1.ConditionFinished, metav1.ConditionFalse, "")
	held := func(engine *v1alpha1.RunEngine) { engine.Finalizers = []string{v1alpha1.FinalizerCleanup} }
	for name, tc := range map[string]struct {
		choose func(*v1alpha1.RunEngine) FollowedRun
		// seen begins with the state that the run is chosen from. Only the last may give an answer.
		seen states
		want string
	}{
		"a new engine":      {RunForSpec, states{et.At(1, 0, initialized, et.Unanswered), et.At(1, 1, running), et.At(1, 1, failed)}, "run 1 Failed"},
		"an engine at rest": {RunForSpec, states{et.At(3, 2, completed)}, "run 2 Completed"},
		"a new runID is not answered by the last success": {RunForSpec, states{
			et.At(2, 1, completed, et.Unanswered, wantingB("a")), et.At(2, 1, completed, due, wantingB("a")),
			et.At(2, 2, failed, wantingB("b")),
		}, "run 2 Failed"},
		"a queued runID is not answered by the present run": {RunForSpec, states{
			et.At(2, 1, running, wantingB("a")), et.At(2, 1, completed, due, wantingB("a")), et.At(2, 2, failed, wantingB("b")),
		}, "run 2 Failed"},
		"a runID that a stop holds back": {RunForSpec, states{
			et.At(2, 1, completed, wantingB("a"), et.WithState(v1alpha1.EngineStateStop)),
		}, "run 2 will not start"},
		"a runID after a stopped run": {RunForSpec, states{
			et.At(3, 1, stopped, wantingB("a"), et.WithState(v1alpha1.EngineStateStop)),
		}, "run 2 will not start while engineState is stop"},
		"someone else's restart does not take over": {LatestRun, states{
			et.At(1, 1, running), et.At(3, 2, completed, withHistory(v1alpha1.PastRun{Run: 1, Phase: stopped})),
		}, "run 1 Stopped"},
		"an outcome that the history has dropped":     {LatestRun, states{et.At(1, 1, running), et.At(3, 2, completed)}, "historyLimit has dropped"},
		"an engine that turns out to wait for a tick": {RunForSpec, states{et.At(1, 0, initialized, et.Unanswered), et.At(1, 0, v1alpha1.PhaseIdle)}, "has had no run"},
		"an idle engine with a run due":               {RunForSpec, states{et.At(1, 0, v1alpha1.PhaseIdle, due), et.At(1, 1, failed)}, "run 1 Failed"},
		"a restart of an idle engine": {RunAfterRestart, states{
			et.At(2, 0, v1alpha1.PhaseIdle, et.Unanswered), et.At(2, 0, v1alpha1.PhaseIdle, due), et.At(3, 1, completed),
		}, "run 1 Completed"},
		"a restart": {RunAfterRestart, states{
			et.At(2, 1, completed, et.Unanswered), et.At(3, 1, completed, due), et.At(3, 2, running), et.At(3, 2, failed),
		}, "run 2 Failed"},
		"a restart of a first run that has no status yet": {RunAfterRestart, states{
			et.At(2, 0, initialized, held, et.Unanswered, et.Unanswered), et.At(3, 1, stopped, due), et.At(3, 2, completed),
		}, "run 2 Completed"},
		"a restart that a stop overtakes": {RunAfterRestart, states{et.At(2, 1, completed, et.Unanswered), et.At(3, 1, completed)}, "run 2 will not start"},
		"a restart that is blocked": {RunAfterRestart, states{
			et.At(2, 1, stopped, et.Unanswered), et.At(3, 1, stopped, due, et.WithCondition(v1alpha1.ConditionStalled, metav1.ConditionTrue, "Pod p is left.")),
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

// ids sets the runID of the spec, and that of the run in the status.
func ids(wanted, served string) et.Change {
	return func(engine *v1alpha1.RunEngine) { engine.Spec.RunID, engine.Status.RunID = wanted, served }
}

// work sets the inputs of the spec, and whether the run in the status has them.
func work(name string, upToDate metav1.ConditionStatus) et.Change {
	return func(engine *v1alpha1.RunEngine) {
		engine.Spec.Env = []corev1.EnvVar{{Name: "WORK", Value: name}}
		et.WithCondition(v1alpha1.ConditionUpToDate, upToDate, "")(engine)
	}
}

func TestOneRunsResultIsNeverGivenForAnothers(t *testing.T) {
	const (
		initialized, running = v1alpha1.PhaseInitialized, v1alpha1.PhaseRunning
		completed, failed    = v1alpha1.PhaseCompleted, v1alpha1.PhaseFailed
		taken, notTaken      = metav1.ConditionTrue, metav1.ConditionFalse
	)
	var (
		started = func(engine *v1alpha1.RunEngine) { engine.Status.MayHaveStarted = true }
		rerunOn = func(engine *v1alpha1.RunEngine) {
			engine.Spec.RerunOn = []v1alpha1.RerunTrigger{v1alpha1.RerunOnSpecChange}
		}
		namesake = func(engine *v1alpha1.RunEngine) { engine.UID = "another" }
		past     = func(id string) et.Change { return withHistory(v1alpha1.PastRun{Run: 2, RunID: id, Phase: failed}) }

		queuedB    = et.At(2, 1, running, started, ids("b", "a"))
		queuedEdit = et.At(2, 1, running, started, rerunOn, work("b", notTaken))
	)
	type states = []*v1alpha1.RunEngine
	for name, tc := range map[string]struct {
		// seen begins with the spec that is asked about. Only the last may give an answer.
		seen states
		want string
	}{
		"a queued runID is replaced":       {states{queuedB, et.At(3, 1, running, et.Unanswered, ids("c", "a"))}, `runID "b" was superseded by "c"`},
		"a queued runID is reverted":       {states{queuedB, et.At(3, 1, completed, ids("a", "a"))}, `runID "b" was superseded by "a"`},
		"a queued runID is removed":        {states{queuedB, et.At(3, 1, completed, ids("", "a"))}, "superseded by a spec without one"},
		"it was skipped during an outage":  {states{queuedB, et.At(4, 3, completed, ids("d", "d"), past("c"))}, `superseded by "c"`},
		"it ran during an outage":          {states{queuedB, et.At(3, 3, completed, ids("c", "c"), past("b"))}, "run 2 Failed"},
		"it has fallen out of the history": {states{queuedB, et.At(3, 3, completed, ids("c", "c"))}, "historyLimit has dropped"},
		"it has begun before the next": {states{
			queuedB, et.At(2, 2, initialized, ids("b", "b")), et.At(3, 2, running, ids("c", "b")), et.At(3, 2, failed, ids("c", "b")),
		}, "run 2 Failed"},
		"a new engine's runID is replaced": {states{
			et.At(1, 0, initialized, et.Unanswered, ids("b", "")), et.At(2, 1, completed, ids("c", "c")),
		}, `superseded by "c"`},
		"a new engine's runID has had its pod": {states{
			et.At(1, 0, initialized, et.Unanswered, ids("b", "")), et.At(2, 0, initialized, et.Unanswered, et.Unanswered, ids("c", "")),
			et.At(2, 1, failed, ids("c", "b")),
		}, "run 1 Failed"},
		"a queued runID gets other inputs": {states{queuedB, et.At(3, 1, running, ids("b", "a"), work("c", notTaken))}, "superseded by an edit"},

		"a queued edit is overtaken": {states{queuedEdit, et.At(3, 1, running, rerunOn, work("c", notTaken))}, "superseded by an edit"},
		"a queued edit is undone":    {states{queuedEdit, et.At(3, 1, completed, rerunOn, work("a", taken))}, "superseded by an edit"},
		"a queued edit loses its rerunOn": {states{
			queuedEdit, et.At(3, 1, completed, work("b", notTaken)),
		}, "run 1 Completed, outdated"},
		"a waiting run is corrected": {states{
			queuedEdit, et.At(2, 2, initialized, work("b", taken)), et.At(3, 2, initialized, et.Unanswered, work("c", taken)),
			et.At(3, 2, initialized, work("c", taken)),
		}, "superseded by an edit"},
		"a run that is starting keeps its inputs": {states{
			queuedEdit, et.At(3, 2, initialized, work("c", notTaken)), et.At(3, 2, failed, started, work("c", notTaken)),
		}, "run 2 Failed"},
		"the edit's run lies before the first status seen": {states{
			et.At(2, 1, completed, et.Unanswered, rerunOn, work("b", taken)), et.At(4, 3, completed, rerunOn, work("b", taken), past("")),
		}, "run 2 Failed"},
		"runs and edits went by during an outage": {states{queuedEdit, et.At(3, 3, completed, work("c", taken), past(""))}, "no telling which inputs"},

		"an edit under the same runID": {states{
			et.At(2, 1, failed, et.Unanswered, ids("a", "a"), work("b", taken)), et.At(2, 1, failed, started, ids("a", "a"), work("b", notTaken)),
		}, "run 1 Failed, outdated"},
		"such an edit, and then any other change": {states{
			et.At(2, 1, running, started, work("b", notTaken)), et.At(3, 1, completed, started, work("b", notTaken)),
		}, "run 1 Completed, outdated"},
		"such an edit, which someone undoes": {states{
			et.At(2, 1, running, started, work("b", notTaken)), et.At(3, 1, completed, started, work("a", taken)),
		}, "run 1 Completed, outdated"},
		"someone else's edit of a run that has started": {states{
			et.At(1, 1, running, started, work("a", taken)), et.At(2, 1, completed, started, work("b", notTaken)),
		}, "run 1 Completed"},

		"an engine of the same name": {states{queuedB, et.At(2, 2, completed, namesake, ids("b", "b"))}, "was deleted before"},
	} {
		t.Run(name, func(t *testing.T) {
			f := New(nil, tc.seen[0], RunForSpec(tc.seen[0]), nil)
			for i, engine := range tc.seen {
				f.updateEngine(watch.Event{Type: watch.Modified, Object: engine})
				if last := i == len(tc.seen)-1; f.Ended() != last {
					t.Fatalf("state %d gives %+v and the error %v", i, f.Outcome, f.OutcomeErr)
				}
			}
			if f.OutcomeErr != nil {
				if !strings.Contains(f.OutcomeErr.Error(), tc.want) {
					t.Errorf("the error is %q, want %q", f.OutcomeErr, tc.want)
				}
				return
			}
			got := fmt.Sprintf("run %d %s", f.Outcome.Run, f.Outcome.Phase)
			if f.Run.Outdated() {
				got += ", outdated"
			}
			if got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}
