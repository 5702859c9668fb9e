package machine

import (
	"cmp"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// beginAttempt clears what belongs to one attempt.
func (d *decision) beginAttempt() {
	status := d.status
	status.PodName, status.ExitCode, status.Cleanup, status.Pods, status.Teardown = "", nil, nil, nil, nil
	status.FilesProblem = ""
	status.Phase, status.Attempt = v1alpha1.PhaseInitialized, status.Attempt+1
	status.Attempts = append(status.Attempts, v1alpha1.Attempt{Number: status.Attempt})
	status.Attempts = status.Attempts[max(0, len(status.Attempts)-enginestate.MaxAttempts):]
	d.listWorkers()
	d.setCreating()
}

func (d *decision) setCreating() {
	d.setReason(v1alpha1.ReasonPodPending, "Creating the runner pod.")
}

// endAttempt fixes the outcome.
func (d *decision) endAttempt(outcome v1alpha1.Reason, format string, args ...any) {
	d.status.Phase, d.transient = v1alpha1.PhaseFinalizing, false
	d.setReason(outcome, format, args...)
	attempt := d.attempt()
	attempt.Reason, attempt.Message, attempt.OutcomeTime = outcome, d.status.Message, d.timestamp()
	if findings := d.status.Findings; outcome == v1alpha1.ReasonPodCheckFailed && len(findings) > 0 {
		attempt.PodCheck = &v1alpha1.FiredPodCheck{Name: findings[0].PodCheck, Source: findings[0].Source, Action: findings[0].Action}
	}
	if outcome == v1alpha1.ReasonRestarted && d.queuedTick() == nil {
		// The new run must come even if what caused it is undone meanwhile. A tick waits in a field of its own.
		d.status.NextRun = cmp.Or(d.status.NextRun, v1alpha1.NextRunResume)
	}
	if !d.inputsEdited() && !d.status.MayHaveStarted {
		// Only an edit that comes after the failure may start a new run.
		d.status.Inputs.Engine = d.Present.Digests.Engine
	}
	d.abortWorkers()
	d.status.Findings, d.degraded = nil, nil
}
