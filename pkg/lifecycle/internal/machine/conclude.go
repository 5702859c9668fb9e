package machine

import (
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/storing"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// conclude turns the decision into a plan.
func (d *decision) conclude() {
	switch {
	case len(d.Reads) > 0:
		d.planOnly(d.Reads...)
		return
	case d.Status.Phase == "":
		// A new engine that says restart has no status until that is answered.
		d.planOnly(effect.AnswerRestart{})
		return
	}
	d.Next, d.Facts.Unasked = d.nextRun(), enginestate.RunsOnDemand(d.Spec)
	attempt.AddNotes(&d.Draft)
	d.Call(d.Points.DecisionEnds)

	d.Operations = slices.DeleteFunc(d.Operations, d.spares)
	releasesCanWait := d.releasesCanWait()
	if !releasesCanWait && !d.Any(d.Points.Sealing) {
		d.release()
	}
	operations, postponed := d.Untried(d.Operations, d.Now)
	hold, answer, writes := d.holdToAdd(), d.restartToAnswer(), d.NotFailed(slices.Concat(d.Writes, d.LastWrites)...)
	d.completeStatus(len(hold)+len(answer)+len(operations)+len(writes) > 0)
	if i := slices.Index(writes, effect.Effect(effect.RemoveFinalizer{})); i >= 0 && d.Hold() != decide.NoHold {
		// What has just been added to the status holds the engine.
		writes = slices.Delete(writes, i, i+1)
	}

	// The status is stored before anything that relies on it happens.
	d.addEffects(hold...)
	d.planStatus(answer, operations)
	if len(operations) > 0 {
		d.addEffects(effect.CleanUp{Operations: operations})
	}
	d.addEffects(writes...)

	switch {
	case releasesCanWait:
		d.plan.Last, d.plan.WakeAfter, d.plan.LowPriority = true, time.Millisecond, true
	case d.onlySignalsRunner(operations) && len(writes) == 0:
		d.plan.Last, d.plan.WakeAfter = true, timing.BookkeepingDelay
	case len(d.plan.Effects) > 0:
		// The pass decides again after them.
	case postponed:
		d.plan = Plan{Effects: d.BeforeWaiting, Last: true, WakeAfter: time.Millisecond}
	default:
		d.planToWait()
	}
}

// onlySignalsRunner is for a sweep that has gone by the cache. What follows can wait until that shows the deletion.
func (d decision) onlySignalsRunner(operations []cleanup.Operation) bool {
	return d.Status.Phase == v1alpha1.PhaseFinalizing && d.OnlyCached && len(operations) == 1 &&
		operations[0].Action == cleanup.Delete && operations[0].Object.GetUID() == d.Attempt().PodUID
}

func (d *decision) completeStatus(callsFollow bool) {
	d.Status.ObservedGeneration = d.Engine.Generation
	storing.TrimHistory(d.Spec, d.Status)
	d.noteFailure(callsFollow)
	d.explainOutcome()
	d.noteUnrunEdit()
	d.composeMessage()
	d.setConditions()
	d.Call(d.Points.BeforeStore)
}

// planStatus stores the status if that is worth a write, and then answers a restart.
func (d *decision) planStatus(answer []effect.Effect, operations []cleanup.Operation) {
	// The objects were listed after the engine was read, so under a stale engine they could be a later run's.
	mustConfirm := slices.ContainsFunc(operations, func(o cleanup.Operation) bool { return o.Action != cleanup.Release && o.Action != cleanup.Discard })
	// A status that is stored has fitted, and most decisions change nothing.
	changed := !storing.Same(&d.Engine.Status, d.Status)
	if changed && storing.MakeRoom(d.Status) {
		changed = !storing.Same(&d.Engine.Status, d.Status)
	}
	changed = changed && (!d.Transient || !storing.CanWait(d.View))
	if changed {
		if next := storing.NextProgress(d.View); !d.Reached(next) {
			changed = false
			d.WakeAt(next)
		}
	}
	if changed && !storing.RewordingCanWait(d.View) || mustConfirm && d.Failed(effect.ConfirmEngine{}) {
		d.addEffects(d.storeStatus())
	} else if mustConfirm {
		answer = append(answer, effect.ConfirmEngine{})
	}
	d.addEffects(answer...)
}

// planOnly is for effects without which nothing can be decided. Once one has failed, all that is left is to say so.
func (d *decision) planOnly(effects ...effect.Effect) {
	if !slices.ContainsFunc(effects, d.Failed) {
		d.plan = Plan{Effects: effects}
		return
	}
	d.Status, d.Agenda = d.Engine.Status.DeepCopy(), decide.Agenda{}
	parts := storing.MessageParts(d.Status)
	d.Status.Message, d.Notes = parts.Text, parts.Notes
	d.noteFailure(true)
	d.composeMessage()
	d.Call(d.Points.BeforeStore)
	if storing.Same(&d.Engine.Status, d.Status) || storing.RewordingCanWait(d.View) {
		d.planToWait()
	} else {
		d.addEffects(d.storeStatus())
	}
}

func (d *decision) planToWait() {
	d.plan = Plan{Effects: d.BeforeWaiting, Last: true}
	if wake := timing.Soonest(d.Now, d.WakeTimes...); !wake.IsZero() {
		d.plan.WakeAfter = max(wake.Sub(d.Now), time.Millisecond)
	}
}

func (d *decision) addEffects(effects ...effect.Effect) {
	d.plan.Effects = append(d.plan.Effects, effects...)
}

func (d decision) storeStatus() effect.Effect {
	return effect.StoreStatus{Status: d.Status, Events: d.events(), Rewording: storing.OnlyReworded(d.View)}
}

func (d decision) restartToAnswer() []effect.Effect {
	if !d.RestartUnanswered() {
		return nil
	}
	return d.NotFailed(effect.AnswerRestart{})
}

func (d decision) spares(operation cleanup.Operation) bool {
	return d.SpareAll || operation.Action == cleanup.Delete && slices.Contains(d.Spared, operation.Object.GetUID())
}
