//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func together(count int32) v1alpha1.WorkersSpec {
	return v1alpha1.WorkersSpec{Count: count, StartTogether: true}
}

func reasonsOfWorkers(engine *v1alpha1.RunEngine) (reasons []v1alpha1.Reason) {
	for _, worker := range engine.Status.Workers {
		reasons = append(reasons, worker.Reason)
	}
	return reasons
}

func (ns *namespace) allowPods(count int64) *corev1.ResourceQuota {
	ns.t.Helper()
	quota := &corev1.ResourceQuota{ObjectMeta: named("few"), Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{corev1.ResourcePods: *resource.NewQuantity(count, resource.DecimalSI)}}}
	ns.create(quota)
	ns.await(quota, "to be counted", func() bool { return len(quota.Status.Used) > 0 })
	return quota
}

func TestNoWorkerStartsUntilTheLastIsReady(t *testing.T) {
	ns := parallel(t)
	ns.open("prepared-0")
	engine := ns.submit(ns.engine("load", say("$(RUNENGINE_WORKER) of $(RUNENGINE_WORKERS)")).Workers(together(2)).
		InitContainer("prepare", runnerImage, ns.script(awaitGate("prepared-$(RUNENGINE_WORKER)"))...))
	ns.awaitMessage(engine, v1alpha1.ReasonPodPending, "1 pending, 1 ready. None starts until all are ready. 1 of 2 pods is not ready")
	ns.settle(engine)
	expect.Contains(t, "the message, later", engine.Status.Message, "1 pending, 1 ready")

	ns.open("prepared-1")
	ns.awaitOutcome(engine, 1, completed)
	for i, worker := range engine.Status.Workers {
		expect.Contains(t, "its log", ns.logs(worker.PodName), fmt.Sprint(i, " of 2"))
	}
}

func TestNoWorkerStartsIfAnImageIsMissing(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("load").Workers(together(2)).Container("proxy", unpullableImage).
		PodCheck(v1alpha1.PodCheck{Name: "pull", Source: v1alpha1.SourceWaiting, Action: v1alpha1.ActionFail, Reason: ".*Error|.*Pull.*"}))
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonPodCheckFailed))
	expect.Contains(t, "the message", engine.Status.Message, "container proxy")
	expect.Equal(t, "whether one has started", engine.Status.MayHaveStarted, false)
}

func TestWorkerThatFailsEndsAllBeforeTheOneTeardown(t *testing.T) {
	ns := parallel(t)
	const script = `trap 'exit 0' TERM; if [ $RUNENGINE_WORKER = 1 ]; then echo out of sockets >/dev/termination-log; exit 7; fi; sleep 86400 & wait`
	engine := ns.submit(ns.engine("load").Image(busyboxImage).Command("sh", "-c", script).Workers(together(3)).TerminationGracePeriod(2).
		Teardown(v1alpha1.Teardown{Command: []string{"sh", "-c", `echo "$RUNENGINE_REASON $RUNENGINE_WORKERS"`}}))
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	ns.wantExitCode(engine, 7)
	expect.Contains(t, "the message", engine.Status.Message, "out of sockets")
	expect.Equal(t, "the workers", reasonsOfWorkers(engine), []v1alpha1.Reason{v1alpha1.ReasonAborted, v1alpha1.ReasonRunnerFailed, v1alpha1.ReasonAborted})
	expect.Equal(t, "the teardown's log", ns.logs(engine.Status.Teardown.PodName), "RunnerFailed 3\n")
}

func TestQuotaForThreeOfFourStartsNoneAndTwoSuchRunsTakeTurns(t *testing.T) {
	ns := parallel(t)
	quota, four := ns.allowPods(3), func(name string) enginetest.EngineBuilder { return ns.engine(name).Workers(together(4)) }
	// Only a first attempt is sure to be refused: once pods are deleted, a quota's controller that lags can count too few.
	a := ns.submit(four("a"))
	ns.await(a, "to give way", func() bool { return len(a.Status.Attempts) > 1 })
	expect.Equal(t, "whether a worker has started", a.Status.Attempts[0].MayHaveStarted, false)
	expect.Contains(t, "the cause", a.Status.Attempts[0].Message, " of 4 workers could be created, so none has started", "exceeded quota: few")

	b := ns.submit(four("b"))
	ns.edit(quota, func() { quota.Spec.Hard[corev1.ResourcePods] = resource.MustParse("4") })
	for _, engine := range []*v1alpha1.RunEngine{a, b} {
		ns.awaitOutcome(engine, 1, completed)
		expect.Equal(t, "retries", engine.Status.Retries, v1alpha1.RetryStatus{})
	}
}

func TestGuardOfAFinishedWorkerDoesNotKeepTheNextFromItsQuota(t *testing.T) {
	ns := parallel(t)
	ns.allowPods(1)
	ns.awaitOutcome(ns.submit(ns.engine("load").Workers(v1alpha1.WorkersSpec{Count: 2}).Container("slo", runnerImage, ns.script(untilStopped)...).Guard("slo")), 1, completed)
}

func TestGuardEndsTheRunAndIsNotInTheTeardown(t *testing.T) {
	t.Parallel()
	for name, add := range map[string]func(enginetest.EngineBuilder, string, string, ...string) enginetest.EngineBuilder{
		"container": enginetest.EngineBuilder.Container, "native sidecar": enginetest.EngineBuilder.NativeSidecar,
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			chaos := ns.engine("chaos", awaitTerm, exit(0)).Cleanup(ns.undoWith()).Retry(v1alpha1.RetrySpec{Limit: new(int32(2))})
			engine := ns.start(add(chaos, "slo", runnerImage, ns.script(awaitGate("breach"), leaveMessage("12% of checkouts fail"), exit(1))...).Guard("slo"))
			ns.open("breach")

			ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonGuardTripped))
			expect.Contains(t, "the message", engine.Status.Message, "Guard slo", "12% of checkouts fail")
			ns.wantTeardown(engine, v1alpha1.TeardownSucceeded, 1)
			ns.wantRunnersEver(engine, 1)
			ns.wantProcesses(0)
		})
	}
}

func TestGuardThatStaysWellLetsTheRunComplete(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("chaos", sleep(1)).Container("slo", runnerImage, ns.script(untilStopped)...).Guard("slo").
		NativeSidecar("native", runnerImage, ns.script(untilStopped)...).Guard("native"))
	ns.awaitOutcome(engine, 1, completed)
	ns.wantProcesses(0)
}

func TestRunIsNotLeftUnguardedByAGuardThatCannotStart(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("chaos", untilStopped).Container("slo", unpullableImage).Guard("slo"))
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonGuardTripped))
	expect.Contains(t, "the message", engine.Status.Message, "Guard slo", "cannot start")
	ns.wantProcesses(0)
}

func TestFailFastEndsARunnerThatGoesOnAfterAFailure(t *testing.T) {
	t.Parallel()
	for cause, fail := range map[string]func(*namespace) step{
		"Step probe was reported as Failed": func(ns *namespace) step {
			ns.allow("", "pods", "patch")
			return step{"annotate", `{"kind":"RunReport","steps":[{"name":"probe","state":"Failed"}]}`}
		},
		"Pod helper failed": func(ns *namespace) step { return ns.spawnPod("helper", ns.podSpec(shortGrace, exit(3))) },
	} {
		t.Run(cause, func(t *testing.T) {
			ns := parallel(t)
			engine := ns.submit(ns.engine("chaos", fail(ns), untilStopped).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.FailFast = true }))
			ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonStepFailed))
			expect.Contains(t, "the message", engine.Status.Message, cause)
			ns.wantProcesses(0)
		})
	}
}
