package integration

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

var once = plain.RunID("v1")

// again deletes the engine and creates it anew, as a hook does.
func (e *engine) again() *engine {
	e.w.t.Helper()
	e.w.delete(e.RunEngine)
	e.w.awaitGone(e.RunEngine)
	return e.w.apply(once)
}

func TestIDThatHasSucceededSurvivesARevertAndADeletion(t *testing.T) {
	e, _ := newWorld(t).completed(once)
	e.setRunID("v2")
	e.complete(2)
	e.setRunID("v1")
	expect.Contains(t, "the message", e.awaitEnd(3, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone).Message, `"v1" succeeded at`)
	e.expectRunners("1.1", "2.1")

	e = e.again()
	expectCondition(t, e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone), v1alpha1.ConditionReady, metav1.ConditionTrue)
	e.setState(v1alpha1.EngineStateRestart)
	e.w.node.exit(e.start(2), exit{code: 1})
	e.awaitEnd(2, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	e.again().awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
}

func TestIDThatFailedCleanlyRunsAgain(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(once)
	w.node.exit(pod, exit{code: 1})
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	e.again().complete(1)
}

func TestIDWithNoClearEndWaitsForARestart(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*engine, *corev1.Pod){
		"an unclean cleanup": func(e *engine, pod *corev1.Pod) {
			e.w.node.exit(pod, exit{message: leavesAChange})
			e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			e.acknowledge(false)
		},
		"exit 0 with a report that is not valid": func(e *engine, pod *corev1.Pod) {
			e.w.node.exit(pod, exit{message: `{"kind":"RunReport","steps":[`})
			e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidReport)
		},
		"a runner that ignores a stop and exits 0": func(e *engine, pod *corev1.Pod) {
			e.setState(v1alpha1.EngineStateStop)
			e.w.node.terminate(pod, exit{})
			e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
		},
		"a lost runner": func(e *engine, pod *corev1.Pod) {
			e.w.waived[storedBeforeReleased] = true
			e.w.manager.whileDown(func() {
				e.w.removeFinalizer(pod, v1alpha1.FinalizerOutcome)
				e.w.delete(pod, client.GracePeriodSeconds(0))
			})
			e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerLost)
		},
		"removed by force": func(e *engine, _ *corev1.Pod) {
			e.w.manager.stop()
			e.w.update(e.RunEngine, func() { e.Finalizers = nil })
			defer e.w.manager.start()
			e.w.delete(e.RunEngine)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			first, pod := w.running(once)
			end(first, pod)
			w.must(client.IgnoreNotFound(admin.Delete(w.ctx, first.RunEngine)))
			w.awaitGone(first.RunEngine)
			e := w.apply(once)
			e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForRestart)
			e.setState(v1alpha1.EngineStateRestart)
			e.complete(2)
			e.expectRunners("2.1")
		})
	}
}

func TestNothingRunsWithoutItsMarkerAndNoEngineGoesWithoutItsOutcome(t *testing.T) {
	w := newWorld(t)
	refusal := w.withhold("create", "runmarkers")
	e := w.apply(once)
	e.await("the missing right", says(missingRight("create", "runmarkers")))
	e.expectRunners()
	refusal.lift()

	refusal = w.withhold("update", "runmarkers")
	w.node.exit(e.start(1), exit{})
	w.delete(e.RunEngine)
	e.await("the missing right", says(missingRight("update", "runmarkers")))
	refusal.lift()
	w.awaitGone(e.RunEngine)
	w.apply(once).awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
}

func TestOnceFalseRunsAnEarlierIDAgain(t *testing.T) {
	e, _ := newWorld(t).completed(once.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Once = new(false) }))
	e.setRunID("v2")
	e.complete(2)
	e.setRunID("v1")
	e.complete(3)

	t.Log("Turned on later, once covers the runs that the status shows.")
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Once, spec.RunID = nil, "v2" })
	e.awaitEnd(4, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
}

func TestIDWhoseWorkNeverStartedIsNotUsedUp(t *testing.T) {
	w := newWorld(t)
	refusal := w.withhold("create", "runlocks")
	e := w.apply(once.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Lock = &v1alpha1.LockSpec{Name: "db"} }))
	e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForLock)
	e.setState(v1alpha1.EngineStateStop)
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	refusal.lift()

	w.waive(conditionsMatchPhase)
	e.setState(v1alpha1.EngineStateActive)
	e.complete(2)
	e.expectRunners("2.1")
}

func TestOnceRepeatsNoWorkerThatHasSucceeded(t *testing.T) {
	w := newWorld(t)
	e := w.apply(once.Workers(v1alpha1.WorkersSpec{Count: 2, StartTogether: true}).Retry(v1alpha1.RetrySpec{Limit: new(int32(3))}))
	pods := e.workerPods()
	for _, pod := range pods {
		w.eventually("its gate to open", func() bool { return w.refresh(pod) && len(pod.Spec.SchedulingGates) == 0 })
	}
	w.node.exit(pods[0], exit{})
	w.node.exit(pods[1], exit{code: 1})
	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	expect.Contains(t, "the message", s.Message, "Under once it is not retried", pods[0].Name)

	e.again().awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForRestart)
}
