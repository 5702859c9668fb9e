package runner

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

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
	if pod.DeletionTimestamp = nil; pod.Status.Reason == "DeadlineExceeded" {
		pod.Status.Reason = ""
	}
	return pod
}
