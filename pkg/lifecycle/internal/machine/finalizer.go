package machine

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// holdToAdd comes before all else that a decision does.
func (d decision) holdToAdd() []effect.Effect {
	needed := !enginestate.HasFinalizer(d.Engine) && (!d.Status.Phase.Final() || d.Hold() >= decide.AddFinalizer)
	if d.Deleted() || !needed && !d.NoteOrigin {
		return nil
	}
	return d.NotFailed(effect.HoldEngine{AddFinalizer: needed, NoteOrigin: d.NoteOrigin})
}

// engineHeld keeps a pod from being made while its engine could go without a cleanup.
func engineHeld(v decide.View) decide.Result {
	if !v.Failed(effect.HoldEngine{}) {
		return decide.Result{}
	}
	return decide.WaitAs(v1alpha1.ReasonWaitingForFinalizer, "The run starts when the engine has its finalizer.")
}

// closing leaves out what has failed under a kill, which gives up on it.
func (d decision) closing() (effects []effect.Effect) {
	ask := func(closer decide.Closer) {
		if e := closer(d.View); e != nil && (!d.Killed() || !d.Failed(e)) {
			effects = append(effects, e)
		}
	}
	if enginestate.HasFinalizer(d.Engine) {
		for _, closer := range slices.Backward(d.Points.Closers) {
			ask(closer)
		}
		ask(attempt.InputsToDrop)
	}
	for _, closer := range d.Points.LateClosers {
		ask(closer)
	}
	return effects
}

// releasesCanWait is for a run that ends in this decision. Nobody waits for its finalizers, unless the engine is to go or to run again.
func (d decision) releasesCanWait() bool {
	return d.Status.Phase.Final() && !d.Engine.Status.Phase.Final() && !d.Deleted() && d.Next.Cause == "" && !d.ClosesPromptly
}

// release lets a finished engine go when its run has nothing left, and no other is about to begin.
func (d *decision) release() {
	attempt.ReleasePods(&d.Draft)
	if !d.Status.Phase.Final() {
		return
	}
	switch closing := d.closing(); {
	case len(closing) > 0:
		attempt.NoteInputsDropped(&d.Draft)
		d.Writes = append(d.Writes, closing...)
	case !enginestate.HasFinalizer(d.Engine), d.Next.Imminent(), d.Hold() != decide.NoHold:
	case !slices.ContainsFunc(d.Objects.Pods, podstatus.HasOutcomeFinalizer):
		d.Write(effect.RemoveFinalizer{})
	}
}
