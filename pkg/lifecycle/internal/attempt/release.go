package attempt

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// doubtPeriod is longer than the API server keeps working on a create.
const doubtPeriod = 2 * time.Minute

// ReleasePods frees the pods whose end is in the status, and discards those of a long queue.
func ReleasePods(d *decide.Draft) {
	runners, s, past := sets.New(RunnerPods(d.View)...), SweepOf(d.View), pastSlots(d.View)
	for _, pod := range d.Objects.Pods {
		held := podstatus.HasOutcomeFinalizer(pod)
		switch {
		case runners.Has(pod):
			if held && !runnerEndAwaited(d.View, s, pod) {
				release(d, pod)
			}
		case held && otherEndAwaited(d.View, s, pod, past):
		case enginestate.LongQueue(d.Status) && d.Attempt().Reason == "" && pod.DeletionTimestamp == nil && podstatus.Dead(pod) && past(pod):
			discard(d, pod)
		case held:
			release(d, pod)
		}
	}
}

func release(d *decide.Draft, pod *corev1.Pod) {
	deletion := cleanup.Operation{Action: cleanup.Delete, Object: pod, GracePeriodSeconds: new(enginestate.ForceGrace)}
	refusal, tried := d.Returned.Operations[snapshot.KeyOf(deletion)]
	// A create can land after its attempt was closed. That pod must not run.
	if _, ours := runner.SlotOf(pod); ours && !podstatus.Dead(pod) && pod.DeletionTimestamp == nil && (!tried || refusal != nil) {
		d.CleanUp(deletion)
	} else {
		d.CleanUp(cleanup.Operation{Action: cleanup.Release, Object: pod})
	}
	d.WakeAt(timing.Termination.NextCheck(pod.CreationTimestamp.Time, d.Now))
}

// discard leaves a pod for as long as its name may have to keep a late create out.
func discard(d *decide.Draft, pod *corev1.Pod) {
	if until := pod.CreationTimestamp.Add(doubtPeriod); runner.Doubted(pod) && !d.Reached(until) {
		d.WakeAt(until)
		if podstatus.HasOutcomeFinalizer(pod) {
			release(d, pod)
		}
		return
	}
	d.CleanUp(cleanup.Operation{Action: cleanup.Discard, Object: pod})
}

// runnerEndAwaited reports whether the pod of a listed worker must keep its finalizer.
func runnerEndAwaited(v decide.View, s sweep.Sweep, pod *corev1.Pod) bool {
	return v.Attempt().FinishTime == nil && !mayLeaveEarly(v, s, pod) || reportsMayChange(v)
}

// mayLeaveEarly is for a worker's pod that a drain waits for, or whose share of a quota the next may need. One that
// has left a change stays, or another worker's report could hide that.
func mayLeaveEarly(v decide.View, s sweep.Sweep, pod *corev1.Pod) bool {
	if v.Status.Phase == v1alpha1.PhaseFinalizing || !OutcomeStored(v, pod) || !s.Dead(pod) {
		return false
	}
	i, _ := place(v.Engine.Status.Workers, runner.WorkerOf(pod))
	stored := v.Engine.Status.Workers[i]
	// That of a long queue's success is about to be discarded.
	wanted := pod.DeletionTimestamp != nil && v.Attempt().MayHaveStarted || queued(v) && (!v.Status.Queue.Long || !succeeded(stored))
	return wanted && stored.Closed && !needed(v, pod) && len(changesOf(v, stored)) == 0
}

// otherEndAwaited is for any other pod. It includes those that a stale status does not know yet.
func otherEndAwaited(v decide.View, s sweep.Sweep, pod *corev1.Pod, past func(*corev1.Pod) bool) bool {
	if pod == s.Teardown {
		return enginestate.TearingDown(v.Status) || v.Status.Phase == v1alpha1.PhaseFinalizing && !s.Dead(pod) && !s.GivingUp()
	}
	slot, ours := runner.SlotOf(pod)
	latest := TeardownSlot(v)
	switch order := slices.Compare([]int32{slot.Run, slot.Attempt, slot.Try}, []int32{latest.Run, latest.Attempt, latest.Try}); {
	case !ours || order != 0:
		return ours && order > 0
	case v.Status.Queue == nil || slot.Try > 0 || v.Attempt().FinishTime != nil:
		return false
	}
	return !past(pod) || podstatus.Dead(pod) && needed(v, pod)
}

// pastSlots tells the pods of this attempt's workers that the stored status has left behind.
func pastSlots(v decide.View) func(*corev1.Pod) bool {
	if stored := &v.Engine.Status; stored.Run == v.Status.Run && stored.Attempt == v.Status.Attempt {
		return slotsBefore(stored)
	}
	return func(*corev1.Pod) bool { return false }
}

func slotsBefore(status *v1alpha1.RunEngineStatus) func(*corev1.Pod) bool {
	if status.Queue == nil {
		return func(*corev1.Pod) bool { return false }
	}
	ended := indexes.Parse(status.Queue.SucceededIndexes).With(indexes.Parse(status.Queue.FailedIndexes))
	return func(pod *corev1.Pod) bool {
		slot, ours := runner.SlotOf(pod)
		if !ours || slot.Run != status.Run || slot.Attempt != status.Attempt || slot.Try > 0 {
			return false
		}
		if i, found := place(status.Workers, slot.Worker); found {
			worker := status.Workers[i]
			return slot.Retry < worker.Retry || slot.Retry == worker.Retry && worker.Closed && worker.PodUID == ""
		}
		return slot.Retry < status.Queue.FirstRetry || ended.Has(slot.Worker) && slot.Retry < status.Queue.Pods
	}
}

// PastPods are those that workers of this attempt have had, and that are no longer listed, if only since this decision.
func PastPods(v decide.View) []*corev1.Pod {
	past := slotsBefore(v.Status)
	return slices.DeleteFunc(unlistedPods(v), func(pod *corev1.Pod) bool { return !past(pod) })
}

func needed(v decide.View, pod *corev1.Pod) bool {
	return slices.ContainsFunc(v.Points.NeedsPod, func(needs func(decide.View, *corev1.Pod) bool) bool { return needs(v, pod) })
}
