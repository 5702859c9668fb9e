// Package enginestate says what an engine's status means: whether a run is due, over or
// clean. The manager, the plugin and the tests all read a status through it. It is pure.
package enginestate

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// HasStatus is false while the status is still the CRD's default.
func HasStatus(engine *v1alpha1.RunEngine) bool {
	return engine.Status.ObservedGeneration > 0
}

// AnswersSpec reports whether the status answers the present spec.
func AnswersSpec(engine *v1alpha1.RunEngine) bool {
	return engine.Status.ObservedGeneration >= engine.Generation
}

// HasFinalizer is false only while no pod can exist, or after all were cleaned up.
func HasFinalizer(engine *v1alpha1.RunEngine) bool {
	return slices.Contains(engine.Finalizers, v1alpha1.FinalizerCleanup)
}

// Stops reports whether the engineState is stop or kill.
func Stops(state v1alpha1.EngineState) bool {
	return state == v1alpha1.EngineStateStop || state == v1alpha1.EngineStateKill
}

// AsksForRun reports whether the engineState is restart or continue, which the manager sets back to active.
func AsksForRun(state v1alpha1.EngineState) bool {
	return state == v1alpha1.EngineStateRestart || state == v1alpha1.EngineStateContinue
}

// CanContinue is false while a run goes on by itself, as it also does between two steps. The manager then takes no notice of "continue".
func CanContinue(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase.Final() || status.Phase == v1alpha1.PhaseFinalizing && status.Reason != v1alpha1.ReasonStepPassed || WaitsForPerson(status)
}

// NewRunID reports whether the spec has a runID that the run in the status does not answer.
func NewRunID(spec *v1alpha1.RunEngineSpec, status *v1alpha1.RunEngineStatus) bool {
	return spec.RunID != "" && spec.RunID != status.RunID
}

// RunIDHeldBack reports whether a stop keeps the spec's runID from having its run.
func RunIDHeldBack(spec *v1alpha1.RunEngineSpec, status *v1alpha1.RunEngineStatus) bool {
	return Stops(spec.EngineState) && NewRunID(spec, status)
}

// RunDue reports whether the status says that another run is to follow. During a run
// with rerunOn it errs towards yes; in a final phase it is the manager's own answer.
func RunDue(engine *v1alpha1.RunEngine) bool {
	spec, status := &engine.Spec, &engine.Status
	if status.Phase.Final() {
		return meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionFinished)
	}
	outdated := status.MayHaveStarted && RunOutdated(status)
	return status.NextRun != "" || NewRunID(spec, status) || len(spec.RerunOn) > 0 && outdated
}

// Finished reports whether the run that answers the present spec is over, and no other is due.
func Finished(engine *v1alpha1.RunEngine) bool {
	return AnswersSpec(engine) && meta.IsStatusConditionTrue(engine.Status.Conditions, v1alpha1.ConditionFinished)
}

// Unclean reports whether the cleanup is stuck, or has left something.
func Unclean(status *v1alpha1.RunEngineStatus) bool {
	return meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionCleanedUp)
}

// Condition returns the condition of that type, or an empty one.
func Condition(status *v1alpha1.RunEngineStatus, conditionType string) metav1.Condition {
	return ptr.Deref(meta.FindStatusCondition(status.Conditions, conditionType), metav1.Condition{})
}

// FinalPhase is the phase that a run with this outcome ends in.
func FinalPhase(outcome v1alpha1.Reason) v1alpha1.Phase {
	switch outcome {
	case v1alpha1.ReasonRunnerSucceeded, v1alpha1.ReasonAlreadyDone:
		return v1alpha1.PhaseCompleted
	case v1alpha1.ReasonStopRequested, v1alpha1.ReasonRestarted, v1alpha1.ReasonEngineDeleted, v1alpha1.ReasonAcknowledged, v1alpha1.ReasonSkipped:
		return v1alpha1.PhaseStopped
	default:
		return v1alpha1.PhaseFailed
	}
}

// LatestAttempt points into the status, or before the first run at a blank.
func LatestAttempt(status *v1alpha1.RunEngineStatus) *v1alpha1.Attempt {
	if n := len(status.Attempts); n > 0 {
		return &status.Attempts[n-1]
	}
	return &v1alpha1.Attempt{}
}

// PresentRun gives the run in the status the form of those in its history.
func PresentRun(status *v1alpha1.RunEngineStatus) v1alpha1.PastRun {
	run := v1alpha1.PastRun{
		Run: status.Run, RunID: status.RunID, Phase: status.Phase, Reason: status.Reason, Message: status.Message,
		Attempts: status.Attempt, StartTime: status.StartTime, FinishTime: status.FinishTime, ExitCode: status.ExitCode,
		ChangedTargets: ChangedTargets(status), ScheduledTime: status.ScheduledTime, Request: ptr.Deref(status.Request, v1alpha1.ServedRequest{}).Name,
	}
	if Unclean(status) {
		run.LeftBehind = cmp.Or(Condition(status, v1alpha1.ConditionCleanedUp).Message, "The cleanup did not finish.")
	}
	return run
}

// ChangedTargets are those that the run has changed and not reverted.
func ChangedTargets(status *v1alpha1.RunEngineStatus) []v1alpha1.TargetStatus {
	return slices.DeleteFunc(slices.Clone(status.Targets), func(t v1alpha1.TargetStatus) bool { return t.State != v1alpha1.TargetChanged })
}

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
	return AsksForRun(engine.Spec.EngineState) || engine.Status.NextRun != ""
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
	// A schedule that is not valid stalls the engine, but holds back no restart and no request.
	stalled := Condition(&engine.Status, v1alpha1.ConditionStalled)
	return RunDue(engine) && stalled.Status == metav1.ConditionTrue && stalled.Reason != string(v1alpha1.ReasonInvalidSchedule)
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

// WaitsForUnlock reports whether the run waits for a lock that no run will give back by itself.
func WaitsForUnlock(status *v1alpha1.RunEngineStatus) bool {
	return status.Lock != nil && status.Lock.State == v1alpha1.LockWaiting && status.Lock.Kept
}

// EditHasNotRun reports whether a finished engine has inputs that nothing is about to run. Its message then says how to run them.
func EditHasNotRun(engine *v1alpha1.RunEngine) bool {
	return Finished(engine) && RunOutdated(&engine.Status) && engine.DeletionTimestamp == nil && !RunsOnDemand(&engine.Spec) && !NewRunID(&engine.Spec, &engine.Status)
}

// HadPod reports whether any of its attempts has. Only an attempt that has had a pod is followed by another.
func HadPod(status *v1alpha1.RunEngineStatus) bool {
	return status.Attempt > 1 || LatestAttempt(status).PodUID != ""
}

// Approved reports whether it began with an approval. Then it takes no corrections.
func Approved(status *v1alpha1.RunEngineStatus) bool {
	return status.Request != nil && len(status.Request.Approvals) > 0
}

// ValuesFrom names the request that gave it its values. It is empty for a run that has the defaults.
func ValuesFrom(status *v1alpha1.RunEngineStatus) string {
	if status.ValuesFrom == "" && status.Request != nil {
		return status.Request.Name
	}
	return status.ValuesFrom
}

// TearingDown reports whether a try of its teardown is under way.
func TearingDown(status *v1alpha1.RunEngineStatus) bool {
	return TeardownIs(status, v1alpha1.TeardownRunning)
}

// CompletedCleanly reports whether it has succeeded, and left nothing.
func CompletedCleanly(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase == v1alpha1.PhaseCompleted && LeftBehind(status) == ""
}

// EndedBadly reports whether it has failed, or left something.
func EndedBadly(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase == v1alpha1.PhaseFailed || status.Phase.Final() && LeftBehind(status) != ""
}

// SaidToBeDone reports whether someone has acknowledged that its work is done.
func SaidToBeDone(status *v1alpha1.RunEngineStatus) bool {
	return status.Acknowledgement != nil && status.Acknowledgement.Done
}

// CallFailure says which call of the manager keeps failing, if any does.
func CallFailure(status *v1alpha1.RunEngineStatus) string {
	return Condition(status, v1alpha1.ConditionRequestFailing).Message
}

// NewlyEnded reports whether only the later status shows its end. A run that a held deletion takes up again does not end twice.
func NewlyEnded(before, after *v1alpha1.RunEngineStatus) bool {
	return after.Run > 0 && after.Phase.Final() && (after.Run != before.Run || before.FinishTime == nil)
}

// EarlierInRun is the earlier status if that is of the same run, and else an empty one.
func EarlierInRun(before, after *v1alpha1.RunEngineStatus) *v1alpha1.RunEngineStatus {
	if before.Run != after.Run {
		return &v1alpha1.RunEngineStatus{}
	}
	return before
}

// Frozen is the freeze that holds it, or the rest of its queue. It is nil if none does.
func Frozen(status *v1alpha1.RunEngineStatus) *v1alpha1.FreezeHolder {
	return ptr.Deref(status.Freeze, v1alpha1.FreezeStatus{}).Holder
}

// Withdrawn reports whether the manager has ended an attempt only to make another.
func Withdrawn(outcome v1alpha1.Reason) bool {
	return outcome == v1alpha1.ReasonCorrected || outcome == v1alpha1.ReasonYielded || outcome == v1alpha1.ReasonScaledDown
}
