package follow

import (
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/runner"
)

// ErrSuperseded is why a spec that was replaced before its run has no outcome.
var ErrSuperseded = errors.New("was superseded")

// request is a spec that someone wants the result of. A run takes whatever the spec says
// when it starts, so its number alone does not show that it is the answer.
type request struct {
	// spec is nil if any will do.
	spec *v1alpha1.RunEngineSpec
	// earlierRun is the last that had begun when the spec was read, and earlierMatches whether it has had these inputs.
	earlierRun     int32
	earlierMatches bool
	// fixedRun was seen with inputs that can no longer change.
	fixedRun int32
}

func requestOf(engine *v1alpha1.RunEngine) request {
	return request{
		spec:       &engine.Spec,
		earlierRun: enginestate.RunNumberAfterRestart(engine) - 1,
		// There has been no other spec that a first run could have taken.
		earlierMatches: !enginestate.HasStatus(engine) && engine.Generation == 1,
	}
}

// after adds what this state of the engine shows of the inputs that its run has.
func (q request) after(engine *v1alpha1.RunEngine) request {
	status := &engine.Status
	if q.spec == nil || !enginestate.AnswersSpec(engine) {
		return q
	}
	if status.Run == q.earlierRun && runner.SameInputs(q.spec, &engine.Spec) && !enginestate.RunOutdated(status) {
		q.earlierMatches = true
	}
	if status.MayHaveStarted {
		q.fixedRun = status.Run
	}
	return q
}

// unansweredBy returns an error once it is clear that the run of that number cannot be taken for the answer.
func (q request) unansweredBy(engine *v1alpha1.RunEngine, number int32) error {
	if q.spec == nil || number == 0 || !enginestate.HasStatus(engine) {
		return nil
	}
	status := &engine.Status
	switch id, known := runIDOf(engine, number); {
	case !known || q.spec.RunID == "" || id == q.spec.RunID:
	case id == "":
		return fmt.Errorf("runID %q %w by a spec without one, and has not run", q.spec.RunID, ErrSuperseded)
	default:
		return fmt.Errorf("runID %q %w by %q, and has not run", q.spec.RunID, ErrSuperseded, id)
	}
	switch {
	case q.fixedRun == number || runner.SameInputs(q.spec, &engine.Spec):
		return nil
	case status.Run > number:
		return fmt.Errorf("run %d went by unobserved while the engine was edited, so there is no telling which inputs it had", number)
	case status.Run == number && !hasPresentInputs(engine):
		return nil
	}
	return fmt.Errorf("the spec %w by an edit of its inputs, and has not run", ErrSuperseded)
}

// admits is false for a pod that was made for another runID.
func (q request) admits(pod *corev1.Pod) bool {
	origin, _ := runner.OriginOf(pod)
	return q.spec == nil || q.spec.RunID == "" || origin.RunID == q.spec.RunID
}

// runIDOf is the ID that a run has had, or would get now.
func runIDOf(engine *v1alpha1.RunEngine, number int32) (id string, known bool) {
	if engine.Status.Run < number {
		return engine.Spec.RunID, true
	}
	run, known := findRun(&engine.Status, number)
	return run.RunID, known
}

func findRun(status *v1alpha1.RunEngineStatus, number int32) (v1alpha1.PastRun, bool) {
	for _, run := range enginestate.Runs(status) {
		if run.Run == number {
			return run, true
		}
	}
	return v1alpha1.PastRun{}, false
}

// hasPresentInputs reports whether the run in the status has taken those of the spec.
func hasPresentInputs(engine *v1alpha1.RunEngine) bool {
	upToDate := enginestate.Condition(&engine.Status, v1alpha1.ConditionUpToDate)
	return enginestate.AnswersSpec(engine) && upToDate.Status == metav1.ConditionTrue
}
