package simulation

import (
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// This file works out at which step a run must begin. What it is given by earlier runs is its basis. It has
// more than one only where the manager may or may not have acted on something that a person has then taken back.

// noteBases is for a run with steps that begins.
func (w *world) noteBases(before, engine *v1alpha1.RunEngine, last *run) {
	r, status := w.run(), &engine.Status
	r.id = status.RunID
	// A run that never came to its work leaves the wish to the one that takes its place.
	inPlace := before.Status.NextRun != v1alpha1.NextRunRestart && status.ScheduledTime == nil && status.Request == nil && last.id == r.id
	r.continues = r.continues || r != last && last.continues && !last.mayHaveWorked && inPlace
	switch {
	case w.once() && r.id != "" && !r.overrules:
		r.bases = w.leftBy(w.lastOfItsID(r))
	case r.continues:
		r.bases = w.leftBy(last)
	default:
		r.bases = []progress{{}}
	}
}

// lastOfItsID is blank if no run with the same runID has begun before this one.
func (w *world) lastOfItsID(r *run) *run {
	for _, earlier := range slices.Backward(w.runs[:max(slices.Index(w.runs, r), 0)]) {
		if earlier.id == r.id && len(earlier.bases) > 0 {
			return earlier
		}
	}
	return &run{}
}

// leftBy are the bases that a run gives to one which continues it.
func (w *world) leftBy(r *run) []progress {
	switch {
	case len(r.bases) == 0:
		return []progress{{}}
	case !r.mayHaveWorked && r.overrules:
		// The restart may not have come as far as the marker.
		return slices.Concat(r.bases, w.leftBy(w.lastOfItsID(r)))
	case !r.mayHaveWorked:
		return slices.Clone(r.bases)
	}
	ended := []progress{w.withLastSuccesses(r, progress{slices.Clone(r.progress.steps), r.teardownBegun, r.progress.removed})}
	if w.once() && slices.Contains(r.abandoned, kindMarker) {
		ended = append(ended, w.asMarked(r))
	}
	bases := slices.Clone(ended)
	for _, removed := range r.mayHaveRemoved[min(len(r.mayHaveRemoved), 1):] {
		for _, p := range ended {
			bases = append(bases, progress{slices.Clone(p.steps), p.tornDown, removed})
		}
	}
	return bases
}

// withLastSuccesses adds the workers that the run's last attempt was seen to do.
func (w *world) withLastSuccesses(r *run, p progress) progress {
	step := p.next()
	step.successes = slices.Concat(step.successes, filter(w.runnersOf(r, r.attempt), func(wl *workload) bool {
		return wl.slot.Step == step.name && wl.outcome == v1alpha1.ReasonRunnerSucceeded
	}))
	return p
}

// asMarked is what a marker that a kill has left open tells: what had passed when the run's last pod was created.
func (w *world) asMarked(r *run) progress {
	runners := filter(w.podsOf(r), (*workload).isRunner)
	marked := progress{slices.Clone(r.progress.steps), w.manifest.Spec.Cleanup.Teardown != nil, r.progress.removed}
	last := marked.of(runners[len(runners)-1].slot.Step)
	last.passed, last.successes = false, filter(last.successes, func(wl *workload) bool { return wl.runKey() != r.runKey })
	return marked
}

// noteStepsOf is for each version of the engine. A run may take up its steps anew after each edit, until it has started.
func (w *world) noteStepsOf(engine *v1alpha1.RunEngine) {
	r, names := w.run(), stepNames(engine.Spec.Steps)
	if r.mayHaveWorked || r.phase != "" || slices.Equal(names, r.stepsSeen) || len(r.bases) == 0 {
		return
	}
	r.stepsSeen = names
	for _, basis := range r.bases {
		if taken, refused := w.takeUp(basis, names); !refused && !slices.ContainsFunc(r.bases, taken.equals) {
			r.bases = append(r.bases, taken)
		}
	}
}

func (p progress) equals(other progress) bool {
	return p.tornDown == other.tornDown && slices.Equal(p.removed, other.removed) && slices.EqualFunc(p.steps, other.steps, func(a, b stepProgress) bool {
		return a.name == b.name && a.passed == b.passed && slices.Equal(a.successes, b.successes)
	})
}

// takeUp is the progress that a run with these steps begins with, by the rules in docs/reference/steps.md.
func (w *world) takeUp(basis progress, names []string) (begun progress, refused bool) {
	// The teardown of a run that has completed undoes no success, until there is more to do.
	staysDone := basis.complete() && !slices.ContainsFunc(names, func(name string) bool { return !basis.of(name).passed })
	stands := func(name string) bool { return !basis.tornDown || staysDone || w.survivesTeardown(name) }
	skipping := true
	begun.removed = slices.Clone(basis.removed)
	for _, earlier := range basis.steps {
		if earlier.hasWorked() && !slices.Contains(names, earlier.name) {
			begun.removed = append(begun.removed, earlier.name)
		}
	}
	if slices.ContainsFunc(names, func(name string) bool { return slices.Contains(basis.removed, name) }) {
		return progress{}, true
	}
	for _, name := range names {
		step := stepProgress{name: name}
		if earlier := basis.of(name); skipping && stands(name) {
			step.successes, step.passedIn = slices.Clone(earlier.successes), earlier.passedIn
			step.passed = earlier.passed || len(step.successes) == int(w.workersSpec(name).Count)
		}
		begun.steps, skipping = append(begun.steps, step), skipping && step.passed
	}
	// Every step after one that is repeated is repeated too.
	if begun.complete() || basis.of(begun.next().name).passed {
		return begun, false
	}
	mayBeRename := slices.ContainsFunc(names, func(name string) bool { return basis.of(name).name == "" && stands(name) })
	return begun, slices.ContainsFunc(basis.steps, func(earlier stepProgress) bool {
		if !slices.Contains(names, earlier.name) {
			return earlier.hasWorked() && mayBeRename
		}
		return earlier.hasWorked() && stands(earlier.name) && !begun.of(earlier.name).hasWorked()
	})
}

// checkBeginning is for a step's pod in a run that has done no work yet.
func (w *world) checkBeginning(created *workload, names []string) {
	r, skipped := w.runOf(created.runKey()), ptr.Deref(w.engine.Status.Queue, v1alpha1.QueueStatus{}).Skipped
	r.mayHaveRemoved = nil
	for _, basis := range r.bases {
		begun, refused := w.takeUp(basis, names)
		if next := begun.next(); refused || next.name != created.slot.Step || len(next.successes) != int(skipped) {
			continue
		}
		if len(r.mayHaveRemoved) == 0 {
			r.progress = begun
			w.tallyBeginning(r, basis)
		}
		if !slices.ContainsFunc(r.mayHaveRemoved, func(removed []string) bool { return slices.Equal(removed, begun.removed) }) {
			r.mayHaveRemoved = append(r.mayHaveRemoved, begun.removed)
		}
	}
	if len(r.mayHaveRemoved) == 0 {
		w.breaks(skipsWhatIsDone, "run %d begins at step %s of %v, and skips %d workers of that", r.number, created.slot.Step, names, skipped)
	}
}

func (w *world) tallyBeginning(r *run, basis progress) {
	skips := r.progress.steps[0].passed
	for what, reached := range map[string]bool{
		"a run that skips a step":                            skips,
		"a run that skips a step unasked":                    skips && !r.continues,
		"a run that skips a step after a teardown":           skips && basis.tornDown,
		"a run that skips some workers of a step":            len(r.progress.next().successes) > 0,
		"a run that repeats a step after a teardown":         basis.of(r.progress.next().name).passed,
		"a run that skips a step after an edit of the steps": skips && !slices.Equal(basis.names(), r.progress.names()),
	} {
		if reached {
			w.tally[what]++
		}
	}
}

func (w *world) hasPassedBefore(r *run, names []string) bool {
	return slices.ContainsFunc(r.bases, func(basis progress) bool {
		begun, _ := w.takeUp(basis, names)
		return begun.complete()
	})
}

func (w *world) mayRefuse(r *run, steps []v1alpha1.Step) bool {
	return slices.ContainsFunc(r.bases, func(basis progress) bool {
		begun, refused := w.takeUp(basis, stepNames(steps))
		return refused || misplacesOutputs(begun, steps)
	})
}

// misplacesOutputs reports whether a step with values would get the lines of one that is skipped in another order than that has now.
func misplacesOutputs(begun progress, steps []v1alpha1.Step) bool {
	var moved, read bool
	for _, step := range steps {
		values, done := ptr.Deref(step.Workers, v1alpha1.WorkersSpec{}).Values, begun.of(step.Name)
		if len(values) == 0 {
			continue
		}
		read = read || !done.passed
		moved = moved || done.passed && slices.ContainsFunc(done.successes, func(wl *workload) bool { return values[wl.slot.Worker] != wl.part })
	}
	return moved && read
}

// stepsMayBeUndone reports whether the teardown of a run that has not completed came after any success.
func (w *world) stepsMayBeUndone(r *run) bool {
	return r.mayHaveWorked && w.wasTornDown(r) && slices.ContainsFunc(w.leftBy(r)[0].steps, stepProgress.hasWorked)
}
