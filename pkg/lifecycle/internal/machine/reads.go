package machine

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/podstatus"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// This file says when the cache is enough, and what to ask the API server when it is not.

// objectReads are what it takes to have all of the run's objects.
func (v view) objectReads() []effect.Effect {
	switch pod := v.loneRunner(); {
	case v.Fetched.AllObjects:
		return nil
	case pod != nil && pod.DeletionTimestamp == nil && podstatus.Finished(pod) && !podstatus.AnyRunning(pod):
		// One watch delivers all pods in order, so it showed whatever the runner made
		// before it showed the runner's end.
		return []effect.Effect{effect.ListJobs{}}
	case v.attempt().FinishTime == nil:
		return []effect.Effect{effect.ListObjects{}, effect.LookUpPod{Name: v.origin().PodName()}}
	}
	return []effect.Effect{effect.ListObjects{}}
}

// sweepReads are none if the cache shows nothing but a runner that is being stopped.
// While that lives, a sweep that will not give up on it can only wait.
func (v view) sweepReads() []effect.Effect {
	pod, s := v.loneRunner(), v.sweep()
	if pod != nil && pod.DeletionTimestamp != nil && podstatus.AnyRunning(pod) && !s.Dead(pod) && !s.Forced() && !s.GivingUp() {
		return nil
	}
	return v.objectReads()
}

// loneRunner returns the attempt's pod, if the cache shows all that the run can have, and only that.
func (v view) loneRunner() *corev1.Pod {
	trusted := v.OnlyCached && v.Settings.AtomicRelists
	alone := len(v.Objects.Pods) == 1 && len(v.Objects.Jobs) == 0 && len(v.spec.Cleanup.Resources) == 0 && v.status.Teardown == nil
	if pod := v.runnerPod(); trusted && alone && pod != nil && podstatus.HasOutcomeFinalizer(pod) {
		return pod
	}
	return nil
}

// runnerAbsenceConfirmed is for an attempt whose pod the objects lack.
func (v view) runnerAbsenceConfirmed() bool {
	untouched := !enginestate.HasStatus(v.Engine) && !enginestate.HasFinalizer(v.Engine)
	return untouched || v.Fetched.AllObjects || v.Fetched.PodNames[v.origin().PodName()]
}

// retainedPodLookups are for the pods of a finished run that may still have our
// finalizer. No cache shows one that has lost its label.
func (v view) retainedPodLookups() (lookups []effect.Effect) {
	if !enginestate.HasFinalizer(v.Engine) || v.status.Phase == v1alpha1.PhaseStopped {
		return nil
	}
	for _, name := range []string{v.attempt().PodName, ptr.Deref(v.status.Teardown, v1alpha1.TeardownStatus{}).PodName} {
		if name != "" && v.Pod(name) == nil && !v.Fetched.PodNames[name] {
			lookups = append(lookups, effect.LookUpPod{Name: name})
		}
	}
	return lookups
}

// specReads are what it takes to know what the spec says.
func (v view) specReads() []effect.Effect {
	switch {
	case v.Present == nil:
		return []effect.Effect{effect.ReadInputs{}}
	case v.resumeWouldRepeat() && v.Fetched.StateDefaulted == nil:
		return []effect.Effect{effect.ReadStateOwner{}}
	}
	return nil
}
