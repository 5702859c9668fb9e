//go:build e2e

package e2e

import (
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// awaitMigration returns the pod of that attempt once its init container "migrate" runs.
func (ns *namespace) awaitMigration(engine *v1alpha1.RunEngine, attempt int32) *corev1.Pod {
	ns.t.Helper()
	ns.awaitStatus(engine, "to run its migration", func(s *v1alpha1.RunEngineStatus) bool {
		return s.Attempt == attempt && s.Attempts[attempt-1].StartedInit == "migrate"
	})
	return ns.pod(engine.Status.PodName)
}

func (ns *namespace) withWork(builder enginetest.EngineBuilder, steps ...step) enginetest.EngineBuilder {
	return builder.Container("load", runnerImage, ns.script(steps...)...).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.WorkContainers = []string{"load"} })
}

func TestMigrationInAnInitContainerRunsOnceWhenItsPodIsDeleted(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("migrate").InitContainer("migrate", runnerImage, ns.script(untilStopped)...))
	ns.delete(ns.awaitMigration(engine, 1))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonDisrupted))
	expect.Contains(t, "message", engine.Status.Message, "init container migrate had started", "retry.repeatInit")
	ns.wantRunnersEver(engine, 1)
}

func TestRepeatInitRetriesAnEvictedInitContainer(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("migrate").InitContainer("migrate", runnerImage, ns.script(awaitGate("finish"))...).TerminationGracePeriod(1).
		Retry(v1alpha1.RetrySpec{RepeatInit: true, BackoffSeconds: new(int32(1))}))
	ns.must(api.SubResource("eviction").Create(ns.ctx, ns.awaitMigration(engine, 1), &policyv1.Eviction{}))
	ns.awaitMessage(engine, v1alpha1.ReasonPodPending, "-1-2 has not started")
	ns.open("finish")

	ns.awaitOutcome(engine, 1, completed)
	expect.Equal(t, "retries", engine.Status.Retries, v1alpha1.RetryStatus{StartLimit: 1})
}

func TestTeardownDoesNotInjectTheFaultAgain(t *testing.T) {
	ns := parallel(t)
	cleanup := ns.undoWith()
	cleanup.Teardown.SkipContainers = []string{"inject"}
	engine := ns.submit(ns.withWork(ns.engine("chaos")).Cleanup(cleanup).Retry(v1alpha1.RetrySpec{RepeatInit: true}).
		InitContainer("tools", runnerImage, ns.script()...).InitContainer("inject", runnerImage, ns.script()...))

	ns.awaitOutcome(engine, 1, completed)
	expect.Equal(t, "teardown", engine.Status.Teardown.State, v1alpha1.TeardownSucceeded)
	const containers = "jsonpath={.spec.initContainers[*].name} {.spec.containers[*].name}"
	expect.Equal(t, "the runner's pod", ns.kubectl("get", "pod", engine.Status.PodName, "-o", containers), "tools inject runner load")
	expect.Equal(t, "the teardown's pod", ns.kubectl("get", "pod", engine.Status.Teardown.PodName, "-o", containers), "tools runner")
}

func TestWorkContainerIsWaitedForAndItsExitZeroOnADeletionIsNoSuccess(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.withWork(ns.engine("pair"), awaitTerm, exit(0)))
	ns.awaitMessage(engine, v1alpha1.ReasonRunnerStarted, "waits for these containers: load")
	ns.delete(ns.pod(engine.Status.PodName))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonDisrupted))
	ns.wantRunnersEver(engine, 1)
}

func TestFailedWorkContainerStopsTheRunner(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.withWork(ns.engine("pair", untilStopped), leaveMessage("no such table"), exit(4)))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	ns.wantExitCode(engine, 4)
	expect.Contains(t, "message", engine.Status.Message, "Container load", "no such table")
	ns.wantProcesses(0)
}

func TestRunFromAJobFailsWhenItsSecondContainerDoes(t *testing.T) {
	ns := parallel(t)
	pod := ns.podSpec(shortGrace)
	pod.Containers = append(pod.Containers, corev1.Container{Name: "second", Image: runnerImage, Command: ns.script(sleep(2), say("no such table"), exit(1))})
	ns.create(&batchv1.Job{ObjectMeta: named("pair"), Spec: batchv1.JobSpec{Suspend: new(true), BackoffLimit: new(int32(0)), Template: corev1.PodTemplateSpec{Spec: pod}}})

	asJob, alone := ns.plugin("run", "as-job", "--from", "job/pair"), ns.plugin("run", "alone", "--from", "job/pair", "--runner-container", "main")
	asJob.exits(1, "Container second", "no such table")
	alone.exits(0, "main alone decides")
	ns.plugin("run", "typo", "--from", "job/pair", "--runner-container", "mian").exits(125, "choose one of main, second")
}

func TestProbeThatKillsTheRunnerIsNamedWithItsLastFailure(t *testing.T) {
	t.Parallel()
	// It fails only once the shell has set its trap.
	probe := &corev1.Probe{PeriodSeconds: 1, TimeoutSeconds: 30, FailureThreshold: 1, ProbeHandler: corev1.ProbeHandler{
		Exec: &corev1.ExecAction{Command: []string{"sh", "-c", "until [ -e /hung ]; do sleep 1; done; echo the queue is stuck; exit 1"}},
	}}
	for name, watch := range map[string]func(*corev1.Container){
		"Liveness": func(c *corev1.Container) { c.LivenessProbe = probe },
		"Startup":  func(c *corev1.Container) { c.StartupProbe = probe },
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			engine := ns.submit(ns.engine("hung").Image(busyboxImage).Command("sh", "-c", `trap "exit 143" TERM; touch /hung; sleep 86400 & wait`).Runner(watch))

			ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
			ns.wantExitCode(engine, 143)
			expect.Contains(t, "message", engine.Status.Message, name+" probe failed: the queue is stuck")
		})
	}
}
