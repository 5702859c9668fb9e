package storing

import (
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// MessageParts are those of a stored message, without the note on a failing call.
func MessageParts(status *v1alpha1.RunEngineStatus) v1alpha1.MessageParts {
	switch {
	case status.MessageParts.Text != "":
		return status.MessageParts
	case status.Settings == nil:
		return partsOfFormat2(status)
	}
	return v1alpha1.MessageParts{Text: status.Message}
}

// partsOfFormat2 migrates a status of that format, which had its notes only in the message. The words
// and their order are the format's, and never change.
func partsOfFormat2(status *v1alpha1.RunEngineStatus) v1alpha1.MessageParts {
	var unusableSink string
	for _, problem := range slices.Backward(status.Notify.Problems) {
		if problem.State == v1alpha1.SinkUnusable {
			unusableSink = "Sink " + problem.Sink + " gets no notifications: see status.notify.problems."
		}
	}
	parts := v1alpha1.MessageParts{}
	parts.Text, _ = cutNote(status.Message, enginestate.CallFailure(status))
	for _, note := range slices.Backward([]string{
		status.FilesProblem, ptr.Deref(status.Record, v1alpha1.RecordStatus{}).Message, ptr.Deref(status.Cleanup, v1alpha1.CleanupStatus{}).Displaced,
		ptr.Deref(status.Schedule, v1alpha1.ScheduleStatus{}).Problem, unusableSink,
		"The engine stays until its teardown has succeeded; set engineState to kill to let it go.",
		"Deal with that; requests wait until engineState is set to restart.",
		"A restart has acknowledged that, so requests are served again.",
		"The stop was removed rather than lifted, so the run is not repeated: set engineState to restart.",
		"The inputs were edited since, and that edit has not run: set engineState to restart.",
		"The inputs were edited since, and that edit has not run: change runID.",
	}) {
		if rest, found := cutNote(parts.Text, note); found {
			parts.Text, parts.Notes = rest, slices.Insert(parts.Notes, 0, note)
		}
	}
	return parts
}

func cutNote(message, note string) (string, bool) {
	rest, found := strings.CutSuffix(message, note)
	if !found || note == "" {
		return message, false
	}
	return strings.TrimSuffix(strings.TrimSuffix(rest, " "), " –"), true
}
