package machine

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/text"
)

// A note follows the message for as long as it holds. Each decision takes the notes off first.
const (
	noteEditNeedsRestart = enginestate.EditHasNotRun + ": set engineState to restart."
	noteEditNeedsRunID   = enginestate.EditHasNotRun + ": change runID."
	noteRequestsWait     = "Deal with that; requests wait until engineState is set to restart."
	noteAcknowledged     = "A restart has acknowledged that, so requests are served again."
	noteStateDefaulted   = "The stop was removed rather than lifted, so the run is not repeated: set engineState to restart."
)

// explainOutcome adds what the cleanup waits for, or has left, to the outcome's message.
func (d *decision) explainOutcome() {
	status, stored, outcome := d.status, &d.Engine.Status, d.attempt().Message
	if d.attempt().Reason != status.Reason || stored.Phase == v1alpha1.PhaseFailed && status.Phase == stored.Phase && status.Run == stored.Run {
		return
	}
	if status.Phase == v1alpha1.PhaseFailed {
		outcome = text.Paragraph(outcome, d.noRetryNote())
	}
	left := enginestate.LeftBehind(status)
	if left != "" {
		const advice = " Deal with that; then only engineState restart starts a new run."
		left = text.Line(left, enginestate.MaxMessage-enginestate.MaxCause-70) + onlyIf(!enginestate.NeedsRequest(d.spec), advice)
	}
	if cleaning := cmp.Or(d.waitingFor, left, enginestate.StuckOn(status), enginestate.WaitingFor(status)); cleaning != "" {
		outcome = text.Paragraph(text.Line(outcome, enginestate.MaxCause)) + " " + cleaning
	}
	d.setReason(status.Reason, "%s", outcome)
}

func (d *decision) addNotes(next nextRun) {
	for _, note := range notesInFields(d.status) {
		d.addNote(note)
	}
	d.addNote(onlyIf(d.teardownHoldsDeletion(), noteDeletionHeld))
	d.addNote(onlyIf(enginestate.NeedsRequest(d.spec) && enginestate.NeedsRestart(d.status), noteRequestsWait))
	d.addNote(onlyIf(d.status.Acknowledged, noteAcknowledged))
	if d.status.Phase.Final() && d.status.Run > 0 && next.cause == "" && !d.deleted() && !enginestate.RunsOnDemand(d.spec) {
		d.addNote(onlyIf(d.status.StateDefaulted, noteStateDefaulted))
		d.addNote(onlyIf(d.inputsEdited() && d.spec.RunID == "", noteEditNeedsRestart))
		d.addNote(onlyIf(d.inputsEdited() && d.spec.RunID != "" && !enginestate.NewRunID(d.spec, d.status), noteEditNeedsRunID))
	}
	d.addFailureNote()
}

func (d *decision) removeNotes() {
	d.removeFailureNote()
	for _, note := range slices.Backward(append(notesInFields(d.status), noteDeletionHeld, noteRequestsWait, noteAcknowledged, noteStateDefaulted, noteEditNeedsRestart, noteEditNeedsRunID)) {
		d.removeNote(note)
	}
}

func (d *decision) addFailureNote() {
	d.addNote(failureNote(d.status))
}

func (d *decision) removeFailureNote() {
	d.removeNote(failureNote(d.status))
}

func (d *decision) addNote(note string) {
	if note != "" {
		d.status.Message += noteSeparator(d.status.Message) + note
	}
}

func (d *decision) removeNote(note string) {
	if message, found := strings.CutSuffix(d.status.Message, " "+note); found && note != "" {
		d.status.Message = strings.TrimSuffix(message, " –")
	}
}

// noteSeparator adds no full stop, which could not be told from the message's own.
func noteSeparator(message string) string {
	if strings.HasSuffix(message, ".") {
		return " "
	}
	return " – "
}

// notesInFields are those that the status also has in a field of their own.
func notesInFields(status *v1alpha1.RunEngineStatus) []string {
	return []string{status.FilesProblem, recordMessage(status), ptr.Deref(status.Cleanup, v1alpha1.CleanupStatus{}).Displaced, scheduleProblem(status), unusableSinkNote(status)}
}
