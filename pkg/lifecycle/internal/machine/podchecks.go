package machine

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

const (
	// Events are polled, since watching them would mean receiving the whole cluster's.
	minEventPeriod = 4 * time.Second
	maxEventPeriod = time.Minute
)

// podChecks returns the engine's rules, then the manager's. If the engine's have a
// mistake, it returns that and only the manager's.
func (v view) podChecks() (diagnose.Checks, error) {
	own, err := diagnose.Compile(v.spec.PodChecks)
	return slices.Concat(own, v.Settings.PodChecks), err
}

// addEvents gives the waiting pods their events, which it has read ever less often as they go on waiting.
func (d *decision) addEvents(pods []diagnose.Pod, checks diagnose.Checks) {
	var waiting []*corev1.Pod
	period, unread, all := maxEventPeriod, false, checks.NeedEvents()
	for i := range pods {
		pod := &pods[i]
		switch wanted := diagnose.WaitsWithoutReason(pod.Pod) || diagnose.RunsNothing(pod.Pod) || all && diagnose.Pending(pod.Pod); {
		case wanted && d.young(pod.Pod):
			d.wakeAt(startupEnd(pod.Pod))
		case wanted:
			events, read := d.Remembered.WaitingEvents[pod.UID]
			pod.Events = runner.WithoutBarrierEvents(events)
			pod.Events, pod.EventsFailed, pod.LastSummary = diagnose.WithExpired(*pod, d.status.Findings), d.Remembered.PollFailure.Err != nil, d.lastSummary(pod.Name)
			waiting, unread = append(waiting, pod.Pod), unread || !read
			period = min(period, max(minEventPeriod, d.now.Sub(pod.CreationTimestamp.Time)/15))
		}
	}
	if len(waiting) == 0 {
		return
	}
	// A check must not fire on an old reading.
	firing := slices.ContainsFunc(d.status.Findings, func(f v1alpha1.Finding) bool {
		return (f.Source == v1alpha1.SourceEvent || f.Source == v1alpha1.SourceIdle) && diagnose.Due(f, d.now)
	})
	nextPoll := d.Remembered.PollTime.Add(period)
	d.wakeAt(nextPoll)
	if due := unread || d.reached(nextPoll); !d.Fetched.EventsPolled && (due || firing) {
		d.read(effect.PollEvents{Pods: waiting})
	} else if due {
		d.wakeAt(d.now.Add(timing.BatchPeriod))
	}
}

// lastSummary is empty if status.pods lacks the pod.
func (v view) lastSummary(name string) v1alpha1.PodSummary {
	if i := slices.IndexFunc(v.status.Pods, func(summary v1alpha1.PodSummary) bool { return summary.Name == name }); i >= 0 {
		return v.status.Pods[i]
	}
	return v1alpha1.PodSummary{}
}

// recordFindings runs the clocks of the pod checks and of the degraded conditions.
func (d *decision) recordFindings(diagnoses []diagnose.Diagnosis, checks diagnose.Checks) {
	d.status.Findings = checks.Findings(diagnoses, d.status.Findings, d.now)
	d.wakeAt(diagnose.NextChange(d.status.Findings))
	degraded, next := diagnose.Degraded(diagnoses, d.status.Findings, enginestate.DegradedAfter(d.spec), d.now)
	d.degraded = degraded
	d.wakeAt(next)
}

// timedFinding is the one that a pod check will act on first, or nil.
func (v view) timedFinding() *v1alpha1.Finding {
	if len(v.status.Findings) == 0 || v.status.Findings[0].Deadline == nil {
		return nil
	}
	return &v.status.Findings[0]
}

// podCheckWarning says what a pod check is about to do, if anything.
func (v view) podCheckWarning() string {
	next, action := v.timedFinding(), "fails the run"
	if next == nil || diagnose.Routine(*next) && !v.reached(next.Since.Add(diagnose.StartupTime)) {
		return ""
	}
	if next.Action == v1alpha1.ActionRetry {
		action = "ends this attempt"
	}
	return fmt.Sprintf("Pod check %q %s at %s.", next.PodCheck, action, text.Time(next.Deadline.Time))
}

// podChecksInvalid spares a started runner: a typing error is no reason to cut work short.
func podChecksInvalid(v view) result {
	if v.status.MayHaveStarted {
		return result{}
	}
	switch _, err := v.podChecks(); {
	case err == nil:
		return result{}
	case v.justStarting(v.firstRunnerPod()):
		return result{}.askAgainAt(startupEnd(v.firstRunnerPod()))
	default:
		return endAs(v1alpha1.ReasonInvalidSpec, "spec.podChecks has a mistake: %v", err)
	}
}

func podCheckFired(v view) result {
	finding := v.timedFinding()
	if finding == nil || !diagnose.Due(*finding, v.now) {
		return result{}
	}
	where := "pod " + finding.Pod
	if finding.Container != "" {
		where = diagnose.Container(finding.Container) + " of " + where
	}
	return endAs(v1alpha1.ReasonPodCheckFailed, "Pod check %q gave up on %s. %s: %s", finding.PodCheck, where, finding.Reason, finding.Message)
}
