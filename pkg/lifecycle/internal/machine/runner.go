package machine

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

// createRunner asks for the attempt's pod, or judges why it could not be created.
func createRunner(v view) result {
	in, read := v.runInputs()
	switch {
	case read != nil:
		return needs(read)
	case in == nil && v.Fetched.Revision.Refusal != nil:
		return waitAs(v1alpha1.ReasonPodRefused, "The run's inputs cannot be read yet, and will be tried again: %v", v.Fetched.Revision.Refusal).askAgainAt(v.nextCreation())
	case in == nil:
		previous := v.previousAttempt()
		return endAs(previous.Reason, "%s", text.Paragraph(previous.Message, "It is not retried, because the ControllerRevision with the run's inputs is gone."))
	}
	pod, err := v.buildRunner(in)
	if err != nil {
		return endAs(v1alpha1.ReasonInvalidSpec, "No pod can be built: %v.", err)
	}
	d := v.draft()
	d.declareStepsAndTargets(in)
	d.saveInputs()
	switch saveErr, refusal := d.Returned.SavedInputs[d.status.Inputs.Run], d.Returned.RefusedPods[pod.Name]; {
	case d.hasInputsToSave() && saveErr != nil:
		return waitAs(v1alpha1.ReasonPodRefused, "The run's inputs cannot be saved yet, and will be tried again: %v", saveErr).from(d)
	case refusal != nil:
		return d.runnerRefused(refusal).from(d)
	case !d.hasInputsToSave():
		d.write(effect.CreatePod{Pod: pod})
	}
	d.transient = !enginestate.HasStatus(d.Engine)
	return result{}.from(d)
}

func (v view) buildRunner(in *runner.Inputs) (*corev1.Pod, error) {
	return runner.Build(runner.Options{Origin: v.origin(), Inputs: *in, Occasion: v.occasion(), DefaultImage: v.Settings.DefaultImage, HelperImage: v.Settings.HelperImage, AvoidNodes: v.failedNodes()})
}

func (v view) runnerRefused(refusal error) result {
	if snapshot.NeverValid(refusal) || snapshot.DeniedByPolicy(refusal) {
		return endAs(v1alpha1.ReasonInvalidSpec, "The API server rejects the runner pod: %v", refusal)
	}
	d := v.draft()
	d.displaceForQuota(refusal, v1alpha1.RoleRunner)
	return waitAs(v1alpha1.ReasonPodRefused, "The runner pod cannot be created yet, and will be tried again: %v", refusal).askAgainAt(v.nextCreation()).from(d)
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
