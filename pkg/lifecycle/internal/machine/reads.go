package machine

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// This file says when the cache is enough, and what to ask the API server when it is not.

// objectReads are what it takes to have all of the run's objects.
func (v view) objectReads() []effect.Effect {
	unfinished := func(pod *corev1.Pod) bool {
		return pod.DeletionTimestamp != nil || !podstatus.Finished(pod) || podstatus.AnyRunning(pod)
	}
	switch pods := v.loneRunners(); {
	case v.Fetched.AllObjects:
		return nil
	case pods != nil && !slices.ContainsFunc(pods, unfinished):
		// One watch delivers all pods in order, so it showed whatever the runners made
		// before it showed their ends.
		return []effect.Effect{effect.ListJobs{}}
	}
	reads := []effect.Effect{effect.ListObjects{}}
	for _, worker := range v.workers() {
		// No list shows a pod that has lost its label. The others are created only after the first.
		if name := v.workerOrigin(worker.Index).PodName(); v.attempt().FinishTime == nil && (worker.Index == 0 || worker.PodUID != "" || v.Returned.RefusedPods[name] != nil) {
			reads = append(reads, effect.LookUpPod{Name: name})
		}
	}
	return reads
}

// sweepReads are none if the cache shows nothing but runners that are being stopped.
// While one lives, a sweep that will not give up on it can only wait.
func (v view) sweepReads() []effect.Effect {
	pods, s := v.loneRunners(), v.sweep()
	dying := slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return podstatus.AnyRunning(pod) && !s.Dead(pod) })
	if dying && !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil }) && !s.Forced() && !s.GivingUp() {
		return nil
	}
	return v.objectReads()
}

// loneRunners returns the attempt's pods, if the cache shows all that the run can have, and only those.
func (v view) loneRunners() []*corev1.Pod {
	trusted, pods := v.OnlyCached && v.Settings.AtomicRelists, v.runnerPods()
	alone := len(v.Objects.Pods) == len(pods) && len(v.Objects.Jobs) == 0 && len(v.DeclaredResources()) == 0 && v.status.Teardown == nil
	released := slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return !podstatus.HasOutcomeFinalizer(pod) })
	if trusted && alone && len(pods) == len(v.workers()) && !released {
		return pods
	}
	return nil
}

// absenceReads confirm that the pods which the objects lack do not exist.
func (v view) absenceReads() []effect.Effect {
	if untouched := !enginestate.HasStatus(v.Engine) && !enginestate.HasFinalizer(v.Engine); untouched || v.Fetched.AllObjects {
		return nil
	}
	var lookups []effect.Effect
	for _, worker := range v.workers() {
		name := v.workerOrigin(worker.Index).PodName()
		// A pass that creates pods has seen that before it began.
		stillToCreate := v.Returned.CreatedPods > 0 && worker.Index > 0 && worker.PodUID == "" && v.Returned.RefusedPods[name] == nil
		if worker.Reason == "" && v.workerPod(worker) == nil && !v.Fetched.PodNames[name] && !stillToCreate {
			lookups = append(lookups, effect.LookUpPod{Name: name})
		}
	}
	if len(lookups) > 1 {
		return v.objectReads()
	}
	return lookups
}

// retainedPodLookups are for the pods of a finished run that may still have our
// finalizer. No cache shows one that has lost its label.
func (v view) retainedPodLookups() (lookups []effect.Effect) {
	if !enginestate.HasFinalizer(v.Engine) || v.status.Phase == v1alpha1.PhaseStopped {
		return nil
	}
	names := []string{ptr.Deref(v.status.Teardown, v1alpha1.TeardownStatus{}).PodName}
	for _, worker := range v.workers() {
		names = append(names, worker.PodName)
	}
	for _, name := range names {
		if name != "" && v.Pod(name) == nil && !v.Fetched.PodNames[name] {
			lookups = append(lookups, effect.LookUpPod{Name: name})
		}
	}
	return lookups
}

// specReads are what it takes to know what the spec says, and whether that holds a deletion.
func (v view) specReads() []effect.Effect {
	switch {
	case v.Present == nil:
		return []effect.Effect{effect.ReadInputs{}}
	case v.heldByDefault() && v.Fetched.NamespaceDeleted == nil:
		return []effect.Effect{effect.CheckNamespace{}}
	}
	return nil
}
