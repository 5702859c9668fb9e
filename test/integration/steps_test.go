package integration

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func withSteps(builder enginetest.EngineBuilder, names ...string) enginetest.EngineBuilder {
	return builder.Spec(func(spec *v1alpha1.RunEngineSpec) {
		for _, name := range names {
			spec.Steps = append(spec.Steps, v1alpha1.Step{Name: name, Args: []string{name}})
		}
	})
}

// startStep expects that attempt to be for the step.
func (e *engine) startStep(run, attempt int32, step string) *corev1.Pod {
	e.w.t.Helper()
	pod := e.runner(run, attempt)
	expect.Equal(e.w.t, "the pod's step", pod.Labels[v1alpha1.LabelStep], step)
	e.w.node.start(pod)
	e.await("step "+step, func(s v1alpha1.RunEngineStatus) bool { return s.Step == step && s.Phase == v1alpha1.PhaseRunning })
	return pod
}

const reportsBackup = "runengine: output FILE=a.sql\n"

func TestStepsThatAreTooLargeForTheCacheRunFromTheirSavedInputs(t *testing.T) {
	w := newWorld(t)
	script := strings.Repeat("x", 2*trim.MaxInputBytes)
	e := w.apply(withSteps(plain, "backup", "migrate").Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Steps[1].Args, spec.Steps[1].Retry = []string{script}, &v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(0))}
	}))
	backup := e.startStep(1, 1, "backup")
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Steps[1].Args[0] += "edited" })
	w.manager.whileDown(func() { w.node.exit(backup, exit{message: reportsBackup}) })

	w.node.exit(e.startStep(1, 2, "migrate"), exit{code: 1})
	retry := e.startStep(1, 3, "migrate")
	expect.Equal(t, "its script and its output", []string{retry.Spec.Containers[0].Args[0], variableOf(retry, "RUNENGINE_OUTPUT_FILE")}, []string{script, "a.sql"})
	w.node.exit(retry, exit{})
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	w.awaitNoSpareRevisions()

	var logs []string
	w.eventually("the sealed record", func() bool { return len(w.records()) == 1 && w.onlyRecord().Status.Phase.Final() })
	for _, log := range w.onlyRecord().Logs {
		logs = append(logs, fmt.Sprint(log.Attempt, " ", log.Step))
	}
	expect.Equal(t, "its logs", slices.Sorted(slices.Values(logs)), []string{"1 backup", "2 migrate", "3 migrate"})
}

func TestAResumedJobGoesOnAtTheStepThatWasUnderWay(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "steps: [{name: backup, command: [dump]}, {name: migrate, command: [migrate]}]", func(spec *batchv1.JobSpec) {
		spec.Template.Spec.RestartPolicy = corev1.RestartPolicyOnFailure
	})
	e := j.engine()
	expect.Equal(t, "the kubelet restarts a step", e.Spec.Job.RestartInPlace, false)
	w.node.exit(e.start(1), exit{message: "runengine: output FILE=a.sql"})
	pod := e.runner(1, 2)
	for range 2 {
		j.suspend(true)
		w.awaitGone(e.RunEngine)
		j.suspend(false)
		e = j.engine()
		pod = e.runner(1, 1)
		expect.Equal(t, "the resumed step", pod.Labels[v1alpha1.LabelStep], "migrate")
	}
	expect.Equal(t, "it has the backup's output", slices.Contains(pod.Spec.Containers[0].Env, corev1.EnvVar{Name: "RUNENGINE_OUTPUT_FILE", Value: "a.sql"}), true)
	e.complete(1)
	j.awaitComplete()
}
