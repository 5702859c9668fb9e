package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
)

// Trip is a guard that has stopped watching while the work went on.
type Trip struct {
	Container, Message string
	// Output is the guard's termination message.
	Output string
	exit   *corev1.ContainerStateTerminated
}

// markGuards also puts the guards first, as the kubelet starts containers in their order.
func markGuards(pod *corev1.Pod, opts Options) error {
	in := opts.Inputs
	guards, runner := in.guardNames(), ContainerOf(pod)
	for _, name := range guards {
		initial := slices.IndexFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == name })
		switch {
		case name == runner:
			return fmt.Errorf("guards has %q, which is the runner container: name another container, or set runnerContainer", name)
		case slices.Contains(in.WorkContainers, name):
			return fmt.Errorf("guards has %q, which is also in workContainers: remove it from one of them", name)
		case initial >= 0 && !podstatus.IsSidecar(&pod.Spec.InitContainers[initial]):
			return fmt.Errorf("guards has %q, an init container that ends before the runner starts: give it restartPolicy Always", name)
		case initial < 0 && !slices.Contains(namesOf(pod.Spec.Containers), name):
			return fmt.Errorf("guards has %q, which is not in the template: its containers are %s", name,
				strings.Join(namesOf(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)), ", "))
		}
	}
	setNames(pod, annotationGuards, guards)
	setAnnotation(pod, annotationResumes, "true", len(guards) > 0 && resumesGuards(opts))
	isGuard := func(c corev1.Container) bool { return slices.Contains(guards, c.Name) }
	others := slices.DeleteFunc(slices.Clone(pod.Spec.Containers), isGuard)
	pod.Spec.Containers = append(slices.DeleteFunc(slices.Clone(pod.Spec.Containers), func(c corev1.Container) bool { return !isGuard(c) }), others...)
	return nil
}

// resumesGuards is true while an earlier step's changes may be in place. To wait for a guard to get well would prolong them.
func resumesGuards(opts Options) bool {
	return opts.Slot.Step != "" && opts.Progress.Started
}

// TripOf returns the first guard that has stopped before the work has, or nil.
func TripOf(pod *corev1.Pod) *Trip {
	if pod.Annotations[annotationGuards] == "" {
		return nil
	}
	work := WorkOf(pod)
	for i, status := range podstatus.Containers(pod) {
		if !hasName(pod, annotationGuards, status.Name) {
			continue
		}
		sidecar := i < len(pod.Status.InitContainerStatuses)
		exit, how := guardsExit(&status, sidecar, work)
		if sidecar && !work.Started && pod.Annotations[annotationResumes] != "" {
			exit, how = exitBeforeWork(pod, &status)
		}
		if how == "" {
			continue
		}
		trip := &Trip{Container: status.Name, Message: fmt.Sprintf("Guard %s in pod %s %s.", status.Name, pod.Name, how), exit: exit}
		if exit != nil && strings.TrimSpace(exit.Message) != "" {
			trip.Output, trip.Message = exit.Message, trip.Message+" Last output: "+text.LastLines(exit.Message, maxQuote)
		}
		return trip
	}
	return nil
}

// guardsExit says how a guard has tripped, if it has. Times are whole seconds, and a tie counts
// against the run only where the guard has failed.
func guardsExit(status *corev1.ContainerStatus, sidecar bool, work State) (*corev1.ContainerStateTerminated, string) {
	exit, earlier := realExit(status), status.LastTerminationState.Terminated
	beforeEnd := func(t *metav1.Time) bool { return work.FinishTime == nil || t.Before(work.FinishTime) }
	switch waiting := status.State.Waiting; {
	case sidecar && !work.Started:
		// It holds the runner back, and the pod checks see to one that never gets well.
	case exit != nil && (beforeEnd(&exit.FinishedAt) || !sidecar && exitFailed(exit) && exit.FinishedAt.Equal(work.FinishTime)):
		return exit, describeExit(exit)
	case earlier != nil && (waiting != nil || !earlier.FinishedAt.Before(work.StartTime)) && !work.FinishTime.Before(&earlier.FinishedAt):
		return earlier, describeExit(earlier)
	case !work.Started || started(status):
	case waiting != nil && waiting.Reason != "ContainerCreating" && waiting.Reason != "PodInitializing" && !atBarrier(*status):
		return nil, "cannot start, and the runner has: " + strings.TrimSuffix(cmp.Or(waiting.Message, waiting.Reason), ".")
	case work.FinishTime != nil:
		return nil, "never started, so the runner was not watched"
	}
	return nil, ""
}

// exitBeforeWork leaves out the exit of a sidecar that the kubelet may have stopped with its pod.
func exitBeforeWork(pod *corev1.Pod, status *corev1.ContainerStatus) (*corev1.ContainerStateTerminated, string) {
	exit := status.LastTerminationState.Terminated
	if exit == nil && failedInit(pod) == nil && !podstatus.Finished(pod) && pod.DeletionTimestamp == nil {
		exit = realExit(status)
	}
	if exit == nil || exit.Reason == reasonMadeUp {
		return nil, ""
	}
	return exit, describeExit(exit)
}

func describeExit(exit *corev1.ContainerStateTerminated) string {
	if exit.Reason == reasonStartError {
		return "could not be executed"
	}
	return fmt.Sprintf("exited with code %d", exit.ExitCode)
}

// unlessGuardTripped overrules the verdict on the work. Whatever ends a pod from outside ends its
// guards too, so then only an exit that is known to have come first counts.
func unlessGuardTripped(evidence Evidence, ofWork Verdict) Verdict {
	pod, trip := evidence.Pod, TripOf(evidence.Pod)
	if trip == nil || ofWork.NeedsEvents || !ofWork.Deferred.IsZero() {
		return ofWork
	}
	imposed := slices.Contains([]v1alpha1.Reason{v1alpha1.ReasonDisrupted, v1alpha1.ReasonRunnerLost, v1alpha1.ReasonTimedOut}, ofWork.Reason)
	if cameFirst := trip.exit != nil && trip.exit.FinishedAt.Time.Before(disruptionTime(evidence)) && !endedByKubelet(pod); imposed && !cameFirst {
		return ofWork
	}
	return Verdict{Reason: v1alpha1.ReasonGuardTripped, Message: trip.Message}
}

// disruptionTime is when the pod began to be ended from outside, or zero if nothing shows that.
func disruptionTime(evidence Evidence) time.Time {
	pod := evidence.Pod
	if marked := disruption(pod).LastTransitionTime; !marked.IsZero() {
		return marked.Time
	}
	// The kubelet's last delete sets the grace period to 0, and rewrites the time.
	if grace := ptr.Deref(pod.DeletionGracePeriodSeconds, 0); pod.DeletionTimestamp != nil && grace > 0 {
		return pod.DeletionTimestamp.Add(-podstatus.Seconds(grace))
	}
	if killing := (exitFacts{Evidence: evidence, fieldPath: "spec.containers{" + ContainerOf(pod) + "}"}).killing(); killing != nil {
		// A guard may have had its signal a moment before the runner.
		return podstatus.LastSeen(*killing).Add(-time.Second)
	}
	return time.Time{}
}
