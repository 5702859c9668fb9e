package integration

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/testing/expect"
)

var notifying = plain.Spec(func(s *v1alpha1.RunEngineSpec) { s.Notify = []v1alpha1.Subscription{{To: "ops"}} })

// sink is a receiver on loopback.
type sink struct {
	w *world
	// code is the answer. With 0 there is none.
	code atomic.Int32
	mu   sync.Mutex
	got  []sentEvent
}

type sentEvent struct {
	ID, Type, Subject string
	Data              struct{ Message string }
	answered          int32
}

// addSink restarts the manager with one more.
func (w *world) addSink(name string, code int32) (s *sink) {
	w.manager.whileDown(func() { s = w.openSink(name, code) })
	return s
}

// openSinksOf is for a restored engine, whose manager must have them from its start.
func (w *world) openSinksOf(e *engine) {
	for _, subscription := range e.Spec.Notify {
		w.sinks = append(w.sinks, w.openSink(subscription.To, http.StatusOK))
	}
}

func (w *world) openSink(name string, code int32) *sink {
	s := &sink{w: w}
	s.code.Store(code)
	server := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, post *http.Request) {
		event := sentEvent{answered: s.code.Load()}
		if body, err := io.ReadAll(post.Body); err != nil || json.Unmarshal(body, &event) != nil {
			return
		}
		s.mu.Lock()
		s.got = append(s.got, event)
		s.mu.Unlock()
		if event.answered != 0 {
			answer.WriteHeader(int(event.answered))
			return
		}
		select {
		case <-post.Context().Done():
		case <-w.t.Context().Done():
		}
	}))
	w.t.Cleanup(server.Close)
	w.manager.options.Sinks = append(w.manager.options.Sinks, sinks.Sink{Name: name, URL: sinks.URL(server.URL), Format: sinks.CloudEvents, Namespaces: []string{w.namespace}})
	return s
}

func (s *sink) events(answered int32) []sentEvent {
	s.mu.Lock()
	defer s.mu.Unlock()
	return filter(s.got, func(e sentEvent) bool { return e.answered == answered })
}

func (s *sink) awaitFirst(answered int32) sentEvent {
	s.w.t.Helper()
	s.w.eventually(fmt.Sprint("an event that is answered with ", answered), func() bool { return len(s.events(answered)) > 0 })
	return s.events(answered)[0]
}

func (e *engine) fail() {
	e.w.node.exit(e.start(1), exit{code: 3, message: "no such table"})
	e.awaitPhase(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
}

func (e *engine) awaitNothingPending() {
	e.await("nothing to be pending", func(s v1alpha1.RunEngineStatus) bool { return len(s.Notify.Pending)+len(s.Notify.Problems) == 0 })
}

func failedWithSinkDown(w *world) *engine {
	w.addSink("ops", http.StatusServiceUnavailable)
	e := w.apply(notifying)
	e.fail()
	e.await("a failed try", func(s v1alpha1.RunEngineStatus) bool { return len(s.Notify.Problems) > 0 })
	return e
}

func sendsWhatIsPending(e *engine) {
	stored := e.Status.Notify.Pending[0]
	sent := e.w.sinks[0].awaitFirst(http.StatusOK)
	expect.Equal(e.w.t, "what was sent", []string{sent.ID, sent.Data.Message}, []string{stored.ID, stored.Message})
	e.awaitNothingPending()
	e.expectRunners("1.1")
}

func TestAManagerKilledDuringADeliverySendsItAgainWithTheSameID(t *testing.T) {
	w := newWorld(t)
	ops := w.addSink("ops", 0)
	e := w.apply(notifying)
	e.fail()
	first := ops.awaitFirst(0)

	// The next run does not wait for the sink.
	e.setState(v1alpha1.EngineStateRestart)
	w.node.exit(e.start(2), exit{})
	e.awaitPhase(2, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	w.manager.whileDown(func() { ops.code.Store(http.StatusOK) })
	e.awaitNothingPending()
	got := ops.events(http.StatusOK)
	if len(got) != 2 || got[0].ID != first.ID || got[0].Type != "dev.runengine.Failed" || got[1].Type != "dev.runengine.Recovered" {
		t.Errorf("got %+v after %+v", got, first)
	}
}

func TestCrashAtAnyWriteOfAFailureLosesNoNotification(t *testing.T) {
	t.Parallel()
	play := func(w *world, arm func()) {
		ops := w.addSink("ops", http.StatusOK)
		e, pod := w.running(notifying)
		arm()
		w.node.exit(pod, exit{code: 3})
		first := ops.awaitFirst(http.StatusOK)
		e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
		e.awaitNothingPending()
		for _, again := range ops.events(http.StatusOK) {
			expect.Equal(w.t, "the ID", again.ID, first.ID)
		}
	}
	// The outcome, two finalizers and the delivery.
	for i := range 4 {
		for when, f := range map[string]fault{"before": crash, "after": after(crash)} {
			t.Run(fmt.Sprintf("%s write %d", when, i+1), func(t *testing.T) {
				w := newWorld(t)
				var crashed *rule
				play(w, func() { crashed = w.manager.nth(i+1, writes, f) })
				w.awaitHits(crashed, 1)
			})
		}
	}
}

func TestTheNotificationOfADeletedEngineOutlastsTheManager(t *testing.T) {
	w := newWorld(t)
	ops := w.addSink("ops", http.StatusServiceUnavailable)
	e := w.apply(notifying)
	e.fail()
	w.delete(e.RunEngine)
	e.await("a word on its deletion", says("until its notifications are sent"))
	w.manager.whileDown(func() { ops.code.Store(http.StatusOK) })
	expect.Equal(t, "the type", ops.awaitFirst(http.StatusOK).Type, "dev.runengine.Failed")
	w.awaitGone(e.RunEngine)
}

func TestAKilledEngineGoesAtOnceAndItsNotificationStillArrives(t *testing.T) {
	w := newWorld(t)
	ops := w.addSink("ops", http.StatusServiceUnavailable)
	e := w.apply(notifying)
	e.fail()
	e.setState(v1alpha1.EngineStateKill)
	w.delete(e.RunEngine)
	w.awaitGone(e.RunEngine)
	expect.Contains(t, "the trace", w.awaitEvent(e.RunEngine, v1alpha1.EventNotificationUnsent), "Failed for run 1")
	ops.code.Store(http.StatusOK)
	expect.Equal(t, "the type", ops.awaitFirst(http.StatusOK).Type, "dev.runengine.Failed")
}

func TestARefusedNotificationShowsInTheStatusAndAnEvent(t *testing.T) {
	w := newWorld(t)
	w.addSink("ops", http.StatusGone)
	e := w.apply(notifying)
	e.fail()
	status := e.await("it to be given up", func(s v1alpha1.RunEngineStatus) bool { return len(s.Notify.Pending) == 0 })
	expect.Equal(t, "the problems", status.Notify.Problems, []v1alpha1.SinkProblem{{Sink: "ops", State: v1alpha1.SinkGivenUp, Message: "The sink answered 410 Gone."}})
	w.eventually("the event", func() bool { return len(filter(slices.Collect(maps.Keys(e.events())), isGivenUp)) == 1 })
}

func isGivenUp(event string) bool { return strings.Contains(event, v1alpha1.EventNotificationGivenUp) }

func TestEachSinkHearsOnceOfEachRequestThatAwaitsApproval(t *testing.T) {
	const requests = 15
	w := newWorld(t)
	ops, late := w.addSink("ops", http.StatusOK), w.addSink("late", 0)
	ann, bob := w.staffed()
	e := w.apply(underApproval.Spec(func(s *v1alpha1.RunEngineSpec) { s.Notify = []v1alpha1.Subscription{{To: "ops"}, {To: "late"}} }))
	before := e.awaitAnswer().ApprovalDigest
	var all []errand
	for i := range requests {
		all = append(all, ann.ask(e, fmt.Sprint("r", i)))
	}
	awaitNotified := func(want ...string) {
		for _, request := range all {
			w.eventually(fmt.Sprint(request.Name, " to have notified ", want), func() bool { return w.refresh(request.RunRequest) && slices.Equal(request.Status.Notified, want) })
		}
	}
	awaitNotified("ops")
	w.manager.whileDown(func() { late.code.Store(http.StatusOK) })
	awaitNotified("ops", "late")
	bob.approve(all[0])
	e.complete(1)
	e.edit(func(s *v1alpha1.RunEngineSpec) { s.Notify = s.Notify[:1] })
	expect.Equal(t, "what is to be approved", e.awaitAnswer().ApprovalDigest, before)
	w.settle()
	for _, got := range [][]sentEvent{ops.events(http.StatusOK), late.events(http.StatusOK)} {
		expect.Equal(t, "events", len(got), requests)
		for _, request := range all {
			expect.Equal(t, "events for "+request.Name, len(filter(got, func(e sentEvent) bool { return e.ID == string(request.UID) && e.Subject == "runrequests/"+request.Name })), 1)
		}
		expect.Contains(t, "the message", got[0].Data.Message, "ann asks for a run: INC-204")
	}
}

func TestASinkHearsOfAnEngineThatTheManagerCannotRead(t *testing.T) {
	w := newWorld(t)
	ops := w.addSink("ops", http.StatusOK)
	// A status that only tells of a failing call answers no spec.
	w.waive(conditionsAreCurrent)
	refused := w.manager.always(calls("get", "runengines"), refuse(apierrors.NewForbidden(enginesResource, "", io.EOF)))
	e := w.apply(notifying.Command(strings.Repeat("x", trim.MaxInputBytes)).Spec(func(s *v1alpha1.RunEngineSpec) { s.DegradedAfterSeconds = new(int32(1)) }))
	expect.Contains(t, "the message", ops.awaitFirst(http.StatusOK).Data.Message, "The manager is refused")
	w.eventually("nothing to be pending", func() bool { return w.refresh(e.RunEngine) && len(e.Status.Notify.Pending) == 0 })
	refused.lift()
	e.complete(1)
	// A pod that takes over a second to start is told too.
	told := slices.DeleteFunc(ops.events(http.StatusOK), func(event sentEvent) bool { return !strings.Contains(event.Data.Message, "The manager is refused") })
	expect.Equal(t, "how often it was told", len(told), 1)
}

func TestASinkHearsOfAScheduledRunThatHangs(t *testing.T) {
	w := newWorld(t)
	ops := w.addSink("ops", http.StatusOK)
	e := w.apply(every("1s").Spec(func(s *v1alpha1.RunEngineSpec) { s.Notify = notifying.Build().Spec.Notify }))
	pod := e.start(1)
	e.await("five skipped ticks", func(s v1alpha1.RunEngineStatus) bool { return s.Schedule.SkippedInARow >= 5 })
	sent := ops.awaitFirst(http.StatusOK)
	expect.Equal(t, "the event", []string{sent.Type, sent.Subject}, []string{"dev.runengine.Stuck", "schedule"})
	e.awaitNothingPending()
	// A slow start can skip a row of ticks of its own.
	told, skipped := len(ops.events(http.StatusOK)), e.Status.Schedule.SkippedInARow
	e.await("three more", func(s v1alpha1.RunEngineStatus) bool { return s.Schedule.SkippedInARow >= skipped+3 })
	e.setCron("@every 1h")
	e.succeed(1, pod)
	e.awaitNothingPending()
	expect.Equal(t, "how often it was told", len(ops.events(http.StatusOK)), told)
}
