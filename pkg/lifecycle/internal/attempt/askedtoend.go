package attempt

import (
	"fmt"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// AskedToEnd is the interruption by a deletion, a stop or a restart.
func AskedToEnd(v decide.View) decide.Result {
	switch {
	case v.Deleted():
		return decide.EndAs(v1alpha1.ReasonEngineDeleted, "The engine was deleted.")
	case v.Stopped():
		return decide.EndAs(v1alpha1.ReasonStopRequested, "A stop was requested.")
	case v.Status.NextRun != "":
		return decide.EndAs(v1alpha1.ReasonRestarted, "A restart was requested.")
	}
	return decide.Result{}
}

// SettleWithdrawn gives its outcome to a run that ends before it could follow a withdrawn attempt with another.
func SettleWithdrawn(d *decide.Draft) {
	switch asked := AskedToEnd(d.View); {
	case !withdrawn(d.Status.Reason):
	case asked.State == decide.EndsAttempt:
		d.SetReason(asked.Reason, "%s", asked.Message)
	default:
		d.SetReason(v1alpha1.ReasonDisrupted,
			"The runner may have started while pod %s was being replaced. Check what it did, then set engineState to restart.", d.Attempt().PodName)
	}
}

// ReplacedWhileWaiting lets the next runID go ahead of a run that has not started.
func ReplacedWhileWaiting(v decide.View) decide.Result {
	return decide.EndAs(v1alpha1.ReasonRestarted, "Replaced, while it was waiting, by the run for runID %q.", v.Spec.RunID)
}

// WaysOutOfWait is the advice for a run that starts only once a person has checked what an earlier one did.
func WaysOutOfWait(v decide.View) string {
	return fmt.Sprintf("Check that. To run it, set engineState to restart. If it is done: kubectl runengine acknowledge %s -n %s --done", v.Engine.Name, v.Engine.Namespace)
}
