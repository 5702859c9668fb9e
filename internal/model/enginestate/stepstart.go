package enginestate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
)

// EarlierSteps is what a run has done, for one that continues it.
type EarlierSteps struct {
	Steps []v1alpha1.StepStatus
	// Removed have done work before it, and were not among its steps.
	Removed []string
	// HasWorkers is true if workers have succeeded in the first step that has not passed.
	HasWorkers, TornDown bool
}

// StepStart is where a run takes up the work of an earlier one.
type StepStart struct {
	Step string
	// InTheMiddle is true if the earlier run's workers are those of this step.
	InTheMiddle bool
	AllPassed   bool
	// Missing are the steps that the earlier run had come to, and this one lacks.
	Missing []string
	// Removed are all that have done work, and that this run lacks.
	Removed []string
}

// StartAmong takes the names of the next run's steps. It refuses an edit of them after which work that has succeeded would be done again.
func (e EarlierSteps) StartAmong(present []string, spec *v1alpha1.RunEngineSpec) (StepStart, error) {
	worked := e.worked()
	back := slices.IndexFunc(present, func(name string) bool { return slices.Contains(e.Removed, name) && !slices.Contains(worked, name) })
	switch {
	case back >= 0:
		return StepStart{}, fmt.Errorf("step %s had done work before it was removed, and would do that again; remove it again, give it another name if it is new work, or restart", present[back])
	case len(present)+len(worked)+len(e.Removed) == 0:
		return StepStart{InTheMiddle: len(e.Steps) == 0}, nil
	case len(present) == 0 || len(e.Steps) == 0 && e.HasWorkers:
		return StepStart{}, errors.New("only one of this run and the one that it continues has steps with pods, so nothing tells what is done; undo that edit, or restart")
	}
	undone := func(name string) bool {
		return (e.TornDown || StatusOfStep(e.Steps, name).LeftForUndo) && !SurvivesTeardown(spec, name)
	}
	start := StepStart{Missing: e.missingFrom(present), Removed: e.removedFrom(present)}
	open := slices.IndexFunc(present, func(name string) bool { return !e.Passed(name) })
	first := slices.IndexFunc(present, func(name string) bool { return !e.Passed(name) || undone(name) })
	// A teardown after the last step undoes no success.
	if first < 0 || open < 0 && e.reached() == "" {
		start.AllPassed = true
		return start, nil
	}
	start.Step, start.InTheMiddle = present[first], present[first] == e.reached()
	if first != open {
		// Every step after one that is repeated is repeated too.
		return start, nil
	}
	added := slices.IndexFunc(present, func(name string) bool { return StatusOfStep(e.Steps, name).Name == "" && !undone(name) })
	for _, name := range worked {
		switch place := slices.Index(present, name); {
		case place < 0 && added >= 0:
			return StepStart{}, fmt.Errorf("step %s has done work in the run that it continues, and may have been renamed to %s, which would do that again; give it its name back, or restart", name, present[added])
		case place > first && !undone(name):
			return StepStart{}, fmt.Errorf("step %s has done work in the run that it continues, and would do that again after step %s; move %s behind it, or restart", name, start.Step, start.Step)
		}
	}
	return start, nil
}

// Passed is false for a step that the run did not have.
func (e EarlierSteps) Passed(name string) bool {
	return StepPassed(*StatusOfStep(e.Steps, name))
}

// reached is the first step that has not passed. It is empty if there is none.
func (e EarlierSteps) reached() string {
	if i := slices.IndexFunc(e.Steps, func(step v1alpha1.StepStatus) bool { return !StepPassed(step) }); i >= 0 {
		return e.Steps[i].Name
	}
	return ""
}

// worked are the steps that have passed, or have workers that succeeded.
func (e EarlierSteps) worked() (names []string) {
	for _, step := range e.Steps {
		if StepPassed(step) || step.Name == e.reached() && e.HasWorkers {
			names = append(names, step.Name)
		}
	}
	return names
}

func (e EarlierSteps) missingFrom(present []string) (names []string) {
	for _, step := range e.Steps {
		if (StepPassed(step) || step.LaunchTime != nil) && !slices.Contains(present, step.Name) {
			names = append(names, step.Name)
		}
	}
	return names
}

// MaxRemovedSteps is twice as many as a spec can have.
const MaxRemovedSteps = 64

func (e EarlierSteps) removedFrom(present []string) (names []string) {
	for _, name := range slices.Concat(e.Removed, e.worked()) {
		if !slices.Contains(present, name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names[max(len(names)-MaxRemovedSteps, 0):]
}
