// Package attempt builds an attempt's pods, follows them to an outcome, sweeps what they made, and
// says whether another attempt follows. It is pure. The machine and the features use it.
package attempt

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Begin clears what belongs to one attempt.
func Begin(d *decide.Draft) {
	status := d.Status
	status.PodName, status.ExitCode, status.Cleanup, status.Pods, status.Teardown = "", nil, nil, nil, nil
	status.FilesProblem = ""
	status.Phase, status.Attempt = v1alpha1.PhaseInitialized, status.Attempt+1
	status.Attempts = append(status.Attempts, v1alpha1.Attempt{Number: status.Attempt})
	status.Attempts = status.Attempts[max(0, len(status.Attempts)-enginestate.MaxAttempts):]
	status.Workers = nil
	beginStep(d)
	beginQueue(d)
	SetCreating(d)
}

// SetCreating is for an attempt that no longer waits for what its reason says.
func SetCreating(d *decide.Draft) {
	d.SetReason(v1alpha1.ReasonPodPending, "Creating the runner pod.")
}

// End fixes the outcome.
func End(d *decide.Draft, outcome v1alpha1.Reason, message string) {
	ownWords := message
	outcome, message = outcomeOfStep(d.View, outcome, message)
	d.Status.Phase, d.Transient = v1alpha1.PhaseFinalizing, false
	d.SetReason(outcome, "%s", message)
	attempt := d.Attempt()
	attempt.Reason, attempt.Message, attempt.OutcomeTime = outcome, d.Status.Message, d.Timestamp()
	d.Call(d.Points.AttemptEnds)
	endStep(d, ownWords)
	ruleOnAttempt(d, false)
	abortWorkers(d)
	d.Status.Findings, d.Degraded = nil, nil
}

// AddNotes tells of what has no effect on the outcome.
func AddNotes(d *decide.Draft) {
	d.Note(d.Status.FilesProblem)
	d.Note(ptr.Deref(d.Status.Cleanup, v1alpha1.CleanupStatus{}).Displaced)
}

// AwaitsFirstPod reports whether the run has begun, and nothing of it has been created.
func AwaitsFirstPod(v decide.View) bool {
	return v.Status.Phase == v1alpha1.PhaseInitialized && !enginestate.HadPod(v.Status) && !Launched(v)
}

// AskedToEnd is the interruption by a deletion, a stop or a restart.
func AskedToEnd(v decide.View) decide.Result {
	switch {
	case v.Deleted():
		return decide.EndAs(v1alpha1.ReasonEngineDeleted, "The engine was deleted.")
	case v.Stopped():
		return decide.EndAs(v1alpha1.ReasonStopRequested, "A stop was requested.")
	case v.Status.NextRun == v1alpha1.NextRunContinue:
		return decide.EndAs(v1alpha1.ReasonRestarted, "Another run is to continue the work.")
	case v.Status.NextRun != "":
		return decide.EndAs(v1alpha1.ReasonRestarted, "A restart was requested.")
	}
	return decide.Result{}
}

// SettleWithdrawn gives its outcome to a run that ends before it could follow a withdrawn attempt with another.
func SettleWithdrawn(d *decide.Draft) {
	switch asked := AskedToEnd(d.View); {
	case !enginestate.Withdrawn(d.Status.Reason):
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
