package workers

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/outputs"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// startOf says where the run takes up the work of an earlier one.
func startOf(v decide.View, earlier decide.Work) (enginestate.StepStart, error) {
	var present []string
	for _, step := range v.Status.Inputs.Steps {
		present = append(present, step.Name)
	}
	hasWorkers := earlier.Succeeded.Len() > 0 || len(earlier.List.DoneBefore) > 0
	return enginestate.EarlierSteps{Steps: earlier.Steps, Removed: earlier.RemovedSteps, HasWorkers: hasWorkers, TornDown: earlier.TornDown}.StartAmong(present, v.Spec)
}

// skippedStepsHadTheseWorkers reads their values anew.
func skippedStepsHadTheseWorkers(v decide.View, earlier decide.Work, start enginestate.StepStart) decide.Result {
	steps := v.Status.Inputs.Steps
	skipped := len(steps)
	if !start.AllPassed {
		skipped = max(enginestate.PlaceOfStep(v.Status, start.Step), 0)
	}
	valuesFollow := slices.ContainsFunc(steps[skipped:], func(step v1alpha1.StepInputs) bool { return step.Workers.ByValue })
	for _, step := range steps[:skipped] {
		var values []string
		if step.Workers.ByValue {
			spec := ptr.Deref(v.Inputs.WorkersOf(step.Name), v1alpha1.WorkersSpec{})
			if sourceIsGone(v, spec) {
				continue
			}
			var wait decide.Result
			values, wait = fromSource(v, v.Inputs, spec)
			if wait.State != decide.Done {
				return wait
			}
		}
		if err := enginestate.CheckSkipped(enginestate.StatusOfStep(earlier.Steps, step.Name), enginestate.WorkersDigest(step.Workers, values), valuesFollow); err != nil {
			return refuse(v, err)
		}
	}
	return decide.Result{}
}

// alreadyDone shows the steps as the earlier run has left them.
func alreadyDone(v decide.View, earlier decide.Work, start enginestate.StepStart) decide.Result {
	d, last := v.Draft(), v.Status.Inputs.Steps[len(v.Status.Inputs.Steps)-1].Name
	attempt.StartAtStep(d, last, earlier.Steps)
	attempt.SkipStep(d, *enginestate.StatusOfStep(earlier.Steps, last))
	if len(start.Removed) > 0 {
		d.Status.Continues = cmp.Or(d.Status.Continues, &v1alpha1.Continuation{})
		d.Status.Continues.RemovedSteps = start.Removed
	}
	return decide.EndAs(v1alpha1.ReasonAlreadyDone, "Nothing was run, because every step has passed before.%s",
		text.OnlyIf(len(start.Missing) > 0, " The spec no longer has "+text.List(start.Missing, 3)+".")).From(d)
}

// takeOutputs gives the workers that are skipped the lines that they had.
func takeOutputs(d *decide.Draft, earlier decide.Work, list worklist.List, skipped indexes.Set) {
	if d.Status.Step == "" || d.Status.MayHaveStarted || skipped.Len() == 0 {
		return
	}
	places := map[string]int32{}
	for index, value := range earlier.List.Values {
		places[value] = int32(index)
	}
	from := map[int32]int32{}
	for index := range skipped.All() {
		if len(list.Values) == 0 {
			from[index] = index
		} else if old, listed := places[list.Values[index]]; listed {
			from[index] = old
		}
	}
	before, step := enginestate.StatusOfStep(earlier.Steps, d.Status.Step), enginestate.PresentStep(d.Status)
	step.Workers, step.Outputs = d.Status.Queue.Total, outputs.Moved(before.Outputs, d.Status.Queue.Total, from)
	if before.OutputsLost || outputs.Size(d.Status.Steps) > enginestate.MaxStepOutputs {
		step.Outputs, step.OutputsLost = nil, true
	}
}

// asContinued leaves out what changes from one decision to the next.
func asContinued(steps []v1alpha1.StepStatus) []v1alpha1.StepStatus {
	steps = slices.Clone(steps)
	for i, step := range steps {
		if !enginestate.StepPassed(step) {
			steps[i] = v1alpha1.StepStatus{Name: step.Name, State: v1alpha1.StepWaiting, Workers: step.Workers, Outputs: step.Outputs, OutputsLost: step.OutputsLost}
		}
	}
	return steps
}

// allStepsCanBeListed checks what is known of each step's workers before any has run. A ConfigMap is read at its step's turn, as an earlier step may write it.
func allStepsCanBeListed(v decide.View) decide.Result {
	for _, step := range v.Status.Inputs.Steps {
		if step.Workers == (v1alpha1.WorkerInputs{}) {
			continue
		}
		if v.Inputs == nil {
			return decide.Needs(effect.ReadInputs{})
		}
		spec, total := v.Inputs.WorkersOf(step.Name), step.Workers.Count
		if spec == nil || spec.ValuesFrom != nil && spec.ValuesFrom.ConfigMapKeyRef != nil {
			continue
		}
		var err error
		if step.Workers.ByValue {
			values, refused := fromSource(v, v.Inputs, *spec)
			if refused.State != decide.Done {
				return refused
			}
			total, err = int32(len(values)), worklist.Check(values)
		}
		if err := cmp.Or(err, checkCounts(v, step.Workers, total)); err != nil {
			return refuse(v, fmt.Errorf("in step %s, %w", step.Name, err))
		}
	}
	return decide.Result{}
}
