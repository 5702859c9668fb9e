package integration

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func runReport(fields ...string) string {
	return `{"kind":"RunReport",` + strings.Join(fields, ",") + "}"
}

func stepIs(name string, state v1alpha1.StepState) string {
	return fmt.Sprintf(`"steps":[{"name":%q,"state":%q}]`, name, state)
}

func cartIs(state v1alpha1.TargetState) string {
	return fmt.Sprintf(`"targets":[{"group":"apps","kind":"Deployment","name":"cart","state":%q,"data":"replicas=$(HOME)"}]`, state)
}

func stepStates(status v1alpha1.RunEngineStatus) []string {
	var states []string
	for _, step := range status.Steps {
		states = append(states, step.Name+" "+string(step.State))
	}
	return states
}

func (e *engine) awaitCart(state v1alpha1.TargetState) {
	e.w.t.Helper()
	e.await("the target to be "+string(state), func(s v1alpha1.RunEngineStatus) bool { return len(s.Targets) == 1 && s.Targets[0].State == state })
}

func TestStepsFollowTheRunnerAndAreAbortedOnAStop(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Steps("inject", "verify"))
	expect.Equal(t, "the runner's steps", variableOf(pod, v1alpha1.EnvSteps), "inject,verify")
	expect.Equal(t, "steps at the start", stepStates(e.Status), []string{"inject Waiting", "verify Waiting"})
	w.annotate(pod, runReport(stepIs("inject", v1alpha1.StepRunning)))
	e.await("the step to run", func(s v1alpha1.RunEngineStatus) bool { return s.Steps[0].State == v1alpha1.StepRunning })

	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm, message: runReport(stepIs("inject", v1alpha1.StepPassed))})
	s := e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	expect.Equal(t, "steps at the end", stepStates(s), []string{"inject Passed", "verify Aborted"})
}

func TestReportsAreStoredBeforeTheirPodsAreDeleted(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	worker := e.spawnPod("worker")
	w.manager.whileDown(func() {
		w.annotate(pod, runReport(`"outputs":{"runner":"1"}`))
		w.annotate(worker, runReport(`"outputs":{"worker":"2"}`))
		e.setState(v1alpha1.EngineStateStop)
		w.manager.once(calls("delete", "pods"), after(crash))
	})
	want := map[string]string{"runner": "1", "worker": "2"}

	w.node.terminate(pod, exit{code: sigterm})
	w.node.terminate(worker, exit{code: sigterm})
	expect.Equal(t, "outputs at the end", e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested).Outputs, want)
	w.journal.catchUp()
	var stored map[string]string
	for _, written := range w.journal.all() {
		if engine, ok := written.object.(*v1alpha1.RunEngine); ok {
			stored = engine.Status.Outputs
		} else if written.object.GetDeletionTimestamp() != nil {
			break
		}
	}
	expect.Equal(t, "outputs at the first deletion", stored, want)
}

func TestBadAnnotationGivesOnlyOneWarning(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.annotate(pod, `{"kind":"RunReport","steps":[`)
	expect.Contains(t, "the message", e.await("the problem", says("not valid")).Message, pod.Name, "cut off")

	expectCondition(t, e.succeed(1, pod), v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
	e.expectEvents("Normal RunStarted", "Warning InvalidReport", "Normal RunCompleted")
}

func TestTerminationMessageCanOverruleExitZero(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		message   string
		phase     v1alpha1.Phase
		reason    v1alpha1.Reason
		cleanedUp metav1.ConditionStatus
	}{
		"plain output":    {`{"rows":3}`, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded, metav1.ConditionTrue},
		"changed target":  {runReport(cartIs(v1alpha1.TargetChanged)), v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded, metav1.ConditionFalse},
		"failed step":     {runReport(stepIs("undeclared", v1alpha1.StepFailed)), v1alpha1.PhaseFailed, v1alpha1.ReasonStepFailed, metav1.ConditionTrue},
		"unknown state":   {runReport(stepIs("inject", "Done")), v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidReport, metav1.ConditionTrue},
		"cut-off targets": {runReport(cartIs(v1alpha1.TargetChanged))[:50], v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidReport, metav1.ConditionFalse},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e := w.apply(plain)
			w.node.exit(e.runner(1, 1), exit{message: tc.message})
			expectCondition(t, e.awaitEnd(1, tc.phase, tc.reason), v1alpha1.ConditionCleanedUp, tc.cleanedUp)
		})
	}
}

func TestDroppedChangedTargetIsNotCleanWhateverTheTeardownDoes(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(undoing)
	var targets []string
	for i := range 25 {
		targets = append(targets, fmt.Sprintf(`{"kind":"Pod","name":"pod-%d","state":"Changed","data":%q}`, i, strings.Repeat("x", 1000)))
	}
	w.annotate(pod, runReport(`"targets":[`+strings.Join(targets, ",")+"]"))
	w.node.exit(pod, exit{})
	e.tearDown(1)

	s := e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expectCondition(t, s, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
	expect.Contains(t, "the problems", lines(s.Report.Problems), "20 KiB")
}

func TestOneWorkersReportDoesNotHideAnothers(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	for name, report := range map[string]string{
		"a": runReport(stepIs("load", v1alpha1.StepFailed), cartIs(v1alpha1.TargetChanged)),
		"b": runReport(stepIs("load", v1alpha1.StepPassed), cartIs(v1alpha1.TargetTargeted)),
	} {
		worker := e.spawnPod(name)
		w.annotate(worker, report)
		w.node.exit(worker, exit{})
	}
	w.node.exit(pod, exit{})
	expectCondition(t, e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonStepFailed), v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
}

func TestFailedStepOfAJobsUnlabelledPodFailsTheRun(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	job, worker := e.spawnJob("workers")
	w.annotate(worker, runReport(stepIs("load", v1alpha1.StepFailed)))
	w.completeJob(job, worker)
	e.await("the Job to be seen", says("Job workers"))
	w.node.exit(pod, exit{})
	expect.Equal(t, "steps", stepStates(e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonStepFailed)), []string{"load Failed"})
}

func TestChangeByAWorkerThatOutlivesTheRunnerIsNotClean(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	worker := e.spawnPod("worker")
	w.annotate(worker, runReport(cartIs(v1alpha1.TargetReverted)))
	e.awaitCart(v1alpha1.TargetReverted)
	w.node.exit(pod, exit{})
	w.awaitDeleting(worker)

	w.annotate(worker, runReport(cartIs(v1alpha1.TargetChanged), `"outputs":{"round":"2"}`))
	e.await("the worker's last report", func(s v1alpha1.RunEngineStatus) bool { return s.Outputs["round"] == "2" })
	w.node.terminate(worker, exit{code: sigterm})
	expectCondition(t, e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded), v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
}
