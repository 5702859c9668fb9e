package failfast

import (
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	ft "github.com/runengine/runengine/pkg/lifecycle/internal/featuretest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

func TestFailFast(t *testing.T) {
	on := ft.WithSpec(func(spec *v1alpha1.RunEngineSpec) { spec.FailFast = true })
	step := ft.WithStatus(func(s *v1alpha1.RunEngineStatus) {
		s.Steps = []v1alpha1.StepStatus{{Name: "probe", State: v1alpha1.StepFailed, Message: "too slow"}}
	})
	pod := func(changes ...pt.Change) ft.Change {
		return func(v *decide.View) {
			spawned := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "helper"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}}}
			v.Objects.Pods = append(v.Objects.Pods, pt.With(pt.With(spawned, pt.Exited("main", 3, "Error", "no route"), pt.Phase(corev1.PodFailed, "")), changes...))
		}
	}
	ofJob := func(pod *corev1.Pod) {
		pod.OwnerReferences = []metav1.OwnerReference{{Kind: "Job", Controller: new(true)}}
	}
	job := func(v *decide.View) {
		failed := batchv1.JobCondition{Type: batchv1.JobFailureTarget, Status: corev1.ConditionTrue, Message: "It reached its backoff limit"}
		v.Objects.Jobs = []*batchv1.Job{{ObjectMeta: metav1.ObjectMeta{Name: "load"}, Status: batchv1.JobStatus{Conditions: []batchv1.JobCondition{failed}}}}
	}
	const failed = v1alpha1.ReasonStepFailed
	ft.CheckEndings(t, Register, map[string]ft.Ending{
		"off":                {When: []ft.Change{step, pod(), job}},
		"a step":             {When: []ft.Change{on, step}, Outcome: failed, Message: "Step probe was reported as Failed, and failFast is set. too slow."},
		"a pod":              {When: []ft.Change{on, pod()}, Outcome: failed, Message: "Pod helper failed, and failFast is set: container main exited with code 3: no route."},
		"a Job":              {When: []ft.Change{on, job}, Outcome: failed, Message: "Job load failed, and failFast is set. It reached its backoff limit."},
		"a Job's pod":        {When: []ft.Change{on, pod(ofJob)}},
		"a deleted pod":      {When: []ft.Change{on, pod(pt.Deleted(0))}},
		"the last run's pod": {When: []ft.Change{on, pod(), ft.WithStatus(func(s *v1alpha1.RunEngineStatus) { s.Attempts[0].MayHaveStarted = false })}},
	})
}

func TestOnlyAFailureBeforeTheEndOfTheWorkOverrulesItsSuccess(t *testing.T) {
	helper := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "helper"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}}}
	v := ft.Running(t, ft.WithSpec(func(spec *v1alpha1.RunEngineSpec) { spec.FailFast = true }))
	v.Objects.Pods = append(v.Objects.Pods, pt.With(helper, pt.ExitedAt("main", 3, 10), pt.Phase(corev1.PodFailed, "")))
	for second, want := range map[int]v1alpha1.Reason{9: v1alpha1.ReasonRunnerSucceeded, 10: v1alpha1.ReasonStepFailed} {
		workers := []v1alpha1.WorkerStatus{{Reason: v1alpha1.ReasonRunnerSucceeded, FinishTime: new(pt.At(second))}}
		if got := overruleSuccess(v, decide.Ends{Workers: workers, Decisive: decide.WorkerEnd{Verdict: runner.Verdict{Reason: v1alpha1.ReasonRunnerSucceeded}}}); got.Reason != want {
			t.Errorf("with the runner's exit at second %d, got %s, want %s", second, got.Reason, want)
		}
	}
}
