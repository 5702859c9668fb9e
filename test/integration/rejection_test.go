package integration

import (
	"net/http"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestEngineThatIsNotMeantForRequestsRejectsThem(t *testing.T) {
	t.Parallel()
	withDefault := func(spec *v1alpha1.RunEngineSpec) {
		spec.RunID, spec.Parameters = "v1", runbook.Build().Spec.Parameters[1:]
	}
	for remedy, finished := range map[string]func(*world) *engine{
		"runOnCreate": func(w *world) *engine { e, _ := w.completed(plain); return e },
		"new runID":   func(w *world) *engine { e, _ := w.completed(plain.Spec(withDefault)); return e },
		"another Job": func(w *world) *engine { e := w.servingJobs().submit("work", "").engine(); e.complete(1); return e },
	} {
		t.Run(remedy, func(t *testing.T) {
			w := newWorld(t)
			e := finished(w)
			expect.Contains(t, "the message", w.awaitVerdict(w.ask("again", nil), v1alpha1.RequestRejected, v1alpha1.ReasonTakesNoRequests).Message, remedy)
			e.expectRunners("1.1")
		})
	}
}

func TestRequestDoesNotFollowTheRunOfAJob(t *testing.T) {
	w := newWorld(t)
	e := w.servingJobs().submit("work", "").engine()
	pod := e.start(1)
	w.awaitVerdict(w.ask("again", nil), v1alpha1.RequestRejected, v1alpha1.ReasonTakesNoRequests)
	e.succeed(1, pod)
	e.expectRunners("1.1")
}

func TestStopRejectsTheRequestsThatWaitAndThoseThatCome(t *testing.T) {
	w := newWorld(t)
	e, running, waiting := w.apply(runbook), w.askFor("a"), w.askFor("b")
	pod := e.start(1)
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm})
	w.awaitVerdict(running, v1alpha1.RequestStopped, v1alpha1.ReasonStopRequested)
	w.awaitVerdict(waiting, v1alpha1.RequestRejected, v1alpha1.ReasonEngineStopped)
	w.awaitVerdict(w.askFor("c"), v1alpha1.RequestRejected, v1alpha1.ReasonEngineStopped)
	e.setState(v1alpha1.EngineStateActive)
	w.askFor("d")
	expect.Equal(t, "the second run's tenant", variableOf(e.complete(2), "TENANT"), "d")
}

func TestStopThatIsLiftedBeforeAnyRejectionIsStoredStillCounts(t *testing.T) {
	w := newWorld(t)
	refusal := w.withhold("patch", "runrequests/status")
	e, unclaimed, waiting := w.apply(runbook), w.askFor("a"), w.askFor("b")
	e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForRequest)
	w.awaitEvent(waiting, v1alpha1.EventStatusRefused)
	e.setState(v1alpha1.EngineStateKill)
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	w.manager.whileDown(func() {
		e.setState(v1alpha1.EngineStateActive)
		w.askFor("c")
		refusal.lift()
	})
	expect.Equal(t, "the second run's tenant", variableOf(e.complete(2), "TENANT"), "c")
	w.awaitVerdict(waiting, v1alpha1.RequestRejected, v1alpha1.ReasonEngineStopped)
	w.eventually("the first request's end", func() bool { return w.refresh(unclaimed) && unclaimed.Status.Phase.Final() })
	e.expectRunners("2.1")
}

func TestRestoredRequestStartsNothing(t *testing.T) {
	w := newWorld(t)
	e, ran, refused := w.apply(runbook), w.askFor("a"), w.ask("refused", nil)
	e.complete(1)
	w.awaitVerdict(ran, v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded)
	for _, saved := range []*v1alpha1.RunRequest{ran, refused} {
		w.eventually("the origin of "+saved.Name, func() bool { return w.refresh(saved) && enginestate.HasOrigin(saved) })
		w.delete(saved)
		restored := &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Name: saved.Name, Annotations: saved.Annotations}, Spec: saved.Spec}
		w.create(restored)
		w.awaitVerdict(restored, v1alpha1.RequestRejected, v1alpha1.ReasonRestored)
	}
	e.expectRunners("1.1")
}

func TestRequestFromAManifestIsNeverPruned(t *testing.T) {
	w := newWorld(t)
	e := w.apply(runbook)
	applied := &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: "applied"}, Spec: v1alpha1.RunRequestSpec{Engine: e.Name, Parameters: values{"TENANT": "a"}}}
	w.must(admin.Create(w.ctx, applied, client.FieldOwner("helm")))
	e.complete(1)
	created := w.askFor("b")
	e.complete(2)
	for _, request := range []*v1alpha1.RunRequest{applied, created} {
		w.awaitVerdict(request, v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded)
		w.updateStatus(request, func() { request.Status.FinishTime = new(metav1.NewTime(time.Now().Add(-25 * time.Hour))) })
	}
	w.awaitGone(created)
	w.settle()
	expect.Equal(t, "whether the applied one exists", w.refresh(applied), true)
}

func TestRejectionReachesTheSinkDespiteAnOutage(t *testing.T) {
	w := newWorld(t)
	ops := w.addSink("ops", http.StatusServiceUnavailable)
	w.apply(runbook.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Notify = []v1alpha1.Subscription{{To: "ops"}} }))
	alert := w.ask("alert", values{"TENANT": "Acme"})
	expect.Equal(t, "who is to be told", w.awaitVerdict(alert, v1alpha1.RequestRejected, v1alpha1.ReasonInvalidParameter).ToNotify, []string{"ops"})
	tried := ops.awaitFirst(http.StatusServiceUnavailable)
	w.manager.whileDown(func() { ops.code.Store(http.StatusOK) })
	sent := ops.awaitFirst(http.StatusOK)
	expect.Equal(t, "the event", []string{sent.ID, sent.Type, sent.Subject, sent.Data.Message}, []string{tried.ID, "dev.runengine.Rejected", "runrequests/alert", alert.Status.Message})
	status := func() v1alpha1.RunRequestStatus {
		return w.awaitVerdict(alert, v1alpha1.RequestRejected, v1alpha1.ReasonInvalidParameter)
	}
	w.eventually("the delivery to be stored", func() bool { return len(status().ToNotify) == 0 })
}

func TestApprovalExpiresBehindALock(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.staffed()
	holder, pod := w.running(locked("holder"))
	// Long enough for any machine to approve it and queue its run.
	e := w.apply(needingApproval(plain, v1alpha1.ApprovalSpec{ExpiresAfterSeconds: new(int32(15))}).
		Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Lock = &v1alpha1.LockSpec{Name: "db"} }))
	e.awaitAnswer()
	r := ann.ask(e, "asked")
	bob.approve(r)
	r.await(v1alpha1.RequestFailed, v1alpha1.ReasonExpired, "Lock db is held")
	holder.succeed(1, pod)
	e.expectRunners()
}
