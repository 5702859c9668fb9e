package simulation

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

const runsIDOnce = "work that may be done runs no more"

// runKey names a run among those of all engines.
type runKey struct {
	engine types.UID
	run    int32
}

func (wl *workload) runKey() runKey { return runKey{wl.engine, wl.origin.Run} }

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
	id := started.origin.RunID
	if !w.once() || id == "" {
		return
	}
	since := slices.IndexFunc(w.workloads, func(wl *workload) bool { return wl.overrules && wl.runKey() == started.runKey() })
	for i, wl := range w.workloads {
		sameAttempt := wl.runKey() == started.runKey() && wl.origin.Attempt == started.origin.Attempt
		if wl.origin.RunID == id && !sameAttempt && i >= since && !wl.overruled && w.finishedWork(wl) {
			w.breaks(runsIDOnce, "%s runs %q again, after %s", started.name, id, wl.name)
		}
	}
}

// noteOverruling is for a pod that is created. A restart takes what was unclear upon itself, but a success still counts afterwards.
func (w *world) noteOverruling(created *workload) {
	created.overrules = created.isRunner() && w.restartedRuns[created.runKey()]
}

// noteRestartedRun is for each status. Only a person's restart may overrule a marker.
func (w *world) noteRestartedRun(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	status := &engine.Status
	if status.Run == before.Run || !status.Once.Overridden {
		return
	}
	w.ledger.restarts--
	if w.ledger.restarts < 0 {
		w.breaks(runsIDOnce, "run %d overrules once, and nobody has asked for a restart", status.Run)
	}
	w.restartedRuns[runKey{engine.UID, status.Run}] = true
	for _, wl := range w.workloads {
		wl.overruled = wl.overruled || wl.origin.RunID == status.RunID && !w.cleanSuccesses[wl.runKey()]
	}
}

// noteEnd remembers how each run has ended.
func (w *world) noteEnd(engine *v1alpha1.RunEngine) {
	status := &engine.Status
	w.leftUnclean[engine.UID] = status.Phase.Final() && enginestate.Unclean(status)
	if status.Phase == v1alpha1.PhaseCompleted && !enginestate.Unclean(status) {
		w.cleanSuccesses[runKey{engine.UID, status.Run}] = true
	}
}

// isDone reports whether a run may be AlreadyDone: a runner of its ID has succeeded, or a person has said so.
func (w *world) isDone(id string) bool {
	return w.saidToBeDone[id] || id != "" && slices.ContainsFunc(w.workloads, func(wl *workload) bool { return wl.isRunner() && wl.origin.RunID == id && wl.succeeded() })
}
