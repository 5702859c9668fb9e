package simulation

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// This file gives engines steps with pods of their own, and has what only those engines go through.

const (
	// extraStep is in no manifest, and renamed is what an edit adds to a step's name, or takes off it.
	extraStep = "extra"
	renamed   = "2"
)

// stepMoves are drawn besides the others. By chance alone, few runs would come to a second step, and fewer be continued there.
var stepMoves = slices.Concat(
	times(10, (*world).stepSucceeds),
	times(2, (*world).stepFails),
	times(2, (*world).userTakesStopBack),
	times(8, (*world).userContinues),
	times(6, (*world).userEditsSteps),
)

func plainStep(name string) v1alpha1.Step {
	return v1alpha1.Step{Name: name, Command: []string{name}}
}

// addSteps moves the engine's workers to one of them, or to two.
func addSteps(spec *v1alpha1.RunEngineSpec, c *choice) {
	for _, name := range []string{"first", "second", "third"}[:pick(c, 2, 3)] {
		step := plainStep(name)
		step.SurvivesTeardown = c.oneIn(2)
		if c.oneIn(4) && spec.Job == nil {
			step.Retry = &v1alpha1.RetrySpec{Limit: new(pick[int32](c, 1, 0))}
		}
		if c.oneIn(8) {
			step.TimeoutSeconds = new(int32(20))
		}
		spec.Steps = append(spec.Steps, step)
	}
	for range pick(c, 1, 2) {
		spec.Steps[c.of(len(spec.Steps))].Workers = spec.Workers.DeepCopy()
	}
	spec.Workers = nil
	spec.Retry.RepeatInit = spec.Retry.RepeatInit || len(spec.Template.Spec.InitContainers) > 0 && !c.oneIn(4)
}

func (w *world) hasSteps() bool { return len(w.manifest.Spec.Steps) > 0 }

func stepNames(steps []v1alpha1.Step) (names []string) {
	for _, step := range steps {
		names = append(names, step.Name)
	}
	return names
}

// stepSpec is the same under each name that the step is given. The empty name stands for all the work of an engine without steps.
func (w *world) stepSpec(name string) v1alpha1.Step {
	spec := &w.manifest.Spec
	for _, step := range spec.Steps {
		if step.Name == strings.TrimSuffix(name, renamed) {
			return step
		}
	}
	step := plainStep(strings.TrimSuffix(name, renamed))
	step.Workers = spec.Workers
	return step
}

func (w *world) retryLimit(step string) int {
	return int(*cmp.Or(w.stepSpec(step).Retry, &w.manifest.Spec.Retry).Limit)
}

func (w *world) survivesTeardown(step string) bool {
	return w.stepSpec(step).SurvivesTeardown || w.workersSpec(step).SurvivesTeardown
}

// workersIn are the engine's, or those of the first step that has any. It is nil if there are none.
func workersIn(spec *v1alpha1.RunEngineSpec) *v1alpha1.WorkersSpec {
	workers := spec.Workers
	for _, step := range spec.Steps {
		workers = cmp.Or(workers, step.Workers)
	}
	return workers
}

func hasValues(spec *v1alpha1.RunEngineSpec) bool {
	return len(ptr.Deref(workersIn(spec), v1alpha1.WorkersSpec{}).Values) > 0
}

// stepSucceeds leaves it to later moves when the manager hears of that.
func (w *world) stepSucceeds(*choice) {
	w.runnersExit(func() int32 { return 0 })
}

func (w *world) stepFails(c *choice) {
	w.runnersExit(func() int32 { return pick[int32](c, 1, 0) })
	w.runnersExit(func() int32 { return 1 })
	w.allCatchUp()
}

func (w *world) runnersExit(code func() int32) {
	w.allCatchUp()
	for _, wl := range w.workloads {
		if wl.isRunner() && wl.init.alive() && !wl.stopping {
			w.exit(wl, 0)
			w.kubeletsCatchUp()
		}
		if wl.isRunner() && wl.main.alive() && !wl.stopping {
			w.exit(wl, code())
		}
	}
	w.kubeletsCatchUp()
}

// userTakesStopBack stops the run just as a step ends, and lifts that before the teardown has.
func (w *world) userTakesStopBack(c *choice) {
	w.runnersExit(func() int32 { return pick[int32](c, 1, 0) })
	w.userSetsState(v1alpha1.EngineStateStop)
	w.allCatchUp()
	w.userSetsState(v1alpha1.EngineStateActive)
}

// runIsCutShort is after one more step. Some are killed, and then cannot close their markers.
func (w *world) runIsCutShort(c *choice) {
	w.stepSucceeds(c)
	if c.oneIn(4) {
		w.allCatchUp()
		w.refuse(callKind{updates, kindMarker})
		w.userSetsState(v1alpha1.EngineStateKill)
		w.allCatchUp()
	} else {
		w.stepFails(c)
	}
	for _, wl := range w.workloads {
		if wl.isTeardown() && wl.main.alive() && !wl.stopping {
			w.exit(wl, 0)
		}
	}
	w.allCatchUp()
}

// userContinues may first edit the steps, or put a new engine in the place of one with once.
func (w *world) userContinues(c *choice) {
	w.runIsCutShort(c)
	if w.once() && w.manifest.Spec.RunID != "" && c.oneIn(2) {
		w.userDeletes(new(choice))
		w.allCatchUp()
		w.userCreates(c)
		w.allCatchUp()
	}
	if len(w.refusing) > 0 {
		w.liftRefusals()
	}
	if c.oneIn(3) {
		w.userEditsSteps(c)
	}
	w.userSetsState(v1alpha1.EngineStateContinue)
}

// userEditsSteps renames, removes or adds one, or goes back to the manifest's.
func (w *world) userEditsSteps(c *choice) {
	if w.engine == nil {
		return
	}
	steps := slices.Clone(w.engine.Spec.Steps)
	switch kind, i := c.of(4), c.of(len(steps)); {
	case kind == 0 && strings.HasSuffix(steps[i].Name, renamed):
		steps[i].Name = strings.TrimSuffix(steps[i].Name, renamed)
	case kind == 0:
		steps[i].Name += renamed
	case kind == 1 && len(steps) > 1:
		steps = slices.Delete(steps, i, i+1)
	case kind == 2 && !slices.ContainsFunc(steps, func(step v1alpha1.Step) bool { return strings.HasPrefix(step.Name, extraStep) }):
		steps = slices.Insert(steps, i+c.of(2), plainStep(extraStep))
	default:
		steps = w.manifest.DeepCopy().Spec.Steps
		w.run().reordered = w.run().reordered || hasValues(&w.manifest.Spec)
	}
	w.ledger.corrections++
	w.edit("the steps "+strings.Join(stepNames(steps), ", "), func(spec *v1alpha1.RunEngineSpec) { spec.Steps = steps })
}
