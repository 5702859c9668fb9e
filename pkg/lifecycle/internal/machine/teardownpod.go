package machine

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// teardownAdmitted keeps a runner from making changes that no teardown could undo.
func teardownAdmitted(v view) result {
	if v.status.MayHaveStarted || !v.status.Inputs.Teardown {
		return result{}
	}
	if v.Inputs == nil {
		return needs(effect.ReadInputs{})
	}
	runnerPod, err := v.buildRunner(v.Inputs, 0)
	if err != nil {
		// Creating the runner tells of that.
		return result{}
	}
	origin := v.origin()
	origin.Try = 1
	// The revision may not exist yet, and a dry run looks no owner up.
	pod, err := v.buildTeardown(origin, v.Inputs, v1alpha1.ReasonRunnerSucceeded, effect.RevisionAsController(origin, v.Engine.UID))
	if err != nil {
		return endAs(v1alpha1.ReasonInvalidSpec, "No teardown pod can be built, so the runner was not started: %v.", err)
	}
	refusal, asked := v.Fetched.DryRuns[pod.Name]
	runnerRefusal, runnerAsked := v.Fetched.DryRuns[runnerPod.Name]
	switch {
	case !asked:
		return needs(effect.DryRunPod{Pod: pod})
	case refusal == nil:
		return result{}
	case !runnerAsked:
		// The fault may be the template's, and then the runner is what to name.
		return needs(effect.DryRunPod{Pod: runnerPod})
	case runnerRefusal != nil:
		return v.runnerRefused(runnerRefusal)
	case snapshot.NeverValid(refusal) || snapshot.DeniedByPolicy(refusal):
		return endAs(v1alpha1.ReasonInvalidSpec, "The API server would reject the teardown pod, so the runner was not started: %v", refusal)
	}
	return waitAs(v1alpha1.ReasonPodRefused, "The runner waits until the API server would take the teardown pod: %v", refusal).askAgainAt(v.nextCreation())
}

func (v view) buildTeardown(origin runner.Origin, in *runner.Inputs, outcome v1alpha1.Reason, controller *metav1.OwnerReference) (*corev1.Pod, error) {
	pod, err := runner.BuildTeardown(
		runner.Options{Origin: origin, Inputs: *in, Occasion: v.occasion(), DefaultImage: v.Settings.DefaultImage},
		runner.Ending{
			Outcome: enginestate.FinalPhase(outcome), Reason: outcome, Outputs: v.status.Outputs, ChangedTargets: enginestate.ChangedTargets(v.status),
			KeepsArgs: v.status.Settings == nil,
		},
	)
	if err == nil && controller != nil {
		pod.OwnerReferences = []metav1.OwnerReference{*controller}
	}
	return pod, err
}

func (d *decision) createTeardownPod() {
	in, read := d.runInputs()
	revision := d.Fetched.Revision
	_, savedAgain := d.Returned.SavedInputs[d.status.Inputs.Run]
	switch {
	case revision == nil:
		d.read(effect.ReadRevision{Origin: d.origin()})
		return
	case read != nil:
		d.read(read)
		return
	case in == nil && revision.Refusal != nil:
		d.awaitTeardownCreation(revision.Refusal)
		return
	case in == nil:
		d.abandonTeardownCreation("It cannot run, because the ControllerRevision with the run's inputs is gone.")
		return
	case revision.AsController == nil && revision.Refusal == nil && !savedAgain:
		// If this fails too, the pod does without a controller.
		d.write(effect.SaveInputs{Origin: d.origin(), Inputs: *in})
		return
	}
	pod, err := d.buildTeardown(d.teardownOrigin(), in, outcomeOf(d.attempt()), revision.AsController)
	if err != nil {
		d.abandonTeardownCreation(fmt.Sprintf("No pod can be built: %v", err))
	} else if refusal := d.Returned.RefusedPods[pod.Name]; refusal != nil {
		d.awaitTeardownCreation(refusal)
	} else {
		d.write(effect.CreatePods{Pods: []*corev1.Pod{pod}})
	}
}

// awaitTeardownCreation waits for any refusal that can pass, a policy's too: the runner has made its changes.
func (d *decision) awaitTeardownCreation(refusal error) {
	try := d.status.Teardown
	// The clock starts here or with the pod, so that time without a manager never uses it up.
	try.StartTime = cmp.Or(try.StartTime, d.timestamp())
	letGo := d.deleted() && ptr.Deref(d.holdDeletion(), true) && (d.killed() || d.status.Acknowledged)
	if snapshot.NeverValid(refusal) || apierrors.HasStatusCause(refusal, corev1.NamespaceTerminatingCause) || d.reached(d.tryDeadline()) || letGo {
		d.abandonTeardownCreation(fmt.Sprintf("Its pod cannot be created: %v", refusal))
	} else {
		try.Message = text.Line(fmt.Sprintf("The teardown pod cannot be created yet, and will be tried again: %v", refusal), enginestate.MaxMessage)
		d.wakeAt(d.tryDeadline())
		d.wakeAt(timing.Creation.NextCheck(try.StartTime.Time, d.now))
	}
	if d.tearingDown() {
		d.displaceForQuota(refusal, v1alpha1.RoleTeardown)
	}
}

// abandonTeardownCreation fails the teardown, unless that holds a deletion.
func (d *decision) abandonTeardownCreation(cause string) {
	if !d.deletionHeld() {
		d.endTry(v1alpha1.TeardownFailed, "%s", cause)
		return
	}
	try := d.status.Teardown
	try.StartTime, try.Message = cmp.Or(try.StartTime, d.timestamp()), text.Line("The teardown waits. "+cause, enginestate.MaxMessage)
	d.wakeAt(timing.Creation.NextCheck(try.StartTime.Time, d.now))
}
