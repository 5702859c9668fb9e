package teardown

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

func followTry(d *decide.Draft) {
	switch try, pod := d.Status.Teardown, attempt.TeardownPod(d.View); {
	case pod != nil:
		followPod(d, pod)
	case !d.Fetched.AllObjects:
		d.Read(effect.ListObjects{}, effect.LookUpPod{Name: attempt.TeardownOrigin(d.View).PodName()})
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
			if target.State == v1alpha1.TargetChanged && !reported.Mentions(target) {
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
