package attempt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

const (
	// podsPerPlan lets a stop in between the creates, and bounds the memory that they take.
	podsPerPlan       = 25
	queuedPodsPerPlan = 100
	largePodsPerPlan  = 4
)

// CreatePods asks for the pods that the attempt lacks, or judges why one could not be created.
func CreatePods(v decide.View) decide.Result {
	in, read := RunInputs(v)
	values, wait := Values(v)
	switch {
	case wait.State != decide.Done:
		return wait
	case read != nil:
		return decide.Needs(read)
	case in == nil && (v.Fetched.Revision.Refusal != nil || !Launched(v) && previousAttempt(v) == nil):
		return WithoutInputs(v)
	case in == nil && Launched(v):
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "The other workers cannot be created, because the ControllerRevision with the run's inputs is gone.")
	case in == nil:
		return endAsPrevious(v, "It is not retried, because the ControllerRevision with the run's inputs is gone.")
	}
	pods, err := buildRunners(v, in, values)
	if err != nil {
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "No pod can be built: %v.", err)
	}
	d := v.Draft()
	if !Launched(v) {
		DeclareStepsAndTargets(d, in)
		launchStep(d)
	}
	noteValues(d, values)
	SaveInputs(d)
	switch saveErr, refusal := d.Returned.SavedInputs[d.Status.Inputs.Run], runnerRefusal(v); {
	case hasInputsToSave(d.View) && saveErr != nil:
		return decide.WaitAs(v1alpha1.ReasonWaitingForInputs, "The run's inputs cannot be saved yet, and will be tried again: %v", saveErr).From(d)
	case refusal != nil:
		return RunnerRefused(d.View, refusal).From(d)
	case !hasInputsToSave(d.View) && len(pods) > 0:
		d.Write(effect.CreatePods{Pods: pods})
	}
	d.Transient = !enginestate.HasStatus(d.Engine)
	return decide.Result{}.From(d)
}

// WithoutInputs is for an attempt that follows an edit, if the copy of the run's inputs cannot be had.
func WithoutInputs(v decide.View) decide.Result {
	if refusal := v.Fetched.Revision.Refusal; refusal != nil {
		return decide.WaitAs(v1alpha1.ReasonWaitingForInputs, "The run's inputs cannot be read yet, and will be tried again: %v", refusal).AskAgainAt(v.NextCreation())
	}
	return decide.EndAs(v1alpha1.ReasonInvalidSpec, "No pod can be built, because the ControllerRevision with the run's inputs is gone.")
}

func buildRunners(v decide.View, in *runner.Inputs, values []string) (pods []*corev1.Pod, _ error) {
	workers, limit := due(v), podsPerPlan
	switch {
	case in.Template.Size() > trim.MaxInputBytes:
		limit = largePodsPerPlan
	case enginestate.LongQueue(v.Status):
		limit = queuedPodsPerPlan
	}
	for _, worker := range workers[:min(len(workers), limit)] {
		pod, err := BuildRunner(v, in, worker, values)
		if err != nil {
			return nil, err
		}
		pods = append(pods, pod)
	}
	return pods, nil
}

// BuildRunner builds one worker's pod. values are those of all workers, if they have any.
func BuildRunner(v decide.View, in *runner.Inputs, worker v1alpha1.WorkerStatus, values []string) (*corev1.Pod, error) {
	i, found := place(v.FoundWorkers, worker.Index)
	opts := runner.Options{
		Slot: workerSlot(v, worker), Inputs: *in, Occasion: Occasion(v), Progress: progress(v), Job: Job(v),
		DefaultImage: v.Settings.DefaultImage, HelperImage: v.Settings.HelperImage, AvoidNodes: failedNodes(v, worker),
		Worker: runner.Worker{
			Total: int32(enginestate.TotalWorkers(v.Status)), Retries: worker.Retries,
			// An earlier pass has given it its turn, and may have sent a create.
			Doubted: enginestate.LongQueue(v.Status) && found && v.FoundWorkers[i].Retry == worker.Retry,
		},
	}
	if int(worker.Index) < len(values) {
		opts.Worker.Value = values[worker.Index]
	}
	return runner.Build(opts)
}

// runnerRefusal is the answer to a create of this pass whose pod does not exist, or nil.
func runnerRefusal(v decide.View) error {
	for _, worker := range Unlaunched(v) {
		if refusal := v.Returned.RefusedPods[workerSlot(v, worker).PodName()]; refusal != nil {
			return refusal
		}
	}
	return nil
}

// RunnerRefused says what follows when the API server does not take a runner's pod.
func RunnerRefused(v decide.View, refusal error) decide.Result {
	if snapshot.NeverValid(refusal) || snapshot.DeniedByPolicy(refusal) {
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "The API server rejects the runner pod: %v", refusal)
	}
	d, missing, which := v.Draft(), len(Unlaunched(v)), "The runner pod"
	DisplaceForQuota(d, refusal, v1alpha1.RoleRunner)
	if Launched(v) && atBarriers(v) && exceedsQuota(refusal) && len(d.Operations) == 0 {
		return yield(v, len(Workers(v))-missing, "could be created", refusal.Error())
	}
	if total := enginestate.TotalWorkers(v.Status); total > 1 {
		which = fmt.Sprintf("The pods of %d of %d workers", missing, total)
	}
	message := fmt.Sprintf("%s cannot be created yet, and will be tried again: %v", which, refusal)
	if trouble := troubleOfOthers(v); Launched(v) && trouble != "" {
		message = text.Paragraph(message, trouble)
	}
	return decide.WaitAs(v1alpha1.ReasonPodRefused, "%s", message).AskAgainAt(v.NextCreation()).From(d)
}

// troubleOfOthers is empty if all is well with the pods that have been created.
func troubleOfOthers(v decide.View) string {
	if pods := v.Status.Pods; len(pods) > 0 && slices.Contains([]v1alpha1.PodState{v1alpha1.PodUnknown, v1alpha1.PodError, v1alpha1.PodBlocked}, pods[0].State) {
		return text.Paragraph("Pod "+pods[0].Name+": "+pods[0].Message, CheckWarning(v))
	}
	return CheckWarning(v)
}

// Occasion is what pods are told of why the run has begun.
func Occasion(v decide.View) runner.Occasion {
	return runner.Occasion{ScheduledTime: v.Status.ScheduledTime, Request: ptr.Deref(v.Status.Request, v1alpha1.ServedRequest{}).Name, Parameters: v.Status.Parameters}
}

// A finished pod is kept only for its logs, so it goes when it stands in the way of the run's next pod.

// DisplaceForQuota is for a refused create. A finished pod holds no quota but the count of objects.
func DisplaceForQuota(d *decide.Draft, refusal error, role string) {
	if exceedsQuota(refusal) && strings.Contains(refusal.Error(), "count/pods") {
		displace(d, func(*corev1.Pod) bool { return true }, "the "+role+"'s pod needed the room in a quota")
	}
}

func exceedsQuota(refusal error) bool {
	return strings.Contains(refusal.Error(), "exceeded quota")
}

// DisplaceForVolumes is for a pod that cannot be scheduled. A finished pod keeps the claims of
// its ephemeral volumes, and so their storage and their share of a quota.
func DisplaceForVolumes(d *decide.Draft, pod *corev1.Pod, role string) {
	scheduled := podstatus.Condition(pod, corev1.PodScheduled)
	words := strings.ToLower(scheduled.Message)
	lacksStorage := strings.Contains(words, "persistentvolumeclaim") || strings.Contains(words, "persistent volume") || strings.Contains(words, "free storage")
	if scheduled.Status == corev1.ConditionFalse && lacksStorage && !Young(d.View, pod) {
		displace(d, hasEphemeralVolume, "the "+role+"'s pod was waiting for storage")
	} else if scheduled.Status == corev1.ConditionFalse {
		d.WakeAt(StartupEnd(pod))
	}
}

func hasEphemeralVolume(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Ephemeral != nil })
}

// displace leaves a pod that still has our finalizer, whose end may not be stored yet.
func displace(d *decide.Draft, inTheWay func(*corev1.Pod) bool, cause string) {
	var names []string
	for _, pod := range d.Objects.Pods {
		if podstatus.Finished(pod) && pod.DeletionTimestamp == nil && !podstatus.HasOutcomeFinalizer(pod) && inTheWay(pod) {
			d.CleanUp(cleanup.Operation{Action: cleanup.Delete, Object: pod})
			names = append(names, pod.Name)
		}
	}
	if len(names) == 0 {
		return
	}
	d.Status.Cleanup = cmp.Or(d.Status.Cleanup, &v1alpha1.CleanupStatus{})
	progress, which := d.Status.Cleanup, "The run's finished pods were"
	if len(names) == 1 && (progress.Displaced == "" || progress.DisplacedPod == names[0]) {
		progress.DisplacedPod, which = names[0], "Pod "+names[0]+" was"
	} else {
		progress.DisplacedPod = ""
	}
	progress.Displaced = text.Line(which+" not kept, because "+cause+".", enginestate.MaxCause)
}
