package integration

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestSetupFailureIsShownFromItsEventAndRetried(t *testing.T) {
	t.Parallel()
	for reason, tc := range map[string]struct{ message, rule string }{
		"FailedCreatePodSandBox": {"no IP addresses available: 100%s used", "network"},
		"FailedMount":            {`configmap "settings" not found`, "volume"},
	} {
		t.Run(reason, func(t *testing.T) {
			w := newWorld(t)
			e := w.apply(eager)
			pod := e.runner(1, 1)
			w.node.failSetup(pod, reason, tc.message)

			s := e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.Reason(reason))
			expect.Contains(t, "the message", s.Message, pod.Name, tc.message, `Pod check "`+tc.rule)
			expect.Equal(t, "pods", podStates(s), []string{pod.Name + " runner Preparing"})

			e.addCheck(v1alpha1.PodCheck{Name: "now", Source: v1alpha1.SourceEvent, Reason: reason, Action: v1alpha1.ActionRetry})
			w.node.terminate(pod, exit{})
			s = e.succeed(1, e.runner(1, 2))
			expect.Contains(t, "the message", s.Attempts[0].Message, `Pod check "now"`, tc.message)
			expect.Equal(t, "retries", s.Retries, v1alpha1.RetryStatus{StartLimit: 1})
		})
	}
}

func podStates(status v1alpha1.RunEngineStatus) []string {
	var states []string
	for _, pod := range status.Pods {
		states = append(states, fmt.Sprint(pod.Name, " ", pod.Role, " ", pod.State))
	}
	return states
}

func TestEventsAreReadOnlyForPodsThatWaitWithoutSayingWhy(t *testing.T) {
	w := newWorld(t)
	w.running(enginetest.Engine("running").Image(image))
	w.pullFailing(enginetest.Engine("pulling").Image(image))
	since := w.manager.callsFromNow()
	// This pod is the youngest, so the others would have been read by the time that it is.
	e := w.apply(plain)
	pod := e.runner(1, 1)
	w.node.failSetup(pod, "FailedMount", "no such volume")
	e.await("the mount failure", says("no such volume"))

	for _, r := range filter(since(), func(r call) bool { return r.resource == "events" && (r.verb == "list" || r.verb == "watch") }) {
		expect.Equal(t, "read of events", r.verb+" "+r.query.Get("fieldSelector"), "list involvedObject.uid="+string(pod.UID))
	}
	e.start(1)
	expect.Equal(t, "findings", e.Status.Findings, nil)
}

func TestLongPendingPodDegradesOnceAndRecovers(t *testing.T) {
	t.Parallel()
	for conditionType, hold := range map[string]func(*world, *corev1.Pod, string){
		v1alpha1.ConditionPodPendingDegraded:       (*world).leaveUnschedulable,
		v1alpha1.ConditionContainerWaitingDegraded: func(w *world, pod *corev1.Pod, cause string) { w.node.wait(pod, "ErrImagePull", cause) },
		v1alpha1.ConditionNetworkingDegraded:       func(w *world, pod *corev1.Pod, cause string) { w.node.failSetup(pod, "NetworkNotReady", cause) },
	} {
		t.Run(conditionType, func(t *testing.T) {
			w := newWorld(t)
			e := w.apply(plain)
			pod := e.runner(1, 1)
			hold(w, pod, "the cause")
			e.await("the cause", says("the cause"))
			e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.DegradedAfterSeconds = new(int32(2)) })

			s := e.await(conditionType, isTrue(conditionType))
			expect.Contains(t, "the message", enginestate.Condition(&s, conditionType).Message, pod.Name, pod.Spec.NodeName, "the cause", pod.CreationTimestamp.UTC().Format(time.RFC3339))
			e.expectEvents("Normal RunStarted", "Warning Degraded")
			w.manager.restart()
			w.settle()
			w.expectUntouched(e.RunEngine)

			e.start(1)
			expectCondition(t, e.Status, conditionType, metav1.ConditionFalse)
			e.expectEvents("Normal RunStarted", "Warning Degraded")
		})
	}
}

func isTrue(conditionType string) func(v1alpha1.RunEngineStatus) bool {
	return func(s v1alpha1.RunEngineStatus) bool {
		return enginestate.Condition(&s, conditionType).Status == metav1.ConditionTrue
	}
}

func TestEachEpisodeOfDegradationHasItsEvent(t *testing.T) {
	w := newWorld(t)
	e, _ := w.running(plain)
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.DegradedAfterSeconds = new(int32(1)) })
	for _, name := range []string{"first", "second"} {
		worker := e.spawnPending(name)
		s := e.await("the pending worker", isTrue(v1alpha1.ConditionPodPendingDegraded))
		expect.Contains(t, "the message", enginestate.Condition(&s, v1alpha1.ConditionPodPendingDegraded).Message, name)
		w.node.start(worker)
		e.await("the recovery", func(s v1alpha1.RunEngineStatus) bool { return !isTrue(v1alpha1.ConditionPodPendingDegraded)(s) })
	}
	e.expectEvents("Normal RunStarted", "Warning Degraded", "Warning Degraded")
}

func (e *engine) pendingPod(name string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: e.Namespace, Name: name, Labels: e.runLabel()}, Spec: podSpec()}
}

func (e *engine) spawnPending(name string) *corev1.Pod {
	e.w.t.Helper()
	pod := e.pendingPod(name)
	e.w.create(pod)
	return pod
}

func TestThousandPodsKeepTheStatusSmallAndItsWritesFew(t *testing.T) {
	const workers = 1000
	w := newWorld(t)
	e, _ := w.running(plain)
	since := w.manager.callsFromNow()
	var group errgroup.Group
	group.SetLimit(4)
	for i := range workers {
		group.Go(func() error { return admin.Create(w.ctx, e.pendingPod(fmt.Sprint("worker-", i))) })
	}
	w.must(group.Wait())

	s := e.await("all pods to be counted", says("1000 of 1001 pods are not ready"))
	expect.Equal(t, "pods listed", len(s.Pods), 20)
	encoded, err := json.Marshal(s)
	w.must(err)
	if len(encoded) > 16<<10 {
		t.Errorf("the status has %d bytes, want at most 16 KiB", len(encoded))
	}
	if written := len(filter(since(), writes)); written > workers/4 {
		t.Errorf("%d writes for %d pods, want far fewer", written, workers)
	}
}

func TestJobThatHidesItsPodsGetsAHint(t *testing.T) {
	w := newWorld(t)
	e, _ := w.running(plain)
	job, _ := e.spawnJob("workers")
	expect.Contains(t, "the message", e.await("the hint", says("Job workers")).Message, v1alpha1.EnvLabel, "spec.template.metadata.labels")

	w.delete(job, client.PropagationPolicy(metav1.DeletePropagationBackground))
	e.await("the hint to go", func(s v1alpha1.RunEngineStatus) bool { return !says("Job workers")(s) })
}
