package attempt

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// ReleasePods frees the pods whose end is in the status.
func ReleasePods(d *decide.Draft) {
	runners := RunnerPods(d.View)
	for _, pod := range d.Objects.Pods {
		if !podstatus.HasOutcomeFinalizer(pod) || endAwaited(d.View, pod, runners) {
			continue
		}
		deletion := cleanup.Operation{Action: cleanup.Delete, Object: pod, GracePeriodSeconds: new(sweep.ForceGrace)}
		refusal, tried := d.Returned.Operations[snapshot.KeyOf(deletion)]
		// A create can land after its attempt was closed. That pod must not run.
		if _, ours := runner.OriginOf(pod); ours && !podstatus.Dead(pod) && pod.DeletionTimestamp == nil && (!tried || refusal != nil) {
			d.CleanUp(deletion)
		} else {
			d.CleanUp(cleanup.Operation{Action: cleanup.Release, Object: pod})
		}
		d.WakeAt(timing.Termination.NextCheck(pod.CreationTimestamp.Time, d.Now))
	}
}

// endAwaited reports whether the pod's end is still to be stored. That includes the
// pods of attempts that a stale status does not know yet.
func endAwaited(v decide.View, pod *corev1.Pod, runners []*corev1.Pod) bool {
	switch {
	case slices.Contains(runners, pod):
		return v.Attempt().FinishTime == nil && !mayLeaveEarly(v, pod) || reportsMayChange(v)
	case pod == TeardownPod(v):
		return teardownEndAwaited(v)
	}
	origin, ours := runner.OriginOf(pod)
	latest := TeardownOrigin(v)
	return ours && slices.Compare([]int32{origin.Run, origin.Attempt, origin.Try}, []int32{latest.Run, latest.Attempt, latest.Try}) > 0
}

// teardownEndAwaited reports whether the end of the latest try's pod is still to be stored.
func teardownEndAwaited(v decide.View) bool {
	s := SweepOf(v)
	return enginestate.TearingDown(v.Status) || v.Status.Phase == v1alpha1.PhaseFinalizing && !s.Dead(s.Teardown) && !s.GivingUp()
}
