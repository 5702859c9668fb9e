package simulation

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
)

// once is the default with a runID, unless there is a schedule.
func (w *world) once() bool {
	spec := &w.manifest.Spec
	return spec.Once == nil && spec.Schedule == nil || spec.Once != nil && *spec.Once
}

// worked reports whether a container has started that must not be repeated unasked.
func (w *world) worked(wl *workload) bool {
	return wl.isRunner() && (wl.main.ran() || wl.init.ran() && !w.manifest.Spec.Retry.RepeatInit)
}

// finishedWork reports whether such a container has come to its end, with a signal or without.
func (w *world) finishedWork(wl *workload) bool {
	return wl.isRunner() && (wl.main.exitedZero() || wl.init.exitedZero() && !w.manifest.Spec.Retry.RepeatInit)
}

// checkOnce is for a container that starts. It goes by what containers did, whatever any status or marker says.
func (w *world) checkOnce(started *workload) {
	id := started.slot.RunID
	if !w.once() || id == "" {
		return
	}
	repeated := w.runs[:w.runOf(started.runKey()).repeatsFrom]
	for _, wl := range w.workloads {
		overrules := slices.Contains(repeated, w.runOf(wl.runKey()))
		sameRun := wl.runKey() == started.runKey()
		samePart := wl.part == started.part || !w.retriesEachWorker(started.slot.Step) && !w.wasContinued(wl)
		counts := sameRun && (wl.slot.Attempt != started.slot.Attempt || wl != started && wl.part == started.part) || !sameRun && !overrules && samePart
		if wl.slot.RunID == id && wl.slot.Step == started.slot.Step && counts && !wl.overruled && w.finishedWork(wl) {
			w.breaks(runsIDOnce, "%s runs %q again, after %s", started.name, id, wl.name)
		}
	}
}

// wasContinued reports whether a person has asked for the rest of the pod's work. That holds until it is done, whichever run does it.
func (w *world) wasContinued(wl *workload) bool {
	later := w.runs[slices.Index(w.runs, w.runOf(wl.runKey()))+1:]
	continued := false
	for _, r := range filter(later, func(r *run) bool { return r.id == wl.slot.RunID }) {
		continued = r.continues || continued && !r.completedCleanly()
	}
	return continued
}

// noteOverruling is for a run that begins. Only a person's restart may overrule a marker. That takes
// what was unclear upon itself, but a success still counts afterwards.
func (w *world) noteOverruling(engine *v1alpha1.RunEngine) {
	status := &engine.Status
	if !status.Once.Overridden {
		return
	}
	w.ledger.restarts--
	if w.ledger.restarts < 0 {
		w.breaks(runsIDOnce, "run %d overrules once, and nobody has asked for a restart", status.Run)
	}
	w.run().overrules, w.run().repeatsFrom = true, slices.Index(w.runs, w.run())
	for _, wl := range w.workloads {
		wl.overruled = wl.overruled || wl.slot.RunID == status.RunID && !w.runOf(wl.runKey()).completedCleanly()
	}
}

// isAlreadyDone is for a run that may do nothing, whatever its steps are. One that a person has asked to continue an earlier one goes by those.
func (w *world) isAlreadyDone(r *run) bool {
	if w.hasSteps() && r.continues && r.number > 1 {
		return slices.ContainsFunc(w.runs, func(other *run) bool { return other.id == r.id && other.saidDone })
	}
	return w.isDone(r.id) || w.doneBefore(r).Len() == int(w.workersSpec("").Count)
}

// isDone reports whether a run of that ID has completed, or a person has said so.
func (w *world) isDone(id string) bool {
	return slices.ContainsFunc(w.runs, func(r *run) bool {
		return r.id == id && (r.saidDone || id != "" && r.phase == v1alpha1.PhaseCompleted && !r.left())
	})
}

// isInDoubt goes by the last run of the same ID that has done anything, and those after it.
func (w *world) isInDoubt(r *run) bool {
	for _, earlier := range slices.Backward(w.runs) {
		if earlier != r && earlier.id == r.id && (w.isUnclear(earlier) || w.hasWorked(earlier)) {
			return w.isUnclear(earlier)
		}
	}
	return false
}

// isUnclear reports whether nobody but a person can tell if the run's work is done.
func (w *world) isUnclear(r *run) bool {
	unheardOf := func(wl *workload) bool {
		return wl.isRunner() && wl.bound && (wl.disturbed || wl.stopping && !wl.main.ran())
	}
	unclear := func(wl *workload) bool {
		return !r.progress.of(wl.slot.Step).passed && (w.finishedWork(wl) || unheardOf(wl))
	}
	return r.left() || slices.Contains(r.abandoned, kindMarker) || w.wasTornDown(r) && w.doneBefore(r).Len() > 0 || w.hasSteps() && w.stepsMayBeUndone(r) ||
		!r.completedCleanly() && slices.ContainsFunc(w.podsOf(r), unclear)
}
