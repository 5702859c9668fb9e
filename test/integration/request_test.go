package integration

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestRequestsRunInOrderEachWithItsOwnValues(t *testing.T) {
	w := newWorld(t)
	e := w.apply(keeping(runbook, 5).Teardown(undo))
	idle := e.awaitPhase(0, v1alpha1.PhaseIdle, v1alpha1.ReasonOnRequest)
	expect.Equal(t, "the cleanup of no run", enginestate.Condition(&idle, v1alpha1.ConditionCleanedUp).Reason, "NotNeeded")
	first := w.ask("z", values{"TENANT": "z", "NOTE": "$(TENANT)\n\"'"})
	second, third := w.askFor("y"), w.askFor("x")
	w.awaitVerdict(third, v1alpha1.RequestWaiting, v1alpha1.ReasonQueued)

	w.node.exit(e.start(1), exit{code: 3})
	expect.Equal(t, "the teardown's value", variableOf(e.tearDown(1), "NOTE"), "$$(TENANT)\n\"'")
	failed := w.awaitVerdict(first, v1alpha1.RequestFailed, v1alpha1.ReasonRunnerFailed)
	expect.Equal(t, "the exit code", failed.ExitCode, new(int32(3)))
	w.manager.restart()
	for i, request := range []*v1alpha1.RunRequest{second, third} {
		pod := e.start(int32(2 + i))
		expect.Equal(t, "the values", []string{variableOf(pod, "TENANT"), variableOf(pod, "NOTE"), variableOf(pod, v1alpha1.EnvRequest)}, []string{request.Name, "none", request.Name})
		w.node.exit(pod, exit{})
		e.tearDown(2 + i)
		status := w.awaitVerdict(request, v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded)
		expect.Equal(t, "Succeeded", meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionSucceeded), true)
		expect.Equal(t, "the run", status.Run, int32(2+i))
	}
	e.expectRunners("1.1", "2.1", "3.1")

	record := w.records()[2]
	expect.Equal(t, "the record", []string{record.Name, record.Spec.Request.Name, record.Spec.Parameters["TENANT"]}, []string{failed.Record, "z", "z"})
	expect.Equal(t, "the history", e.awaitAnswer().History[1].Request, "z")
}

func TestRequestThatCannotRunIsRejectedWithItsCause(t *testing.T) {
	w := newWorld(t)
	early := w.askFor("early")
	w.awaitVerdict(early, v1alpha1.RequestRejected, v1alpha1.ReasonEngineNotFound)
	e := w.apply(runbook)
	for cause, given := range map[string]values{
		"TENANT has no default": nil, `"Acme", which does not match its pattern`: {"TENANT": "Acme"}, `"TYPO" is unknown`: {"TENANT": "a", "TYPO": ""},
	} {
		request := w.ask(fmt.Sprint("bad-", len(given)), given)
		expect.Contains(t, "the message", w.awaitVerdict(request, v1alpha1.RequestRejected, v1alpha1.ReasonInvalidParameter).Message, cause)
	}
	e.expectRunners()
}

func TestRequestIsJudgedByTheEditJustBeforeIt(t *testing.T) {
	w := newWorld(t)
	e := w.apply(runbook)
	e.awaitAnswer()
	release := w.manager.holdWatch("runengines")
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Parameters[0].Pattern = ".*" })
	read := w.manager.always(calls("get", "runengines"), (*openCall).send)
	request := w.ask("new", values{"TENANT": "Acme"})
	w.awaitHits(read, 1)
	release()
	e.complete(1)
	w.awaitVerdict(request, v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded)
}

func TestFullQueueRejectsAndADeletedEngineEmptiesIt(t *testing.T) {
	w := newWorld(t)
	e := w.apply(runbook)
	w.askFor("dirty")
	w.node.exit(e.start(1), exit{message: leavesAChange})
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	var last *v1alpha1.RunRequest
	for i := range requestqueue.MaxWaiting {
		last = w.askFor(fmt.Sprint("t", i))
	}
	w.awaitVerdict(w.askFor("surplus"), v1alpha1.RequestRejected, v1alpha1.ReasonQueueFull)
	w.awaitVerdict(last, v1alpha1.RequestWaiting, v1alpha1.ReasonWaitingForRestart)

	w.manager.whileDown(func() {
		w.update(e.RunEngine, func() { e.Finalizers = nil })
		w.delete(e.RunEngine)
		e = w.apply(runbook)
	})
	w.awaitVerdict(last, v1alpha1.RequestRejected, v1alpha1.ReasonEngineNotFound)
	e.expectRunners()
}

func TestDeletingARequestWithdrawsItOrStopsItsRun(t *testing.T) {
	w := newWorld(t)
	e, running, withdrawn, kept := w.apply(runbook), w.askFor("a"), w.askFor("b"), w.askFor("c")
	pod := e.start(1)
	w.delete(withdrawn)
	w.delete(running)
	w.node.terminate(pod, exit{code: sigterm})
	expect.Equal(t, "the second run's tenant", variableOf(e.complete(2), "TENANT"), kept.Name)
	expect.Equal(t, "the first run's end", e.Status.History[0].Message, "Request a was deleted.")
	e.expectRunners("1.1", "2.1")
}

func TestStaleCacheDoesNotServeARequestAgain(t *testing.T) {
	w := newWorld(t)
	var first, second *v1alpha1.RunRequest
	var e *engine
	w.manager.whileDown(func() { e, first, second = w.apply(runbook), w.askFor("a"), w.askFor("b") })
	w.node.exit(e.start(1), exit{})
	e.complete(2)

	w.manager.stop()
	release := w.manager.rewindCache("runrequests", max(first.ResourceVersion, second.ResourceVersion))
	defer release()
	w.manager.start()
	e.expectRunners("1.1", "2.1")
	expect.Equal(t, "the run", e.awaitAnswer().Run, 2)
}

func TestRestartOnlyAcknowledgesWhatARequestsRunLeft(t *testing.T) {
	w := newWorld(t)
	e := w.apply(runbook.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Lock = &v1alpha1.LockSpec{Name: "db"} }))
	dirty, next := w.askFor("a"), w.askFor("b")
	w.node.exit(e.start(1), exit{message: leavesAChange})
	status := w.awaitVerdict(dirty, v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded)
	expect.Contains(t, "what was left", status.LeftBehind, "read-only")
	expect.Equal(t, "Succeeded", meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionSucceeded), true)
	w.awaitVerdict(next, v1alpha1.RequestWaiting, v1alpha1.ReasonWaitingForRestart)
	e.awaitAnswer()
	e.expectReads(kstatus.FailedStatus, "read-only")

	e.setState(v1alpha1.EngineStateRestart)
	pod, lock := e.start(2), w.lock()
	e.setState(v1alpha1.EngineStateRestart)
	w.node.terminate(pod, exit{code: sigterm})
	w.awaitVerdict(next, v1alpha1.RequestStopped, v1alpha1.ReasonRestarted)
	w.awaitGone(lock)
	e.expectRunners("1.1", "2.1")
	expect.Equal(t, "Finished", enginestate.Condition(new(e.awaitAnswer()), v1alpha1.ConditionFinished).Status, metav1.ConditionTrue)
	e.expectReads(kstatus.CurrentStatus)
}

func TestRequestSaysWhyItsRunWaits(t *testing.T) {
	w := newWorld(t)
	holder, pod := w.running(locked("holder"))
	e := w.apply(runbook.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Lock = &v1alpha1.LockSpec{Name: "db"} }))
	request := w.askFor("a")
	expect.Contains(t, "the message", w.awaitVerdict(request, v1alpha1.RequestRunning, v1alpha1.ReasonWaitingForLock).Message, "engine holder")
	holder.succeed(1, pod)
	pod = e.start(1)
	w.awaitVerdict(request, v1alpha1.RequestRunning, "RunUnderWay")

	w.manager.whileDown(func() {
		w.update(e.RunEngine, func() { e.Finalizers = nil })
		w.delete(e.RunEngine)
	})
	expect.Contains(t, "the message", w.awaitVerdict(request, v1alpha1.RequestFailed, v1alpha1.ReasonEngineDeleted).Message, "Check what it did")
	w.node.exit(pod, exit{})
}

func TestNothingRunsForARequestWhoseStatusCannotBeWritten(t *testing.T) {
	w := newWorld(t)
	refusal := w.withhold("patch", "runrequests/status")
	e, request, waiting := w.apply(runbook), w.askFor("a"), w.askFor("b")
	e.await("the missing right", says("writing the status of request a"))
	w.awaitEvent(waiting, v1alpha1.EventStatusRefused)
	e.expectRunners()
	w.delete(waiting)
	refusal.lift()
	e.complete(1)
	w.awaitVerdict(request, v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded)
}

func TestRequestGivesAPlainEngineOtherValuesWhichARestartRepeats(t *testing.T) {
	w := newWorld(t)
	e, pod := w.completed(plain.Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Parameters = []v1alpha1.Parameter{{Name: "TENANT", Default: new(v1alpha1.ParameterValue("all"))}}
	}))
	request := w.askFor("a")
	asked := e.complete(2)
	e.setState(v1alpha1.EngineStateRestart)
	expect.Equal(t, "the values", []string{variableOf(pod, "TENANT"), variableOf(asked, "TENANT"), variableOf(e.complete(3), "TENANT")}, []string{"all", "a", "a"})

	w.updateStatus(request, func() { request.Status.FinishTime = new(metav1.NewTime(time.Now().Add(-24 * time.Hour))) })
	w.awaitGone(request)
}
