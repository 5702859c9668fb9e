package attempt

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// This file is for the workers that have ended while others go on.

// OutcomeStored reports whether nothing that is done to the pod can change its worker's outcome any more.
func OutcomeStored(v decide.View, pod *corev1.Pod) bool {
	return slices.ContainsFunc(v.Engine.Status.Workers, func(worker v1alpha1.WorkerStatus) bool { return worker.PodUID == pod.UID && worker.Reason != "" })
}

// stopEndedWorkers leaves nothing of theirs to run unguarded, or to hold room that another worker waits for.
func stopEndedWorkers(d *decide.Draft) {
	s := SweepOf(d.View)
	for _, pod := range s.Runners {
		if OutcomeStored(d.View, pod) && !s.Dead(pod) && pod.DeletionTimestamp == nil {
			d.CleanUp(s.HaltOrRemoval(pod))
			d.WakeAt(timing.Termination.NextCheck(pod.CreationTimestamp.Time, d.Now))
		}
	}
}

// mayLeaveEarly is for a worker's pod that is deleted, as by a drain, which waits for it. One that
// has left a change stays, or another worker's report could hide that.
func mayLeaveEarly(v decide.View, pod *corev1.Pod) bool {
	return pod.DeletionTimestamp != nil && v.Status.Phase == v1alpha1.PhaseRunning && v.Attempt().MayHaveStarted && SweepOf(v).Dead(pod) &&
		OutcomeStored(v, pod) && !needed(v, pod) && len(ReadReports(v, []*corev1.Pod{pod}, nil).Open().Targets) == 0
}

func needed(v decide.View, pod *corev1.Pod) bool {
	return slices.ContainsFunc(v.Points.NeedsPod, func(needs func(decide.View, *corev1.Pod) bool) bool { return needs(v, pod) })
}

// Tend is for the pods of an attempt that goes on.
func Tend(d *decide.Draft) {
	for _, pod := range RunnerPods(d.View) {
		DisplaceForVolumes(d, pod, v1alpha1.RoleRunner)
	}
	d.Call(d.Points.Tend)
	stopEndedWorkers(d)
}
