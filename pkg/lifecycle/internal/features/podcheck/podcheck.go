// Package podcheck gives up on a pod that does not start, by the engine's rules and the manager's.
package podcheck

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Evidence.Add(addEvents)
	p.Diagnosed.Add(noteFindings)
	p.Interruptions.Add(invalid, fired)
	p.AttemptEnds.Add(noteFired)
	p.DecisionEnds.Add(tellOfFailingPoll)
}

// checksOf returns the engine's rules, then the manager's. If the engine's have a
// mistake, it returns that and only the manager's.
func checksOf(v decide.View) (diagnose.Checks, error) {
	if len(v.Spec.PodChecks) == 0 {
		return v.Settings.PodChecks, nil
	}
	own, err := diagnose.Compile(v.Spec.PodChecks)
	return slices.Concat(own, v.Settings.PodChecks), err
}

// noteFindings runs the clocks of the pod checks and of the degraded conditions.
func noteFindings(d *decide.Draft, diagnoses []diagnose.Diagnosis) {
	checks, mistake := checksOf(d.View)
	if mistake != nil {
		d.Note(fmt.Sprintf("The engine's podChecks are ignored: %v", mistake))
	}
	d.Status.Findings = slices.DeleteFunc(checks.Findings(diagnoses, d.Status.Findings, d.Now), func(f v1alpha1.Finding) bool {
		// Its restarts are counted.
		return f.Reason == "CrashLoopBackOff" && d.Pod(f.Pod) != nil && runner.RestartsInPlace(d.Pod(f.Pod), f.Container)
	})
	d.WakeAt(diagnose.NextChange(d.Status.Findings))
	degraded, next := diagnose.Degraded(diagnoses, d.Status.Findings, enginestate.DegradedAfter(d.Spec), d.Now)
	d.Degraded = degraded
	d.WakeAt(next)
}

// invalid spares a started runner: a typing error is no reason to cut work short.
func invalid(v decide.View) decide.Result {
	if v.Status.MayHaveStarted {
		return decide.Result{}
	}
	switch _, err := checksOf(v); {
	case err == nil:
		return decide.Result{}
	case attempt.JustStarting(v, attempt.FirstPod(v)):
		return decide.Result{}.AskAgainAt(attempt.StartupEnd(attempt.FirstPod(v)))
	default:
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "spec.podChecks has a mistake: %v", err)
	}
}

// fired gives up on only the pod, where its worker can be retried alone.
func fired(v decide.View) decide.Result {
	end := attempt.CheckFired(v)
	if end.State != decide.EndsAttempt || !attempt.RetriesEachWorker(v) {
		return end
	}
	d := v.Draft()
	for ; end.State == decide.EndsAttempt; end = attempt.CheckFired(d.View) {
		finding := d.Status.Findings[0]
		pod := v.Pod(finding.Pod)
		if !attempt.RetriesPod(v, finding) || !slices.Contains(attempt.RunnerPods(v), pod) {
			return end.From(d)
		}
		if !v.Fetched.AllObjects {
			return decide.Needs(attempt.ObjectReads(v)...)
		}
		attempt.EndWorker(d, runner.WorkerOf(pod), runner.Verdict{Reason: end.Reason, Message: end.Message})
		d.Status.Findings = slices.DeleteFunc(d.Status.Findings, func(f v1alpha1.Finding) bool { return f.Pod == pod.Name })
	}
	// That may have been one failure too many.
	return attempt.Follow(d.View).From(d)
}

func noteFired(d *decide.Draft) {
	if findings := d.Status.Findings; d.Status.Reason == v1alpha1.ReasonPodCheckFailed && len(findings) > 0 && diagnose.Due(findings[0], d.Now) {
		d.Attempt().PodCheck = &v1alpha1.FiredPodCheck{Name: findings[0].PodCheck, Source: findings[0].Source, Action: findings[0].Action}
	}
}

const (
	// Events are polled, since watching them would mean receiving the whole cluster's.
	minEventPeriod = 4 * time.Second
	maxEventPeriod = time.Minute
)

// poll is the last reading of the waiting pods' events. It is remembered, so that frequent passes
// neither read them again nor lose what they showed.
type poll struct {
	events  map[types.UID][]corev1.Event
	time    time.Time
	failure snapshot.Failure
}

// polled is true if the remembered poll is this pass's.
type polled bool

// addEvents gives the waiting pods their events, which it has read ever less often as they go on waiting.
func addEvents(d *decide.Draft, pods []diagnose.Pod) {
	var waiting []*corev1.Pod
	last, period, unread := snapshot.Get[poll](d.Remembered.Parts), maxEventPeriod, false
	for i := range pods {
		pod := &pods[i]
		switch wanted := diagnose.WaitsWithoutReason(pod.Pod) || diagnose.RunsNothing(pod.Pod) || diagnose.Pending(pod.Pod) && checksNeedEvents(d.View); {
		case wanted && attempt.Young(d.View, pod.Pod):
			d.WakeAt(attempt.StartupEnd(pod.Pod))
		case wanted:
			events, read := last.events[pod.UID]
			pod.Events = runner.WithoutBarrierEvents(events)
			pod.Events, pod.EventsFailed, pod.LastSummary = diagnose.WithExpired(*pod, d.Status.Findings), last.failure.Err != nil, lastSummary(d.View, pod.Name)
			waiting, unread = append(waiting, pod.Pod), unread || !read
			period = min(period, max(minEventPeriod, d.Now.Sub(pod.CreationTimestamp.Time)/15))
		}
	}
	if len(waiting) == 0 {
		return
	}
	// A check must not fire on an old reading.
	firing := slices.ContainsFunc(d.Status.Findings, func(f v1alpha1.Finding) bool {
		return (f.Source == v1alpha1.SourceEvent || f.Source == v1alpha1.SourceIdle) && diagnose.Due(f, d.Now)
	})
	nextPoll := last.time.Add(period)
	d.WakeAt(nextPoll)
	if due := unread || d.Reached(nextPoll); !bool(snapshot.Get[polled](d.Parts)) && (due || firing) {
		d.Read(pollEvents{waiting})
	} else if due {
		d.WakeAt(d.Now.Add(timing.BatchPeriod))
	}
}

// lastSummary is empty if status.pods lacks the pod.
func lastSummary(v decide.View, name string) v1alpha1.PodSummary {
	if i := slices.IndexFunc(v.Status.Pods, func(summary v1alpha1.PodSummary) bool { return summary.Name == name }); i >= 0 {
		return v.Status.Pods[i]
	}
	return v1alpha1.PodSummary{}
}

func checksNeedEvents(v decide.View) bool {
	checks, _ := checksOf(v)
	return checks.NeedEvents()
}

func tellOfFailingPoll(d *decide.Draft) {
	last := snapshot.Get[poll](d.Remembered.Parts)
	affected := func(pod *corev1.Pod) bool {
		_, polled := last.events[pod.UID]
		return polled && diagnose.Pending(pod)
	}
	if last.failure.WorthTelling(d.Now) && !d.Status.Phase.Final() && slices.ContainsFunc(d.Objects.Pods, affected) {
		d.Failure = last.failure.Err
	}
}
