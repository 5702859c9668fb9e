package machine

import (
	"cmp"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
)

const (
	noteEditNeedsRestart = "The inputs were edited since, and that edit has not run: set engineState to restart."
	adviceOnLeftovers    = " Deal with that, then acknowledge it or set engineState to restart."
)

// explainOutcome adds what the cleanup waits for, or has left, to the outcome's message.
func (d *decision) explainOutcome() {
	status, stored, outcome := d.Status, &d.Engine.Status, d.Attempt().Message
	// Why a failure was not retried stays true when the spec is edited later.
	settled := stored.Phase == v1alpha1.PhaseFailed && status.Phase == stored.Phase && status.Run == stored.Run && status.Acknowledged == stored.Acknowledged
	if d.Attempt().Reason != status.Reason || settled {
		return
	}
	if status.Phase == v1alpha1.PhaseFailed && status.Acknowledgement == nil {
		outcome = text.Paragraph(outcome, attempt.NoRetryNote(d.View))
	}
	left := enginestate.LeftBehind(status)
	if left != "" {
		left = text.Line(left, enginestate.MaxLeftBehind)
		left += text.OnlyIf(d.Allows(v1alpha1.TriggerRestart) && !status.Acknowledged && !d.Deleted(), adviceOnLeftovers)
	}
	if cleaning := cmp.Or(d.waitingFor, left, enginestate.StuckOn(status), enginestate.WaitingFor(status)); cleaning != "" {
		outcome = text.Paragraph(text.Line(outcome, enginestate.MaxCause)) + " " + cleaning
	}
	d.SetReason(status.Reason, "%s", outcome)
}

func (d *decision) noteUnrunEdit() {
	d.Note(text.OnlyIf(d.AtRest() && d.editNeedsRestart(), noteEditNeedsRestart))
}

// editNeedsRestart reports whether the inputs were edited after their run, and nothing but a person would run them.
func (d decision) editNeedsRestart() bool {
	return d.Status.Run > 0 && d.InputsEdited() && d.Spec.RunID == "" && !enginestate.RunsOnDemand(d.Spec)
}

// composeMessage adds the notes to the text that the status has had until now, and keeps both for the next decision.
func (d *decision) composeMessage() {
	status, stored := d.Status, &d.Engine.Status
	parts := v1alpha1.MessageParts{Text: status.Message, Notes: d.Notes}
	d.Note(enginestate.CallFailure(status))
	for _, note := range d.Notes {
		status.Message = text.Followed(status.Message, note)
	}
	switch {
	case len(d.Notes) == 0:
		status.MessageParts = v1alpha1.MessageParts{}
	case status.Settings == nil && status.Message == stored.Message:
		// An upgrade writes nothing only to add the parts.
		status.MessageParts = stored.MessageParts
	default:
		status.MessageParts = parts
	}
}
