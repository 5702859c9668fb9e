package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// createRunner asks for the attempt's pod, or judges why it could not be created.
func (d *decision) createRunner() {
	in, read := d.runInputs()
	if read != nil {
		d.read(read)
		return
	}
	if previous := d.previousAttempt(); in == nil {
		d.endAttempt(previous.Reason, "%s", text.Paragraph(previous.Message, "It is not retried, because the ControllerRevision with the run's inputs is gone."))
		return
	}
	pod, err := runner.Build(runner.Options{Origin: d.origin(), Inputs: *in, DefaultImage: d.Settings.DefaultImage, AvoidNodes: d.failedNodes()})
	if err != nil {
		d.endAttempt(v1alpha1.ReasonInvalidSpec, "No pod can be built: %v.", err)
		return
	}
	d.declareStepsAndTargets(in)
	d.saveInputs()
	switch saveErr, refusal := d.Returned.SavedInputs[d.status.Inputs.Run], d.Returned.RefusedPods[pod.Name]; {
	case d.hasInputsToSave() && saveErr != nil:
		d.setReason(v1alpha1.ReasonPodRefused, "The run's inputs cannot be saved yet, and will be tried again: %v", saveErr)
	case d.hasInputsToSave():
		d.transient = !enginestate.HasStatus(d.Engine)
	case refusal == nil:
		d.transient = !enginestate.HasStatus(d.Engine)
		d.write(effect.CreatePod{Pod: pod})
	case snapshot.IsPermanent(refusal):
		d.endAttempt(v1alpha1.ReasonInvalidSpec, "The API server rejects the runner pod: %v", refusal)
	default:
		d.setReason(v1alpha1.ReasonPodRefused, "The runner pod cannot be created yet, and will be tried again: %v", refusal)
		d.wakeAt(timing.Creation.NextCheck(d.status.StartTime.Time, d.now))
	}
}

// followRunner records what the attempt's pods show. It is done if the runner has not ended, or is yet to be created.
func followRunner(v view) result {
	pod := v.runnerPod()
	switch {
	case pod != nil:
	case !v.runnerAbsenceConfirmed():
		return needs(effect.LookUpPod{Name: v.origin().PodName()})
	case v.attempt().PodUID != "":
		return endAs(v1alpha1.ReasonRunnerLost, "Pod %s disappeared before its end was recorded. Check what the runner did before you run it again.", v.attempt().PodName)
	default:
		return result{}
	}
	d, reported := v.draft(), v.readReports(pod, v.spawnedPods())
	d.keepLabelled(pod)
	d.recordRunnerPod(pod)
	reported.MergeInto(d.status)

	verdict := v.verdictOn(pod)
	// A foreground deletion of the engine takes the pod before the manager can.
	wentWithEngine := v.deleted() && (verdict.Reason == v1alpha1.ReasonDisrupted || verdict.Reason == v1alpha1.ReasonRunnerLost)
	switch {
	case undecided(verdict):
		d.transient = true
		d.awaitVerdict(pod, verdict)
		return waitAs(v1alpha1.ReasonRunnerExited, "Waiting for node %s to confirm how pod %s ended.", pod.Spec.NodeName, pod.Name).from(d)
	case verdict.Reason == "" || wentWithEngine:
		d.describeAttempt(pod)
		return result{}.from(d)
	}
	return d.reportedOutcome(verdict, reported.unreadable).from(d)
}

// recordRunnerEnd takes the last reports, and closes the attempt once its pod is dead. It
// leaves the waiting to the sweep. From the teardown on, the reports are the teardown's.
func recordRunnerEnd(v view) result {
	if v.status.Teardown != nil {
		return result{}
	}
	if reads := v.sweepReads(); len(reads) > 0 {
		return needs(reads...)
	}
	d, s := v.draft(), v.sweep()
	if reported := v.readReports(s.Runner, v.spawnedPods()); s.Runner == nil {
		// The others could undo the runner's last word, so they only add.
		reported.AddTo(d.status)
	} else {
		reported.MergeInto(d.status)
		d.keepLabelled(s.Runner)
	}
	if v.attempt().FinishTime == nil && (s.Runner == nil || s.Dead(s.Runner) || s.GivingUp()) {
		d.closeAttempt(s.Runner)
	}
	return result{}.from(d)
}
