package machine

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
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// This file is what the runner's pod and the teardown's have in common.

const (
	// unlabelledPeriod is how often a pod that lost its label is read, if that cannot be put back.
	unlabelledPeriod = 5 * time.Second
	// evidencePatience is how long a verdict waits for events that cannot be read.
	evidencePatience = time.Minute
)

// keepLabelled puts the run's label back, without which no watch or list shows the pod.
func (d *decision) keepLabelled(pod *corev1.Pod) {
	if !d.labelled(pod) {
		d.cleanUp(cleanup.Operation{Action: cleanup.Label, Object: pod, Owner: d.OwnerReference()})
		d.wakeAt(d.now.Add(unlabelledPeriod))
	}
}

// verdictOn reads how the pod ended. Without the events that it needs, a success is none.
func (v view) verdictOn(pod *corev1.Pod) runner.Verdict {
	events, read := v.Fetched.Events[pod.UID]
	verdict := runner.Judge(runner.Evidence{Pod: pod, Events: events, EventsRead: read, Now: v.now, Deferred: v.Remembered.VerdictDeadlines[pod.UID]})
	err := v.Fetched.EventsFailure
	if !read || err == nil || verdict.Reason == "" {
		return verdict
	}
	if verdict.Reason == v1alpha1.ReasonRunnerSucceeded {
		since := v.Remembered.EventsFailingSince
		if deadline := since.Add(evidencePatience); !v.reached(deadline) && !v.killed() {
			return runner.Verdict{Deferred: timing.Soonest(v.now, deadline, timing.Creation.NextCheck(since, v.now))}
		}
		verdict = failure(v1alpha1.ReasonRunnerLost, "Pod %s exited 0, perhaps only because it was told to end. Check what it did before you run it again.", pod.Name)
	}
	verdict.Message = text.Paragraph(text.Line(verdict.Message, enginestate.MaxCause), fmt.Sprintf("The pod's events, which would show a kill by the kubelet, could not be read: %v", err))
	return verdict
}

// undecided is true for a pod that has exited, and whose verdict must wait.
func undecided(verdict runner.Verdict) bool {
	return verdict.NeedsEvents || !verdict.Deferred.IsZero()
}

// awaitVerdicts takes a verdict for each pod.
func (d *decision) awaitVerdicts(pods []*corev1.Pod, verdicts []runner.Verdict) {
	var unread []*corev1.Pod
	for i, pod := range pods {
		if verdicts[i].NeedsEvents {
			unread = append(unread, pod)
			continue
		}
		d.whenIdle = append(d.whenIdle, effect.DeferVerdict{Pod: pod.UID, Until: verdicts[i].Deferred})
		d.wakeAt(verdicts[i].Deferred)
	}
	if len(unread) > 0 {
		d.read(effect.ReadEvents{Pods: unread})
	}
}

// justStarting reports whether there is a pod, it is new, and nothing stands in its way.
func (v view) justStarting(pod *corev1.Pod) bool {
	return pod != nil && v.young(pod) && !diagnose.Examine(diagnose.Pod{Pod: pod}, v.now).Troubled
}

func (v view) young(pod *corev1.Pod) bool {
	// An API server whose clock is ahead must not keep a pod new for ever.
	return pod.CreationTimestamp.Time.Before(v.now.Add(diagnose.StartupTime)) && !v.reached(startupEnd(pod))
}

func startupEnd(pod *corev1.Pod) time.Time {
	return pod.CreationTimestamp.Add(diagnose.StartupTime)
}

func failure(outcome v1alpha1.Reason, format string, args ...any) runner.Verdict {
	return runner.Verdict{Reason: outcome, Message: fmt.Sprintf(format, args...)}
}
