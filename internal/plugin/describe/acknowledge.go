package describe

import (
	"fmt"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

// Acknowledgement is what a person would take on by acknowledging one version of an engine.
type Acknowledgement struct {
	// Subject is what the run has left, or waits for. A version with the same run and subject needs no second look.
	Subject string
	Effects []string
}

// AcknowledgementOf fails if the manager would ignore one.
func AcknowledgementOf(engine *v1alpha1.RunEngine, done bool) (Acknowledgement, error) {
	status := &engine.Status
	var a Acknowledgement
	switch {
	case enginestate.WaitsForPerson(status):
		a = Acknowledgement{status.Message, []string{fmt.Sprintf("Run %d ends, and nothing is run.", status.Run)}}
	case holdsDamage(engine):
		a = Acknowledgement{enginestate.Condition(status, v1alpha1.ConditionCleanedUp).Message, effectsOnDamage(engine)}
	case done && MayCountAsDone(engine):
		a.Subject = fmt.Sprintf("Run %d ended as %s/%s.", status.Run, status.Phase, status.Reason)
	default:
		return a, nothingToAcknowledge(engine)
	}
	switch {
	case done && status.RunID != "":
		a.Effects = append(a.Effects, fmt.Sprintf("runID %q counts as succeeded, so only a restart runs it again.", status.RunID))
	case done:
		a.Effects = append(a.Effects, "The work counts as done.")
	}
	return a, nil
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

func effectsOnDamage(engine *v1alpha1.RunEngine) []string {
	status := &engine.Status
	effects := []string{"Nothing is cleaned up, and the run is not repeated."}
	if lock := status.Lock; lock != nil && lock.State == v1alpha1.LockHeld {
		effects = append(effects, fmt.Sprintf("Lock %s goes to the next run that waits for it.", lock.Name))
	}
	switch {
	case engine.DeletionTimestamp != nil:
		return append(effects, "The engine's deletion goes on.")
	case status.NextRun == v1alpha1.NextRunContinue:
		effects = append(effects, "The continue that was waiting is dropped.")
	case status.NextRun != "":
		effects = append(effects, "The restart that was waiting is dropped.")
	}
	return append(effects, "A new runID, a tick or a request can start a run again, also one that is waiting now.")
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
