// Package freeze holds a run that has not started, and the rest of a queue, while a RunFreeze covers its engine.
//
// The cache is enough to begin a hold. To end one, and before a run's first pod, the API server is asked.
package freeze

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Register adds the feature.
func Register(p *decide.Points) {
	snapshot.Edit[Services](&p.Services)
	snapshot.Edit[sharedReads](&p.Services)
	p.Indexes.Add(indexOfHoldable, indexOfHeldTicks)
	p.Setups.Add(setUp)
	p.Observers.Add(observe)
	p.DecisionEnds.Add(explainQueue)
	p.Events.Add(tell)
	p.RunBegins.Add(forget)
	p.Deadlines.Add(newestOfCronJob)
	p.Permits.Add(noneKnown)
	p.Reserves.Add(noneStored)
	p.Pauses.Add(pause)
	p.Tend.Add(holdQueue)
	p.HoldsQueue.Add(queueHeld)
	p.AttemptEnds.Add(thaw)
}

// known is what a pass has of the freezes for its engine's namespace.
type known struct {
	cached, stored []v1alpha1.RunFreeze
	// watched is false while the cache cannot be believed, and read until the API server has been asked.
	watched, read bool
}

func knownTo(v decide.View) known {
	return snapshot.Get[known](v.Parts)
}

// holderOf is nil if the pass knows of no freeze that holds the run.
func holderOf(v decide.View) *v1alpha1.FreezeHolder {
	if known := knownTo(v); known.read {
		return freeze.Holder(known.stored, v.Engine, v.Now)
	}
	return freeze.Holder(knownTo(v).cached, v.Engine, v.Now)
}

// noneKnown comes before any wait for a lock. It leaves a wait for an earlier run as it is, as a person may have to end that.
func noneKnown(v decide.View) decide.Result {
	switch {
	case v.Status.MayHaveStarted || enginestate.WaitsForPerson(v.Status) || v.Status.Reason == v1alpha1.ReasonWaitingForSeries:
		return decide.Result{}
	case holderOf(v) == nil && enginestate.Frozen(v.Status) == nil:
		return decide.Result{}
	}
	return noneStored(v)
}

// noneStored is asked in each pass that may create a run's first pod.
func noneStored(v decide.View) decide.Result {
	if v.Status.MayHaveStarted {
		return decide.Result{}
	}
	switch holder := holderOf(v); {
	case holder != nil:
		return held(v, holder)
	case v.Failed(readFreezes{}):
		return decide.WaitAs(v1alpha1.ReasonWaitingForFreezes, "The run starts when the manager can read the freezes, as one may hold it.")
	case !knownTo(v).read:
		return decide.Needs(readFreezes{})
	case enginestate.Frozen(v.Status) == nil && v.Status.Reason != v1alpha1.ReasonWaitingForFreezes:
		return decide.Result{}
	}
	d := v.Draft()
	thaw(d)
	attempt.SetCreating(d)
	return decide.Result{}.From(d)
}

// held lets others have the run's lock. It says why the run waits even if that cannot be given back yet.
func held(v decide.View, holder *v1alpha1.FreezeHolder) decide.Result {
	d := v.Draft()
	hold(d, holder, true)
	given := d.Consult(d.Points.Unreserves...)
	given.State, given.Reason, given.Message = decide.Waiting, v1alpha1.ReasonFrozen, freeze.Describe(holder, "the run")
	return given.From(d)
}

// holdQueue is for a run that has had a pod.
func holdQueue(d *decide.Draft) {
	known := knownTo(d.View)
	switch holder := holderOf(d.View); {
	case !mayStopMidway(d.View):
		thaw(d)
	case holder != nil:
		hold(d, holder, attempt.QueueIsIdle(d.View))
	case d.Failed(readFreezes{}):
	case !known.read && (!known.watched || enginestate.Frozen(d.Status) != nil):
		d.Read(readFreezes{})
	default:
		thaw(d)
	}
}

// mayStopMidway is false where a pause would leave a change in place, or some workers without the others.
func mayStopMidway(v decide.View) bool {
	queue, in := v.Status.Queue, v.Status.Inputs
	return queue != nil && (queue.Parallelism < queue.Total || in.Workers.Canary > 0) && !in.Workers.StartTogether &&
		v.Status.Step == "" && !in.Teardown && attempt.WorkersAwaitTurn(v)
}

func queueHeld(v decide.View) bool {
	return enginestate.Frozen(v.Status) != nil || v.Failed(readFreezes{}) && mayStopMidway(v)
}

func explainQueue(d *decide.Draft) {
	holder := enginestate.Frozen(d.Status)
	if holder == nil || !attempt.Launched(d.View) {
		return
	}
	d.Note(freeze.Describe(holder, "the workers that have not started"))
	if d.Status.Freeze.Since != nil {
		d.Status.Reason = v1alpha1.ReasonFrozen
	}
}
