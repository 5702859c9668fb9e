package enginestate

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Work is how much an attempt may have done, in all its workers, work containers and init containers.
type Work int

const (
	// NoWork means that nothing has started which must not be repeated.
	NoWork Work = iota
	// UnfinishedWork has started, and each part of it is still running or is known to have failed.
	UnfinishedWork
	// UnclearWork has not succeeded, and yet some or all of it may be done.
	UnclearWork
	// DoneWork has succeeded.
	DoneWork
)

// WorkOf is what markers, retries, edits and the teardown all go by. It is final once the attempt has its finishTime.
func WorkOf(attempt *v1alpha1.Attempt, repeatInit bool) Work {
	// These two say that the work has failed, whatever its exit code.
	saysFailure := attempt.Reason == v1alpha1.ReasonStepFailed || attempt.Reason == v1alpha1.ReasonOOMKilled
	exitedZero := attempt.ExitCode != nil && *attempt.ExitCode == 0
	switch {
	case !attempt.MayHaveStarted && (attempt.StartedInit == "" || repeatInit):
		return NoWork
	case Succeeded(attempt.Reason):
		return DoneWork
	case attempt.FinishedWork != "" || attempt.Reason == v1alpha1.ReasonRunnerLost || exitedZero && !saysFailure:
		return UnclearWork
	}
	return UnfinishedWork
}

// ContinueOverrulesOnce reports whether the run in the status has work that has not succeeded and may yet be done, which continuing repeats.
func ContinueOverrulesOnce(engine *v1alpha1.RunEngine) bool {
	status, settings := &engine.Status, Settings(engine, &engine.Status)
	switch queue := QueueOf(status); {
	case WaitsForPerson(status):
		return true
	case !settings.Once || SaidToBeDone(status):
		return false
	case queue != nil && !queue.RetriesAll:
		return queue.UnclearIndexes != ""
	}
	return WorkOf(LatestAttempt(status), settings.RepeatInit) == UnclearWork
}

// AttemptMayHaveWorked is for an attempt of the run in the status.
func AttemptMayHaveWorked(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus, attempt *v1alpha1.Attempt) bool {
	return WorkOf(attempt, Settings(engine, status).RepeatInit) != NoWork
}

// RunMayHaveWorked reports whether any attempt of the run in the status may have.
func RunMayHaveWorked(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) bool {
	return status.MayHaveStarted || slices.ContainsFunc(status.Attempts, func(a v1alpha1.Attempt) bool { return AttemptMayHaveWorked(engine, status, &a) })
}
