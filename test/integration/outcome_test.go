package integration

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestRunnersExitDecidesTheOutcome(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		exit   exit
		phase  v1alpha1.Phase
		reason v1alpha1.Reason
		words  string
	}{
		"success":           {exit{message: "42 rows"}, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded, "exited 0"},
		"failure":           {exit{code: 3, message: "no such table"}, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed, "no such table"},
		"out of memory":     {exit{code: 137, reason: "OOMKilled"}, v1alpha1.PhaseFailed, v1alpha1.ReasonOOMKilled, "memory"},
		"command not found": {exit{code: 128, reason: "StartError", message: `exec: "nope": not found`}, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed, "nope"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e := w.apply(plain)
			pod := e.runner(1, 1)
			w.node.exit(pod, tc.exit)

			s := e.awaitEnd(1, tc.phase, tc.reason)
			expect.Contains(t, "the message", s.Message, pod.Name, tc.words)
			expect.Equal(t, "exit code", s.ExitCode, &tc.exit.code)
			expect.Equal(t, "pod", s.PodName, pod.Name)
			attempt := s.Attempts[0]
			expect.Equal(t, "node, image and output", []string{attempt.Node, attempt.Image, attempt.Output}, []string{w.node.name, image, tc.exit.message})
			if attempt.StartTime != nil && attempt.StartTime.Before(&e.CreationTimestamp) {
				t.Errorf("the attempt started at %v, before its engine existed", attempt.StartTime)
			}
			e.expectRunners("1.1")
		})
	}
}

func TestFailedInitContainerIsNamedWithItsOutput(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.InitContainer("fetch", image))
	pod := e.runner(1, 1)
	w.node.exit(pod, exit{container: "fetch", code: 7, message: "no route to host"})

	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInitFailed)
	expect.Contains(t, "the message", s.Message, "fetch", "code 7", "no route to host")
	expect.Equal(t, "the runner's exit code", s.ExitCode, nil)
	expect.Equal(t, "mayHaveStarted", s.MayHaveStarted, true)
	w.expectKept(pod)
}

func TestRunCompletesOnceItsSidecarIsStopped(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Container("proxy", image))
	w.node.exit(pod, exit{})
	e.awaitPhase(1, v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerSucceeded)
	w.node.enforceDeadline(pod, exit{code: sigterm})

	s := e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "exit code", s.ExitCode, new(int32(0)))
	w.expectKept(pod)
}

func TestPodIsDeletedWhenItsDeadlineIsRefused(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Container("proxy", image))
	w.manager.always(calls("patch", "pods").and(mentions("activeDeadlineSeconds")), refuse(errQuota))
	w.node.exit(pod, exit{})
	w.node.terminate(pod, exit{code: sigterm})
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}

func TestNativeSidecarsExitDoesNotCount(t *testing.T) {
	w := newWorld(t)
	_, pod := w.completed(plain.NativeSidecar("proxy", image))
	w.expectKept(pod)
	expect.Equal(t, "deadline", pod.Spec.ActiveDeadlineSeconds, nil)
}

func TestOnlyTheRunnerContainerEndsTheRun(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Container("tests", image).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.RunnerContainer = "tests" }))
	w.node.exit(pod, exit{container: enginetest.RunnerName, code: 1})
	w.settle()
	expect.Equal(t, "phase", e.awaitAnswer().Phase, v1alpha1.PhaseRunning)
	w.node.exit(pod, exit{container: "tests"})
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}

func TestKubeletEvictionIsNotSuccess(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	signalled := time.Now()
	// Nothing comes between these two: the manager waits only seconds for the final phase, as the tests of Judge show.
	w.node.kill(pod, exit{at: signalled.Add(time.Second)})
	w.node.fail(pod, "Evicted", "The node was low on resource: memory.", disruptionTarget(corev1.PodReasonTerminationByKubelet, signalled))

	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonDisrupted)
	expect.Contains(t, "the message", s.Message, "low on resource: memory")
	expect.Equal(t, "exit code", s.ExitCode, new(int32(0)))
}

func TestExitZeroAfterAQuietKillIsNotSuccess(t *testing.T) {
	t.Parallel()
	probed := plain.Runner(func(c *corev1.Container) {
		c.LivenessProbe = &corev1.Probe{ProbeHandler: corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"/alive"}}}}
	})
	limited := plain.Runner(func(c *corev1.Container) {
		c.Resources.Limits = corev1.ResourceList{corev1.ResourceEphemeralStorage: resource.MustParse("1Mi")}
	})
	t.Run("failed probe", func(t *testing.T) {
		w := newWorld(t)
		e, pod := w.running(probed)
		w.node.event(pod, enginetest.RunnerName, "Killing", "Container runner failed liveness probe")
		w.node.exit(pod, exit{})
		expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed).Message, "liveness probe")
	})
	t.Run("storage eviction", func(t *testing.T) {
		w := newWorld(t)
		e, pod := w.running(limited)
		w.node.event(pod, "", "Evicted", "Pod ephemeral local storage usage exceeds the total limit of containers 1Mi.")
		w.node.kill(pod, exit{})
		w.node.finish(pod)
		expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonDisrupted).Message, "ephemeral local storage")
	})
	t.Run("unless only a sidecar was killed", func(t *testing.T) {
		w := newWorld(t)
		e, pod := w.running(probed.NativeSidecar("proxy", image))
		w.manager.whileDown(func() { w.node.exit(pod, exit{}) })
		e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	})
	t.Run("even if events cannot be read at first", func(t *testing.T) {
		w := newWorld(t)
		e, pod := w.running(probed)
		w.manager.once(calls("list", "events"), refuse(errInternal))
		w.node.kill(pod, exit{})
		w.node.finish(pod)
		e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	})
}

func TestTemplatesOwnDeadlineTimesTheRunOut(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Pod(func(pod *corev1.PodSpec) { pod.ActiveDeadlineSeconds = new(int64(60)) }))
	w.node.enforceDeadline(pod, exit{at: pod.Status.StartTime.Add(61 * time.Second)})
	expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonTimedOut).Message, "activeDeadlineSeconds")
}

func TestPodThatNeverStartedIsDisrupted(t *testing.T) {
	t.Parallel()
	refused := func(reason string) func(*world, *corev1.Pod) {
		return func(w *world, pod *corev1.Pod) { w.node.refuse(pod, reason, "the node cannot take it") }
	}
	deletedWhile := func(reason string) func(*world, *corev1.Pod) {
		return func(w *world, pod *corev1.Pod) {
			w.node.wait(pod, reason, "")
			w.delete(pod)
			w.node.terminate(pod, exit{})
		}
	}
	for name, tc := range map[string]struct {
		engine enginetest.EngineBuilder
		end    func(*world, *corev1.Pod)
		words  string
	}{
		"refused for cpu":            {plain, refused("OutOfcpu"), "OutOfcpu"},
		"refused for storage":        {plain, refused("OutOfephemeral-storage"), "OutOfephemeral-storage"},
		"refused by a plugin":        {plain, refused("UnexpectedAdmissionError"), "the node cannot take it"},
		"deleted while unscheduled":  {plain, func(w *world, pod *corev1.Pod) { w.delete(pod) }, "deleted"},
		"deleted while creating":     {plain, deletedWhile("ContainerCreating"), "deleted"},
		"deleted while initializing": {plain.InitContainer("fetch", image), deletedWhile("PodInitializing"), "deleted"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e := w.apply(tc.engine.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Retry.StartLimit = new(int32(0)) }))
			pod := e.runner(1, 1)
			tc.end(w, pod)

			s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonDisrupted)
			expect.Contains(t, "the message", s.Message, pod.Name, tc.words)
			expect.Equal(t, "mayHaveStarted", s.MayHaveStarted, false)
			expect.Equal(t, "exit code", s.ExitCode, nil)
		})
	}
}
