package features

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	ft "github.com/runengine/runengine/pkg/lifecycle/internal/featuretest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

func TestNoEntryChangesWhatItIsGiven(t *testing.T) {
	reported := ft.WithPod(func(pod *corev1.Pod) {
		pod.Annotations[v1alpha1.AnnotationReport] = `{"kind":"RunReport","targets":[{"kind":"Node","name":"n","state":"Changed"}]}`
	})
	exited := ft.WithPod(pt.Exited("runner", 1, "Error", "last words"), pt.Phase(corev1.PodFailed, ""))
	finalizing := ft.WithStatus(func(s *v1alpha1.RunEngineStatus) {
		s.Phase, s.Reason, s.Inputs.Teardown = v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerFailed, true
	})
	tearingDown := ft.WithStatus(func(s *v1alpha1.RunEngineStatus) {
		s.Teardown = &v1alpha1.TeardownStatus{State: v1alpha1.TeardownRunning, Try: 1, PodUID: "pod"}
	})
	secondRun := ft.WithStatus(func(s *v1alpha1.RunEngineStatus) { s.Run, s.Cleanup = 2, &v1alpha1.CleanupStatus{} })
	for _, changes := range [][]ft.Change{
		{reported}, {exited}, {secondRun}, {finalizing, reported}, {finalizing, exited}, {finalizing, tearingDown}, {finalizing, tearingDown, exited},
	} {
		p := Points()
		own := []decide.Entry{attempt.Follow, attempt.PreviousRunGone, attempt.ResourcesSweepable, attempt.WorkersCannotBePlaced, attempt.RetryWithdrawn, attempt.NoteEnd, attempt.Sweep}
		for _, entry := range slices.Concat(own, p.Deadlines, p.Permits, p.Checks, p.Reserves, p.Interruptions, p.BeforeSweep, p.AfterSweep) {
			v := ft.Running(t, changes...)
			v.Points = p
			ft.Ask(t, v, entry)
		}
	}
}

func TestAStopComesBeforeTheTimeout(t *testing.T) {
	v := ft.Running(t, ft.At(60), ft.WithSpec(func(s *v1alpha1.RunEngineSpec) {
		s.TimeoutSeconds, s.EngineState = new(int32(60)), v1alpha1.EngineStateStop
	}))
	v.Points = Points()
	if got := ft.Ask(t, v, v.Points.Interruptions...); got.Reason != v1alpha1.ReasonStopRequested {
		t.Errorf("got %q", got.Reason)
	}
}

func TestTheTimeoutLeavesOutAWaitForALock(t *testing.T) {
	v := ft.Running(t, ft.At(89), ft.WithSpec(func(s *v1alpha1.RunEngineSpec) { s.TimeoutSeconds = new(int32(60)) }))
	v.Points, v.Status.Lock = Points(), &v1alpha1.LockStatus{State: v1alpha1.LockHeld, WaitedSeconds: 30}
	if got := ft.Ask(t, v, v.Points.Interruptions...); got.State != decide.Done || !slices.ContainsFunc(got.WakeTimes, pt.At(90).Time.Equal) {
		t.Errorf("got %q, and asks again at %v", got.Reason, got.WakeTimes)
	}
}

func TestARunEndsWithoutAnyOneFeature(t *testing.T) {
	for i := range all {
		v := ft.Running(t, ft.WithPod(pt.Exited("runner", 0, "", ""), pt.Phase(corev1.PodSucceeded, "")))
		for _, register := range slices.Delete(slices.Clone(all), i, i+1) {
			register(v.Points)
		}
		v.Engine.Status, v.Engine.Generation = *v.Status, 1
		v.Engine.Status.ObservedGeneration = 1
		ends := func(e effect.Effect) bool {
			store, ok := e.(effect.StoreStatus)
			return ok && store.Status.Phase == v1alpha1.PhaseCompleted
		}
		if plan := machine.New(v.Points).Decide(v.Snapshot, v.Now); !slices.ContainsFunc(plan.Effects, ends) {
			t.Errorf("without feature %d, the plan is %+v", i, plan)
		}
	}
}
