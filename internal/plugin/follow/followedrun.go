package follow

import (
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/pkg/runner"
)

// ErrWillNotStart is why a run that a stop or a deletion has overtaken has no outcome.
var ErrWillNotStart = errors.New("will not start")

// FollowedRun is the one run to stay with, whatever others restart or create.
type FollowedRun struct {
	// Number is 0 until the status tells which run it is.
	Number int32
	// generation is the spec that the run answers. An older status cannot say that none will come.
	generation int64
	// mustBeNew is true if no earlier run may stand in for one that never comes.
	mustBeNew bool
	wanted    wantedSpec
}

// LatestRun is the run under way, or else the last.
func LatestRun(engine *v1alpha1.RunEngine) FollowedRun {
	return FollowedRun{Number: enginestate.RunNumber(&engine.Status), generation: engine.Generation}
}

// RunAfterRestart is the run that a restart of this very version of the engine leads to.
func RunAfterRestart(engine *v1alpha1.RunEngine) FollowedRun {
	return FollowedRun{Number: enginestate.RunNumberAfterRestart(engine), generation: engine.Generation, mustBeNew: true}
}

// RunForSpec is the run that answers the engine's spec, be it past, present or due, and no later spec.
func RunForSpec(engine *v1alpha1.RunEngine) FollowedRun {
	run := FollowedRun{generation: engine.Generation, wanted: wantedSpecOf(engine)}
	switch spec, status := &engine.Spec, &engine.Status; {
	case !enginestate.HasStatus(engine) && engine.Generation == 1:
		run.Number = 1
	case enginestate.HasStatus(engine) && enginestate.NewRunID(spec, status) && spec.RerunPolicy != v1alpha1.RerunPolicyReplace:
		// Known before the manager answers, so that an early signal does not stop the run ahead.
		run.Number = status.Run + 1
	default:
		run.Number = run.NumberIn(engine)
	}
	return run
}

// Outdated reports whether the run began before the spec that it was followed for, and with other inputs.
func (r FollowedRun) Outdated() bool {
	return r.Number > 0 && r.Number == r.wanted.earlierRun && !r.wanted.earlierMatches
}

// mayBe is true of every run until the number is known.
func (r FollowedRun) mayBe(number int32) bool {
	return r.Number == 0 || r.Number == number
}

// OverIn reports whether, in this later state of the engine, the run has ended or will never be.
func (r FollowedRun) OverIn(engine *v1alpha1.RunEngine) bool {
	number := r.NumberIn(engine)
	return enginestate.RunEnded(&engine.Status, number) || r.wanted.unansweredBy(engine, number) != nil
}

// NumberIn is the run's number, as far as it is known with this state of the engine.
func (r FollowedRun) NumberIn(engine *v1alpha1.RunEngine) int32 {
	switch status, earlier := &engine.Status, r.wanted.earlierRun; {
	case r.Number > 0 || status.ObservedGeneration < r.generation:
		return r.Number
	case status.Run > earlier:
		// Any run after that one was asked for by somebody else.
		return earlier + 1
	case enginestate.RunDue(engine) || enginestate.RunIDHeldBack(&engine.Spec, status):
		return status.Run + 1
	default:
		return enginestate.RunNumber(status)
	}
}

// after is the run with what this state of the engine adds, and its outcome as outcomeIn gives it.
func (r FollowedRun) after(engine *v1alpha1.RunEngine) (FollowedRun, *v1alpha1.PastRun, error) {
	r.Number = r.NumberIn(engine)
	if err := r.wanted.unansweredBy(engine, r.Number); err != nil {
		return r, nil, err
	}
	r.wanted = r.wanted.after(engine)
	outcome, err := r.outcomeIn(engine)
	if outcome != nil {
		r.Number = outcome.Run
	}
	return r, outcome, err
}

// outcomeIn returns the run if it has ended, and an error if its end will never be known.
func (r FollowedRun) outcomeIn(engine *v1alpha1.RunEngine) (*v1alpha1.PastRun, error) {
	spec, status := &engine.Spec, &engine.Status
	switch {
	case enginestate.RunEnded(status, r.Number):
		return endedRun(status, r.Number)
	case !status.Phase.Final() || status.ObservedGeneration < r.generation:
		return nil, nil
	case enginestate.RunBlocked(engine):
		return nil, errors.New(enginestate.Condition(status, v1alpha1.ConditionStalled).Message)
	case enginestate.RunDue(engine):
		return nil, nil
	case status.Phase == v1alpha1.PhaseIdle && !r.mustBeNew:
		return nil, fmt.Errorf("engine %s %w", engine.Name, describe.ErrIdle)
	case enginestate.Stops(spec.EngineState) && (r.mustBeNew || status.Phase != v1alpha1.PhaseStopped || enginestate.NewRunID(spec, status)):
		return nil, fmt.Errorf("run %d %w while engineState is %s", r.Number, ErrWillNotStart, spec.EngineState)
	case r.mustBeNew:
		return nil, fmt.Errorf("run %d %w: the engine was stopped or deleted first", r.Number, ErrWillNotStart)
	}
	// The run that seemed due is not, so the one before it is the answer.
	return new(enginestate.PresentRun(status)), nil
}

func endedRun(status *v1alpha1.RunEngineStatus, number int32) (*v1alpha1.PastRun, error) {
	if run, found := findRun(status, number); found {
		return &run, nil
	}
	return nil, fmt.Errorf("run %d ended unobserved, and historyLimit has dropped its outcome; the engine is at run %d", number, status.Run)
}

// ErrSuperseded is why a spec that was replaced before its run has no outcome.
var ErrSuperseded = errors.New("was superseded")

// wantedSpec is a spec that someone wants the result of. A run takes whatever the spec says
// when it starts, so its number alone does not show that it is the answer.
type wantedSpec struct {
	// spec is nil if any will do.
	spec *v1alpha1.RunEngineSpec
	// earlierRun is the last that had begun when the spec was read, and earlierMatches whether it has had these inputs.
	earlierRun     int32
	earlierMatches bool
	// fixedRun was seen with inputs that can no longer change.
	fixedRun int32
}

func wantedSpecOf(engine *v1alpha1.RunEngine) wantedSpec {
	return wantedSpec{
		spec:       &engine.Spec,
		earlierRun: enginestate.RunNumberAfterRestart(engine) - 1,
		// There has been no other spec that a first run could have taken.
		earlierMatches: !enginestate.HasStatus(engine) && engine.Generation == 1,
	}
}

// after adds what this state of the engine shows of the inputs that its run has.
func (w wantedSpec) after(engine *v1alpha1.RunEngine) wantedSpec {
	status := &engine.Status
	if w.spec == nil || !enginestate.AnswersSpec(engine) {
		return w
	}
	if status.Run == w.earlierRun && runner.SameInputs(w.spec, &engine.Spec) && !enginestate.RunOutdated(status) {
		w.earlierMatches = true
	}
	if status.MayHaveStarted {
		w.fixedRun = status.Run
	}
	return w
}

// unansweredBy returns an error once it is clear that the run of that number cannot be taken for the answer.
func (w wantedSpec) unansweredBy(engine *v1alpha1.RunEngine, number int32) error {
	if w.spec == nil || number == 0 || !enginestate.HasStatus(engine) {
		return nil
	}
	status := &engine.Status
	switch id, known := runIDOf(engine, number); {
	case !known || w.spec.RunID == "" || id == w.spec.RunID:
	case id == "":
		return fmt.Errorf("runID %q %w by a spec without one, and has not run", w.spec.RunID, ErrSuperseded)
	default:
		return fmt.Errorf("runID %q %w by %q, and has not run", w.spec.RunID, ErrSuperseded, id)
	}
	switch {
	case w.fixedRun == number || runner.SameInputs(w.spec, &engine.Spec):
		return nil
	case status.Run > number:
		return fmt.Errorf("run %d went by unobserved while the engine was edited, so there is no telling which inputs it had", number)
	case status.Run == number && !hasPresentInputs(engine):
		return nil
	}
	return fmt.Errorf("the spec %w by an edit of its inputs, and has not run", ErrSuperseded)
}

// admits is false for a pod that was made for another runID.
func (w wantedSpec) admits(pod *corev1.Pod) bool {
	slot, _ := runner.SlotOf(pod)
	return w.spec == nil || w.spec.RunID == "" || slot.RunID == w.spec.RunID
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
