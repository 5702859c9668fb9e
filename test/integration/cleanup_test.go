package integration

import (
	"fmt"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestPolicyDecidesAboutWhatHasFinished(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		policy v1alpha1.CleanupPolicy
		code   int32
		kept   bool
	}{
		{v1alpha1.CleanupPolicyRetain, 0, true},
		{v1alpha1.CleanupPolicyRetain, 1, true},
		{v1alpha1.CleanupPolicyDelete, 0, false},
		{v1alpha1.CleanupPolicyDelete, 1, false},
		{v1alpha1.CleanupPolicyDeleteOnSuccess, 0, false},
		{v1alpha1.CleanupPolicyDeleteOnSuccess, 1, true},
	} {
		t.Run(fmt.Sprintf("%s after exit %d", tc.policy, tc.code), func(t *testing.T) {
			w := newWorld(t)
			e, pod := w.running(plain.Cleanup(v1alpha1.CleanupSpec{Policy: tc.policy}))
			done, busy := e.spawnPod("done"), e.spawnPod("busy")
			job, jobPod := e.spawnJob("job")
			w.node.exit(done, exit{})
			w.completeJob(job, jobPod)

			w.node.exit(pod, exit{code: tc.code})
			w.node.terminate(busy, exit{code: sigterm})
			if !tc.kept {
				w.collectJob(job, jobPod)
			}
			s := e.await("the end", func(s v1alpha1.RunEngineStatus) bool { return s.Phase.Final() })
			expect.Equal(t, "exit code", s.ExitCode, &tc.code)
			if !tc.kept {
				w.expectGone(pod, done, job, jobPod)
				expect.Equal(t, "removed", s.Cleanup.Removed, map[string]int32{"Pod": 4, "Job": 1})
				return
			}
			w.expectKept(pod, done, job, jobPod)
			for _, kept := range []client.Object{pod, done, job} {
				if !slices.ContainsFunc(kept.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return owner.UID == e.UID }) {
					t.Errorf("%s would outlive the engine", kept.GetName())
				}
			}
		})
	}
}

func TestStopWaitsForSpawnedJobsAndTheirPods(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	job, jobPod := e.spawnJob("job")
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm})
	e.await("the wait for the Job's pod", says(jobPod.Name))

	w.node.terminate(jobPod, exit{code: sigterm})
	e.await("the wait for the Job", says("Job job"))
	w.collectJob(job, jobPod)
	expect.Equal(t, "removed", e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested).Cleanup.Removed, map[string]int32{"Pod": 2, "Job": 1})
}

func TestStopRemovesWhatADyingRunnerSpawns(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	e.setState(v1alpha1.EngineStateStop)
	w.awaitDeleting(pod)
	late := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "late", Labels: e.runLabel()}, Spec: podSpec()}
	w.create(late)
	w.node.terminate(pod, exit{code: sigterm})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	w.expectGone(late)
}

func TestGracePeriodThatPodsAreGiven(t *testing.T) {
	t.Parallel()
	own := plain.TerminationGracePeriod(45)
	for name, tc := range map[string]struct {
		engine          enginetest.EngineBuilder
		state           v1alpha1.EngineState
		runner, spawned int64
	}{
		"their own":      {own, v1alpha1.EngineStateStop, 45, 30},
		"their own of 0": {plain.TerminationGracePeriod(0), v1alpha1.EngineStateStop, 1, 30},
		"the engine's":   {own.Cleanup(v1alpha1.CleanupSpec{GracePeriodSeconds: new(int32(20))}), v1alpha1.EngineStateStop, 20, 20},
		"the engine's 0": {own.Cleanup(v1alpha1.CleanupSpec{GracePeriodSeconds: new(int32(0))}), v1alpha1.EngineStateStop, 1, 1},
		"Force":          {own.Cleanup(v1alpha1.CleanupSpec{Mode: v1alpha1.CleanupModeForce, GracePeriodSeconds: new(int32(20))}), v1alpha1.EngineStateStop, 1, 1},
		"kill":           {own, v1alpha1.EngineStateKill, 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			e, pod := w.running(tc.engine)
			_, jobPod := e.spawnJob("job")
			want := map[*corev1.Pod]int64{pod: tc.runner, e.spawnPod("child"): tc.spawned, jobPod: tc.spawned}
			e.setState(tc.state)
			for pod, seconds := range want {
				w.awaitDeleting(pod)
				expect.Equal(t, "grace period of "+pod.Name, pod.DeletionGracePeriodSeconds, &seconds)
			}
		})
	}
}

func TestForeignFinalizerIsNamedAndLeftAlone(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(impatient)
	w.addFinalizer(pod, foreignFinalizer)
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm})
	e.awaitStuck()
	e.await("the finalizer's name", says(foreignFinalizer))

	expect.Equal(t, "unconfirmed", unconfirmed(e.killUnconfirmed()), []string{"Pod " + pod.Name})
	w.refresh(pod)
	expect.Equal(t, "the pod's finalizers", pod.Finalizers, []string{foreignFinalizer})
}

func TestRefusedDeleteIsNamedAndRetried(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	outage := w.manager.always(calls("delete", "pods"), refuse(errInternal))
	e.setState(v1alpha1.EngineStateStop)
	e.await("the refusal", says(errInternal.Error()))
	outage.lift()
	w.node.terminate(pod, exit{code: sigterm})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
}

func TestNewRunWaitsForWhatTheLastOneRetained(t *testing.T) {
	w := newWorld(t)
	e, pod := w.completed(impatient)
	w.addFinalizer(pod, foreignFinalizer)
	e.setState(v1alpha1.EngineStateRestart)
	expect.Contains(t, "the message", e.awaitStuck().Message, pod.Name, foreignFinalizer)
	e.expectRunners("1.1")

	w.removeFinalizer(pod, foreignFinalizer)
	e.complete(2)
}

func TestCleanupTouchesOnlyTheRunsOwnObjects(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	other, otherRunner := w.running(enginetest.Engine("other").Image(image))
	otherJob, otherJobPod := other.spawnJob("job")
	ownJob, ownJobPod := e.spawnJob("own")
	bystanders := []client.Object{
		otherRunner, otherJob, otherJobPod, other.spawnPod("child"),
		w.startPod(metav1.ObjectMeta{Name: "same-name", Labels: map[string]string{v1alpha1.LabelEngine: e.Name}}),
		w.startPod(metav1.ObjectMeta{Name: "same-selector", Labels: ownJobPod.Labels}),
		w.startPod(metav1.ObjectMeta{Name: "elsewhere", Namespace: w.addNamespace(&corev1.Namespace{}), Labels: e.runLabel()}),
	}

	w.delete(e.RunEngine)
	w.node.terminate(pod, exit{code: sigterm})
	w.node.terminate(ownJobPod, exit{code: sigterm})
	w.collectJob(ownJob, ownJobPod)
	w.awaitGone(e.RunEngine)
	w.expectUntouched(bystanders...)
}
