package teardown

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/outputs"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/hold"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// admitted keeps a runner from making changes that no teardown could undo.
func admitted(v decide.View) decide.Result {
	if v.Status.MayHaveStarted || !v.Status.Inputs.Teardown {
		return decide.Result{}
	}
	if v.Inputs == nil {
		return decide.Needs(effect.ReadInputs{})
	}
	runnerPod, err := attempt.BuildRunner(v, v.Inputs, v1alpha1.WorkerStatus{}, nil)
	if err != nil {
		// Creating the runner tells of that.
		return decide.Result{}
	}
	slot := attempt.Slot(v)
	slot.Try = 1
	// The revision may not exist yet, and a dry run looks no owner up.
	pod, err := build(v, slot, v.Inputs, v1alpha1.ReasonRunnerSucceeded, effect.RevisionAsController(slot, v.Engine.UID))
	if err != nil {
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "No teardown pod can be built, so the runner was not started: %v.", err)
	}
	answers := v.Fetched.DryRuns
	refusal, asked := answers[pod.Name]
	runnerRefusal, runnerAsked := answers[runnerPod.Name]
	switch {
	case !asked:
		return decide.Needs(effect.DryRunPods{Pods: []*corev1.Pod{pod}})
	case refusal == nil:
		return decide.Result{}
	case !runnerAsked:
		// The fault may be the template's, and then the runner is what to name.
		return decide.Needs(effect.DryRunPods{Pods: []*corev1.Pod{runnerPod}})
	case runnerRefusal != nil:
		return attempt.RunnerRefused(v, runnerRefusal)
	case snapshot.NeverValid(refusal) || snapshot.DeniedByPolicy(refusal):
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "The API server would reject the teardown pod, so the runner was not started: %v", refusal)
	}
	return decide.WaitAs(v1alpha1.ReasonPodRefused, "The runner waits until the API server would take the teardown pod: %v", refusal).AskAgainAt(v.NextCreation())
}

func build(v decide.View, slot runner.Slot, in *runner.Inputs, outcome v1alpha1.Reason, controller *metav1.OwnerReference) (*corev1.Pod, error) {
	pod, err := runner.BuildTeardown(
		runner.Options{
			Slot: slot, Inputs: *in, Occasion: attempt.Occasion(v), DefaultImage: v.Settings.DefaultImage, HelperImage: v.Settings.HelperImage,
			Worker: runner.Worker{Total: int32(enginestate.TotalWorkers(v.Status))}, Progress: runner.Progress{Outputs: allOutputs(v.Status)},
		},
		runner.Ending{
			Outcome: enginestate.FinalPhase(outcome), Reason: outcome, Outputs: v.Status.Outputs, ChangedTargets: enginestate.ChangedTargets(v.Status),
			KeepsArgs: v.Status.Settings == nil,
		},
	)
	if err == nil && controller != nil {
		runner.SetOwners(pod, *controller, attempt.Job(v))
	}
	return pod, err
}

// allOutputs include those of the step that has failed.
func allOutputs(status *v1alpha1.RunEngineStatus) map[string]string {
	if status.Step == "" {
		return status.Outputs
	}
	return outputs.Of(status.Steps)
}

func createPod(d *decide.Draft) {
	in, read := attempt.RunInputs(d.View)
	revision := d.Fetched.Revision
	_, savedAgain := d.Returned.SavedInputs[d.Status.Inputs.Run]
	switch {
	case revision == nil:
		d.Read(effect.ReadRevision{Slot: attempt.Slot(d.View)})
		return
	case read != nil:
		d.Read(read)
		return
	case in == nil && revision.Refusal != nil:
		awaitCreation(d, revision.Refusal)
		return
	case in == nil:
		abandonCreation(d, "It cannot run, because the ControllerRevision with the run's inputs is gone.")
		return
	case revision.AsController == nil && revision.Refusal == nil && !savedAgain:
		// If this fails too, the pod does without a controller.
		d.Write(effect.SaveInputs{Slot: attempt.Slot(d.View), Inputs: *in})
		return
	}
	pod, err := build(d.View, attempt.TeardownSlot(d.View), in, attempt.OutcomeOf(d.Attempt()), revision.AsController)
	if err != nil {
		abandonCreation(d, fmt.Sprintf("No pod can be built: %v", err))
	} else if refusal := d.Returned.RefusedPods[pod.Name]; refusal != nil {
		awaitCreation(d, refusal)
	} else {
		d.Write(effect.CreatePods{Pods: []*corev1.Pod{pod}})
	}
}

// awaitCreation waits for any refusal that can pass, a policy's too: the runner has made its changes.
func awaitCreation(d *decide.Draft, refusal error) {
	try := d.Status.Teardown
	// The clock starts here or with the pod, so that time without a manager never uses it up.
	try.StartTime = cmp.Or(try.StartTime, d.Timestamp())
	letGo := d.Deleted() && ptr.Deref(hold.Setting(d.View), true) && (d.Killed() || d.Status.Acknowledged)
	if !letGo {
		makeRoom(d, refusal)
	}
	late := d.Reached(tryDeadline(d.View)) && !slices.ContainsFunc(d.Operations, untriedIn(d.View))
	if snapshot.NeverValid(refusal) || apierrors.HasStatusCause(refusal, corev1.NamespaceTerminatingCause) || late || letGo {
		abandonCreation(d, fmt.Sprintf("Its pod cannot be created: %v", refusal))
	} else {
		try.Message = text.Line(fmt.Sprintf("The teardown pod cannot be created yet, and will be tried again: %v", refusal), enginestate.MaxMessage)
		d.WakeAt(tryDeadline(d.View))
		d.WakeAt(timing.Creation.NextCheck(try.StartTime.Time, d.Now))
	}
}

// makeRoom starts the clock anew, so that the room is used even if the manager was away until now.
func makeRoom(d *decide.Draft, refusal error) {
	before := ptr.Deref(d.Status.Cleanup, v1alpha1.CleanupStatus{}).Displaced
	attempt.DisplaceForQuota(d, refusal, v1alpha1.RoleTeardown)
	if d.Status.Cleanup != nil && d.Status.Cleanup.Displaced != before || hasJustDeleted(d.View) {
		d.Status.Teardown.StartTime = d.Timestamp()
	}
}

// hasJustDeleted reports whether the refusal that this pass has met may be past.
func hasJustDeleted(v decide.View) bool {
	for operation, err := range v.Returned.Operations {
		if operation.Action == cleanup.Delete && err == nil {
			return true
		}
	}
	return false
}

// untriedIn tells the deletions that may yet make room.
func untriedIn(v decide.View) func(cleanup.Operation) bool {
	return func(operation cleanup.Operation) bool {
		_, tried := v.Returned.Operations[snapshot.KeyOf(operation)]
		return operation.Action == cleanup.Delete && !tried
	}
}

// abandonCreation fails the teardown, unless that holds a deletion.
func abandonCreation(d *decide.Draft, cause string) {
	if !hold.OnDeletion(d.View) {
		endTry(d, v1alpha1.TeardownFailed, "%s", cause)
		return
	}
	try := d.Status.Teardown
	try.StartTime, try.Message = cmp.Or(try.StartTime, d.Timestamp()), text.Line("The teardown waits. "+cause, enginestate.MaxMessage)
	d.WakeAt(timing.Creation.NextCheck(try.StartTime.Time, d.Now))
}
