//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/cleanup"
)

func (ns *namespace) withSteps(name string, steps ...v1alpha1.Step) enginetest.EngineBuilder {
	return ns.engine(name).Image(busyboxImage).Command("sh", "-ec").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Steps = steps })
}

func (ns *namespace) awaitStep(engine *v1alpha1.RunEngine, name string) {
	ns.t.Helper()
	ns.awaitStatus(engine, "to come to step "+name, func(s *v1alpha1.RunEngineStatus) bool {
		return enginestate.StatusOfStep(s.Steps, name).LaunchTime != nil
	})
}

func TestAnOutputArrivesAsTextInALaterStepAndInTheTeardown(t *testing.T) {
	ns := parallel(t)
	const value, show = "it's \"$(HOME)\" `id`\n$PATH; \\n", `printf '[%s]' "$RUNENGINE_OUTPUT_NOTE"`
	engine := ns.submit(ns.withSteps("text",
		v1alpha1.Step{Name: "say", Args: []string{`printf 'runengine: output note=%s\n' "$NOTE" >>/dev/termination-log`}, Env: []corev1.EnvVar{{Name: "NOTE", Value: value}}},
		v1alpha1.Step{Name: "hear", Command: []string{"printf", "[%s]", "$(RUNENGINE_OUTPUT_NOTE)"}},
	).Cleanup(v1alpha1.CleanupSpec{Teardown: &v1alpha1.Teardown{Args: []string{show}}}))

	ns.awaitOutcome(engine, 1, completed)
	expect.Equal(t, "what the step and the teardown got", []string{ns.logs(engine.Status.PodName), ns.logs(engine.Status.Teardown.PodName)}, []string{"[" + value + "]", "[" + value + "]"})
	first, second := engine.Status.Steps[0], engine.Status.Steps[1]
	expect.Equal(t, "the second started before the first had finished", second.StartTime.Before(first.FinishTime), false)
	ns.awaitEvents(engine, v1alpha1.EventRunStarted, v1alpha1.EventStepPassed, v1alpha1.EventRunCompleted)
}

func TestAPodThatTheAPIServerWouldRejectInTheLastStepCostsNothing(t *testing.T) {
	ns := parallel(t)
	impossible := &corev1.ResourceRequirements{
		Requests: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("2Gi")}, Limits: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("1Gi")},
	}
	engine := ns.submit(ns.withSteps("typo", v1alpha1.Step{Name: "first", Args: []string{"true"}}, v1alpha1.Step{Name: "last", Args: []string{"true"}, Resources: impossible}))
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonInvalidSpec))
	expect.Contains(t, "the message", engine.Status.Message, "step last", "less than or equal to memory limit")
	ns.wantNothingLeft()
}

func TestAManagedJobWithStepsIsOneCompletionAndItsSuccessorContinues(t *testing.T) {
	ns := parallel(t)
	withSteps := func(migrate string) *batchv1.Job {
		return ns.managedJob("hook", `
runID: schema-42
steps:
- {name: backup, image: "`+busyboxImage+`", command: [sh, -c, 'echo "runengine: output BY=$RUNENGINE_UID" >/dev/termination-log']}
- {name: migrate, image: "`+busyboxImage+`", command: [sh, -c, '`+migrate+`'], workers: {values: [a, b], parallelism: 1}}`)
	}
	job := withSteps(`[ $RUNENGINE_VALUE = a ]`)
	ns.create(job)
	ns.await(job, "to fail", func() bool { return cleanup.JobFinished(job) })
	expect.Equal(t, "its successes and failures", []int32{job.Status.Succeeded, job.Status.Failed}, []int32{0, 1})
	first := engineOfJob("hook")
	ns.must(ns.read(first))
	ns.kubectl("delete", "job", "hook")

	job = withSteps(`echo "$RUNENGINE_VALUE $RUNENGINE_OUTPUT_BY"`)
	ns.create(job)
	ns.awaitJobComplete("hook")
	second := engineOfJob("hook")
	ns.must(errors.Join(ns.read(second), ns.read(job)))
	expect.Equal(t, "its successes", job.Status.Succeeded, 1)
	expect.Equal(t, "what ran", []string{strings.TrimSpace(ns.logs(second.Status.PodName)), fmt.Sprint(second.Status.Attempt, second.Status.Queue.Skipped)}, []string{"b " + string(first.UID), "1 1"})
}

func TestWhatAStepHasMadeOfADeclaredKindLastsUntilTheRunEnds(t *testing.T) {
	ns := parallel(t)
	steps := []v1alpha1.Step{{Name: "up", Command: ns.script(ns.spawnConfigMap())}, {Name: "test", Command: ns.script(awaitGate("finish"))}}
	engine := ns.submit(ns.engine("fixture").Cleanup(declaring(declaredConfigMaps)).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Steps = steps }))
	ns.awaitStep(engine, "test")
	made := &corev1.ConfigMap{ObjectMeta: named("scratch")}
	ns.must(ns.read(made))

	ns.open("finish")
	ns.awaitOutcome(engine, 1, completed)
	ns.wantGone(made)
}
