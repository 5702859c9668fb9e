package describe

import (
	"fmt"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

// ToAcknowledge is what the run has left, or waits for. It fails if the manager would ignore an acknowledgement.
func ToAcknowledge(engine *v1alpha1.RunEngine, done bool) (subject string, _ error) {
	switch status := &engine.Status; {
	case enginestate.WaitsForPerson(status):
		return status.Message, nil
	case holdsDamage(engine):
		return enginestate.Condition(status, v1alpha1.ConditionCleanedUp).Message, nil
	case done && MayCountAsDone(engine):
		return fmt.Sprintf("Run %d ended as %s/%s.", status.Run, status.Phase, status.Reason), nil
	}
	return "", nothingToAcknowledge(engine)
}

// NeedsAcknowledgement reports whether the engine waits for someone to say that they have dealt with its run.
func NeedsAcknowledgement(engine *v1alpha1.RunEngine) bool {
	return enginestate.WaitsForPerson(&engine.Status) || holdsDamage(engine)
}

// MayCountAsDone reports whether a person can still say that the run's work is done.
func MayCountAsDone(engine *v1alpha1.RunEngine) bool {
	status := &engine.Status
	succeeded := status.Phase == v1alpha1.PhaseCompleted && !enginestate.Unclean(status) || status.Acknowledgement != nil && status.Acknowledgement.Done
	return enginestate.WaitsForPerson(status) || status.Phase.Final() && status.Once.Marker != "" && !succeeded
}

func holdsDamage(engine *v1alpha1.RunEngine) bool {
	status := &engine.Status
	return status.Phase.Final() && enginestate.Unclean(status) && !status.Acknowledged || enginestate.DeletionHeld(engine)
}

func nothingToAcknowledge(engine *v1alpha1.RunEngine) error {
	status := &engine.Status
	why := fmt.Sprintf("run %d has left nothing behind, and waits for nobody.", status.Run)
	switch {
	case status.Run == 0:
		why = "it has had no run."
	case enginestate.StuckOn(status) != "":
		why = "its cleanup is still going on. Free what that waits for, or give up on it: " + CommandFor("stop", engine) + " --force"
	case !status.Phase.Final():
		why = fmt.Sprintf("run %d is still %s.", status.Run, status.Phase)
	case status.Acknowledged:
		why = fmt.Sprintf("run %d has been acknowledged already.", status.Run)
	}
	if MayCountAsDone(engine) {
		why += fmt.Sprintf(" To say that the work of runID %q is done: %s --done", status.RunID, CommandFor("acknowledge", engine))
	}
	return fmt.Errorf("engine %s has nothing to acknowledge: %s", engine.Name, why)
}

// AfterAcknowledgement says what has come of one that the manager has taken. after is nil if the engine is gone.
func AfterAcknowledgement(before, after *v1alpha1.RunEngine) string {
	taken := fmt.Sprintf("Run %d of engine %s is acknowledged.", before.Status.Run, before.Name)
	switch {
	case after == nil:
		return taken + " The engine is gone."
	case after.DeletionTimestamp != nil:
		return taken + " The engine's deletion goes on."
	case after.Status.Run > before.Status.Run:
		return fmt.Sprintf("%s Run %d, which was waiting for that, has begun.", taken, after.Status.Run)
	}
	var lock string
	if KeepsLock(&before.Status) && !KeepsLock(&after.Status) {
		lock = fmt.Sprintf("It has given up lock %s.", before.Status.Lock.Name)
	}
	return text.Paragraph(taken, fmt.Sprintf("It is %s (%s).", after.Status.Phase, after.Status.Reason), lock)
}

// KeepsLock reports whether the status says that a run which has ended still holds its lock.
func KeepsLock(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase.Final() && status.Lock != nil && status.Lock.State == v1alpha1.LockHeld
}
