package runner

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
)

// Reasons of a container's exit.
const (
	// reasonMadeUp marks the exit that a kubelet invents for a container it cannot find.
	reasonMadeUp     = "ContainerStatusUnknown"
	reasonOOMKilled  = "OOMKilled"
	reasonStartError = "StartError"
)

// State is what a pod shows of its runner container.
type State struct {
	Image string
	// Started is true if the pod shows that the runner was started.
	Started bool
	// NeverStarted is true if the pod shows that the runner did not start and now
	// cannot. It is not the opposite of Started: a lost node shows neither.
	NeverStarted bool
	StartTime    *metav1.Time
	FinishTime   *metav1.Time
	ExitCode     *int32
	// Output is the termination message of the runner, or of the init container that failed before it.
	Output string
}

// StateOf reads a pod that this package built.
func StateOf(pod *corev1.Pod) State {
	return stateOf(pod, runnerStatus(pod))
}

func stateOf(pod *corev1.Pod, status *corev1.ContainerStatus) State {
	state := State{Image: runnerSpec(pod).Image, Started: started(status)}
	state.NeverStarted = !state.Started && (podstatus.Dead(pod) && pod.Spec.NodeName == "" || kubeletSaysDead(pod))

	if running := status.State.Running; running != nil {
		state.StartTime = realTime(running.StartedAt)
	}
	if exit := realExit(status); exit != nil {
		state.StartTime, state.FinishTime = realTime(exit.StartedAt), realTime(exit.FinishedAt)
		state.ExitCode, state.Output = new(exit.ExitCode), exit.Message
	} else if failed := failedInit(pod); failed != nil {
		state.Output = failed.State.Terminated.Message
	}
	return state
}

func started(status *corev1.ContainerStatus) bool {
	return status.ContainerID != "" || status.RestartCount > 0 || status.State.Running != nil ||
		status.LastTerminationState != (corev1.ContainerState{}) ||
		status.State.Terminated != nil && status.State.Terminated.ContainerID != "" || realExit(status) != nil
}

// kubeletSaysDead tells a final phase that the kubelet wrote from one that the pod
// garbage collector wrote over stale container statuses.
func kubeletSaysDead(pod *corev1.Pod) bool {
	if !podstatus.Finished(pod) || collected(pod) {
		return false
	}
	refused := pod.Status.Reason != "" && len(pod.Status.ContainerStatuses) == 0
	ready := podstatus.Condition(pod, corev1.ContainersReady)
	return refused || ready.Reason == "PodFailed" || runnerStatus(pod).State.Terminated != nil || failedInit(pod) != nil
}

// collected reports whether the pod garbage collector ended the pod because its node is gone.
func collected(pod *corev1.Pod) bool {
	return disruption(pod).Reason == "DeletionByPodGC"
}

// disruption returns the DisruptionTarget condition, or nothing unless it is True.
func disruption(pod *corev1.Pod) corev1.PodCondition {
	if condition := podstatus.Condition(pod, corev1.DisruptionTarget); condition.Status == corev1.ConditionTrue {
		return condition
	}
	return corev1.PodCondition{}
}

// ContainerOf returns the name of the runner container of a pod that this package built.
func ContainerOf(pod *corev1.Pod) string {
	return runnerSpec(pod).Name
}

func runnerSpec(pod *corev1.Pod) *corev1.Container {
	named := Inputs{RunnerContainer: pod.Annotations[annotationContainer]}
	if runner, err := named.pickRunner(pod.Spec.Containers); err == nil {
		return runner
	}
	return &corev1.Container{}
}

func runnerStatus(pod *corev1.Pod) *corev1.ContainerStatus {
	return untilRestart(pod, statusOf(pod.Status.ContainerStatuses, ContainerOf(pod)))
}

func statusOf(statuses []corev1.ContainerStatus, name string) *corev1.ContainerStatus {
	for i := range statuses {
		if status := &statuses[i]; status.Name == name {
			return status
		}
	}
	return &corev1.ContainerStatus{Name: name}
}

// failedInit returns the init container whose failure keeps the runner from starting.
func failedInit(pod *corev1.Pod) *corev1.ContainerStatus {
	for i := range pod.Status.InitContainerStatuses {
		status := untilRestart(pod, &pod.Status.InitContainerStatuses[i])
		sidecar := podstatus.HasSidecar(pod, status.Name)
		if exit := realExit(status); !sidecar && exitFailed(exit) && (exit.ExitCode != 0 || !started(runnerStatus(pod))) {
			return status
		}
	}
	return nil
}

// StrandedByInit reports whether an init container exited 0 after one of its processes was killed
// for memory. The kubelet then starts nothing more, and yet leaves the pod Pending for good.
func StrandedByInit(pod *corev1.Pod) bool {
	failed := failedInit(pod)
	return failed != nil && failed.State.Terminated.ExitCode == 0
}

func realExit(status *corev1.ContainerStatus) *corev1.ContainerStateTerminated {
	if exit := status.State.Terminated; exit != nil && exit.Reason != reasonMadeUp {
		return exit
	}
	return nil
}

// exitFailed also counts exit 0 after a child process was killed for memory, as in a
// pipeline that lost its first half.
func exitFailed(exit *corev1.ContainerStateTerminated) bool {
	return exit != nil && (exit.ExitCode != 0 || exit.Reason == reasonOOMKilled)
}

// realTime drops the 1970 that a runtime reports for a command that could not be executed.
func realTime(t metav1.Time) *metav1.Time {
	if t.Unix() <= 0 {
		return nil
	}
	return &t
}

// maxStopCause leaves room in a message for the last output.
const maxStopCause = 320

// killedQuietly finds an exit that answered the kubelet's signal and left no trace of that
// in the pod. Exit 0 is then no success, and any other code has a cause to name.
func killedQuietly(f exitFacts) Verdict {
	if !f.mayBeKilledQuietly() {
		return Verdict{}
	}
	if !f.EventsRead {
		return Verdict{NeedsEvents: true}
	}
	killing := f.killing()
	if killing == nil {
		return Verdict{}
	}
	if i := slices.IndexFunc(f.Events, func(event corev1.Event) bool { return event.Reason == "Evicted" }); i >= 0 {
		return verdict(v1alpha1.ReasonDisrupted, "Pod %s was evicted before its %s had finished: %s", f.Pod.Name, f.role, f.Events[i].Message)
	}
	cause := text.Line(strings.TrimRight(f.stopCause(killing), ": \n"), maxStopCause)
	if f.exit.ExitCode == 0 {
		return verdict(v1alpha1.ReasonRunnerFailed, "%s in pod %s exited 0 only after the kubelet stopped it: %s", f.subject, f.Pod.Name, cause)
	}
	stopped := verdict(v1alpha1.ReasonRunnerFailed, "%s in pod %s exited with code %d after the kubelet stopped it: %s", f.subject, f.Pod.Name, f.exit.ExitCode, cause)
	stopped.Message = f.withOutput(text.Paragraph(stopped.Message), "Last output")
	return stopped
}

func (f exitFacts) mayBeKilledQuietly() bool {
	pod := f.Pod
	i := slices.IndexFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == f.container.Name })
	if i < 0 || f.exit.Reason == reasonOOMKilled || f.exit.Reason == reasonStartError {
		return false
	}
	if c := &pod.Spec.Containers[i]; c.LivenessProbe != nil || c.StartupProbe != nil || c.Lifecycle != nil && c.Lifecycle.PostStart != nil {
		return true
	}
	limitsStorage := func(c *corev1.Container) bool { return !c.Resources.Limits.StorageEphemeral().IsZero() }
	limitsVolume := func(v corev1.Volume) bool { return v.EmptyDir != nil && v.EmptyDir.SizeLimit != nil }
	// A pod that fails keeps the reason of such an eviction.
	return f.exit.ExitCode == 0 && (slices.ContainsFunc(containers(&pod.Spec), limitsStorage) || slices.ContainsFunc(pod.Spec.Volumes, limitsVolume))
}

// stopCause is the last failure of the probe or the hook that the container was killed for.
// If that event is lost, the kill's own message still names the probe.
func (f exitFacts) stopCause(killing *corev1.Event) string {
	probes := []string{"Liveness probe", "Startup probe"}
	if i := slices.IndexFunc(probes, func(probe string) bool { return strings.Contains(killing.Message, strings.ToLower(probe)) }); i >= 0 {
		probes = probes[i : i+1]
	}
	cause := killing.Message
	oldestFirst := func(a, b corev1.Event) int { return podstatus.LastSeen(a).Compare(podstatus.LastSeen(b)) }
	for _, event := range slices.SortedStableFunc(slices.Values(f.Events), oldestFirst) {
		message := strings.TrimPrefix(event.Message, "(combined from similar events): ")
		ofProbe := event.Reason == "Unhealthy" && slices.ContainsFunc(probes, func(probe string) bool { return strings.HasPrefix(message, probe) })
		if event.InvolvedObject.FieldPath == f.fieldPath && (ofProbe || event.Reason == "FailedPostStartHook") {
			cause = message
		}
	}
	return cause
}
