package workers

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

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

// start is where a run takes up the work of an earlier one.
type start struct {
	step string
	// inTheMiddle is true if the earlier run's workers are those of this step.
	inTheMiddle bool
	allPassed   bool
	// missing are the steps that the earlier run had come to, and this one lacks.
	missing []string
}

// startOf refuses an edit of the steps after which work that has succeeded would be done again.
func startOf(v decide.View, earlier decide.Work) (start, error) {
	present, worked := v.Status.Inputs.Steps, workedSteps(earlier)
	switch {
	case len(present) == 0 && len(worked) == 0:
		return start{inTheMiddle: len(earlier.Steps) == 0}, nil
	case len(present) == 0 || len(earlier.Steps) == 0 && hasWorkers(earlier):
		return start{}, errors.New("only one of this run and the one that it continues has steps with pods, so nothing tells what is done; undo that edit, or restart")
	}
	passed := func(name string) bool { return enginestate.StepPassed(*enginestate.StatusOfStep(earlier.Steps, name)) }
	undone := func(name string) bool { return earlier.TornDown && !enginestate.SurvivesTeardown(v.Spec, name) }
	begin := start{missing: missingSteps(v, earlier)}
	open := slices.IndexFunc(present, func(step v1alpha1.StepInputs) bool { return !passed(step.Name) })
	first := slices.IndexFunc(present, func(step v1alpha1.StepInputs) bool { return !passed(step.Name) || undone(step.Name) })
	// A teardown after the last step undoes no success.
	if first < 0 || open < 0 && reachedStep(earlier) == "" {
		return start{allPassed: true, missing: begin.missing}, nil
	}
	begin.step, begin.inTheMiddle = present[first].Name, present[first].Name == reachedStep(earlier)
	if first != open {
		// Every step after one that is repeated is repeated too.
		return begin, nil
	}
	added := slices.IndexFunc(present, func(step v1alpha1.StepInputs) bool {
		return enginestate.StatusOfStep(earlier.Steps, step.Name).Name == "" && !undone(step.Name)
	})
	for _, name := range worked {
		switch place := enginestate.PlaceOfStep(v.Status, name); {
		case place < 0 && added >= 0:
			return start{}, fmt.Errorf("step %s has done work in the run that it continues, and may have been renamed to %s, which would do that again; give it its name back, or restart", name, present[added].Name)
		case place > first && !undone(name):
			return start{}, fmt.Errorf("step %s has done work in the run that it continues, and would do that again after step %s; move %s behind it, or restart", name, begin.step, begin.step)
		}
	}
	return begin, nil
}

// reachedStep is the first that the earlier run has not passed. It is empty if there is none.
func reachedStep(earlier decide.Work) string {
	if i := slices.IndexFunc(earlier.Steps, func(step v1alpha1.StepStatus) bool { return !enginestate.StepPassed(step) }); i >= 0 {
		return earlier.Steps[i].Name
	}
	return ""
}

func hasWorkers(earlier decide.Work) bool {
	return earlier.Succeeded.Len() > 0 || len(earlier.List.DoneBefore) > 0
}

// workedSteps have passed, or have workers that succeeded.
func workedSteps(earlier decide.Work) (names []string) {
	for _, step := range earlier.Steps {
		if enginestate.StepPassed(step) || step.Name == reachedStep(earlier) && hasWorkers(earlier) {
			names = append(names, step.Name)
		}
	}
	return names
}

func missingSteps(v decide.View, earlier decide.Work) (names []string) {
	for _, step := range earlier.Steps {
		if (enginestate.StepPassed(step) || step.LaunchTime != nil) && enginestate.PlaceOfStep(v.Status, step.Name) < 0 {
			names = append(names, step.Name)
		}
	}
	return names
}

// alreadyDone shows the steps as the earlier run has left them.
func alreadyDone(d *decide.Draft, earlier decide.Work, missing []string) decide.Result {
	last := d.Status.Inputs.Steps[len(d.Status.Inputs.Steps)-1].Name
	attempt.StartAtStep(d, last, earlier.Steps)
	attempt.SkipStep(d, *enginestate.StatusOfStep(earlier.Steps, last))
	return decide.EndAs(v1alpha1.ReasonAlreadyDone, "Nothing was run, because every step has passed before.%s",
		text.OnlyIf(len(missing) > 0, " The spec no longer has "+text.List(missing, 3)+".")).From(d)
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
