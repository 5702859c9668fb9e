package machine

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/runner"
)

// describeAttempt says how the attempt's pods are doing, and what it is waiting for.
func (d *decision) describeAttempt() {
	checks, mistake := d.podChecks()
	all := d.attemptPods()
	pods := slices.DeleteFunc(slices.Clone(all), d.needsNoDiagnosis)
	d.addEvents(pods, checks)
	d.addReadiness(pods)
	diagnoses := diagnose.ExamineAll(pods, d.now)
	d.recordPods(diagnoses)
	d.recordFindings(diagnoses, checks)
	if len(d.unlaunched()) > 0 {
		// Creating the others gives the reason.
		return
	}

	var worst diagnose.Diagnosis
	if i := slices.IndexFunc(diagnoses, func(diagnosis diagnose.Diagnosis) bool { return diagnosis.Pod.Own() }); i >= 0 {
		worst = diagnoses[i]
	}
	pod, reason, sentences := d.firstRunnerPod(), v1alpha1.ReasonPodPending, []string{d.describeWorkers(), diagnose.Worst(diagnoses, len(all)), d.podCheckWarning()}
	switch {
	case d.status.Phase == v1alpha1.PhaseInitialized:
		if worst.Troubled {
			reason = v1alpha1.Reason(validReason(worst.Reason))
			d.takeConfig()
		}
	case worst.State == v1alpha1.PodUnknown:
		reason, sentences = v1alpha1.ReasonNodeSilent, []string{fmt.Sprintf(
			"Node %s has stopped reporting on pod %s, which may still be running. Wait for the node, or set engineState to kill.", worst.Pod.Spec.NodeName, worst.Pod.Name)}
	default:
		reason = v1alpha1.ReasonRunnerStarted
		if sentences[0]+sentences[1] == "" {
			sentences[0] = workInProgress(pod)
		}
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

// needsNoDiagnosis is true for a worker that is over, or that only waits for the manager. status.workers tells of those.
func (v view) needsNoDiagnosis(pod diagnose.Pod) bool {
	return slices.ContainsFunc(v.status.Workers, func(worker v1alpha1.WorkerStatus) bool {
		return worker.PodUID == pod.UID && (worker.State == v1alpha1.WorkerEnded || worker.State == v1alpha1.WorkerReady && !runner.MayStart(pod.Pod) || runner.Gated(pod.Pod))
	})
}

// describeWorkers is empty without spec.workers.
func (v view) describeWorkers() string {
	var counts []string
	for _, group := range enginestate.CountWorkers(v.status.Workers) {
		counts = append(counts, fmt.Sprint(group.Count, " ", group.Word))
	}
	if len(counts) == 0 {
		return ""
	}
	return "Workers: " + strings.Join(counts, ", ") + "." + onlyIf(v.atBarriers(), " None starts until all are ready.")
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
	for _, pod := range v.runnerPods() {
		pods = append(pods, diagnose.Pod{Pod: runner.WithoutBarrier(pod), Role: v1alpha1.RoleRunner})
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
