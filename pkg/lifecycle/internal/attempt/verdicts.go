package attempt

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// verdictOnWorker is empty for one that has its outcome already. The reports can overrule an exit code, but never a disruption.
func verdictOnWorker(v decide.View, worker v1alpha1.WorkerStatus, pod *corev1.Pod, reported Reports) runner.Verdict {
	switch {
	case worker.Reason != "" || worker.PodUID == "":
		return runner.Verdict{}
	case pod == nil:
		return Verdict(v1alpha1.ReasonRunnerLost, "Pod %s disappeared before its end was recorded. Check what the runner did before you run it again.", worker.PodName)
	}
	verdict, own := VerdictOn(v, pod), reported.Of(pod)
	switch succeeded, step := verdict.Reason == v1alpha1.ReasonRunnerSucceeded, FailedStep(own.Steps()); {
	case v.Deleted() && (verdict.Reason == v1alpha1.ReasonDisrupted || verdict.Reason == v1alpha1.ReasonRunnerLost && v.Fetched.EventsFailures[pod.UID] == nil):
		// A foreground deletion of the engine takes the pod before the manager can.
		return runner.Verdict{}
	case own.Unreadable != nil && (succeeded || verdict.Reason == v1alpha1.ReasonRunnerFailed):
		return Verdict(v1alpha1.ReasonInvalidReport,
			"The runner in pod %s exited with code %d and left a report that is not valid: %v", pod.Name, *runner.StateOf(pod).ExitCode, own.Unreadable)
	case succeeded && step != nil:
		return stepFailed(step, pod.Name)
	}
	return verdict
}

func stepFailed(step *v1alpha1.StepStatus, pod string) runner.Verdict {
	return Verdict(v1alpha1.ReasonStepFailed, "Step %s failed in pod %s. %s", step.Name, pod, text.Paragraph(step.Message))
}

const (
	// unlabelledPeriod is how often a pod that lost its label is read, if that cannot be put back.
	unlabelledPeriod = 5 * time.Second
	// evidencePatience is how long a verdict waits for events that cannot be read.
	evidencePatience = time.Minute
)

// KeepLabelled puts the run's label back, without which no watch or list shows the pod.
func KeepLabelled(d *decide.Draft, pod *corev1.Pod) {
	if !labelled(d.View, pod) {
		d.CleanUp(cleanup.Operation{Action: cleanup.Label, Object: pod, Owner: d.OwnerReference()})
		d.WakeAt(d.Now.Add(unlabelledPeriod))
	}
}

// VerdictOn reads how the pod ended. Without the events that it needs, a success is none.
func VerdictOn(v decide.View, pod *corev1.Pod) runner.Verdict {
	events, read := v.Fetched.Events[pod.UID]
	verdict := runner.Judge(runner.Evidence{Pod: pod, Events: events, EventsRead: read, Now: v.Now, Deferred: v.Remembered.VerdictDeadlines[pod.UID]})
	err := v.Fetched.EventsFailures[pod.UID]
	if !read || err == nil || verdict.Reason == "" {
		return verdict
	}
	if verdict.Reason == v1alpha1.ReasonRunnerSucceeded {
		since := v.Remembered.EventsFailingSince[pod.UID]
		if deadline := since.Add(evidencePatience); !v.Reached(deadline) && !v.Killed() {
			return runner.Verdict{Deferred: timing.Soonest(v.Now, deadline, timing.Creation.NextCheck(since, v.Now))}
		}
		verdict = Verdict(v1alpha1.ReasonRunnerLost, "Pod %s exited 0, perhaps only because it was told to end. Check what it did before you run it again.", pod.Name)
	}
	verdict.Message = text.Paragraph(text.Line(verdict.Message, enginestate.MaxCause), fmt.Sprintf("The pod's events, which would show a kill by the kubelet, could not be read: %v", err))
	return verdict
}

func eventsUnread(v decide.View, pod *corev1.Pod) string {
	return fmt.Sprintf("Pod %s has exited. Whether the kubelet had stopped it shows in its events, which cannot be read yet: %v", pod.Name, v.Fetched.EventsFailures[pod.UID])
}

// Undecided is true for a pod that has exited, and whose verdict must wait.
func Undecided(verdict runner.Verdict) bool {
	return verdict.NeedsEvents || !verdict.Deferred.IsZero()
}

// AwaitVerdicts takes a verdict for each pod.
func AwaitVerdicts(d *decide.Draft, pods []*corev1.Pod, verdicts []runner.Verdict) {
	var unread []*corev1.Pod
	for i, pod := range pods {
		if verdicts[i].NeedsEvents {
			unread = append(unread, pod)
			continue
		}
		d.BeforeWaiting = append(d.BeforeWaiting, effect.DeferVerdict{Pod: pod.UID, Until: verdicts[i].Deferred})
		d.WakeAt(verdicts[i].Deferred)
	}
	if len(unread) > 0 {
		d.Read(effect.ReadEvents{Pods: unread})
	}
}

// JustStarting reports whether there is a pod, it is new, and nothing stands in its way.
func JustStarting(v decide.View, pod *corev1.Pod) bool {
	return pod != nil && Young(v, pod) && !diagnose.Examine(diagnose.Pod{Pod: pod}, v.Now).Troubled
}

// Young reports whether the pod has had no time to start yet.
func Young(v decide.View, pod *corev1.Pod) bool {
	// An API server whose clock is ahead must not keep a pod new for ever.
	return pod.CreationTimestamp.Time.Before(v.Now.Add(diagnose.StartupTime)) && !v.Reached(StartupEnd(pod))
}

// StartupEnd is when a pod is no longer young.
func StartupEnd(pod *corev1.Pod) time.Time {
	return pod.CreationTimestamp.Add(diagnose.StartupTime)
}

// Verdict gives a pod that outcome.
func Verdict(outcome v1alpha1.Reason, format string, args ...any) runner.Verdict {
	return runner.Verdict{Reason: outcome, Message: fmt.Sprintf(format, args...)}
}
