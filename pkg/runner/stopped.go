package runner

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
)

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
