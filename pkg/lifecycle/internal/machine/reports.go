package machine

import (
	"cmp"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/podstatus"
	"github.com/runengine/runengine/internal/reportmerge"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/report"
	"github.com/runengine/runengine/pkg/runner"
)

// reports are those on a run's pods at one time.
type reports struct {
	*reportmerge.Batch
	// unreadable says why the termination message is a report that cannot be used whole.
	unreadable error
}

// readReports gathers the pods' annotations and then the termination message of own, which wins.
func (v view) readReports(own *corev1.Pod, others []*corev1.Pod) reports {
	all := reports{Batch: reportmerge.NewBatch(v.Engine.Namespace)}
	addAnnotation := func(pod *corev1.Pod, weight reportmerge.Weight) {
		if value := pod.Annotations[v1alpha1.AnnotationReport]; value != "" {
			read, err := report.Parse(value)
			all.Add(read, weight, "The report on pod "+pod.Name, err)
		}
	}
	for _, pod := range slices.SortedFunc(slices.Values(others), func(a, b *corev1.Pod) int { return cmp.Compare(a.Name, b.Name) }) {
		addAnnotation(pod, reportmerge.Peer)
	}
	if own == nil {
		return all
	}
	addAnnotation(own, reportmerge.Lead)
	// Without an exit code, the output is an init container's.
	if state := runner.StateOf(own); state.ExitCode != nil {
		if read, err := report.Parse(state.Output); !errors.Is(err, report.ErrNotReport) {
			all.Add(read, reportmerge.Final, "The termination message of pod "+own.Name, err)
			all.unreadable = err
		}
	}
	return all
}

// reportedOutcome lets the reports overrule an exit code. They never overrule a disruption.
func (v view) reportedOutcome(verdict runner.Verdict, unreadable error) result {
	attempt, succeeded := v.attempt(), verdict.Reason == v1alpha1.ReasonRunnerSucceeded
	if unreadable != nil && (succeeded || verdict.Reason == v1alpha1.ReasonRunnerFailed) {
		return endAs(v1alpha1.ReasonInvalidReport,
			"The runner in pod %s exited with code %d and left a report that is not valid: %v", attempt.PodName, *runner.StateOf(v.runnerPod()).ExitCode, unreadable)
	}
	if step := failedStep(v.status.Steps); succeeded && step != nil {
		return endAs(v1alpha1.ReasonStepFailed, "Step %s failed in pod %s. %s", step.Name, attempt.PodName, text.Paragraph(step.Message))
	}
	return endAs(verdict.Reason, "%s", verdict.Message)
}

// reportsMayChange reports whether a spawned pod may yet change what it has said.
func (v view) reportsMayChange() bool {
	return v.status.Phase == v1alpha1.PhaseFinalizing && v.status.Teardown == nil && !v.sweep().GivingUp() &&
		slices.ContainsFunc(v.spawnedPods(), func(pod *corev1.Pod) bool {
			return !podstatus.Dead(pod) && pod.Annotations[v1alpha1.AnnotationReport] != ""
		})
}

func failedStep(steps []v1alpha1.StepStatus) *v1alpha1.StepStatus {
	if i := slices.IndexFunc(steps, func(s v1alpha1.StepStatus) bool { return s.State == v1alpha1.StepFailed }); i >= 0 {
		return &steps[i]
	}
	return nil
}

// declareStepsAndTargets lists those that a pod is about to be given.
func (d *decision) declareStepsAndTargets(in *runner.Inputs) {
	reportmerge.Reset(d.status, in.Steps, in.Targets, d.Engine.Namespace)
}
