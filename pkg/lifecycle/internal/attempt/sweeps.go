package attempt

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// Sweep removes what the attempt made, or stops it and keeps it.
func Sweep(v decide.View) decide.Result {
	if reads := sweepReads(v); len(reads) > 0 {
		return decide.Needs(reads...)
	}
	d, next := v.Draft(), SweepKeeping(v, Retention(v))
	notePods(d, diagnose.ExamineAll(attemptPods(v), v.Now))
	noteSweep(d, next)
	if !next.Done {
		return decide.WaitFor("").From(d)
	}
	return decide.Result{}.From(d)
}

// Retention is what the attempt's sweep leaves in place.
func Retention(v decide.View) sweep.Retention {
	policy, phase := v.RunSettings().Policy, enginestate.FinalPhase(v.Status.Reason)
	switch {
	case v.Deleted() || v.Stopped() || v.Status.NextRun != "" || phase == v1alpha1.PhaseStopped:
		return sweep.KeepNothing
	case TriesAgain(v):
		return sweep.KeepRunners
	case policy == v1alpha1.CleanupPolicyDelete, policy == v1alpha1.CleanupPolicyDeleteOnSuccess && phase == v1alpha1.PhaseCompleted:
		return sweep.KeepNothing
	}
	return sweep.KeepFinished
}

// PreviousRunGone removes what the previous run retained.
func PreviousRunGone(v decide.View) decide.Result {
	if v.Status.Run == 1 || v.Status.Attempt > 1 {
		return decide.Result{}
	}
	if reads := ObjectReads(v); len(reads) > 0 {
		return decide.Needs(reads...)
	}
	d, next := v.Draft(), SweepKeeping(v, sweep.KeepNothing)
	noteSweep(d, next)
	if !next.Done {
		usual := fmt.Sprintf("Waiting until the objects of run %d are gone; see status.cleanup.", v.Status.Run-1)
		return decide.WaitAs(v1alpha1.ReasonClearing, "%s", cmp.Or(enginestate.StuckOn(d.Status), usual)).From(d)
	}
	d.Status.Cleanup = nil
	if d.Status.Reason == v1alpha1.ReasonClearing {
		SetCreating(d)
	}
	return decide.Result{}.From(d)
}

// SweepKeeping is how a sweep would go on that leaves this much.
func SweepKeeping(v decide.View, keep sweep.Retention) sweep.Result {
	s := SweepOf(v)
	s.Keep = keep
	for _, kept := range v.Points.KeepsPods {
		s.Kept = append(s.Kept, kept(v)...)
	}
	return s.Next()
}

func noteSweep(d *decide.Draft, next sweep.Result) {
	d.Status.Cleanup = next.Progress
	d.CleanUp(next.Operations...)
	d.WakeAt(next.WakeAt)
}

// ResourcesSweepable keeps a runner from making what could not be removed.
func ResourcesSweepable(v decide.View) decide.Result {
	switch err := v.Fetched.UnsweepableResource; {
	case v.Status.MayHaveStarted || len(v.DeclaredResources()) == 0:
	case !v.Fetched.ResourcesChecked:
		return decide.Needs(effect.CheckResources{})
	case snapshot.IsPermanent(err):
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "cleanup.resources has a kind that cannot be swept: %v.", err)
	case err != nil:
		return decide.WaitAs(v1alpha1.ReasonWaitingForResources, "cleanup.resources cannot be checked yet, and will be tried again: %v", err).
			AskAgainAt(v.NextCreation())
	}
	return decide.Result{}
}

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
		if _, ours := runner.SlotOf(pod); ours && !podstatus.Dead(pod) && pod.DeletionTimestamp == nil && (!tried || refusal != nil) {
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
	slot, ours := runner.SlotOf(pod)
	latest := TeardownSlot(v)
	return ours && slices.Compare([]int32{slot.Run, slot.Attempt, slot.Try}, []int32{latest.Run, latest.Attempt, latest.Try}) > 0
}

// teardownEndAwaited reports whether the end of the latest try's pod is still to be stored.
func teardownEndAwaited(v decide.View) bool {
	s := SweepOf(v)
	return enginestate.TearingDown(v.Status) || v.Status.Phase == v1alpha1.PhaseFinalizing && !s.Dead(s.Teardown) && !s.GivingUp()
}
