package machine

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// holdToAdd comes before all else that a decision does.
func (v view) holdToAdd() []effect.Effect {
	// The closers tell the lock, the marker and the record of an acknowledgement.
	acknowledged := !equality.Semantic.DeepEqual(v.status.Acknowledgement, v.Engine.Status.Acknowledgement) && v.status.Acknowledgement != nil
	needed := !v.status.Phase.Final() || v.keepsEngine() || acknowledged || v.newsHolds() && len(v.newsOfEnd()) > 0
	hold := effect.HoldEngine{AddFinalizer: needed && !enginestate.HasFinalizer(v.Engine), NoteOrigin: v.originToNote()}
	if v.deleted() || hold == (effect.HoldEngine{}) {
		return nil
	}
	return []effect.Effect{hold}
}

// releasePods frees the pods whose end is in the status.
func (d *decision) releasePods() {
	runners := d.runnerPods()
	for _, pod := range d.Objects.Pods {
		if !podstatus.HasOutcomeFinalizer(pod) || d.endAwaited(pod, runners) {
			continue
		}
		deletion := cleanup.Operation{Action: cleanup.Delete, Object: pod, GracePeriodSeconds: new(sweep.ForceGrace)}
		refusal, tried := d.Returned.Operations[snapshot.KeyOf(deletion)]
		// A create can land after its attempt was closed. That pod must not run.
		if _, ours := runner.OriginOf(pod); ours && !podstatus.Dead(pod) && pod.DeletionTimestamp == nil && (!tried || refusal != nil) {
			d.cleanUp(deletion)
		} else {
			d.cleanUp(cleanup.Operation{Action: cleanup.Release, Object: pod})
		}
		d.wakeAt(timing.Termination.NextCheck(pod.CreationTimestamp.Time, d.now))
	}
}

// endAwaited reports whether the pod's end is still to be stored. That includes the
// pods of attempts that a stale status does not know yet.
func (v view) endAwaited(pod *corev1.Pod, runners []*corev1.Pod) bool {
	switch {
	case slices.Contains(runners, pod):
		return v.attempt().FinishTime == nil && !v.mayLeaveEarly(pod) || v.reportsMayChange()
	case pod == v.teardownPod():
		return v.teardownEndAwaited()
	}
	origin, ours := runner.OriginOf(pod)
	latest := v.teardownOrigin()
	return ours && slices.Compare([]int32{origin.Run, origin.Attempt, origin.Try}, []int32{latest.Run, latest.Attempt, latest.Try}) > 0
}

// A closer returns what a finished run still has to do, or nil.
type closer func(view) effect.Effect

// closing leaves out what has failed under a kill, which gives up on it.
func (v view) closing(closers []closer) (effects []effect.Effect) {
	if !v.status.Phase.Final() {
		return nil
	}
	if !enginestate.HasFinalizer(v.Engine) {
		// The run has been closed, perhaps before once applied to it.
		closers = []closer{markerToCatchUp}
	}
	for _, closer := range closers {
		if e := closer(v); e != nil && (!v.killed() || !v.failed(e)) {
			effects = append(effects, e)
		}
	}
	return effects
}

// releaseEngine lets a finished engine go when its run has nothing left, and no other is about to begin.
func (d *decision) releaseEngine(next nextRun, closing []effect.Effect) {
	switch imminent := next.cause != "" && !next.needsUser; {
	case len(closing) > 0:
		d.recordInputsDropped()
		d.writes = append(d.writes, closing...)
	case d.newsHolds():
		if d.deleted() {
			d.wakeAt(d.newsDeadline())
		}
	case enginestate.HasFinalizer(d.Engine) && !imminent && !d.keepsEngine() && !slices.ContainsFunc(d.Objects.Pods, podstatus.HasOutcomeFinalizer):
		d.write(effect.RemoveFinalizer{})
	}
}
