package integration

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

var moments = map[string]moment{
	"initialized-unreported": {
		func(w *world) *engine { e := w.apply(plain); e.runner(1, 1); return e },
		func(e *engine) { e.complete(1); e.expectRunners("1.1") },
	},
	"initialized-pulling": {
		func(w *world) *engine { e, _ := w.pullFailing(plain); return e },
		func(e *engine) { e.complete(1); e.expectRunners("1.1") },
	},
	"initialized-backing-off": {
		func(w *world) *engine {
			e, pod := w.running(plain.Retry(v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(4))}))
			e.setImage(otherImage)
			w.node.exit(pod, exit{code: 1})
			e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonBackingOff)
			return e
		},
		func(e *engine) {
			retry := e.runner(1, 2)
			expect.Equal(e.w.t, "the retry's image", imageOf(retry), image)
			e.succeed(1, retry)
			e.expectRunners("1.1", "1.2")
		},
	},
	"running": {
		func(w *world) *engine {
			w.addSettings(watchLabel)
			e, _ := w.running(configured.RerunOn(bothTriggers...).RerunPolicy(v1alpha1.RerunPolicyReplace).Steps("one"))
			return e
		},
		func(e *engine) { e.w.settle(); e.succeed(1, e.runner(1, 1)); e.expectRunners("1.1") },
	},
	// The second request runs only if the digest that was approved has not drifted.
	"running-approved": {
		func(w *world) *engine {
			ann, bob := w.staffed()
			e := w.apply(underApproval)
			bob.approve(ann.ask(e, "first"))
			e.start(1)
			second := ann.ask(e, "second")
			bob.approve(second)
			second.await(v1alpha1.RequestWaiting, v1alpha1.ReasonQueued, "")
			return e
		},
		func(e *engine) {
			e.w.node.exit(e.runner(1, 1), exit{})
			expect.Equal(e.w.t, "the second run's value", tenantOf(e.complete(2)), "acme")
			for i, name := range []string{"first", "second"} {
				r := errand{e: e, RunRequest: &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Namespace: e.Namespace, Name: name}}}
				r.awaitCompleted()
				expect.Equal(e.w.t, "the run of "+name, r.Status.Run, int32(i+1))
			}
			e.expectRunners("1.1", "2.1")
		},
	},
	"running-for-job": {
		func(w *world) *engine {
			j := w.servingJobs().submit("work", "")
			e := j.engine()
			e.start(1)
			j.await("to be active", func() bool { return j.Status.Active == 1 })
			return e
		},
		func(e *engine) {
			j := &job{w: e.w.servingJobs(), Job: &batchv1.Job{}}
			e.w.must(admin.Get(e.w.ctx, client.ObjectKeyFromObject(e), j.Job))
			e.succeed(1, e.runner(1, 1))
			j.awaitComplete()
			e.expectRunners("1.1")
		},
	},
	"finalizing-restart": {
		func(w *world) *engine {
			e, _ := w.running(plain)
			e.setState(v1alpha1.EngineStateRestart)
			e.await("the sweep to wait", says("Waiting for"))
			return e
		},
		func(e *engine) {
			e.w.node.terminate(e.runner(1, 1), exit{code: sigterm})
			e.complete(2)
			e.expectRunners("1.1", "2.1")
		},
	},
	"finalizing-teardown": {
		func(w *world) *engine {
			e, pod := w.running(plain.Teardown(v1alpha1.Teardown{Command: []string{"/undo"}}))
			w.node.exit(pod, exit{})
			w.node.start(e.teardown(1))
			w.settle()
			return e
		},
		func(e *engine) {
			e.tearDown(1)
			e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			e.expectRunners("1.1")
			e.expectTeardowns(1)
		},
	},
	"finalizing-deleted": {
		func(w *world) *engine {
			e, _ := w.running(plain)
			w.delete(e.RunEngine)
			e.await("the sweep to wait", says("Waiting for"))
			return e
		},
		func(e *engine) {
			pod := e.runner(1, 1)
			e.w.node.terminate(pod, exit{code: sigterm})
			e.w.awaitGone(e.RunEngine)
			e.w.expectGone(pod)
		},
	},
	"finalizing-deletion-held": {
		func(w *world) *engine {
			e, pod := w.running(holding.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Teardown.TimeoutSeconds = nil }))
			w.manager.always(calls("create", "pods"), refuse(errQuota))
			w.delete(e.RunEngine)
			w.node.terminate(pod, exit{code: sigterm})
			e.await("the hold", says("engineState to kill"))
			return e
		},
		func(e *engine) { e.tearDown(1); e.w.awaitGone(e.RunEngine) },
	},
	"initialized-refused": {
		func(w *world) *engine {
			w.withhold("patch", "runengines")
			e := w.apply(plain)
			e.await("the refusal", says(missingRight("patch", "runengines")))
			return e
		},
		func(e *engine) {
			e.complete(1)
			expect.Equal(e.w.t, "the refusal is gone", noFailingCall(e.Status), true)
		},
	},
	"running-work-container": {
		func(w *world) *engine {
			e, pod := w.running(plain.InitContainer("prepare", image).Container("second", image).
				Spec(func(spec *v1alpha1.RunEngineSpec) { spec.WorkContainers = []string{"second"} }))
			w.node.exit(pod, exit{})
			e.await("the second container", says("second"))
			return e
		},
		func(e *engine) {
			e.w.node.exit(e.runner(1, 1), exit{container: "second", code: 1})
			e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
		},
	},
	"completed-stop-removed": {
		func(w *world) *engine {
			w.waive(dueRunIsNotFinished)
			w.waive(conditionsMatchPhase)
			w.sync("").complete(1)
			w.sync(v1alpha1.EngineStateStop).awaitAnswer()
			e := w.sync("")
			e.awaitAnswer()
			return e
		},
		staysAsItIs,
	},
	"finalizing-record-open": {
		func(w *world) *engine {
			e, pod := w.running(recorded.Teardown(undo))
			w.node.exit(pod, exit{})
			w.node.start(e.teardown(1))
			w.awaitRecords("work 1")
			w.settle()
			return e
		},
		func(e *engine) {
			undone := e.tearDown(1)
			e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			expect.Equal(e.w.t, "logs", e.w.logsOf(e.w.onlyRecord()), []string{e.Status.PodName + "/runner", undone.Name + "/runner"})
		},
	},
	"completed-record-sealed": {
		func(w *world) *engine {
			e, _ := w.completed(keeping(plain, 1))
			return e
		},
		func(e *engine) {
			staysAsItIs(e)
			expect.Equal(e.w.t, "logs", e.w.logsOf(e.w.onlyRecord()), []string{e.Status.PodName + "/runner"})
			e.setState(v1alpha1.EngineStateRestart)
			e.complete(2)
			e.w.awaitRecords("work 2")
		},
	},
	"running-files": {
		func(w *world) *engine {
			w.giveHelperImage()
			e, _ := w.running(plain.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Files = &v1alpha1.FilesSpec{Path: "/results"} }))
			return e
		},
		func(e *engine) {
			expectCondition(e.w.t, e.succeed(1, e.runner(1, 1)), v1alpha1.ConditionUpToDate, metav1.ConditionTrue)
			e.expectRunners("1.1")
		},
	},
	"running-locked-once": {
		func(w *world) *engine {
			e, _ := w.running(once.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Lock = &v1alpha1.LockSpec{Name: "db"} }))
			return e
		},
		func(e *engine) {
			next := e.w.queued(locked("next"))
			e.succeed(1, e.runner(1, 1))
			next.complete(1)
			e.again().awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
		},
	},
	"completed-once": {
		func(w *world) *engine { e, _ := w.completed(once); return e },
		func(e *engine) {
			staysAsItIs(e)
			e.again().awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
		},
	},
	"completed-unreleased": {
		func(w *world) *engine {
			e, pod := w.running(plain)
			refusal := w.manager.always(calls("patch", "pods"), refuse(errInternal))
			w.node.exit(pod, exit{})
			w.awaitHits(refusal, 1)
			w.manager.stop()
			refusal.lift()
			return e
		},
		func(e *engine) {
			e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			e.expectRunners("1.1")
		},
	},
	"stopped-unconfirmed": {
		func(w *world) *engine {
			e, _ := w.running(plain)
			e.setState(v1alpha1.EngineStateKill)
			e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
			e.setState(v1alpha1.EngineStateActive)
			expectCondition(w.t, e.awaitAnswer(), v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
			return e
		},
		staysAsItIs,
	},
	"running-guarded": {
		func(w *world) *engine {
			e, _ := w.running(plain.Container("slo", image).Guard("slo").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.FailFast = true }))
			return e
		},
		func(e *engine) {
			pod := e.runner(1, 1)
			e.w.node.exit(pod, exit{container: "slo", code: 1})
			e.w.node.enforceDeadline(pod, exit{})
			e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonGuardTripped)
			e.expectRunners("1.1")
		},
	},
	"running-queue": {
		func(w *world) *engine {
			e := w.apply(tenantQueue("a", "b", "c").RunID("41").Retry(v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(0))}))
			e.serve(1, 0, 1)
			w.node.start(e.nthRunner(3))
			e.await("the retry", says("1 running"))
			return e
		},
		func(e *engine) {
			retry := filter(e.w.journal.runnersOf(e.UID), func(pod *corev1.Pod) bool { return pod.Labels[v1alpha1.LabelRetry] != "" })
			e.w.node.exit(retry[0].DeepCopy(), exit{})
			e.serve(4, 0)
			e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			expect.Equal(e.w.t, "the values that ran", slices.Sorted(slices.Values(e.served())), []string{"a", "b", "b", "c"})
		},
	},
	"failed-queue": {
		func(w *world) *engine {
			e := w.apply(tenantQueue("a", "b"))
			e.serve(1, 0, 1)
			e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
			return e
		},
		func(e *engine) {
			e.setState(v1alpha1.EngineStateContinue)
			e.serve(3, 0)
			e.awaitEnd(2, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			expect.Equal(e.w.t, "the last value that ran", e.served()[2:], []string{"b"})
		},
	},
	"running-second-step": {
		func(w *world) *engine {
			e := w.apply(withSteps(plain.RunID("v1"), "backup", "migrate", "verify"))
			w.node.exit(e.startStep(1, 1, "backup"), exit{message: reportsBackup})
			e.startStep(1, 2, "migrate")
			return e
		},
		func(e *engine) {
			e.w.node.exit(e.runner(1, 2), exit{})
			verify := e.startStep(1, 3, "verify")
			expect.Equal(e.w.t, "its output", variableOf(verify, "RUNENGINE_OUTPUT_FILE"), "a.sql")
			e.w.node.exit(verify, exit{})
			e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			e.expectRunners("1.1", "1.2", "1.3")
		},
	},
	"failed-second-step": {
		func(w *world) *engine {
			e := w.apply(withSteps(plain, "backup", "migrate"))
			w.node.exit(e.startStep(1, 1, "backup"), exit{message: reportsBackup})
			w.node.exit(e.startStep(1, 2, "migrate"), exit{code: 1})
			e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
			return e
		},
		func(e *engine) {
			e.setState(v1alpha1.EngineStateContinue)
			migrate := e.startStep(2, 1, "migrate")
			expect.Equal(e.w.t, "its output", variableOf(migrate, "RUNENGINE_OUTPUT_FILE"), "a.sql")
			e.w.node.exit(migrate, exit{})
			e.awaitEnd(2, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
		},
	},
	"frozen": {
		func(w *world) *engine {
			w.freeze()
			return w.apply(plain.RunID("v1")).awaitFrozen(1)
		},
		func(e *engine) {
			e.expectRunners()
			e.w.thaw()
			e.complete(1)
		},
	},
	"frozen-queue": {
		func(w *world) *engine {
			e := w.apply(tenantQueue("a", "b"))
			e.nthRunner(1)
			w.freeze()
			e.await("word of the freeze", says("INC-7"))
			e.serve(1, 0)
			e.awaitPhase(1, v1alpha1.PhaseRunning, v1alpha1.ReasonFrozen)
			return e
		},
		func(e *engine) {
			e.expectRunners("1.1")
			e.w.thaw()
			e.serve(2, 0)
			e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			expect.Equal(e.w.t, "the values that ran", e.served(), []string{"a", "b"})
		},
	},
	"running-workers": {
		func(w *world) *engine {
			e := w.apply(workers(3, 1))
			pods := e.startWorkers()
			w.node.exit(pods[1], exit{code: 1})
			e.await("a tolerated failure", says("1 failed"))
			return e
		},
		func(e *engine) {
			pods := e.workerPods()
			e.w.node.exit(pods[0], exit{})
			e.w.node.exit(pods[2], exit{})
			expect.Equal(e.w.t, "the workers", wordsOfWorkers(e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)), "succeeded failed succeeded")
			e.expectRunners("1.1", "1.1", "1.1")
		},
	},
	"idle-on-schedule": {
		func(w *world) *engine {
			e := w.apply(every("1h"))
			e.awaitPhase(0, v1alpha1.PhaseIdle, v1alpha1.ReasonScheduled)
			return e
		},
		func(e *engine) {
			e.w.settle()
			e.w.expectUntouched(e.RunEngine)
		},
	},
	"running-on-schedule": {
		func(w *world) *engine {
			e, _ := w.running(every("1s"))
			e.await("a skipped tick", func(s v1alpha1.RunEngineStatus) bool { return len(s.Schedule.Skipped) > 0 })
			e.setCron("@every 1h")
			e.awaitAnswer()
			return e
		},
		func(e *engine) {
			tick := e.Status.ScheduledTime
			expect.Equal(e.w.t, "the run's tick", e.succeed(1, e.runner(1, 1)).ScheduledTime, tick)
			e.expectRunners("1.1")
		},
	},
	"completed-run-id": {
		func(w *world) *engine {
			e, _ := w.completed(plain.RunID("v1"))
			e.setRunID("v2")
			report := `{"kind":"RunReport","steps":[{"name":"one","state":"Passed"}],"outputs":{"rows":"7"},` +
				`"targets":[{"kind":"Pod","name":"cart","state":"Reverted"}]}`
			w.node.exit(e.start(2), exit{message: report})
			e.awaitEnd(2, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			return e
		},
		staysAsItIs,
	},
	"completed-rerun-on": {
		func(w *world) *engine {
			w.addSettings(watchLabel)
			e, _ := w.completed(configured.RerunOn(bothTriggers...))
			return e
		},
		staysAsItIs,
	},
	"failed": {
		func(w *world) *engine {
			e, pod := w.running(plain)
			w.node.exit(pod, exit{code: 3, message: "no such table"})
			e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
			return e
		},
		staysAsItIs,
	},
	// An edit would start this one again, so it shows a digest that has drifted.
	"failed-unstarted": {
		func(w *world) *engine {
			e := w.apply(plain)
			pod := e.runner(1, 1)
			w.node.wait(pod, "InvalidImageName", "no such name")
			w.node.terminate(pod, exit{})
			e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonPodCheckFailed)
			return e
		},
		staysAsItIs,
	},
	"failed-notification-pending": {failedWithSinkDown, sendsWhatIsPending},
	"stopped": {
		func(w *world) *engine {
			e, pod := w.running(plain)
			e.setState(v1alpha1.EngineStateStop)
			w.node.terminate(pod, exit{code: sigterm})
			e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
			return e
		},
		staysAsItIs,
	},
}
