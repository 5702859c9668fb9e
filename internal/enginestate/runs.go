package enginestate

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/runengine/runengine/api/v1alpha1"
)

// RunNumber is that of the run under way, or else the last. It counts a first run that has no status yet.
func RunNumber(status *v1alpha1.RunEngineStatus) int32 {
	return max(status.Run, 1)
}

// RunNumberAfterRestart is that of the run which a restart of this very version of the engine leads to.
func RunNumberAfterRestart(engine *v1alpha1.RunEngine) int32 {
	// Only the finalizer shows that a first run has begun.
	if !HasStatus(engine) && HasFinalizer(engine) {
		return 2
	}
	return engine.Status.Run + 1
}

// RestartPending reports whether a restart has been asked for, and its run has not begun.
func RestartPending(engine *v1alpha1.RunEngine) bool {
	return engine.Spec.EngineState == v1alpha1.EngineStateRestart || engine.Status.NextRun != ""
}

// RunQueued reports whether that run waits for an earlier one that nobody has asked to end.
func RunQueued(engine *v1alpha1.RunEngine, run int32) bool {
	status := &engine.Status
	return HasStatus(engine) && status.Run < run && !status.Phase.Final() && !RestartPending(engine) && !Stops(engine.Spec.EngineState)
}

// RunEnded reports whether that run has reached its final phase.
func RunEnded(status *v1alpha1.RunEngineStatus, run int32) bool {
	return run > 0 && (status.Run > run || status.Run == run && status.Phase.Final())
}

// RunBlocked reports whether a run is due, and cannot start without help.
func RunBlocked(engine *v1alpha1.RunEngine) bool {
	return RunDue(engine) && meta.IsStatusConditionTrue(engine.Status.Conditions, v1alpha1.ConditionStalled)
}

// RunOutdated reports whether the spec asks for other work than the run in the status was given.
func RunOutdated(status *v1alpha1.RunEngineStatus) bool {
	return meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionUpToDate)
}

// Runs is the run in the status and those of its history, newest first. It is never nil.
func Runs(status *v1alpha1.RunEngineStatus) []v1alpha1.PastRun {
	if status.Run == 0 {
		return []v1alpha1.PastRun{}
	}
	return slices.Concat([]v1alpha1.PastRun{PresentRun(status)}, status.History)
}
