package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

var worstFirst = []v1alpha1.PodState{
	v1alpha1.PodUnknown, v1alpha1.PodError, v1alpha1.PodBlocked, v1alpha1.PodPreparing, v1alpha1.PodAllocating,
	v1alpha1.PodNotReady, v1alpha1.PodTerminating, v1alpha1.PodRunning, v1alpha1.PodSucceeded,
}

// ExamineAll puts the worst pods first, and the runner first among equals.
func ExamineAll(pods []Pod, now time.Time) []Diagnosis {
	diagnoses := make([]Diagnosis, len(pods))
	for i, pod := range pods {
		diagnoses[i] = Examine(pod, now)
	}
	slices.SortFunc(diagnoses, func(a, b Diagnosis) int {
		return cmp.Or(
			trueFirst(a.Troubled, b.Troubled),
			cmp.Compare(slices.Index(worstFirst, a.State), slices.Index(worstFirst, b.State)),
			trueFirst(a.Pod.Own(), b.Pod.Own()),
			cmp.Compare(a.Pod.Name, b.Pod.Name),
		)
	})
	return diagnoses
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// Worst puts the first of the sorted diagnoses in plain words. It is empty if all is well.
// total also counts the pods that needed no diagnosis.
func Worst(sorted []Diagnosis, total int) string {
	unready := 0
	for _, diagnosis := range sorted {
		if diagnosis.Message != "" {
			unready++
		}
	}
	if unready == 0 {
		return ""
	}
	worst := sorted[0]
	if total > 1 {
		verb := "are"
		if unready == 1 {
			verb = "is"
		}
		return fmt.Sprintf("%d of %d pods %s not ready: pod %s: %s", unready, total, verb, worst.Pod.Name, worst.Message)
	}
	how := "is not ready"
	if Pending(worst.Pod.Pod) || worst.State == v1alpha1.PodAllocating {
		how = "has not started"
	}
	return fmt.Sprintf("Pod %s %s: %s", worst.Pod.Name, how, worst.Message)
}

// Hint says how to make a Job's pods visible, if one of the Jobs hides them.
func Hint(jobs []*batchv1.Job) string {
	var hiding []string
	for _, job := range jobs {
		if job.Spec.Template.Labels[v1alpha1.LabelEngineUID] != job.Labels[v1alpha1.LabelEngineUID] {
			hiding = append(hiding, job.Name)
		}
	}
	if len(hiding) == 0 {
		return ""
	}
	return fmt.Sprintf("The pods of Job %s are not shown: add the label in $%s to its spec.template.metadata.labels too.", slices.Min(hiding), v1alpha1.EnvLabel)
}
