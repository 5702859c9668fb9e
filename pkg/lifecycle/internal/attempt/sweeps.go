package attempt

import (
	"cmp"
	"fmt"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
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
	case v.Status.Step != "" && GoesOn(v):
		return sweep.KeepForSteps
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
