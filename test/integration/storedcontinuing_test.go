package integration

import (
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// momentsOfContinuing are those in which a part of the work is done, or may be, and must not be done again unasked.
var momentsOfContinuing = map[string]moment{
	"running-continued": {
		func(w *world) *engine {
			e := w.apply(tenantQueue("a", "b", "c"))
			e.serve(1, 0, 1)
			e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
			e.setState(v1alpha1.EngineStateContinue)
			w.node.start(e.nthRunner(3))
			e.await("the worker", says("1 running"))
			return e
		},
		func(e *engine) {
			e.w.node.exit(e.nthRunner(1), exit{})
			e.serve(2, 0)
			e.awaitEnd(2, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			expect.Equal(e.w.t, "the values that ran", e.served(), []string{"b", "c"})
		},
	},
	"stopped-unclear-worker": {
		func(w *world) *engine {
			e := w.apply(unclearQueue)
			e.leaveSecondWorkerUnclear()
			return e
		},
		func(e *engine) { e.recreatedUnclear().finishUnclearQueue() },
	},
	"initialized-waiting-for-restart": {
		func(w *world) *engine {
			e := w.apply(unclearQueue)
			e.leaveSecondWorkerUnclear()
			return e.recreatedUnclear()
		},
		(*engine).finishUnclearQueue,
	},
	"job-suspended": {
		func(w *world) *engine {
			j := w.servingJobs().submit("paused", "steps: [{name: backup, command: [dump]}, {name: migrate, command: [migrate]}]")
			e := j.engine()
			w.node.exit(e.start(1), exit{message: reportsBackup})
			e.runner(1, 2)
			j.suspend(true)
			w.awaitGone(e.RunEngine)
			// A suspended Job has no engine, and a record is of one.
			return w.apply(plain.State(v1alpha1.EngineStateStop))
		},
		func(bystander *engine) {
			j := &job{w: bystander.w.servingJobs(), Job: &batchv1.Job{}}
			j.w.must(admin.Get(j.w.ctx, client.ObjectKey{Namespace: j.w.namespace, Name: "paused"}, j.Job))
			j.suspend(false)
			e := j.engine()
			pod := e.runner(1, 1)
			expect.Equal(j.w.t, "the step and what it is told", []string{pod.Labels[v1alpha1.LabelStep], variableOf(pod, "RUNENGINE_OUTPUT_FILE")}, []string{"migrate", "a.sql"})
			e.complete(1)
			j.awaitComplete()
		},
	},
	"running-tool": {
		func(w *world) *engine {
			w.giveHelperImage()
			e := w.apply(plain.Spec(func(spec *v1alpha1.RunEngineSpec) {
				spec.Steps = []v1alpha1.Step{{Name: "outage", Tool: []string{"scale", "deployment/cart", "--to", "0", "--for", "5m"}}}
			}))
			e.startStep(1, 1, "outage")
			return e
		},
		func(e *engine) {
			e.w.giveHelperImage()
			e.setState(v1alpha1.EngineStateStop)
			e.w.node.terminate(e.runner(1, 1), exit{code: sigterm})
			e.await("its undo", func(s v1alpha1.RunEngineStatus) bool { return s.Teardown != nil && s.Teardown.PodUID != "" })
			e.expectRunners("1.1")
		},
	},
}

var unclearQueue = tenantQueue("a", "b", "c").RunID("41")

func (e *engine) leaveSecondWorkerUnclear() {
	e.w.t.Helper()
	e.serve(1, 0)
	second := e.nthRunner(2)
	e.w.node.start(second)
	e.await("the worker", says("1 running"))
	e.setState(v1alpha1.EngineStateStop)
	e.w.node.terminate(second, exit{})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	e.w.settle()
}

func (e *engine) recreatedUnclear() *engine {
	e.w.t.Helper()
	e.w.delete(e.RunEngine)
	e.w.awaitGone(e.RunEngine)
	e = e.w.apply(unclearQueue)
	e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForRestart)
	return e
}

func (e *engine) finishUnclearQueue() {
	e.w.t.Helper()
	e.expectRunners()
	e.setState(v1alpha1.EngineStateContinue)
	e.serve(1, 0, 0)
	e.awaitEnd(2, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(e.w.t, "the values that ran", e.served(), []string{"b", "c"})
}
