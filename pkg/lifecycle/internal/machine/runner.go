package machine

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

const (
	// podsPerPlan lets a stop in between the creates, and bounds the memory that they take.
	podsPerPlan      = 25
	largePodsPerPlan = 4
)

// createRunners asks for the pods that the attempt lacks, or judges why one could not be created.
func createRunners(v view) result {
	in, read := v.runInputs()
	switch {
	case read != nil:
		return needs(read)
	case in == nil && v.Fetched.Revision.Refusal != nil:
		return waitAs(v1alpha1.ReasonWaitingForInputs, "The run's inputs cannot be read yet, and will be tried again: %v", v.Fetched.Revision.Refusal).askAgainAt(v.nextCreation())
	case in == nil && v.launched():
		return endAs(v1alpha1.ReasonInvalidSpec, "The other workers cannot be created, because the ControllerRevision with the run's inputs is gone.")
	case in == nil:
		previous := v.previousAttempt()
		return endAs(previous.Reason, "%s", text.Paragraph(previous.Message, "It is not retried, because the ControllerRevision with the run's inputs is gone."))
	}
	pods, err := v.buildRunners(in)
	if err != nil {
		return endAs(v1alpha1.ReasonInvalidSpec, "No pod can be built: %v.", err)
	}
	d := v.draft()
	if !v.launched() {
		d.declareStepsAndTargets(in)
	}
	d.saveInputs()
	switch saveErr, refusal := d.Returned.SavedInputs[d.status.Inputs.Run], v.runnerRefusal(); {
	case d.hasInputsToSave() && saveErr != nil:
		return waitAs(v1alpha1.ReasonWaitingForInputs, "The run's inputs cannot be saved yet, and will be tried again: %v", saveErr).from(d)
	case refusal != nil:
		return d.runnerRefused(refusal).from(d)
	case !d.hasInputsToSave():
		d.write(effect.CreatePods{Pods: pods})
	}
	d.transient = !enginestate.HasStatus(d.Engine)
	return result{}.from(d)
}

func (v view) buildRunners(in *runner.Inputs) (pods []*corev1.Pod, _ error) {
	workers, limit := v.unlaunched(), podsPerPlan
	if in.Template.Size() > trim.MaxInputBytes {
		limit = largePodsPerPlan
	}
	for _, worker := range workers[:min(len(workers), limit)] {
		pod, err := v.buildRunner(in, worker.Index)
		if err != nil {
			return nil, err
		}
		pods = append(pods, pod)
	}
	return pods, nil
}

func (v view) buildRunner(in *runner.Inputs, worker int32) (*corev1.Pod, error) {
	return runner.Build(runner.Options{
		Origin: v.workerOrigin(worker), Inputs: *in, Occasion: v.occasion(),
		DefaultImage: v.Settings.DefaultImage, HelperImage: v.Settings.HelperImage, AvoidNodes: v.failedNodes(),
	})
}

// runnerRefusal is the answer to a create of this pass whose pod does not exist, or nil.
func (v view) runnerRefusal() error {
	for _, worker := range v.unlaunched() {
		if refusal := v.Returned.RefusedPods[v.workerOrigin(worker.Index).PodName()]; refusal != nil {
			return refusal
		}
	}
	return nil
}

func (v view) runnerRefused(refusal error) result {
	if snapshot.NeverValid(refusal) || snapshot.DeniedByPolicy(refusal) {
		return endAs(v1alpha1.ReasonInvalidSpec, "The API server rejects the runner pod: %v", refusal)
	}
	d, missing, which := v.draft(), len(v.unlaunched()), "The runner pod"
	if d.displaceForQuota(refusal, v1alpha1.RoleRunner); v.launched() && v.atBarriers() && exceedsQuota(refusal) && len(d.operations) == 0 {
		return v.yield(len(v.workers())-missing, "could be created", refusal.Error())
	}
	if len(v.workers()) > 1 {
		which = fmt.Sprintf("The pods of %d of %d workers", missing, len(v.workers()))
	}
	message := fmt.Sprintf("%s cannot be created yet, and will be tried again: %v", which, refusal)
	if trouble := v.troubleOfOthers(); v.launched() && trouble != "" {
		message = text.Paragraph(message, trouble)
	}
	return waitAs(v1alpha1.ReasonPodRefused, "%s", message).askAgainAt(v.nextCreation()).from(d)
}

// troubleOfOthers is empty if all is well with the pods that have been created.
func (v view) troubleOfOthers() string {
	if pods := v.status.Pods; len(pods) > 0 && slices.Contains([]v1alpha1.PodState{v1alpha1.PodUnknown, v1alpha1.PodError, v1alpha1.PodBlocked}, pods[0].State) {
		return text.Paragraph("Pod "+pods[0].Name+": "+pods[0].Message, v.podCheckWarning())
	}
	return v.podCheckWarning()
}
