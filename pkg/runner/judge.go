package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/report"
)

// Judge reads how a pod that this package built has ended.
func Judge(evidence Evidence) Verdict {
	return unlessGuardTripped(evidence, judgeWork(evidence))
}

func judgeWork(evidence Evidence) Verdict {
	pod := evidence.Pod
	f := exitFacts{Evidence: evidence, role: v1alpha1.RoleRunner}
	if pod.Annotations[annotationTry] != "" {
		f.role = v1alpha1.RoleTeardown
	}
	work := workStatuses(pod)
	if failed := failedInit(pod); failed != nil && realExit(work[0]) == nil {
		f.container, f.init = failed, true
		f.subject, f.fieldPath = "Init container "+failed.Name, "spec.initContainers{"+failed.Name+"}"
		return judgeContainer(f)
	}
	runner := "The " + f.role
	if len(work) > 1 {
		// The runner may have finished when the pod is cut short.
		f.role = "work"
	}
	var verdicts []Verdict
	for _, container := range inOrderOfExit(work) {
		f.container, f.subject, f.fieldPath = container, runner, "spec.containers{"+container.Name+"}"
		if container != work[0] {
			f.subject = "Container " + container.Name
		}
		verdicts = append(verdicts, judgeContainer(f))
	}
	decisive := slices.MinFunc(verdicts, func(a, b Verdict) int { return cmp.Compare(precedence(a), precedence(b)) })
	if failedByItself := precedence(decisive) == 1; failedByItself && pod.Annotations[annotationAwaitsAll] != "" && slices.Contains(verdicts, Verdict{}) {
		return Verdict{}
	}
	if decisive.Reason == v1alpha1.ReasonRunnerSucceeded && len(work) > 1 {
		decisive.Message = fmt.Sprintf("The runner and every work container in pod %s exited 0.", pod.Name)
	}
	return decisive
}

// precedence says which container's verdict is the pod's: the lowest, and of equals the
// first to exit. What the work did by itself comes before what was done to the pod, and
// that before a doubt, such as whether a container that had long exited saw a deletion.
func precedence(v Verdict) int {
	if v.NeedsEvents || !v.Deferred.IsZero() {
		return 0
	}
	switch v.Reason {
	case v1alpha1.ReasonRunnerFailed, v1alpha1.ReasonOOMKilled:
		return 1
	case v1alpha1.ReasonRunnerLost:
		return 3
	case "":
		return 4
	case v1alpha1.ReasonRunnerSucceeded:
		return 5
	default:
		return 2
	}
}

func judgeContainer(f exitFacts) Verdict {
	endings := endingsWithoutExit
	f.exit = realExit(f.container)
	if f.exit != nil {
		endings = endingsWithExit
	}
	for _, ending := range endings {
		if verdict := ending(f); verdict != (Verdict{}) {
			return verdict
		}
	}
	return Verdict{}
}

// The first ending that applies decides.
var (
	endingsWithoutExit = []func(exitFacts) Verdict{pastDeadline, lostWithNode, cutShort, lostByKubelet}
	endingsWithExit    = []func(exitFacts) Verdict{awaitingFinalPhase, pastDeadline, racedDisruption, killedQuietly, toolsRefused, exited}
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
	if exit == nil || exit.ExitCode == 0 || exit.Reason == reasonStartError || report.Resembles(exit.Message) {
		return exit
	}
	exit = exit.DeepCopy()
	exit.Message = ""
	return exit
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
