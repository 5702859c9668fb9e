// Package attempt builds an attempt's pods, follows them to an outcome, sweeps what they made, and
// says whether another attempt follows. It is pure. The machine and the features use it.
package attempt

import (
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
	listWorkers(d)
	SetCreating(d)
}

// SetCreating is for an attempt that no longer waits for what its reason says.
func SetCreating(d *decide.Draft) {
	d.SetReason(v1alpha1.ReasonPodPending, "Creating the runner pod.")
}

// End fixes the outcome.
func End(d *decide.Draft, outcome v1alpha1.Reason, message string) {
	d.Status.Phase, d.Transient = v1alpha1.PhaseFinalizing, false
	d.SetReason(outcome, "%s", message)
	attempt := d.Attempt()
	attempt.Reason, attempt.Message, attempt.OutcomeTime = outcome, d.Status.Message, d.Timestamp()
	d.Call(d.Points.AttemptEnds)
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
