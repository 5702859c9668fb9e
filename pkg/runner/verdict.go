package runner

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/report"
)

// finalPhaseWait bounds the wait for a pod's final phase, which a kubelet
// writes about a second after the last exit.
const finalPhaseWait = 10 * time.Second

// maxQuote is how much of a termination message a verdict repeats.
const maxQuote = 320

// Evidence is what a verdict rests on.
type Evidence struct {
	Pod *corev1.Pod
	// Events are the pod's. They count only if EventsRead is true.
	Events     []corev1.Event
	EventsRead bool
	Now        time.Time
	// Deferred is that of an earlier Verdict on this pod, if there was one.
	Deferred time.Time
}

// Verdict says how a pod's runner ended. The zero Verdict means that it has not.
type Verdict struct {
	Reason  v1alpha1.Reason
	Message string
	// NeedsEvents asks for another Judge, with the pod's events.
	NeedsEvents bool
	// Deferred asks for another Judge when the pod changes, or at this time.
	Deferred time.Time
}

// exitFacts are the evidence about a container whose exit counts: the runner, a work
// container, or an init container that failed before them.
type exitFacts struct {
	Evidence
	container *corev1.ContainerStatus
	exit      *corev1.ContainerStateTerminated
	init      bool
	role      string
	subject   string
	fieldPath string
}

func verdict(reason v1alpha1.Reason, format string, args ...any) Verdict {
	return Verdict{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

func pastDeadline(f exitFacts) Verdict {
	pod := f.Pod
	if pod.Status.Reason != "DeadlineExceeded" || pod.Spec.ActiveDeadlineSeconds == nil {
		return Verdict{}
	}
	seconds := *pod.Spec.ActiveDeadlineSeconds
	if start := pod.Status.StartTime; f.exit != nil && start != nil && f.exit.FinishedAt.Time.Before(start.Add(podstatus.Seconds(seconds))) {
		return exited(f)
	}
	return verdict(v1alpha1.ReasonTimedOut, "Pod %s exceeded its activeDeadlineSeconds of %d.", pod.Name, seconds)
}

func lostWithNode(f exitFacts) Verdict {
	pod := f.Pod
	if !collected(pod) && (pod.DeletionTimestamp == nil || !podstatus.NodeSilent(pod)) {
		return Verdict{}
	}
	return verdict(v1alpha1.ReasonRunnerLost,
		"Pod %s was lost with node %s. Check what the %s did before you run it again.", pod.Name, pod.Spec.NodeName, f.role)
}

func cutShort(f exitFacts) Verdict {
	if f.Pod.DeletionTimestamp == nil && !endedByKubelet(f.Pod) {
		return Verdict{}
	}
	return disrupted(f)
}

func lostByKubelet(f exitFacts) Verdict {
	if !podstatus.Finished(f.Pod) && f.container.State.Terminated == nil {
		return Verdict{}
	}
	return verdict(v1alpha1.ReasonRunnerLost,
		"Node %s has no record of how %s in pod %s ended. Check what it did before you run it again.",
		f.Pod.Spec.NodeName, strings.ToLower(f.subject), f.Pod.Name)
}

// awaitingFinalPhase holds back because a kubelet that evicts a pod publishes the
// exits first, and says why only with the final phase. The exit's own time cannot
// bound the wait: a sidecar or a slow link may have kept it back.
func awaitingFinalPhase(f exitFacts) Verdict {
	ending := f.init || podstatus.MainContainersExited(f.Pod)
	until := cmp.Or(f.Deferred, f.Now.Add(finalPhaseWait))
	if podstatus.Finished(f.Pod) || podstatus.AnyRunning(f.Pod) || !ending || !f.Now.Before(until) {
		return Verdict{}
	}
	return Verdict{Deferred: until}
}

// racedDisruption decides which came first, the exit or the disruption. The pod's
// deletionTimestamp cannot tell, as the kubelet rewrites it.
func racedDisruption(f exitFacts) Verdict {
	pod := f.Pod
	if pod.DeletionTimestamp == nil && !endedByKubelet(pod) {
		return Verdict{}
	}
	// A mark can also follow a plain deletion, which leaves none. That of the pod garbage
	// collector often does, and the events may have been lost with the node.
	marked := disruption(pod).LastTransitionTime
	markedLater := f.exit.FinishedAt.Before(&marked) && !collected(pod)
	switch {
	case !marked.IsZero() && marked.Before(&f.exit.FinishedAt), endedByKubelet(pod) && !markedLater:
		return disrupted(f)
	case pod.DeletionTimestamp == nil:
		return Verdict{}
	case !f.EventsRead:
		return Verdict{NeedsEvents: true}
	case f.killing() != nil:
		return disrupted(f)
	case markedLater, pod.Status.ObservedGeneration > 0 && pod.Status.ObservedGeneration < pod.Generation:
		return Verdict{}
	}
	return verdict(v1alpha1.ReasonRunnerLost,
		"%s in pod %s exited with code %d, and nothing shows whether that was before the pod's deletion or because of it. Check what it did before you run it again.",
		f.subject, pod.Name, f.exit.ExitCode)
}

func exited(f exitFacts) Verdict {
	reason, how := v1alpha1.ReasonRunnerFailed, fmt.Sprintf("exited with code %d", f.exit.ExitCode)
	label := "Last output"
	switch {
	case f.exit.Reason == reasonOOMKilled && f.exit.ExitCode == 0:
		reason, how = v1alpha1.ReasonOOMKilled, "exited 0, but one of its processes ran out of memory and was killed; raise its memory limit"
	case f.exit.Reason == reasonOOMKilled:
		reason, how = v1alpha1.ReasonOOMKilled, "ran out of memory; raise its memory limit"
	case f.exit.Reason == reasonStartError:
		how, label = "could not be executed; check its command", "The runtime says"
	case f.exit.ExitCode == 0:
		return verdict(v1alpha1.ReasonRunnerSucceeded, "%s in pod %s exited 0.", f.subject, f.Pod.Name)
	}
	if f.init {
		reason = v1alpha1.ReasonInitFailed
	}
	return Verdict{Reason: reason, Message: f.withOutput(fmt.Sprintf("%s in pod %s %s.", f.subject, f.Pod.Name, how), label)}
}

// withOutput adds the last lines of the termination message, unless that is a report.
func (f exitFacts) withOutput(message, label string) string {
	if last := text.LastLines(f.exit.Message, maxQuote); last != "" && !report.Resembles(f.exit.Message) {
		return fmt.Sprintf("%s %s: %s", message, label, last)
	}
	return message
}

func disrupted(f exitFacts) Verdict {
	pod, marked := f.Pod, disruption(f.Pod)
	reason, detail := cmp.Or(pod.Status.Reason, marked.Reason), cmp.Or(pod.Status.Message, marked.Message)
	cause := strings.TrimSpace(reason + ": " + detail)
	switch {
	case strings.TrimSpace(reason+detail) == "":
		return verdict(v1alpha1.ReasonDisrupted, "Pod %s was deleted before its %s had finished.", pod.Name, f.role)
	case pod.Status.Reason != "" && len(pod.Status.ContainerStatuses) == 0:
		return verdict(v1alpha1.ReasonDisrupted, "Node %s refused pod %s. %s", pod.Spec.NodeName, pod.Name, cause)
	}
	return verdict(v1alpha1.ReasonDisrupted, "Pod %s was evicted before its %s had finished. %s", pod.Name, f.role, cause)
}

// endedByKubelet covers refusals, node-pressure evictions and node shutdowns.
func endedByKubelet(pod *corev1.Pod) bool {
	return podstatus.Finished(pod) && (pod.Status.Reason != "" || disruption(pod).Reason == corev1.PodReasonTerminationByKubelet)
}

// killing returns the event that a kubelet sends when it signals a container that still runs.
func (f exitFacts) killing() *corev1.Event {
	for i := range f.Events {
		event := &f.Events[i]
		ofEarlierStart := f.exit != nil && f.container.RestartCount > 0 && !podstatus.LastSeen(*event).After(f.exit.StartedAt.Time)
		if event.Reason == "Killing" && event.InvolvedObject.FieldPath == f.fieldPath && !ofEarlierStart {
			return event
		}
	}
	return nil
}
