package runner

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/internal/model/podstatus"
)

// annotationQuoted names the containers whose template asks for FallbackToLogsOnError. Admission may
// give that policy to others, such as a mesh's proxy. It is set even if there are none.
const annotationQuoted = "runengine.dev/log-in-status"

// markQuoted is for a pod that is still as its template has it.
func markQuoted(pod *corev1.Pod) {
	pod.Annotations[annotationQuoted] = strings.Join(quoted(pod), ",")
}

// quoted names the containers whose log the kubelet copies into their status.
func quoted(pod *corev1.Pod) (names []string) {
	for _, container := range containers(&pod.Spec) {
		if container.TerminationMessagePolicy == corev1.TerminationMessageFallbackToLogsOnError {
			names = append(names, container.Name)
		}
	}
	return names
}

// UnaskedQuotes names the containers whose log is in their status, though no template has asked for that.
func UnaskedQuotes(pod *corev1.Pod) []string {
	if _, marked := pod.Annotations[annotationQuoted]; !marked {
		return nil
	}
	return slices.DeleteFunc(quoted(pod), func(name string) bool { return hasName(pod, annotationQuoted, name) })
}

// WithoutLogText is for an exit of such a container, or nil. The kubelet adds the log only to a failure, and never to a report.
func WithoutLogText(exit *corev1.ContainerStateTerminated) *corev1.ContainerStateTerminated {
	if exit == nil || exit.ExitCode == 0 || exit.Reason == reasonStartError || looksLikeReport(exit.Message) {
		return exit
	}
	exit = exit.DeepCopy()
	exit.Message = ""
	return exit
}

func looksLikeReport(message string) bool {
	return strings.Contains(message, `"RunReport"`)
}

// ContainerToRead names the container whose log says how the work went: the first to fail, else the runner.
func ContainerToRead(pod *corev1.Pod) string {
	for _, status := range inOrderOfExit(workStatuses(pod)) {
		if exitFailed(realExit(status)) {
			return status.Name
		}
	}
	return cmp.Or(failedInit(pod), runnerStatus(pod)).Name
}

// HasLog reports whether the container has been started.
func HasLog(pod *corev1.Pod, container string) bool {
	return slices.ContainsFunc(podstatus.WithLogs(pod), func(status corev1.ContainerStatus) bool { return status.Name == container })
}
