package follow

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/api/v1alpha1"
)

// ids sets the runID of the spec, and that of the run in the status.
func ids(wanted, served string) change {
	return func(engine *v1alpha1.RunEngine) { engine.Spec.RunID, engine.Status.RunID = wanted, served }
}

// work sets the inputs of the spec, and whether the run in the status has them.
func work(name string, upToDate metav1.ConditionStatus) change {
	return func(engine *v1alpha1.RunEngine) {
		engine.Spec.Env = []corev1.EnvVar{{Name: "WORK", Value: name}}
		withCondition(v1alpha1.ConditionUpToDate, upToDate, "")(engine)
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
		past     = func(id string) change { return withHistory(v1alpha1.PastRun{Run: 2, RunID: id, Phase: failed}) }

		queuedB    = engineAt(2, 1, running, started, ids("b", "a"))
		queuedEdit = engineAt(2, 1, running, started, rerunOn, work("b", notTaken))
	)
	type states = []*v1alpha1.RunEngine
	for name, tc := range map[string]struct {
		// seen begins with the spec that is asked about. Only the last may give an answer.
		seen states
		want string
	}{
		"a queued runID is replaced":       {states{queuedB, engineAt(3, 1, running, unanswered, ids("c", "a"))}, `runID "b" was superseded by "c"`},
		"a queued runID is reverted":       {states{queuedB, engineAt(3, 1, completed, ids("a", "a"))}, `runID "b" was superseded by "a"`},
		"a queued runID is removed":        {states{queuedB, engineAt(3, 1, completed, ids("", "a"))}, "superseded by a spec without one"},
		"it was skipped during an outage":  {states{queuedB, engineAt(4, 3, completed, ids("d", "d"), past("c"))}, `superseded by "c"`},
		"it ran during an outage":          {states{queuedB, engineAt(3, 3, completed, ids("c", "c"), past("b"))}, "run 2 Failed"},
		"it has fallen out of the history": {states{queuedB, engineAt(3, 3, completed, ids("c", "c"))}, "historyLimit has dropped"},
		"it has begun before the next": {states{
			queuedB, engineAt(2, 2, initialized, ids("b", "b")), engineAt(3, 2, running, ids("c", "b")), engineAt(3, 2, failed, ids("c", "b")),
		}, "run 2 Failed"},
		"a new engine's runID is replaced": {states{
			engineAt(1, 0, initialized, unanswered, ids("b", "")), engineAt(2, 1, completed, ids("c", "c")),
		}, `superseded by "c"`},
		"a new engine's runID has had its pod": {states{
			engineAt(1, 0, initialized, unanswered, ids("b", "")), engineAt(2, 0, initialized, unanswered, unanswered, ids("c", "")),
			engineAt(2, 1, failed, ids("c", "b")),
		}, "run 1 Failed"},
		"a queued runID gets other inputs": {states{queuedB, engineAt(3, 1, running, ids("b", "a"), work("c", notTaken))}, "superseded by an edit"},

		"a queued edit is overtaken": {states{queuedEdit, engineAt(3, 1, running, rerunOn, work("c", notTaken))}, "superseded by an edit"},
		"a queued edit is undone":    {states{queuedEdit, engineAt(3, 1, completed, rerunOn, work("a", taken))}, "superseded by an edit"},
		"a queued edit loses its rerunOn": {states{
			queuedEdit, engineAt(3, 1, completed, work("b", notTaken)),
		}, "run 1 Completed, outdated"},
		"a waiting run is corrected": {states{
			queuedEdit, engineAt(2, 2, initialized, work("b", taken)), engineAt(3, 2, initialized, unanswered, work("c", taken)),
			engineAt(3, 2, initialized, work("c", taken)),
		}, "superseded by an edit"},
		"a run that is starting keeps its inputs": {states{
			queuedEdit, engineAt(3, 2, initialized, work("c", notTaken)), engineAt(3, 2, failed, started, work("c", notTaken)),
		}, "run 2 Failed"},
		"the edit's run lies before the first status seen": {states{
			engineAt(2, 1, completed, unanswered, rerunOn, work("b", taken)), engineAt(4, 3, completed, rerunOn, work("b", taken), past("")),
		}, "run 2 Failed"},
		"runs and edits went by during an outage": {states{queuedEdit, engineAt(3, 3, completed, work("c", taken), past(""))}, "no telling which inputs"},

		"an edit under the same runID": {states{
			engineAt(2, 1, failed, unanswered, ids("a", "a"), work("b", taken)), engineAt(2, 1, failed, started, ids("a", "a"), work("b", notTaken)),
		}, "run 1 Failed, outdated"},
		"such an edit, and then any other change": {states{
			engineAt(2, 1, running, started, work("b", notTaken)), engineAt(3, 1, completed, started, work("b", notTaken)),
		}, "run 1 Completed, outdated"},
		"such an edit, which someone undoes": {states{
			engineAt(2, 1, running, started, work("b", notTaken)), engineAt(3, 1, completed, started, work("a", taken)),
		}, "run 1 Completed, outdated"},
		"someone else's edit of a run that has started": {states{
			engineAt(1, 1, running, started, work("a", taken)), engineAt(2, 1, completed, started, work("b", notTaken)),
		}, "run 1 Completed"},

		"an engine of the same name": {states{queuedB, engineAt(2, 2, completed, namesake, ids("b", "b"))}, "was deleted before"},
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
