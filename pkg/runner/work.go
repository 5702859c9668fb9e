package runner

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/internal/model/podstatus"
)

// A runner pod names the containers that are work or guards, because it outlives its template and
// admission may have added others. A pod that has none of a kind lacks the annotation.
const (
	annotationWork   = "runengine.dev/work-containers"
	annotationInit   = "runengine.dev/init-containers"
	annotationGuards = "runengine.dev/guards"
	// annotationResumes says that the guards take over from those of an earlier step.
	annotationResumes = "runengine.dev/guards-resume"
)

// markWork is for a pod that is still as its template has it.
func markWork(pod *corev1.Pod, workContainers []string) error {
	for _, name := range workContainers {
		switch {
		case slices.Contains(namesOf(pod.Spec.Containers), name):
		case slices.Contains(namesOf(pod.Spec.InitContainers), name):
			return fmt.Errorf("workContainers has %q, which is one of the template's initContainers: remove it from workContainers", name)
		default:
			return fmt.Errorf("workContainers has %q, which is not in the template: choose from %s", name, strings.Join(namesOf(pod.Spec.Containers), ", "))
		}
	}
	setNames(pod, annotationWork, workContainers)
	setNames(pod, annotationInit, ordinaryInit(&pod.Spec))
	return nil
}

// ordinaryInit names the init containers that are no native sidecars.
func ordinaryInit(spec *corev1.PodSpec) []string {
	return namesOf(slices.DeleteFunc(slices.Clone(spec.InitContainers), func(c corev1.Container) bool { return podstatus.IsSidecar(&c) }))
}

func setNames(pod *corev1.Pod, annotation string, names []string) {
	setAnnotation(pod, annotation, strings.Join(names, ","), len(names) > 0)
}

func hasName(pod *corev1.Pod, annotation, name string) bool {
	return slices.Contains(strings.Split(pod.Annotations[annotation], ","), name)
}

// workStatuses returns the runner's, then those of the work containers.
func workStatuses(pod *corev1.Pod) []*corev1.ContainerStatus {
	statuses := []*corev1.ContainerStatus{runnerStatus(pod)}
	for i := range pod.Spec.Containers {
		if name := pod.Spec.Containers[i].Name; name != statuses[0].Name && hasName(pod, annotationWork, name) {
			statuses = append(statuses, untilRestart(pod, statusOf(pod.Status.ContainerStatuses, name)))
		}
	}
	return statuses
}

// inOrderOfExit puts those that have not exited last.
func inOrderOfExit(statuses []*corev1.ContainerStatus) []*corev1.ContainerStatus {
	return slices.SortedStableFunc(slices.Values(statuses), func(a, b *corev1.ContainerStatus) int {
		switch first, second := realExit(a), realExit(b); {
		case first != nil && second != nil:
			return first.FinishedAt.Compare(second.FinishedAt.Time)
		case first != nil:
			return -1
		case second != nil:
			return 1
		}
		return 0
	})
}

// WorkOf is StateOf for the runner and the work containers together. The work starts with
// the first of them and finishes with the last. Its exit code and output are those of the
// first to fail, or else the runner's once none is left running.
func WorkOf(pod *corev1.Pod) State {
	work, statuses := StateOf(pod), workStatuses(pod)
	for _, status := range statuses[1:] {
		one := stateOf(pod, status)
		work.Started, work.NeverStarted = work.Started || one.Started, work.NeverStarted && one.NeverStarted
		if one.StartTime.Before(work.StartTime) || work.StartTime == nil {
			work.StartTime = one.StartTime
		}
		if work.FinishTime.Before(one.FinishTime) || one.FinishTime == nil {
			work.FinishTime = one.FinishTime
		}
	}
	for _, status := range inOrderOfExit(statuses) {
		if exit := realExit(status); exitFailed(exit) {
			work.ExitCode, work.Output = new(exit.ExitCode), exit.Message
			return work
		}
	}
	if len(AwaitedWork(pod)) > 0 {
		work.ExitCode, work.Output = nil, ""
	}
	return work
}

// AwaitedWork names the runner and the work containers that have not ended, once another of them has.
func AwaitedWork(pod *corev1.Pod) (names []string) {
	statuses := workStatuses(pod)
	for _, status := range statuses {
		if status.State.Terminated == nil {
			names = append(names, status.Name)
		}
	}
	if len(names) == len(statuses) {
		return nil
	}
	return names
}

// StartedInit names the last of the template's init containers that the pod shows to
// have started, if any. Native sidecars and injected containers do not count.
func StartedInit(pod *corev1.Pod) (name string) {
	for i := range pod.Status.InitContainerStatuses {
		if status := &pod.Status.InitContainerStatuses[i]; hasName(pod, annotationInit, status.Name) && started(status) {
			name = status.Name
		}
	}
	return name
}

// FinishedInit names an init container of a dead pod that may have done all its work, if there is one.
func FinishedInit(pod *corev1.Pod) string {
	for i := range pod.Status.InitContainerStatuses {
		if status := &pod.Status.InitContainerStatuses[i]; hasName(pod, annotationInit, status.Name) && mayHaveFinished(status) {
			return status.Name
		}
	}
	return ""
}

// FinishedWork does the same for the work containers, and for the runner unless that has reported a failure.
func FinishedWork(pod *corev1.Pod, runnerReportedFailure bool) string {
	statuses := workStatuses(pod)
	if runnerReportedFailure {
		statuses = statuses[1:]
	}
	if i := slices.IndexFunc(statuses, mayHaveFinished); i >= 0 {
		return statuses[i].Name
	}
	return ""
}

// mayHaveFinished also counts an exit 0 after a signal: a shell ignores that, and does all its work.
func mayHaveFinished(status *corev1.ContainerStatus) bool {
	return started(status) && !exitFailed(realExit(status))
}

// AsBeforeItsSweep returns a dead pod as it would read had the manager neither deleted nor halted it.
func AsBeforeItsSweep(pod *corev1.Pod) *corev1.Pod {
	pod = pod.DeepCopy()
	pod.DeletionTimestamp = nil
	if pod.Status.Reason == "DeadlineExceeded" {
		pod.Status.Reason = ""
	}
	return pod
}
