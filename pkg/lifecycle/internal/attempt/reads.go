package attempt

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
)

// This file says when the cache is enough, and what to ask the API server when it is not.

// ObjectReads are what it takes to have all of the run's objects.
func ObjectReads(v decide.View) []effect.Effect {
	unfinished := func(pod *corev1.Pod) bool {
		return pod.DeletionTimestamp != nil || !podstatus.Finished(pod) || podstatus.AnyRunning(pod)
	}
	switch pods := loneRunners(v); {
	case v.Fetched.AllObjects:
		return nil
	case pods != nil && !slices.ContainsFunc(pods, unfinished):
		// One watch delivers all pods in order, so it showed whatever the runners made
		// before it showed their ends.
		return []effect.Effect{effect.ListJobs{}}
	}
	reads := []effect.Effect{effect.ListObjects{}}
	first := true
	for _, worker := range listed(v) {
		if v.Attempt().FinishTime != nil || worker.Closed {
			continue
		}
		// No list shows a pod that has lost its label. The others are created only after the first.
		if name := workerSlot(v, worker).PodName(); first || worker.PodUID != "" || v.Returned.RefusedPods[name] != nil {
			reads = append(reads, effect.LookUpPod{Name: name})
		}
		first = first && worker.PodUID != ""
	}
	return reads
}

// sweepReads are none if the cache shows nothing but runners that are being stopped, or one that is to be deleted.
// While one lives, a sweep that will not give up on it can do no more.
func sweepReads(v decide.View) []effect.Effect {
	pods, s := loneRunners(v), SweepOf(v)
	lives := slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return podstatus.AnyRunning(pod) && !s.Dead(pod) })
	deleted := !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil })
	// A worker that has just exited by itself would lose its success to the signal. After a removal, the cache is behind.
	deletable := v.Status.Queue == nil && len(ptr.Deref(v.Status.Cleanup, v1alpha1.CleanupStatus{}).Removed) == 0
	if lives && !s.Forced() && !s.GivingUp() && (deleted || deletable && Retention(v) == sweep.KeepNothing) {
		return nil
	}
	return ObjectReads(v)
}

// loneRunners returns the attempt's pods, if the cache shows all that the run can have, and only those.
func loneRunners(v decide.View) []*corev1.Pod {
	trusted, pods := v.OnlyCached && v.Settings.AtomicRelists, RunnerPods(v)
	alone := len(v.Objects.Pods) == len(pods) && len(v.Objects.Jobs) == 0 && len(v.DeclaredResources()) == 0 && v.Status.Teardown == nil
	released := slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return !podstatus.HasOutcomeFinalizer(pod) })
	if trusted && alone && len(pods) == len(listed(v)) && !released {
		return pods
	}
	return nil
}

// AbsenceReads confirm that the pods which the objects lack do not exist.
func AbsenceReads(v decide.View) []effect.Effect {
	if untouched := !enginestate.HasStatus(v.Engine) && !enginestate.HasFinalizer(v.Engine); untouched || v.Fetched.AllObjects {
		return nil
	}
	var lookups []effect.Effect
	for _, worker := range listed(v) {
		if worker.Reason != "" || WorkerPod(v, worker) != nil {
			continue
		}
		name := workerSlot(v, worker).PodName()
		// A pass that creates pods has seen that before it began.
		stillToCreate := v.Returned.CreatedPods > 0 && worker.PodUID == "" && v.Returned.RefusedPods[name] == nil
		if !v.Fetched.PodNames[name] && !stillToCreate {
			lookups = append(lookups, effect.LookUpPod{Name: name})
		}
	}
	if len(lookups) > 1 {
		return ObjectReads(v)
	}
	return lookups
}

// RetainedPodLookups are for the pods of a finished run that may still have our
// finalizer. No cache shows one that has lost its label.
func RetainedPodLookups(v decide.View) (lookups []effect.Effect) {
	if !enginestate.HasFinalizer(v.Engine) || v.Status.Phase == v1alpha1.PhaseStopped {
		return nil
	}
	names := []string{ptr.Deref(v.Status.Teardown, v1alpha1.TeardownStatus{}).PodName}
	for _, worker := range listed(v) {
		names = append(names, text.OnlyIf(!worker.Closed || !queued(v), worker.PodName))
	}
	for _, name := range names {
		if name != "" && v.Pod(name) == nil && !v.Fetched.PodNames[name] {
			lookups = append(lookups, effect.LookUpPod{Name: name})
		}
	}
	return lookups
}
