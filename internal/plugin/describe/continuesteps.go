package describe

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/pkg/runner"
)

// stepPlan is what a run would do that continues an engine's last, where either has steps with pods of their own.
type stepPlan struct {
	enginestate.StepStart
	// refusal is why the manager would run nothing.
	refusal error
	// skipped and repeated are the steps that have passed.
	skipped, repeated []string
	// skippedWorkers and repeatedWorkers have succeeded in the step at which it starts.
	skippedWorkers, repeatedWorkers int
}

// earlierSteps also counts the workers that have succeeded in the first step that has not passed. A run
// that has started nothing still has what it was given.
func earlierSteps(engine *v1alpha1.RunEngine) (earlier enginestate.EarlierSteps, workers int) {
	done := enginestate.WorkSoFar(&engine.Spec, &engine.Status)
	workers = int(indexes.Parse(done.SucceededIndexes).Len())
	// The next run waits for a teardown that is still to come.
	tornDown := done.TornDown || enginestate.TornDownOrDue(&engine.Status)
	return enginestate.EarlierSteps{Steps: done.Steps, Removed: done.RemovedSteps, HasWorkers: workers > 0, TornDown: tornDown}, workers
}

// planSteps is nil if neither the last run nor the next has steps with pods.
func planSteps(engine *v1alpha1.RunEngine) *stepPlan {
	present := StepsInSpec(&engine.Spec)
	earlier, workers := earlierSteps(engine)
	plan := &stepPlan{}
	plan.StepStart, plan.refusal = earlier.StartAmong(present, &engine.Spec)
	if plan.refusal == nil {
		if err := checkSkipped(&engine.Spec, earlier, plan.StepStart); err != nil {
			return &stepPlan{refusal: err}
		}
	}
	switch {
	case len(present) == 0 && plan.refusal == nil:
		return nil
	case plan.Step == "":
		return plan
	}
	first := slices.Index(present, plan.Step)
	plan.skipped = present[:first]
	plan.repeated = slices.DeleteFunc(slices.Clone(present[first:]), func(name string) bool { return !earlier.Passed(name) })
	switch {
	case !plan.InTheMiddle:
	case earlier.TornDown && !enginestate.SurvivesTeardown(&engine.Spec, plan.Step):
		plan.repeatedWorkers = workers
	default:
		plan.skippedWorkers = workers
	}
	if noWorkerIsLeft(engine, plan.Step, plan.skippedWorkers) {
		plan.skipStep(present[first+1:])
	}
	return plan
}

// noWorkerIsLeft is true after a stop that came too late for any of them, or once the values that failed are off the list.
func noWorkerIsLeft(engine *v1alpha1.RunEngine, step string, succeeded int) bool {
	spec := enginestate.WorkersOf(&engine.Spec, step)
	switch {
	case succeeded == 0 || spec == nil || spec.ValuesFrom != nil:
		return false
	case spec.Count > 0:
		return succeeded == int(spec.Count) && enginestate.WorkSoFar(&engine.Spec, &engine.Status).Total == spec.Count
	case enginestate.WorkersDigest(enginestate.WorkerInputsOf(spec), spec.Values) == enginestate.StatusOfStep(engine.Status.Steps, step).WorkersDigest:
		return succeeded == len(spec.Values)
	}
	left := sets.New(spec.Values...)
	for _, worker := range engine.Status.Workers {
		if worker.Reason == v1alpha1.ReasonRunnerSucceeded {
			left.Delete(worker.Value)
		}
	}
	return left.Len() == 0
}

func (p *stepPlan) skipStep(later []string) {
	p.skipped, p.skippedWorkers = append(p.skipped, p.Step), 0
	p.Step, p.InTheMiddle, p.AllPassed = "", false, len(later) == 0
	if len(later) > 0 {
		p.Step = later[0]
	}
}

// checkSkipped passes over values that are not in the spec, which only the manager reads.
func checkSkipped(spec *v1alpha1.RunEngineSpec, earlier enginestate.EarlierSteps, start enginestate.StepStart) error {
	steps := runner.Inputs{Steps: spec.Steps}.StepsWithPods()
	skipped := len(steps)
	if !start.AllPassed {
		skipped = max(slices.IndexFunc(steps, func(step v1alpha1.Step) bool { return step.Name == start.Step }), 0)
	}
	valuesFollow := slices.ContainsFunc(steps[skipped:], func(step v1alpha1.Step) bool { return enginestate.WorkerInputsOf(step.Workers).ByValue })
	for _, step := range steps[:skipped] {
		workers := ptr.Deref(step.Workers, v1alpha1.WorkersSpec{})
		if workers.ValuesFrom != nil {
			continue
		}
		now := enginestate.WorkersDigest(enginestate.WorkerInputsOf(step.Workers), workers.Values)
		if err := enginestate.CheckSkipped(enginestate.StatusOfStep(earlier.Steps, step.Name), now, valuesFollow); err != nil {
			return err
		}
	}
	return nil
}

func (p *stepPlan) explain(engine *v1alpha1.RunEngine) (notes, warnings []string) {
	switch {
	case enginestate.WaitsForPerson(&engine.Status):
		return []string{"The next run skips only the steps and workers that are known to have succeeded."}, nil
	case p.refusal != nil:
		return nil, []string{fmt.Sprintf("The manager will refuse the next run, because %v.", p.refusal)}
	case p.AllPassed:
		notes = append(notes, "Every step has passed, so nothing is left to run.")
	case len(p.skipped) > 0:
		notes = append(notes, fmt.Sprintf("The next run starts at step %s, and skips %s.", p.Step, NameSteps(p.skipped)))
	default:
		notes = append(notes, fmt.Sprintf("The next run starts at step %s, the first.", p.Step))
	}
	if p.skippedWorkers > 0 {
		notes = append(notes, fmt.Sprintf("In step %s it skips the %s that succeeded%s.", p.Step, Count(p.skippedWorkers, "worker"), namesOfSucceeded(&engine.Status, p.skippedWorkers)))
	}
	if failed := ProgressOf(&engine.Status).FailedNames; failed != "" && p.InTheMiddle {
		notes = append(notes, "These workers had failed: "+failed+".")
	}
	if len(p.Missing) > 0 {
		warnings = append(warnings, fmt.Sprintf("The spec no longer has %s. The next run has no outputs of a step that was renamed or removed.", NameSteps(p.Missing)))
	}
	if again := p.repeatedWork(); again != "" {
		warnings = append(warnings, fmt.Sprintf("The teardown or the cleanup may have undone what succeeded, so the next run repeats %s. If it undoes nothing of step %s, set survivesTeardown there.",
			again, p.Step))
	}
	return notes, warnings
}

func (p *stepPlan) repeatedWork() string {
	return describeWork(p.repeated, p.repeatedWorkers, p.Step)
}

func (p *stepPlan) skippedWork() string {
	return describeWork(p.skipped, p.skippedWorkers, p.Step)
}

// describeWork is as in "step backup and 2 workers of step migrate". It is empty if there is none.
func describeWork(steps []string, workers int, ofStep string) string {
	var parts []string
	if len(steps) > 0 {
		parts = append(parts, NameSteps(steps))
	}
	if workers > 0 {
		parts = append(parts, Count(workers, "worker")+" of step "+ofStep)
	}
	return strings.Join(parts, " and ")
}

// advice has no text unless the next run would skip anything.
func (p *stepPlan) advice(engine *v1alpha1.RunEngine) Advice {
	switch command := CommandFor("continue", engine) + " --follow"; {
	case p.skippedWork() == "":
		return Advice{}
	case engine.Status.Phase == v1alpha1.PhaseFailed:
		return Advice{"Mend the cause, and go on at step " + p.Step, command}
	default:
		return Advice{"Go on at step " + p.Step, command}
	}
}
