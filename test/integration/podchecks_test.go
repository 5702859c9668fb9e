package integration

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
)

func (e *engine) addCheck(check v1alpha1.PodCheck) {
	e.w.t.Helper()
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.PodChecks = append(spec.PodChecks, check) })
}

func onPullError(action v1alpha1.PodCheckAction, grace int32) v1alpha1.PodCheck {
	return v1alpha1.PodCheck{Name: "pull", Source: v1alpha1.SourceWaiting, Reason: "ErrImagePull|ImagePullBackOff", GracePeriodSeconds: grace, Action: action}
}

func TestPodCheckFiresWhenItsGracePeriodIsOver(t *testing.T) {
	w := newWorld(t)
	e, pod := w.pullFailing(eager)
	since := e.Status.Findings[0].Since
	e.addCheck(onPullError(v1alpha1.ActionFail, 2))
	w.node.terminate(pod, exit{})

	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonPodCheckFailed)
	expect.Contains(t, "the message", s.Message, `Pod check "pull"`, "manifest unknown")
	expect.Equal(t, "attempts", attemptOutcomes(s), []v1alpha1.Reason{v1alpha1.ReasonPodCheckFailed})
	if s.FinishTime.Time.Before(since.Add(2 * time.Second)) {
		t.Errorf("the run ended at %s, inside the grace period that began at %s", s.FinishTime, since)
	}
}

func TestPullThatSucceedsInsideTheGracePeriodCompletes(t *testing.T) {
	w := newWorld(t)
	e, _ := w.pullFailing(plain)
	expect.Equal(t, "rule", e.Status.Findings[0].PodCheck, "image-pull")

	pod := e.start(1)
	expect.Equal(t, "findings", e.Status.Findings, nil)
	expect.Equal(t, "attempts", e.succeed(1, pod).Attempt, 1)
}

func TestClockSurvivesARestartAndFlapping(t *testing.T) {
	w := newWorld(t)
	e, pod := w.pullFailing(plain)
	first := e.Status.Findings[0]
	// A new clock would show a later second.
	w.settle()

	w.manager.whileDown(func() { w.node.wait(pod, "ImagePullBackOff", "backing off") })
	expect.Equal(t, "deadline after a restart", e.await("the back-off", says("backing off")).Findings[0].Deadline, first.Deadline)
	w.node.wait(pod, "ErrImagePull", "still unknown")
	expect.Equal(t, "deadline after flapping", e.await("the next pull", says("still unknown")).Findings[0].Deadline, first.Deadline)

	w.node.wait(pod, "CreateContainerConfigError", "no secret")
	if next := e.await("the next fault", says("no secret")).Findings[0]; !next.Since.After(first.Since.Time) {
		t.Errorf("another fault kept the clock of %s", first.Since)
	}
}

func TestSilentNodesPodIsRetriedOnlyOnceItIsKnownDead(t *testing.T) {
	w := newWorld(t)
	e := w.apply(eager.PodCheck(v1alpha1.PodCheck{Name: "silent", Source: v1alpha1.SourceSilent, GracePeriodSeconds: 1, Action: v1alpha1.ActionRetry}))
	pod := e.runner(1, 1)
	w.node.bind(pod)

	w.awaitDeleting(pod)
	expect.Contains(t, "the message", e.awaitPhase(1, v1alpha1.PhaseFinalizing, v1alpha1.ReasonPodCheckFailed).Message, `Pod check "silent"`, w.node.name, pod.Name)
	e.expectRunners("1.1")

	// The next pod is silent for a moment too.
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.PodChecks[0].GracePeriodSeconds = 3600 })
	w.node.terminate(pod, exit{})
	expect.Equal(t, "retries", e.succeed(1, e.runner(1, 2)).Retries, v1alpha1.RetryStatus{StartLimit: 1})
}

func TestPodThatMayHaveStartedAfterACheckIsNotRetried(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*world, *corev1.Pod){
		"it starts while it is deleted": func(w *world, pod *corev1.Pod) {
			w.node.start(pod)
			w.node.terminate(pod, exit{})
		},
		"it starts and exits 0 unseen": func(w *world, pod *corev1.Pod) {
			w.manager.whileDown(func() {
				w.node.exit(pod, exit{})
				w.node.remove(pod)
			})
		},
		"it is removed with its node": (*world).collect,
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e := w.apply(eager.PodCheck(onPullError(v1alpha1.ActionRetry, 0)))
			pod := e.runner(1, 1)
			w.node.wait(pod, "ErrImagePull", "")
			w.awaitDeleting(pod)
			end(w, pod)

			s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonPodCheckFailed)
			expect.Equal(t, "mayHaveStarted", s.MayHaveStarted, true)
			expect.Equal(t, "attempts", s.Attempt, 1)
		})
	}
}

func TestOnlyACheckForAllPodsActsOnSpawnedOnes(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.PodCheck(onPullError(v1alpha1.ActionFail, 0)))
	worker := e.spawnPending("worker")
	w.node.wait(worker, "ErrImagePull", "manifest unknown")
	s := e.await("the worker's error", says("manifest unknown"))
	expect.Equal(t, "phase", s.Phase, v1alpha1.PhaseRunning)
	expect.Equal(t, "pods", podStates(s), []string{"worker spawned Error", pod.Name + " runner Running"})

	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.PodChecks[0].AppliesTo = v1alpha1.AppliesToAllPods })
	w.node.enforceDeadline(pod, exit{code: sigterm})
	w.node.terminate(worker, exit{})
	expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonPodCheckFailed).Message, "pod worker", "manifest unknown")
}

func TestManagersRulesReplaceTheDefaultsAndFollowTheEngines(t *testing.T) {
	w := newWorld(t, withManagerOptions(lifecycle.Options{PodChecks: []v1alpha1.PodCheck{onPullError(v1alpha1.ActionFail, 0)}}))
	e := w.apply(plain.PodCheck(v1alpha1.PodCheck{Name: "outage", Source: v1alpha1.SourceWaiting, Message: "503", Action: v1alpha1.ActionWait}))
	pod := e.runner(1, 1)

	w.node.wait(pod, "InvalidImageName", "not a name")
	expect.Equal(t, "rule for a bad name", e.awaitPhase(1, v1alpha1.PhaseInitialized, "InvalidImageName").Findings[0].PodCheck, "")
	w.node.wait(pod, "ErrImagePull", "status 503")
	expect.Equal(t, "rule for an outage", e.awaitPhase(1, v1alpha1.PhaseInitialized, "ErrImagePull").Findings[0].PodCheck, "outage")
	w.node.wait(pod, "ErrImagePull", "status 404")
	w.node.terminate(pod, exit{})
	expect.Equal(t, "rule that fired", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonPodCheckFailed).Attempts[0].PodCheck.Name, "pull")
}

func TestBadPatternIsInvalidBeforeAnyPodAndCanBeCorrected(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.PodCheck(v1alpha1.PodCheck{Name: "typo", Source: v1alpha1.SourceWaiting, Reason: "Err(", Action: v1alpha1.ActionFail}))
	expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec).Message, `"typo"`, "reason", "Err(")

	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.PodChecks[0].Reason = "Err.*" })
	e.complete(2)
	e.expectRunners("2.1")
}
