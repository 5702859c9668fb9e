package lifecycle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/podstatus"
	"github.com/runengine/runengine/internal/reportmerge"
	"github.com/runengine/runengine/pkg/report"
	"github.com/runengine/runengine/pkg/runner"
)

// readReports gathers the pods' annotations and then the termination message of own,
// which wins. unreadable says why that message is a report that cannot be used whole.
func (d *decision) readReports(own *corev1.Pod, others []*corev1.Pod) (all *reportmerge.Batch, unreadable error) {
	all = reportmerge.NewBatch(d.engine.Namespace)
	slices.SortFunc(others, func(a, b *corev1.Pod) int { return cmp.Compare(a.Name, b.Name) })
	annotation := func(pod *corev1.Pod, weight reportmerge.Weight) {
		if value := pod.Annotations[v1alpha1.AnnotationReport]; value != "" {
			read, err := report.Parse(value)
			all.Add(read, weight, "The report on pod "+pod.Name, err)
		}
	}
	for _, pod := range others {
		annotation(pod, reportmerge.Peer)
	}
	if own == nil {
		return all, nil
	}
	annotation(own, reportmerge.Lead)
	// Without an exit code, the output is an init container's.
	if state := runner.StateOf(own); state.ExitCode != nil {
		read, err := report.Parse(state.Output)
		if !errors.Is(err, report.ErrNotReport) {
			all.Add(read, reportmerge.Final, "The termination message of pod "+own.Name, err)
			return all, err
		}
	}
	return all, nil
}

// takeReports stores what the runner and the pods it spawned have reported, until the
// teardown begins. Without the runner's pod, the others could undo its last word, so they only add.
func (d *decision) takeReports(own *corev1.Pod) (unreadable error) {
	if d.status.Teardown != nil {
		return nil
	}
	batch, unreadable := d.readReports(own, d.spawnedPods())
	if own == nil {
		batch.AddTo(d.status)
	} else {
		batch.MergeInto(d.status)
	}
	return unreadable
}

// stillReporting reports whether a spawned pod may yet change what it has reported.
func (d *decision) stillReporting() bool {
	return d.status.Phase == v1alpha1.PhaseFinalizing && d.status.Teardown == nil && !d.givingUp() &&
		slices.ContainsFunc(d.spawnedPods(), func(pod *corev1.Pod) bool {
			return !podstatus.Dead(pod) && pod.Annotations[v1alpha1.AnnotationReport] != ""
		})
}

func failedStep(steps []v1alpha1.StepStatus) *v1alpha1.StepStatus {
	if i := slices.IndexFunc(steps, func(s v1alpha1.StepStatus) bool { return s.State == v1alpha1.StepFailed }); i >= 0 {
		return &steps[i]
	}
	return nil
}

func (d *decision) spawnedPods() []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(d.objects.Pods), func(pod *corev1.Pod) bool {
		_, ours := runner.OriginOf(pod)
		return ours || d.isRunnerPod(pod) || d.isTeardownPod(pod)
	})
}

// reportedOutcome lets the reports overrule an exit code. They never overrule a disruption.
func (d *decision) reportedOutcome(verdict runner.Verdict, pod *corev1.Pod, unreadable error) runner.Verdict {
	succeeded := verdict.Reason == v1alpha1.ReasonRunnerSucceeded
	if unreadable != nil && (succeeded || verdict.Reason == v1alpha1.ReasonRunnerFailed) {
		return runner.Verdict{Reason: v1alpha1.ReasonInvalidReport, Message: fmt.Sprintf(
			"The runner in pod %s exited with code %d and left a report that is not valid: %v", pod.Name, *d.attempt().ExitCode, unreadable)}
	}
	if step := failedStep(d.status.Steps); succeeded && step != nil {
		return runner.Verdict{Reason: v1alpha1.ReasonStepFailed, Message: paragraph(fmt.Sprintf("Step %s failed in pod %s.", step.Name, pod.Name), step.Message)}
	}
	return verdict
}

// declare lists the steps and targets that a pod is about to be given.
func (d *decision) declare(inputs *runner.Inputs) {
	reportmerge.Reset(d.status, inputs.Steps, inputs.Targets, d.engine.Namespace)
}

func changedTargets(status *v1alpha1.RunEngineStatus) []v1alpha1.TargetStatus {
	return slices.DeleteFunc(slices.Clone(status.Targets), func(t v1alpha1.TargetStatus) bool { return t.State != v1alpha1.TargetChanged })
}
