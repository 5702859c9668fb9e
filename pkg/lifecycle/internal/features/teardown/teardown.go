// Package teardown undoes what an attempt has changed, however that ends, in a pod of its own.
package teardown

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.WhileFinished.Add(reopen)
	p.WhileUnfinished.Add(holdOrReleaseDeletion)
	p.DecisionEnds.Add(explainHold)
	p.Events.Add(warn)
	p.Checks.Add(admitted)
	p.BeforeSweep.Add(sweepFirst, run)
	p.Holds.Add(holdOf)
}

var backoff = timing.Backoff{First: 2 * time.Second, Limit: time.Minute}

// sweepFirst sees to it that nothing of the runner, or of the last try, works against a try.
func sweepFirst(v decide.View) decide.Result {
	if !enginestate.TeardownDue(v.Status) {
		return decide.Result{}
	}
	r := attempt.Sweep(v)
	if swept := v; r.State == decide.Done && !attempt.TeardownIsNext(v) {
		// A sweep that has left something rules a step's retry out, and then has more to remove.
		swept.Status = r.Status
		if attempt.TeardownIsNext(swept) {
			r.State = decide.StartsOver
		}
	}
	if r.Status != nil && r.Status.Teardown != nil && enginestate.StuckOn(r.Status) == "" {
		r.Message = nextTryNote(v)
	}
	return r
}

// run makes the tries. It is done when one has succeeded or the last has failed.
func run(v decide.View) decide.Result {
	due := attempt.TeardownIsNext(v)
	if !due && !enginestate.TearingDown(v.Status) {
		return decide.Result{}
	}
	d := v.Draft()
	if due {
		beginTry(d)
	} else {
		followTry(d)
	}
	switch {
	case enginestate.TearingDown(d.Status):
		return decide.WaitFor(d.Status.Teardown.Message).From(d)
	case due:
		return decide.WaitFor(nextTryNote(v)).From(d)
	}
	// The try has ended. Its pod has logs to save, and another may follow.
	return decide.Result{State: decide.StartsOver}.From(d)
}

func nextTryNote(v decide.View) string {
	return "The teardown will be tried again. " + v.Status.Teardown.Message
}

// beginTry does so once the delay after the last is over.
func beginTry(d *decide.Draft) {
	next := &v1alpha1.TeardownStatus{State: v1alpha1.TeardownRunning, Try: 1, Message: "Creating the teardown pod."}
	if last := d.Status.Teardown; last != nil {
		start := last.FinishTime.Add(backoff.Nth(last.Try))
		d.WakeAt(start)
		if !d.Reached(start) {
			return
		}
		next.Try = last.Try + 1
	}
	d.Status.Teardown = next
}

const defaultTimeoutSeconds = 300

// trySeconds follows the spec while that has a teardown, as raising it is how a held deletion gets through.
func trySeconds(v decide.View) int32 {
	present := ptr.Deref(v.Spec.Cleanup.Teardown, v1alpha1.Teardown{}).TimeoutSeconds
	return ptr.Deref(cmp.Or(present, v.RunSettings().TeardownTimeoutSeconds), defaultTimeoutSeconds)
}

func tryDeadline(v decide.View) time.Time {
	// Stored times are rounded down, and the teardown is due its full time.
	return v.Status.Teardown.StartTime.Add(timing.Seconds(trySeconds(v)) + time.Second)
}

func endTry(d *decide.Draft, state v1alpha1.TeardownState, format string, args ...any) {
	try := d.Status.Teardown
	if state == v1alpha1.TeardownRetrying && triesUsedUp(d.View) {
		state = v1alpha1.TeardownFailed
	}
	try.State, try.FinishTime = state, d.Timestamp()
	try.Message = text.Line(text.Paragraph(text.Line(fmt.Sprintf(format, args...), enginestate.MaxMessage)), enginestate.MaxMessage)
	d.Status.Findings, d.Degraded = nil, nil
}

func followTry(d *decide.Draft) {
	switch try, pod := d.Status.Teardown, attempt.TeardownPod(d.View); {
	case pod != nil:
		followPod(d, pod)
	case !d.Fetched.AllObjects:
		d.Read(effect.ListObjects{}, effect.LookUpPod{Name: attempt.TeardownSlot(d.View).PodName()})
	case try.PodUID != "":
		endTry(d, v1alpha1.TeardownRetrying, "Pod %s disappeared before its end was recorded.", try.PodName)
	default:
		createPod(d)
	}
}

func followPod(d *decide.Draft, pod *corev1.Pod) {
	try, state := d.Status.Teardown, runner.StateOf(pod)
	try.PodName, try.PodUID, try.StartTime = pod.Name, pod.UID, pod.CreationTimestamp.DeepCopy()
	try.ExitCode, try.Output = state.ExitCode, text.Tail(state.Output, enginestate.MaxOutput)
	attempt.KeepLabelled(d, pod)

	// Older pods are retained ones, whose reports the teardown is there to overrule.
	reported := attempt.ReadReports(d.View, []*corev1.Pod{pod}, slices.DeleteFunc(attempt.SpawnedPods(d.View), func(other *corev1.Pod) bool {
		born, began := &other.CreationTimestamp, &pod.CreationTimestamp
		return born.Before(began) || born.Equal(began) && podstatus.Dead(other)
	}))
	reported.MergeInto(d.Status)

	switch verdict, failed := attempt.VerdictOn(d.View, pod), attempt.FailedStep(reported.Steps()); {
	case attempt.Undecided(verdict):
		attempt.AwaitVerdicts(d, []*corev1.Pod{pod}, []runner.Verdict{verdict})
	case verdict.Reason == "":
		awaitPod(d, pod)
	case verdict.Reason != v1alpha1.ReasonRunnerSucceeded:
		endTry(d, v1alpha1.TeardownRetrying, "%s", verdict.Message)
	case reported.Of(pod).Unreadable != nil:
		endTry(d, v1alpha1.TeardownRetrying, "Pod %s left a report that is not valid: %v", pod.Name, reported.Of(pod).Unreadable)
	case failed != nil:
		endTry(d, v1alpha1.TeardownRetrying, "Step %s failed in pod %s.", failed.Name, pod.Name)
	default:
		// A change that it does not mention is one that it was told of.
		for i, target := range d.Status.Targets {
			if target.State == v1alpha1.TargetChanged && !reported.Mentions(target) && (target.ByTool || !runner.OnlyUndoes(pod)) {
				d.Status.Targets[i].State = v1alpha1.TargetReverted
			}
		}
		endTry(d, v1alpha1.TeardownSucceeded, "%s", verdict.Message)
	}
}

func awaitPod(d *decide.Draft, pod *corev1.Pod) {
	pods := []diagnose.Pod{{Pod: pod, Role: v1alpha1.RoleTeardown}}
	attempt.AddEvidence(d, pods)
	diagnoses := diagnose.ExamineAll(pods, d.Now)
	attempt.NoteDiagnoses(d, diagnoses)
	trouble := diagnose.Worst(diagnoses, len(diagnoses))
	progress := cmp.Or(trouble, fmt.Sprintf("The teardown is running in pod %s.", pod.Name))
	d.Status.Teardown.Message = text.Line(text.Paragraph(progress, attempt.CheckWarning(d.View)), enginestate.MaxMessage)

	attempt.DisplaceForVolumes(d, pod, v1alpha1.RoleTeardown)
	d.WakeAt(tryDeadline(d.View))
	if check := attempt.CheckFired(d.View); check.State == decide.EndsAttempt {
		endTry(d, v1alpha1.TeardownRetrying, "%s", check.Message)
	} else if d.Reached(tryDeadline(d.View)) {
		endTry(d, v1alpha1.TeardownRetrying, "Pod %s exceeded the teardown's timeoutSeconds of %d. %s", pod.Name, trySeconds(d.View), trouble)
	}
}
