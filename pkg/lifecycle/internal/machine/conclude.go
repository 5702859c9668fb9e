package machine

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// conclude turns the decision into a plan. The status is stored before anything that relies on it happens.
func (d *decision) conclude(next nextRun) {
	switch {
	case len(d.reads) > 0:
		d.plan = Plan{Effects: d.reads}
		return
	case d.status.Phase == "":
		// A new engine that says restart has no status until that is answered.
		d.plan = Plan{Effects: []effect.Effect{effect.AnswerRestart{}}}
		return
	}
	d.status.ObservedGeneration = d.Engine.Generation
	d.trimHistory()
	d.explainOutcome()
	d.setConditions(next)

	stored, finished := &d.Engine.Status, d.status.Phase.Final()
	if !finished && !enginestate.HasFinalizer(d.Engine) && !d.deleted() {
		d.addEffects(effect.AddFinalizer{})
	}
	storing := (!d.transient || !d.statusCanWait()) && !equality.Semantic.DeepEqual(stored, d.status)
	if storing {
		d.addEffects(effect.StoreStatus{Status: d.status, Events: eventsFor(stored, d.status)})
	}
	if d.restartUnanswered() {
		d.addEffects(effect.AnswerRestart{})
	}
	// Nobody waits for a finished engine's finalizers, unless it is to go or to run again.
	releasesCanWait := finished && !stored.Phase.Final() && !d.deleted() && next.cause == ""
	if !releasesCanWait {
		if d.releasePods(); finished {
			d.releaseEngine(next)
		}
	}
	d.addOperations(storing)
	d.addEffects(d.writes...)

	switch wake := timing.Soonest(d.now, d.wakeTimes...); {
	case releasesCanWait:
		d.plan.Last, d.plan.WakeAfter, d.plan.LowPriority = true, time.Millisecond, true
	case len(d.plan.Effects) > 0:
	case wake.IsZero():
		d.plan = Plan{Effects: d.whenIdle, Last: true}
	default:
		d.plan = Plan{Effects: d.whenIdle, Last: true, WakeAfter: max(wake.Sub(d.now), time.Millisecond)}
	}
}

func (d *decision) addEffects(effects ...effect.Effect) {
	d.plan.Effects = append(d.plan.Effects, effects...)
}

// addOperations plans those that the pass has not tried, up to its share.
func (d *decision) addOperations(afterStatus bool) {
	operations, postponed := d.Returned.Untried(d.operations)
	if postponed {
		d.wakeAt(d.now.Add(time.Millisecond))
	}
	// The objects were listed after the engine was read, so under a stale engine they could be a later run's.
	if !afterStatus && slices.ContainsFunc(operations, func(o cleanup.Operation) bool { return o.Action != cleanup.Release }) {
		d.addEffects(effect.ConfirmEngine{})
	}
	if len(operations) > 0 {
		d.addEffects(effect.CleanUp{Operations: operations})
	}
}

// statusCanWait is for a state that is about to pass. The answer to an edit or a request never waits.
func (v view) statusCanWait() bool {
	answered := !enginestate.HasStatus(v.Engine) || v.Engine.Status.ObservedGeneration == v.Engine.Generation
	return answered && v.status.NextRun == "" && !v.stopped() && equality.Semantic.DeepEqual(storedOnly(v.Engine.Status), storedOnly(*v.status))
}

// storedOnly clears what the next decision could work out again from the spec and the pods. A
// change to any other field, a new one too, is stored at once.
func storedOnly(s v1alpha1.RunEngineStatus) v1alpha1.RunEngineStatus {
	s.ObservedGeneration, s.ObservedState, s.Phase, s.Reason, s.Message, s.Conditions = 0, "", "", "", "", nil
	s.Run, s.RunID, s.StartTime, s.Selector, s.Inputs = 0, "", nil, "", v1alpha1.InputDigests{Saved: s.Inputs.Saved}
	s.Attempt, s.Attempts, s.PodName, s.ExitCode, s.MayHaveStarted, s.Pods, s.Findings = 0, nil, "", nil, false, nil, nil
	s.Steps, s.Targets, s.Outputs, s.Report = nil, nil, nil, v1alpha1.ReportStatus{}
	return s
}

// explainOutcome adds what the cleanup waits for, or has left, to the outcome's message.
func (d *decision) explainOutcome() {
	status, stored, outcome := d.status, &d.Engine.Status, d.attempt().Message
	if d.attempt().Reason != status.Reason || stored.Phase == v1alpha1.PhaseFailed && status.Phase == stored.Phase && status.Run == stored.Run {
		return
	}
	if status.Phase == v1alpha1.PhaseFailed {
		outcome = text.Paragraph(outcome, d.noRetryNote())
	}
	left := enginestate.LeftBehind(status)
	if left != "" {
		const advice = " Deal with that; then only engineState restart starts a new run."
		left = text.Line(left, enginestate.MaxMessage-enginestate.MaxCause-70) + advice
	}
	if cleaning := cmp.Or(d.waitingFor, left, enginestate.StuckOn(status), enginestate.WaitingFor(status)); cleaning != "" {
		outcome = text.Paragraph(text.Line(outcome, enginestate.MaxCause)) + " " + cleaning
	}
	d.setReason(status.Reason, "%s", outcome)
}
