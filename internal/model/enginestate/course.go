package enginestate

import "github.com/runengine/runengine/api/v1alpha1"

// This file is about the course that the run in the status has taken.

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
