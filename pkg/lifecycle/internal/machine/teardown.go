package machine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

var teardownBackoff = timing.Backoff{First: 2 * time.Second, Limit: time.Minute}

// sweepBeforeTeardown sees to it that nothing of the runner, or of the last try, works against a try.
func sweepBeforeTeardown(v view) result {
	if !enginestate.TeardownDue(v.status) {
		return result{}
	}
	r := sweepAttempt(v)
	if r.status != nil && r.status.Teardown != nil && enginestate.StuckOn(r.status) == "" {
		r.message = v.nextTryNote()
	}
	return r
}

// runTeardown makes the tries. It is done when one has succeeded or the last has failed.
func runTeardown(v view) result {
	due := enginestate.TeardownDue(v.status)
	if !due && !v.tearingDown() {
		return result{}
	}
	d := v.draft()
	if due {
		d.beginTry()
	} else {
		d.followTry()
	}
	switch {
	case d.tearingDown():
		return waitFor(d.status.Teardown.Message).from(d)
	case due:
		return waitFor(v.nextTryNote()).from(d)
	}
	// The try has ended. Its pod has logs to save, and another may follow.
	return result{state: startsOver}.from(d)
}

func (v view) nextTryNote() string {
	return "The teardown will be tried again. " + v.status.Teardown.Message
}

// teardownEndAwaited reports whether the end of the latest try's pod is still to be stored.
func (v view) teardownEndAwaited() bool {
	s := v.sweep()
	return v.tearingDown() || v.status.Phase == v1alpha1.PhaseFinalizing && !s.Dead(s.Teardown) && !s.GivingUp()
}

// beginTry does so once the delay after the last is over.
func (d *decision) beginTry() {
	next := &v1alpha1.TeardownStatus{State: v1alpha1.TeardownRunning, Try: 1, Message: "Creating the teardown pod."}
	if last := d.status.Teardown; last != nil {
		start := last.FinishTime.Add(teardownBackoff.Nth(last.Try))
		if d.wakeAt(start); !d.reached(start) {
			return
		}
		next.Try = last.Try + 1
	}
	d.status.Teardown = next
}

func (d *decision) followTry() {
	switch try, pod := d.status.Teardown, d.teardownPod(); {
	case pod != nil:
		d.followTeardownPod(pod)
	case !d.Fetched.AllObjects:
		d.read(effect.ListObjects{}, effect.LookUpPod{Name: d.teardownOrigin().PodName()})
	case try.PodUID != "":
		d.endTry(v1alpha1.TeardownRetrying, "Pod %s disappeared before its end was recorded.", try.PodName)
	default:
		d.createTeardownPod()
	}
}

func (d *decision) followTeardownPod(pod *corev1.Pod) {
	try, state := d.status.Teardown, runner.StateOf(pod)
	try.PodName, try.PodUID, try.StartTime = pod.Name, pod.UID, pod.CreationTimestamp.DeepCopy()
	try.ExitCode, try.Output = state.ExitCode, text.Tail(state.Output, enginestate.MaxOutput)
	d.keepLabelled(pod)

	// Older pods are retained ones, whose reports the teardown is there to overrule.
	reported := d.readReports([]*corev1.Pod{pod}, slices.DeleteFunc(d.spawnedPods(), func(other *corev1.Pod) bool {
		born, began := &other.CreationTimestamp, &pod.CreationTimestamp
		return born.Before(began) || born.Equal(began) && podstatus.Dead(other)
	}))
	reported.MergeInto(d.status)

	switch verdict, failed := d.verdictOn(pod), failedStep(reported.Steps()); {
	case undecided(verdict):
		d.awaitVerdicts([]*corev1.Pod{pod}, []runner.Verdict{verdict})
	case verdict.Reason == "":
		d.awaitTeardownPod(pod)
	case verdict.Reason != v1alpha1.ReasonRunnerSucceeded:
		d.endTry(v1alpha1.TeardownRetrying, "%s", verdict.Message)
	case reported.of(pod).unreadable != nil:
		d.endTry(v1alpha1.TeardownRetrying, "Pod %s left a report that is not valid: %v", pod.Name, reported.of(pod).unreadable)
	case failed != nil:
		d.endTry(v1alpha1.TeardownRetrying, "Step %s failed in pod %s.", failed.Name, pod.Name)
	default:
		// A change that it does not mention is one that it was told of.
		for i, target := range d.status.Targets {
			if target.State == v1alpha1.TargetChanged && !reported.Mentions(target) {
				d.status.Targets[i].State = v1alpha1.TargetReverted
			}
		}
		d.endTry(v1alpha1.TeardownSucceeded, "%s", verdict.Message)
	}
}

func (d *decision) awaitTeardownPod(pod *corev1.Pod) {
	checks, _ := d.podChecks()
	pods := []diagnose.Pod{{Pod: pod, Role: v1alpha1.RoleTeardown}}
	d.addEvents(pods, checks)
	diagnoses := diagnose.ExamineAll(pods, d.now)
	d.recordPods(diagnoses)
	d.recordFindings(diagnoses, checks)
	trouble := diagnose.Worst(diagnoses, len(diagnoses))
	progress := cmp.Or(trouble, fmt.Sprintf("The teardown is running in pod %s.", pod.Name))
	d.status.Teardown.Message = text.Line(text.Paragraph(progress, d.podCheckWarning()), enginestate.MaxMessage)

	d.displaceForVolumes(pod, v1alpha1.RoleTeardown)
	d.readFirstLines(pod)
	d.wakeAt(d.tryDeadline())
	if check := podCheckFired(d.view); check.state == endsAttempt {
		d.endTry(v1alpha1.TeardownRetrying, "%s", check.message)
	} else if d.reached(d.tryDeadline()) {
		d.endTry(v1alpha1.TeardownRetrying, "Pod %s exceeded the teardown's timeoutSeconds of %d. %s", pod.Name, d.trySeconds(), trouble)
	}
}
