package describe

import (
	"cmp"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// LogsForbidden is for a caller who may read neither a pod's log nor the record of it.
const LogsForbidden = "The log is not shown, because you may not read it. That takes get on pods and pods/log, or on runrecords."

// LogTails are the last lines of the logs that say how a run went. No status has them: the caller has read them.
type LogTails struct {
	// Work is of the runner, or of Container if that failed in its place.
	Work, Container string
	// Guard is of one that has tripped, and Teardown of one that has not succeeded.
	Guard, Teardown string
	// Problem says why any is missing, if that is for want of a right.
	Problem string
}

// Into returns a copy of the engine to show, with the ends of their logs as the output of a guard and a teardown.
func (t LogTails) Into(engine *v1alpha1.RunEngine) *v1alpha1.RunEngine {
	shown := *engine
	shown.Status = *engine.Status.DeepCopy()
	if attempt := enginestate.LatestAttempt(&shown.Status); attempt.Reason == v1alpha1.ReasonGuardTripped {
		attempt.Output = cmp.Or(t.Guard, attempt.Output)
	}
	if teardown := shown.Status.Teardown; teardown != nil {
		teardown.Output = cmp.Or(t.Teardown, teardown.Output)
	}
	return &shown
}

// GuardToRead is empty unless a guard has ended the latest attempt.
func GuardToRead(status *v1alpha1.RunEngineStatus) string {
	return trippedGuard(status)
}
