package integration

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
)

func noFailingCall(s v1alpha1.RunEngineStatus) bool {
	return enginestate.Condition(&s, v1alpha1.ConditionRequestFailing).Type == ""
}

func TestPolicyOnEngineUpdatesIsQuotedAndTheRunStartsWhenItIsLifted(t *testing.T) {
	w := newWorld(t)
	lift := w.deny(admissionv1.Update, enginesResource, "true")
	e := w.apply(plain)
	e.await("the policy's words", says(policyWords))
	// Only the answer to that write has told the manager which tool made the engine.
	e.await("the tool's name", func(s v1alpha1.RunEngineStatus) bool { return s.Record.RequestedWith != "" })
	expect.Contains(t, "the event", w.awaitEvent(e, v1alpha1.EventRequestFailing), policyWords)
	e.expectRunners()
	w.expectUntouched(e.RunEngine)

	lift()
	e.complete(1)
	expect.Equal(t, "the refusal is gone", noFailingCall(e.Status) && !says(policyWords)(e.Status), true)
}

func TestRestartThatCannotBeAnsweredStillStopsTheRunner(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	lift := w.deny(admissionv1.Update, enginesResource, "true")
	e.setState(v1alpha1.EngineStateRestart)
	w.node.terminate(pod, exit{code: sigterm})
	e.await("the policy's words", func(s v1alpha1.RunEngineStatus) bool { return s.Phase.Final() && says(policyWords)(s) })

	lift()
	e.complete(2)
	e.expectRunners("1.1", "2.1")
}

func TestRefusedStatusIsToldInAnEvent(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	lift := w.deny(admissionv1.Update, schema.GroupResource{Group: enginesResource.Group, Resource: "runengines/status"}, "true")
	w.node.exit(pod, exit{})
	expect.Contains(t, "the event", w.awaitEvent(e, v1alpha1.EventStatusRefused), policyWords)
	lift()
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}

func TestStatusThatTheCRDWouldCutShortIsRefusedAndNotWrittenAgainAndAgain(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	olderCRD := w.manager.always(mentions(`"selector"`).and(about(e)), func(c *openCall) (*http.Response, error) {
		c.body = bytes.Replace(c.body, []byte(`"selector"`), []byte(`"newField"`), 1)
		return c.send()
	})
	w.node.exit(pod, exit{})
	expect.Contains(t, "the event", w.awaitEvent(e, v1alpha1.EventStatusRefused), `unknown field "status.newField"`)
	olderCRD.lift()
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}

func TestEachMissingRightIsNamedUntilItIsBack(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ verb, resource string }{
		{"list", "pods"}, {"patch", "pods"}, {"patch", "runengines"}, {"delete", "runengines"}, {"delete", "controllerrevisions"},
	} {
		t.Run(tc.verb+" "+tc.resource, func(t *testing.T) {
			w := newWorld(t)
			e, pod := w.running(plain.TTL(0).Retry(v1alpha1.RetrySpec{Limit: new(int32(1))}))
			w.node.exit(e.spawnPod("done"), exit{})
			refusal := w.withhold(tc.verb, tc.resource)
			w.node.exit(pod, exit{})
			e.await("the missing right", says(missingRight(tc.verb, tc.resource)))
			refusal.lift()
			w.awaitGone(e.RunEngine)
		})
	}
}

func TestStopNeedsNoRightThatIsOnlyForChecking(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		verb, resource string
		clean          metav1.ConditionStatus
	}{{"get", "runengines", metav1.ConditionTrue}, {"list", "events", metav1.ConditionTrue}, {"list", "jobs", metav1.ConditionFalse}} {
		t.Run(tc.verb+" "+tc.resource, func(t *testing.T) {
			w := newWorld(t)
			e, pod := w.running(impatient)
			w.withhold(tc.verb, tc.resource)
			e.setState(v1alpha1.EngineStateStop)
			w.awaitDeleting(pod)
			// It is bound from the start, or the manager could remove it before the node has it.
			late := e.pendingPod("late")
			late.Spec.NodeName = w.node.name
			w.create(late)
			w.node.terminate(late, exit{code: sigterm})
			w.node.terminate(pod, exit{code: sigterm})
			s := e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
			expectCondition(t, s, v1alpha1.ConditionCleanedUp, tc.clean)
			if tc.clean == metav1.ConditionFalse {
				expect.Contains(t, "the message", s.Message, missingRight(tc.verb, tc.resource))
			}
		})
	}
}

func TestVerdictWaitsForTheEventsThatItNeeds(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*engine, *rule){
		"until they can be read": func(e *engine, refusal *rule) {
			refusal.lift()
			e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
		},
		"or a kill gives up": func(e *engine, _ *rule) {
			e.setState(v1alpha1.EngineStateKill)
			e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerLost)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			refusal := w.withhold("list", "events")
			e, pod := w.running(plain.Runner(func(c *corev1.Container) {
				c.LivenessProbe = &corev1.Probe{ProbeHandler: corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"true"}}}}
			}))
			w.node.exit(pod, exit{})
			expect.Equal(t, "the phase", e.await("the missing right", says(missingRight("list", "events"))).Phase, v1alpha1.PhaseRunning)
			end(e, refusal)
		})
	}
}

func TestWaitingPodWhoseEventsCannotBeReadSaysSo(t *testing.T) {
	w := newWorld(t)
	w.withhold("list", "events")
	e := w.apply(plain)
	w.node.failSetup(e.runner(1, 1), "FailedMount", "no such Secret")
	e.await("the missing right", says(missingRight("list", "events")))
	e.complete(1)
	expect.Equal(t, "the refusal is gone", noFailingCall(e.Status), true)
}

func TestPodsThatAPolicyHoldsStarveNoOtherAndKillNamesThem(t *testing.T) {
	const held = 210
	w := newWorld(t)
	e, pod := w.running(plain.Cleanup(v1alpha1.CleanupSpec{StuckAfterSeconds: new(int32(0))}))
	for i := range held {
		w.create(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("held-", i), Labels: e.runLabel()}, Spec: podSpec()})
	}
	last := e.spawnPod("the-last")
	w.deny(admissionv1.Delete, podsResource, "oldObject.metadata.name.startsWith('held-')")
	since := w.manager.callsFromNow()
	e.setState(v1alpha1.EngineStateKill)
	w.node.terminate(pod, exit{code: sigterm})
	w.node.terminate(last, exit{code: sigterm})

	s := e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	expect.Contains(t, "the message", s.Message, "Gave up on Pod held-", policyWords)
	if named := len(s.Cleanup.Unconfirmed) + int(s.Cleanup.Omitted); named < held {
		t.Errorf("%d pods are named or counted, want %d", named, held)
	}
	// A pass that lists the pods once more may try 50 of them again.
	deletes, lists := len(filter(since(), calls("delete", "pods"))), len(filter(since(), calls("list", "pods")))
	if deletes > held+2+50*lists/2 {
		t.Errorf("%d deletes with %d lists", deletes, lists)
	}
	w.waive(finishedMeansDead)
}

// slowly answers as a webhook does that takes its time to say no.
func slowly(then fault) fault {
	return func(c *openCall) (*http.Response, error) {
		select {
		case <-time.After(2 * time.Second):
		case <-c.raw.Context().Done():
		}
		return then(c)
	}
}

var errWebhook = apierrors.NewBadRequest(`admission webhook "guard.example" denied the request: ` + policyWords)

func TestSlowRefusalsAreShownBeforeAllHaveBeenTried(t *testing.T) {
	const held = 60
	w := newWorld(t)
	e, pod := w.running(plain)
	for i := range held {
		w.create(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("held-", i), Labels: e.runLabel()}, Spec: podSpec()})
	}
	webhook := w.manager.always(calls("delete", "pods"), slowly(refuse(errWebhook)))
	w.node.exit(pod, exit{})
	e.await("the webhook's words", says(policyWords))
	made := w.manager.allCalls()
	told := slices.IndexFunc(made, calls("update", "runengines/status").and(mentions(policyWords)))
	if tried := len(filter(made[:told], calls("delete", "pods"))); tried >= held {
		t.Errorf("the status told after %d deletes", tried)
	}
	webhook.lift()
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}

func TestEnginesWhoseCallsHangLeaveRoomForTheOthers(t *testing.T) {
	w := newWorld(t, withManagerOptions(lifecycle.Options{Workers: 2}))
	ofSlow := calls("create", "pods").and(mentions("slow-"))
	first := w.manager.always(ofSlow, slowly(refuse(errInternal)))
	hang, resume := pause()
	defer resume()
	second := w.manager.always(ofSlow, hang)
	for _, e := range []*engine{w.apply(enginetest.Engine("slow-a").Image(image)), w.apply(enginetest.Engine("slow-b").Image(image))} {
		e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonPodRefused)
	}
	first.lift()
	w.awaitHits(second, 1)
	w.completed(plain)
	w.settle()
	expect.Equal(t, "calls that hang", second.hits.Load(), 1)
}

func TestOrphanedPodIsReleasedOnlyAfterItsSavedInputsAreGone(t *testing.T) {
	w := newWorld(t)
	w.waive(teardownIsNotSkipped)
	e, pod := w.running(plain.Teardown(undo))
	refusal := w.withhold("delete", "controllerrevisions")
	w.manager.whileDown(func() {
		w.update(e.RunEngine, func() { e.Finalizers = nil })
		w.delete(e.RunEngine)
	})
	expect.Contains(t, "the event", w.awaitEvent(pod, v1alpha1.EventRequestFailing), missingRight("delete", "controllerrevisions"))
	// Nor does the pod hold up the next engine of that name.
	w.completed(plain)
	expect.Equal(t, "the pod's finalizers", w.refresh(pod) && len(pod.Finalizers) == 1, true)

	refusal.lift()
	w.node.exit(pod, exit{})
	w.eventually("the pod's release", func() bool { return w.refresh(pod) && len(pod.Finalizers) == 0 })
	expect.Equal(t, "revisions", len(w.revisions()), 0)
}

func TestInputsSavedJustBeforeRetryLimitIsLoweredAreDropped(t *testing.T) {
	w := newWorld(t)
	held, resume := pause()
	save := w.manager.once(calls("create", "controllerrevisions"), held)
	e := w.apply(plain.Retry(v1alpha1.RetrySpec{Limit: new(int32(1))}))
	w.awaitHits(save, 1)
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Retry.Limit = new(int32(0)) })
	resume()
	e.complete(1)
	expect.Equal(t, "revisions", len(w.revisions()), 0)
}

func TestEventsOfATerminatingNamespaceAreNoErrors(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.delete(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: w.namespace}})
	refused := func(n int) func() bool {
		return func() bool {
			return len(filter(w.manager.allCalls(), func(r call) bool { return r.resource == "events" && r.code == http.StatusForbidden })) >= n
		}
	}
	w.eventually("the namespace to refuse", func() bool {
		return admin.Create(w.ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: "probe"}}, client.DryRunAll) != nil
	})
	e.succeed(1, pod)
	w.eventually("an event to be refused", refused(1))
	e.setState(v1alpha1.EngineStateRestart)
	w.eventually("more to be refused", refused(2))
	expect.Equal(t, "errors", filter(managerLog.errorsIn(w.namespace), func(line string) bool { return strings.Contains(line, "rejected event") }), nil)
}

func TestLargeEngineIsStoppedAndTornDownWithoutTheRightToGetIt(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Env("A", bulk[0]).Teardown(undo))
	w.withhold("get", "runengines")
	e.setState(v1alpha1.EngineStateKill)
	w.node.terminate(pod, exit{code: sigterm})
	e.tearDown(1)
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
}

func TestEnginesWhoseStatusHangsLeaveAWorkerToTheOthers(t *testing.T) {
	w := newWorld(t, withManagerOptions(lifecycle.Options{Workers: 2}))
	ofSlow := calls("update", "runengines/status").and(mentions("slow-"))
	for _, name := range []string{"slow-a", "slow-b"} {
		w.manager.once(ofSlow.and(mentions(name)), slowly(refuse(errInternal)))
	}
	hang, resume := pause()
	defer resume()
	hanging := w.manager.always(ofSlow, hang)
	w.apply(enginetest.Engine("slow-a").TemplateRef("absent"))
	w.apply(enginetest.Engine("slow-b").TemplateRef("absent"))
	w.awaitHits(hanging, 1)
	w.completed(plain)
	w.settle()
	expect.Equal(t, "calls that hang", hanging.hits.Load(), 1)
}
