package machine

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/runner"
)

// beginAttempt clears what belongs to one attempt.
func (d *decision) beginAttempt() {
	status := d.status
	status.PodName, status.ExitCode, status.Cleanup, status.Pods, status.Teardown = "", nil, nil, nil, nil
	status.FilesProblem = ""
	status.Phase, status.Attempt = v1alpha1.PhaseInitialized, status.Attempt+1
	status.Attempts = append(status.Attempts, v1alpha1.Attempt{Number: status.Attempt})
	status.Attempts = status.Attempts[max(0, len(status.Attempts)-enginestate.MaxAttempts):]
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
		d.status.NextRun = cmp.Or(d.status.NextRun, v1alpha1.RunRequestResume)
	}
	if !d.inputsEdited() && !d.status.MayHaveStarted {
		// Only an edit that comes after the failure may start a new run.
		d.status.Inputs.Engine = d.Present.Digests.Engine
	}
	d.status.Findings, d.degraded = nil, nil
}

// recordRunnerPod copies what the pod shows into the status.
func (d *decision) recordRunnerPod(pod *corev1.Pod) {
	attempt, state := d.attempt(), runner.WorkOf(pod)
	if origin, ours := runner.OriginOf(pod); ours && attempt.PodUID == "" {
		// A create that seemed to fail may have used inputs that were edited since.
		d.status.Inputs.Run, d.status.Inputs.Teardown = origin.Digest, origin.HasTeardown
	}
	attempt.PodName, attempt.PodUID, attempt.Node = pod.Name, pod.UID, pod.Spec.NodeName
	attempt.Image = text.Line(state.Image, enginestate.MaxCause)
	attempt.StartedInit = cmp.Or(runner.StartedInit(pod), attempt.StartedInit)
	attempt.StartTime = cmp.Or(attempt.StartTime, state.StartTime)
	attempt.ExitCode = cmp.Or(attempt.ExitCode, state.ExitCode)
	attempt.Output = cmp.Or(attempt.Output, text.Tail(state.Output, enginestate.MaxOutput))
	d.status.PodName, d.status.ExitCode = pod.Name, attempt.ExitCode
	if state.Started {
		attempt.MayHaveStarted, d.status.MayHaveStarted = true, true
		if d.status.Phase == v1alpha1.PhaseInitialized {
			d.status.Phase = v1alpha1.PhaseRunning
		}
	}
}

// closeAttempt records the runner's death. pod is nil if it is gone or never was.
func (d *decision) closeAttempt(pod *corev1.Pod) {
	var state runner.State
	if pod != nil {
		d.recordRunnerPod(pod)
		d.recordFiles(pod)
		state = runner.WorkOf(pod)
	}
	attempt := d.attempt()
	if attempt.PodUID != "" && !state.NeverStarted {
		attempt.MayHaveStarted, d.status.MayHaveStarted = true, true
	}
	attempt.FinishTime = cmp.Or(state.FinishTime, d.timestamp())
}
