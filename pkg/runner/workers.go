package runner

import (
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
)

// numberWorker labels a worker's pod. Where the template asks for it, that also gets what the Job controller gives an indexed Job's.
func numberWorker(pod *corev1.Pod, opts Options) {
	slot := opts.Slot
	if opts.Inputs.Workers == nil {
		return
	}
	pod.Labels[v1alpha1.LabelWorker] = fmt.Sprint(slot.Worker)
	for _, metadata := range []map[string]string{pod.Labels, pod.Annotations} {
		if _, asked := metadata[batchv1.JobCompletionIndexAnnotation]; asked {
			metadata[batchv1.JobCompletionIndexAnnotation] = fmt.Sprint(slot.Worker)
		}
	}
	if _, asked := pod.Annotations[batchv1.JobIndexFailureCountAnnotation]; asked {
		pod.Annotations[batchv1.JobIndexFailureCountAnnotation] = fmt.Sprint(opts.Worker.Retries.Limit)
		setAnnotation(pod, batchv1.JobIndexIgnoredFailureCountAnnotation, fmt.Sprint(opts.Worker.Retries.Ignored), opts.Worker.Retries.Ignored > 0)
	}
	if pod.Spec.Hostname != "" {
		pod.Spec.Hostname += fmt.Sprint("-", slot.Worker)
	}
	if slot.Retry > 0 {
		pod.Labels[v1alpha1.LabelRetry] = fmt.Sprint(slot.Retry)
	}
	setAnnotation(pod, annotationDoubted, "true", opts.Worker.Doubted)
}

const annotationDoubted = "runengine.dev/doubted"

// Doubted reports whether another create of the pod may still be on its way. Only this pod keeps that one from starting the work again.
func Doubted(pod *corev1.Pod) bool {
	return pod.Annotations[annotationDoubted] != ""
}

// Workers that start together pass two barriers, and the manager opens each with a patch.
//
// The first is a scheduling gate, so that no worker takes a node before all are created.
//
// The second needs no container and no right of the pod's. A kubelet pulls a container's image, and
// only then works out its variables and mounts. Each container has a mount whose sub-path is an
// annotation that is not there yet, so the kubelet stops at the last step. It tries again as soon
// as the pod changes.
const (
	barrierVariable = "RUNENGINE_WAITS_FOR_ALL_WORKERS"
	barrierVolume   = "runengine-start"
	// Vault's injector can copy a container's mounts, without its variables, into an init container that would then never start.
	// It leaves out a path that has "serviceaccount" in any case, and takes one that has it in lower case for the token's.
	barrierMount = "/.runengine-start-NoServiceAccount"
)

func addBarriers(pod *corev1.Pod, workers *v1alpha1.WorkersSpec) error {
	delete(pod.Annotations, v1alpha1.AnnotationStart)
	if workers == nil || !workers.StartTogether {
		return nil
	}
	// The API server refuses a gate on a pod that names its node.
	if pod.Spec.NodeName == "" {
		pod.Spec.SchedulingGates = append(pod.Spec.SchedulingGates, corev1.PodSchedulingGate{Name: v1alpha1.SchedulingGateWorkers})
	}
	for i := range pod.Spec.Containers {
		container := &pod.Spec.Containers[i]
		container.Env = append(container.Env, podField(barrierVariable, "metadata.annotations['"+v1alpha1.AnnotationStart+"']"))
		container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{
			Name: barrierVolume, MountPath: barrierMount, SubPathExpr: "$(" + barrierVariable + ")", ReadOnly: true,
		})
	}
	return addEmptyDir(&pod.Spec, barrierVolume)
}

func atBarrier(status corev1.ContainerStatus) bool {
	return status.State.Waiting != nil && strings.Contains(status.State.Waiting.Message, barrierVariable)
}

// WithoutBarrierEvents leaves out the warnings that a kubelet sends for each container at the barrier.
func WithoutBarrierEvents(events []corev1.Event) []corev1.Event {
	return slices.DeleteFunc(slices.Clone(events), func(event corev1.Event) bool { return strings.Contains(event.Message, barrierVariable) })
}

// Gated reports whether the pod is kept from the scheduler until all workers are created.
func Gated(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.SchedulingGates, func(gate corev1.PodSchedulingGate) bool { return gate.Name == v1alpha1.SchedulingGateWorkers })
}

// ReadyToStart reports whether the pod is on a node with its images, and only waits for the other workers.
func ReadyToStart(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && pod.Status.Phase == corev1.PodPending && slices.ContainsFunc(pod.Status.ContainerStatuses, atBarrier) && sidecarsUp(pod) &&
		!slices.ContainsFunc(pod.Status.ContainerStatuses, func(status corev1.ContainerStatus) bool {
			// A container that admission has added has no barrier, and runs.
			return !atBarrier(status) && status.State.Running == nil
		})
}

// sidecarsUp is needed since a container still reads as at the barrier when a native sidecar has gone down, and holds it back.
func sidecarsUp(pod *corev1.Pod) bool {
	return !slices.ContainsFunc(pod.Status.InitContainerStatuses, func(status corev1.ContainerStatus) bool {
		return podstatus.HasSidecar(pod, status.Name) && (status.State.Running == nil || !ptr.Deref(status.Started, true))
	})
}

// MayStart reports whether the pod's last barrier has been opened.
func MayStart(pod *corev1.Pod) bool {
	return pod.Annotations[v1alpha1.AnnotationStart] != ""
}

// WithoutBarrier returns the pod as it would read if its containers at the barrier were just being created.
func WithoutBarrier(pod *corev1.Pod) *corev1.Pod {
	if !slices.ContainsFunc(pod.Status.ContainerStatuses, atBarrier) {
		return pod
	}
	pod = pod.DeepCopy()
	for i, status := range pod.Status.ContainerStatuses {
		if atBarrier(status) {
			pod.Status.ContainerStatuses[i].State.Waiting = &corev1.ContainerStateWaiting{Reason: "ContainerCreating"}
		}
	}
	return pod
}
