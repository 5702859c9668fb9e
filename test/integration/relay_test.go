package integration

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestRelayGivesACallerOnlyTheRightsOfTheirToken(t *testing.T) {
	w := newWorld(t)
	w.enforcePolicies()
	w.apply(runbook)
	w.applyReindex()
	r := w.addRelay()
	may := func(resource string, verbs ...string) rbacv1.PolicyRule {
		return rbacv1.PolicyRule{APIGroups: []string{v1alpha1.GroupVersion.Group}, Resources: []string{resource}, Verbs: verbs}
	}
	const toReindex = "reindex/alertmanager?TENANT=labels.tenant"
	ofSample := w.rulesOf("samples/starter.yaml", "start-reindex")

	r.sender("viewer", may("runengines", "get"), may("runrequests", "get", "list")).post(firing("a")).is(http.StatusForbidden, `cannot create resource "runrequests"`)
	r.sender("blind", may("runrequests", "create")).post(firing("a")).is(http.StatusForbidden, `cannot get resource "runengines"`)
	r.sender("half-blind", may("runengines", "get"), may("runrequests", "create")).post(firing("a")).is(http.StatusForbidden, `cannot list resource "runrequests"`)
	r.sender("reader", append(ofSample, may("runengines", "get"))...).post(firing("a")).is(http.StatusForbidden, "ask for the verb start on runengines/work")
	narrow := r.sender("narrow", ofSample...)
	narrow.post(firing("a")).is(http.StatusForbidden)
	sender{r: r, token: narrow.token + "x", path: toReindex}.post(firing("a")).is(http.StatusUnauthorized, "does not accept the token")
	w.expectRequestsForEvents(0)

	narrow.to(toReindex).post(firing("a")).is(http.StatusAccepted, "created")
	r.starter().post(firing("a")).is(http.StatusAccepted, "Request work-", "created")
	w.expectRequestsForEvents(2)
}

func TestRelayNamesWhatIsWrongAndRunsTheRest(t *testing.T) {
	w := newWorld(t)
	e, r := w.apply(runbook), w.addRelay()
	s := r.starter()
	const hostile = "\"'$(TENANT)\n<b>\x1b[2J\u202e"
	noted := s.to("work/alertmanager?TENANT=labels.tenant&NOTE=labels.alertname")
	good, unlabelled, badValue := firing("good"), firing("unlabelled"), firing(hostile)
	good.Labels["alertname"] = hostile
	delete(unlabelled.Labels, "tenant")

	answer := noted.post(unlabelled, badValue, firing("old").since(time.Now().AddDate(0, 0, -30)), good)
	answer.is(http.StatusUnprocessableEntity, "it has no labels.tenant, which parameter TENANT is taken from", "does not match its pattern", "over 29 days old", "created")
	w.expectRequestsForEvents(1)
	expect.Equal(t, "the value, as Kubernetes takes it", variableOf(e.start(1), "NOTE"), strings.ReplaceAll(hostile, "$", "$$"))
	expect.Equal(t, "the lines of the answer", strings.Count(answer.text, "\n"), 4)
	for what, text := range map[string]string{"answer": answer.text, "reason": w.requestsForEvents()[0].Spec.Reason} {
		expect.Contains(t, "the "+what, text, "Alert \"'$(TENANT) <b>\ufffd[2J\ufffd (good)")
		expect.Equal(t, "whether the "+what+" can drive a terminal", strings.ContainsAny(text, "\x1b\u202e"), false)
	}
	expect.Equal(t, "such lines in the log", r.log.count("\x1b")+r.log.count("\u202e"), 0)

	delivered, err := json.Marshal(firing("delivered"))
	w.must(err)
	s.postBody(fmt.Sprintf(`{"truncatedAlerts": 2, "alerts": [%s]}`, delivered)).is(http.StatusUnprocessableEntity, "left out 2 of its alerts", "max_alerts", "created")
	s.to("work/alertmanager").post(firing("a")).is(http.StatusUnprocessableEntity, "TENANT has no default")
	s.to("absent/alertmanager").post(firing("a")).is(http.StatusUnprocessableEntity, "has no engine absent")
	once := plain.Build()
	once.Name = "once"
	w.create(once)
	s.to("once/alertmanager").post(firing("a")).is(http.StatusUnprocessableEntity, "takes no requests")
	w.expectRequestsForEvents(2)
}

func TestRelayCreatesNothingWhileThereIsNoRoom(t *testing.T) {
	w := newWorld(t)
	e, r := w.apply(runbook), w.addRelay()
	s := r.starter()
	r.options.EventsPerDay = 2
	r.restart()
	s.post(firing("a"), firing("b"), firing("c")).is(http.StatusServiceUnavailable, "(c), firing since", "limit of 2 requests from events in 24 hours")
	r.restart()
	s.post(firing("c")).is(http.StatusServiceUnavailable, "limit of 2")
	s.post(firing("a"), firing("b")).is(http.StatusAccepted, "repeat")
	w.expectRequestsForEvents(2)
	r.ahead.Store(int64(25 * time.Hour))
	s.post(firing("c")).is(http.StatusAccepted, "created")
	e.start(1)

	// No manager need judge the requests that fill the queue.
	w.manager.whileDown(func() {
		var byHand []*v1alpha1.RunRequest
		for i := range requestqueue.MaxWaiting - 2 {
			byHand = append(byHand, w.askFor(fmt.Sprint("t", i)))
		}
		s.post(firing("d")).is(http.StatusServiceUnavailable, "queue of engine work is full")
		s.post(firing("a"), firing("b")).is(http.StatusAccepted, "repeat")
		// One call for all would outlast the API server's minute on a busy machine.
		for _, request := range byHand {
			w.delete(request)
		}

		e.setState(v1alpha1.EngineStateStop)
		s.post(firing("d")).is(http.StatusServiceUnavailable, "engineState stop")
		s.post(firing("a")).is(http.StatusAccepted, "repeat")
		s.post(firing("Bad")).is(http.StatusUnprocessableEntity, "pattern")
		e.setState(v1alpha1.EngineStateActive)
	})
	w.expectRequestsForEvents(3)
}

func TestEventWhoseRequestIsRejectedAfterTheRelaysCheckRunsOnce(t *testing.T) {
	w := newWorld(t)
	e, r := w.apply(runbook), w.addRelay()
	s := r.starter()
	answers := make(chan heard, 4)
	w.manager.whileDown(func() {
		go func() { answers <- s.post(firing("a")) }()
		w.eventually("the request to be stored", func() bool { return len(w.requestsForEvents()) == 1 })
		e.setState(v1alpha1.EngineStateStop)
	})
	(<-answers).is(http.StatusServiceUnavailable, "rejected request work-", "EngineStopped")
	s.post(firing("a")).is(http.StatusServiceUnavailable, "engineState stop")
	rejected := &w.requestsForEvents()[0]
	e.setState(v1alpha1.EngineStateActive)
	e.awaitAnswer()

	for range cap(answers) {
		go func() { answers <- s.post(firing("a")) }()
	}
	for range cap(answers) {
		(<-answers).is(http.StatusAccepted, rejected.Name+"-2")
	}
	e.complete(1)
	// The first name is free again, but the event has had its run.
	w.delete(rejected)
	s.post(firing("a")).is(http.StatusAccepted, "repeat")
	w.expectRequestsForEvents(1)
	e.expectRunners("1.1")
}

func TestRelayAcceptsNoEventBeforeTheManagerHas(t *testing.T) {
	w := newWorld(t)
	w.enforcePolicies()
	w.apply(needingApproval(plain, v1alpha1.ApprovalSpec{}))
	r := w.addRelay()
	s := r.starter()
	w.manager.whileDown(func() {
		r.options.Patience = time.Millisecond
		r.restart()
		for range 2 {
			s.post(firing("a")).is(http.StatusServiceUnavailable, "is stored, but the manager has not accepted it yet")
		}
	})
	r.options.Patience = expect.Timeout
	r.restart()
	s.post(firing("a")).is(http.StatusAccepted, "repeat")

	request := &w.requestsForEvents()[0]
	w.awaitVerdict(request, v1alpha1.RequestAwaitingApproval, v1alpha1.ReasonApprovalNeeded)
	w.must(w.person("bob", "runengine-approver").merge(request, "spec: {rejection: {by: bob}}"))
	w.awaitVerdict(request, v1alpha1.RequestRejected, v1alpha1.ReasonDenied)
	s.post(firing("a")).is(http.StatusAccepted, "repeat", "Rejected/Denied")
	w.expectRequestsForEvents(1)
}
