package machine

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// conclude turns the decision into a plan. The status is stored before anything that relies on it happens.
func (d *decision) conclude(next nextRun, closing []effect.Effect) {
	switch {
	case len(d.reads) > 0:
		d.planOnly(d.reads...)
		return
	case d.status.Phase == "":
		// A new engine that says restart has no status until that is answered.
		d.planOnly(effect.AnswerRestart{})
		return
	}
	stored, finished, releasesCanWait := &d.Engine.Status, d.status.Phase.Final(), d.releasesCanWait(next)
	if d.operations = slices.DeleteFunc(d.operations, d.spares); !releasesCanWait && !d.sealing() {
		if d.releasePods(); finished {
			d.releaseEngine(next, closing)
		}
	}
	operations, postponed := d.Untried(d.operations, d.now)
	before, after := d.notFailed(d.holdToAdd()), d.notFailed(d.restartToAnswer())
	writes := d.notFailed(slices.Concat(d.writes, d.requestToMarkNotified(), d.rejectionToMarkTold()))

	if d.heldByDefault() {
		d.wakeAt(d.now.Add(namespacePoll))
	}
	d.status.ObservedGeneration = d.Engine.Generation
	d.trimHistory()
	d.recordFailure(len(before)+len(after)+len(operations)+len(writes) > 0)
	d.explainOutcome()
	d.addNotes(next)
	d.setConditions(next)
	d.queueNotifications()
	d.makeRoom()

	// The objects were listed after the engine was read, so under a stale engine they could be a later run's.
	mustConfirm := slices.ContainsFunc(operations, func(o cleanup.Operation) bool { return o.Action != cleanup.Release })
	changed := (!d.transient || !d.statusCanWait()) && !equality.Semantic.DeepEqual(stored, d.status)
	if next := d.nextProgress(); changed && !d.reached(next) {
		changed = false
		d.wakeAt(next)
	}
	d.addEffects(before...)
	if changed && !d.rewordingCanWait() || mustConfirm && d.failed(effect.ConfirmEngine{}) {
		d.addEffects(d.storeStatus())
	} else if mustConfirm {
		after = append(after, effect.ConfirmEngine{})
	}
	if d.addEffects(after...); len(operations) > 0 {
		d.addEffects(effect.CleanUp{Operations: operations})
	}
	d.addEffects(writes...)

	switch {
	case releasesCanWait:
		d.plan.Last, d.plan.WakeAfter, d.plan.LowPriority = true, time.Millisecond, true
	case len(d.plan.Effects) > 0:
		d.plan.RestCanWait = d.status.Phase == v1alpha1.PhaseFinalizing && len(writes) == 0 && !postponed && onlySignals(operations)
	case postponed:
		d.plan = Plan{Effects: d.whenIdle, Last: true, WakeAfter: time.Millisecond}
	default:
		d.planToWait()
	}
}

// releasesCanWait is for a run that ends in this decision. Nobody waits for its finalizers, unless the engine is to go or to
// run again, or has a lock, a marker or a request. The pass that takes them also sets the timer for a schedule's next tick.
func (v view) releasesCanWait(next nextRun) bool {
	return v.status.Phase.Final() && !v.Engine.Status.Phase.Final() && !v.deleted() && next.cause == "" &&
		v.status.Lock == nil && v.status.Once.Marker == "" && v.status.Request == nil && v.spec.Schedule == nil
}

// onlySignals reports whether all that can follow the operations is a wait for containers to exit.
func onlySignals(operations []cleanup.Operation) bool {
	return len(operations) > 0 && !slices.ContainsFunc(operations, func(o cleanup.Operation) bool {
		pod, isPod := o.Object.(*corev1.Pod)
		return !isPod || o.Action != cleanup.Delete || !podstatus.AnyRunning(pod)
	})
}

// planOnly is for effects without which nothing can be decided. Once one has failed, all that is left is to say so.
func (d *decision) planOnly(effects ...effect.Effect) {
	if !slices.ContainsFunc(effects, d.failed) {
		d.plan = Plan{Effects: effects}
		return
	}
	d.status, d.agenda = d.Engine.Status.DeepCopy(), agenda{}
	d.removeFailureNote()
	d.recordFailure(true)
	d.addFailureNote()
	d.forgetDelivered()
	d.queueNotifications()
	if equality.Semantic.DeepEqual(&d.Engine.Status, d.status) || d.rewordingCanWait() {
		d.planToWait()
	} else {
		d.addEffects(d.storeStatus())
	}
}

func (v view) storeStatus() effect.Effect {
	return effect.StoreStatus{Status: v.status, Events: eventsFor(&v.Engine.Status, v.status), Rewording: v.onlyReworded()}
}

func (d *decision) planToWait() {
	d.plan = Plan{Effects: d.whenIdle, Last: true}
	if wake := timing.Soonest(d.now, d.wakeTimes...); !wake.IsZero() {
		d.plan.WakeAfter = max(wake.Sub(d.now), time.Millisecond)
	}
}

func (d *decision) addEffects(effects ...effect.Effect) {
	d.plan.Effects = append(d.plan.Effects, effects...)
}

func (v view) restartToAnswer() []effect.Effect {
	if !v.restartUnanswered() {
		return nil
	}
	return []effect.Effect{effect.AnswerRestart{}}
}

// statusCanWait is for a state that is about to pass. The answer to an edit, a request or a failure never waits.
func (v view) statusCanWait() bool {
	stored := &v.Engine.Status
	answered := !enginestate.HasStatus(v.Engine) || stored.ObservedGeneration == v.Engine.Generation
	return answered && v.status.NextRun == "" && !v.stopped() && failureNote(stored) == failureNote(v.status) &&
		equality.Semantic.DeepEqual(storedOnly(*stored), storedOnly(*v.status))
}

// storedOnly clears what the next decision could work out again from the spec and the pods. A
// change to any other field, a new one too, is stored at once.
func storedOnly(s v1alpha1.RunEngineStatus) v1alpha1.RunEngineStatus {
	s.ObservedGeneration, s.ObservedState, s.Phase, s.Reason, s.Message, s.Conditions = 0, "", "", "", "", nil
	s.Run, s.RunID, s.StartTime, s.Selector = 0, "", nil, ""
	s.Inputs = v1alpha1.InputDigests{Saving: s.Inputs.Saving, Saved: s.Inputs.Saved}
	s.Attempt, s.Attempts, s.PodName, s.ExitCode, s.MayHaveStarted, s.Pods, s.Findings = 0, nil, "", nil, false, nil, nil
	if s.Record != nil && s.Record.State == v1alpha1.RecordOpen && s.Record.Message == "" {
		s.Record = nil
	}
	s.Steps, s.Targets, s.Outputs, s.Report = nil, nil, nil, v1alpha1.ReportStatus{}
	// Were an edit to take one of these away unnoticed, the run could pass for clean or for a success.
	if set := s.Settings; set != nil && !set.FailFast && !set.Targets && len(set.Resources) == 0 {
		s.Settings = nil
	}
	return s
}
