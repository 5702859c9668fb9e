package machine

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/diagnose"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/runner"
)

// describeAttempt says how the attempt's pods are doing, and what it is waiting for.
func (d *decision) describeAttempt(pod *corev1.Pod) {
	checks, mistake := d.podChecks()
	pods := d.attemptPods()
	d.addEvents(pods, checks)
	d.addReadiness(pods)
	diagnoses := diagnose.ExamineAll(pods, d.now)
	d.recordPods(diagnoses)
	d.recordFindings(diagnoses, checks)

	own := diagnoses[slices.IndexFunc(diagnoses, func(diagnosis diagnose.Diagnosis) bool { return diagnosis.Pod.Own() })]
	reason, sentences := v1alpha1.ReasonPodPending, []string{diagnose.Worst(diagnoses), d.podCheckWarning()}
	switch {
	case d.status.Phase == v1alpha1.PhaseInitialized:
		if own.Troubled {
			reason = v1alpha1.Reason(validReason(own.Reason))
			d.takeConfig()
		}
	case own.State == v1alpha1.PodUnknown:
		reason, sentences = v1alpha1.ReasonNodeSilent, []string{fmt.Sprintf(
			"Node %s has stopped reporting on pod %s, which may still be running. Wait for the node, or set engineState to kill.", pod.Spec.NodeName, pod.Name)}
	default:
		reason = v1alpha1.ReasonRunnerStarted
		sentences[0] = cmp.Or(sentences[0], workInProgress(pod))
	}
	if mistake != nil {
		sentences = append(sentences, fmt.Sprintf("The engine's podChecks are ignored: %v", mistake))
	}
	if problems := d.status.Report.Problems; len(problems) > 0 {
		sentences = append(sentences, problems[0])
	}
	d.setReason(reason, "%s", text.Paragraph(append(sentences, diagnose.Hint(d.Objects.Jobs))...))

	noReasonStored := !enginestate.HasStatus(d.Engine) || d.Engine.Status.Reason == v1alpha1.ReasonPodPending
	if d.status.Phase == v1alpha1.PhaseInitialized && noReasonStored && d.justStarting(pod) {
		d.transient = len(d.degraded) == 0 && !slices.ContainsFunc(d.status.Findings, func(f v1alpha1.Finding) bool { return !diagnose.Routine(f) })
		d.wakeAt(startupEnd(pod))
	}
}

func workInProgress(pod *corev1.Pod) string {
	if awaited := runner.AwaitedWork(pod); len(awaited) > 0 {
		return fmt.Sprintf("The runner has exited 0 in pod %s on node %s. These workContainers are still running: %s.", pod.Name, pod.Spec.NodeName, strings.Join(awaited, ", "))
	}
	return fmt.Sprintf("The runner is running in pod %s on node %s.", pod.Name, pod.Spec.NodeName)
}

// attemptPods leaves out earlier runners, which are in status.attempts, and unlabelled
// pods, which only a live read shows and would come and go.
func (v view) attemptPods() (pods []diagnose.Pod) {
	if pod := v.runnerPod(); pod != nil {
		pods = append(pods, diagnose.Pod{Pod: pod, Role: v1alpha1.RoleRunner})
	}
	if pod := v.teardownPod(); pod != nil {
		pods = append(pods, diagnose.Pod{Pod: pod, Role: v1alpha1.RoleTeardown})
	}
	for _, pod := range v.spawnedPods() {
		if v.labelled(pod) {
			pods = append(pods, diagnose.Pod{Pod: pod, Role: v1alpha1.RoleSpawned})
		}
	}
	return pods
}

// recordPods sets status.pods.
func (d *decision) recordPods(worstFirst []diagnose.Diagnosis) {
	previous := d.status.Pods
	d.status.Pods = nil
	for _, diagnosis := range worstFirst {
		if d.wakeAt(diagnosis.Changes); len(d.status.Pods) == enginestate.MaxPods {
			continue
		}
		summary := v1alpha1.PodSummary{
			Name: diagnosis.Pod.Name, Role: diagnosis.Pod.Role, Node: diagnosis.Pod.Spec.NodeName,
			State: diagnosis.State, Reason: diagnosis.Reason, Message: diagnosis.Message, Since: *d.timestamp(),
		}
		if i := slices.IndexFunc(previous, func(old v1alpha1.PodSummary) bool { return old.Name == summary.Name && old.State == summary.State }); i >= 0 {
			summary.Since = previous[i].Since
		}
		d.status.Pods = append(d.status.Pods, summary)
	}
}

var notInReason = regexp.MustCompile(`^[^A-Za-z]+|[^A-Za-z0-9]+`)

// validReason makes one for a condition of a reason from Kubernetes, such as OutOfephemeral-storage.
func validReason(reason string) string {
	return cmp.Or(notInReason.ReplaceAllString(reason, ""), string(v1alpha1.ReasonPodPending))
}
