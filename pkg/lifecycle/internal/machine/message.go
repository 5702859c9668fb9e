package machine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

// A note follows the message for as long as it holds. Each decision takes the notes off first.
const (
	noteEditNeedsRunID   = "The inputs were edited since, and that edit has not run: change runID."
	noteRequestsWait     = "Deal with that; requests wait until engineState is set to restart."
	noteAcknowledged     = "A restart has acknowledged that, so requests are served again."
	noteAcknowledgement  = "Someone has acknowledged that."
	noteSaidToBeDone     = "Someone has acknowledged that the work is done."
	noteManifestRestarts = "Applying engineState restart again starts no run: remove it from the manifest, and use runID there."
	noteStateDefaulted   = "The stop was removed rather than lifted, so the run is not repeated: set engineState to restart."
)

// explainOutcome adds what the cleanup waits for, or has left, to the outcome's message.
func (d *decision) explainOutcome() {
	status, stored, outcome := d.status, &d.Engine.Status, d.attempt().Message
	settled := stored.Phase == v1alpha1.PhaseFailed && status.Phase == stored.Phase && status.Run == stored.Run && status.Acknowledged == stored.Acknowledged
	if d.attempt().Reason != status.Reason || settled {
		return
	}
	if status.Phase == v1alpha1.PhaseFailed && status.Acknowledgement == nil {
		outcome = text.Paragraph(outcome, d.noRetryNote())
	}
	left := enginestate.LeftBehind(status)
	if left != "" {
		const advice = " Deal with that, then acknowledge it or set engineState to restart."
		left = text.Line(left, enginestate.MaxMessage-enginestate.MaxCause-70) + onlyIf(!enginestate.NeedsRequest(d.spec) && !status.Acknowledged && !d.deleted(), advice)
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
	d.addNote(onlyIf(d.deleted() && d.damageHolds(), noteDamageHolds))
	d.addNote(d.acknowledgementNote())
	d.addNote(onlyIf(d.deleted() && d.newsHolds() && !d.keepsEngine(), noteNewsHolds))
	if d.status.Phase.Final() && d.status.Run > 0 && next.cause == "" && !d.deleted() && !enginestate.RunsOnDemand(d.spec) {
		d.addNote(onlyIf(d.status.StateDefaulted, noteStateDefaulted))
		d.addNote(onlyIf(slices.Contains(slices.Collect(maps.Values(d.status.SyncedStates)), v1alpha1.EngineStateRestart), noteManifestRestarts))
		d.addNote(onlyIf(d.editNeedsRestart(), noteEditNeedsRestart))
		d.addNote(onlyIf(d.inputsEdited() && d.spec.RunID != "" && !enginestate.NewRunID(d.spec, d.status), noteEditNeedsRunID))
	}
	d.addFailureNote()
}

// acknowledgementNote is empty for a wait, whose outcome tells of it.
func (v view) acknowledgementNote() string {
	switch {
	case !v.status.Acknowledged || v.status.Reason == v1alpha1.ReasonAcknowledged || v.status.Reason == v1alpha1.ReasonAlreadyDone:
		return ""
	case v.saidToBeDone():
		return noteSaidToBeDone
	case v.status.Acknowledgement != nil:
		return noteAcknowledgement
	}
	return noteAcknowledged
}

func (d *decision) removeNotes() {
	d.removeFailureNote()
	notes := append(notesInFields(d.status), noteDeletionHeld, noteRequestsWait, noteDamageHolds, noteAcknowledged, noteAcknowledgement, noteSaidToBeDone,
		noteNewsHolds, noteStateDefaulted, noteManifestRestarts, noteEditNeedsRestart, noteEditNeedsRunID)
	for _, note := range slices.Backward(notes) {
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
