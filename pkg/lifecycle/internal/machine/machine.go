// Package machine is the state machine of an engine. It is pure: it has no client, clock
// or logger, and only names the effects that it wants. It knows no feature: those speak
// at the points that the package decide names.
//
//	Initialized ──▶ Running ──▶ Finalizing ──▶ Completed | Failed | Stopped
//	     ▲                          │                       │
//	     └── next attempt or step ──┘◀────── new run ───────┴─── Idle
package machine

import (
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Machine is safe for concurrent use.
type Machine struct {
	points *decide.Points
	// triggers ask for a run. The first that does gives the cause.
	triggers []decide.Asker
	// gates keep an attempt from its pods, and interruptions end one that has not ended by itself.
	gates, interruptions []decide.Entry
	// finishers follow each attempt's outcome, so that nothing outlives it.
	finishers []decide.Entry
}

// New puts the machine's own entries among those of the features.
func New(p *decide.Points) *Machine {
	type entries = []decide.Entry
	return &Machine{
		points:   p,
		triggers: slices.Concat([]decide.Asker{restartAccepted, continued}, p.Edits, []decide.Asker{resumed, neverRun}, p.Demands),
		gates: slices.Concat(
			p.Deadlines,
			entries{engineHeld},
			p.Permits,
			entries{attempt.PreviousRunGone, attempt.ResourcesSweepable, attempt.TemplateExists},
			p.Checks,
			p.Reserves,
		),
		interruptions: slices.Concat(p.Interruptions, entries{attempt.WorkersCannotBePlaced, attempt.RetryWithdrawn}),
		finishers:     slices.Concat(entries{attempt.NoteEnd}, p.BeforeSweep, entries{attempt.Sweep}, p.AfterSweep),
	}
}

// Decide passes through as many phases as the snapshot allows, so that states which are
// already past cost no write. It always stops at a final phase.
func (m *Machine) Decide(s *snapshot.Snapshot, now time.Time) Plan {
	d := m.newDecision(s, now)
	if read := d.firstRead(); read != nil {
		d.planOnly(read)
		return d.plan
	}
	d.Call(d.Points.DecisionBegins)
	if d.Status.Phase == "" {
		d.startFirstRun()
	}
	d.Call(d.Points.Refresh)
	if d.Status.Phase.Final() {
		d.whileFinished()
	}
	if !d.Status.Phase.Final() {
		d.Call(d.Points.WhileUnfinished)
	}
	if d.Status.Phase == v1alpha1.PhaseInitialized || d.Status.Phase == v1alpha1.PhaseRunning {
		d.whileAttempting()
	}
	if d.Status.Phase == v1alpha1.PhaseFinalizing {
		d.whileFinalizing()
	}
	d.conclude()
	return d.plan
}

// startFirstRun is for an engine with no status. Only its finalizer shows that run 1 has
// begun, until there is something to tell.
func (d *decision) startFirstRun() {
	switch {
	case enginestate.HasFinalizer(d.Engine) && enginestate.RunsOnCreate(d.Spec):
		d.recoverFirstRun()
	case enginestate.HasFinalizer(d.Engine):
		d.recoverOrBecomeIdle()
	case !enginestate.RunsOnCreate(d.Spec):
		BecomeIdle(&d.Draft)
	case d.Deleted() || d.Stopped():
		d.stayAtRunZero()
	case d.Status.NextRun == "":
		d.beginRun(decide.Trigger{Kind: v1alpha1.TriggerCreation})
	}
}

// whileFinished is Completed, Failed, Stopped and Idle.
func (d *decision) whileFinished() {
	if lookups := attempt.RetainedPodLookups(d.View); len(lookups) > 0 {
		d.Read(lookups...)
		return
	}
	d.reviewIdle()
	// The closers go first, since a new run would lose track of them.
	d.Next, d.Closing = d.nextRun(), d.closing()
	d.Unsettled = len(d.Closing) > 0
	d.Call(d.Points.WhileFinished)
	if d.Next.Cause != "" && d.Next.Obstacle == "" && !d.Unsettled {
		d.beginRun(d.Next.Trigger)
	}
}

// whileAttempting is Initialized and Running: it waits for the attempt's outcome.
func (d *decision) whileAttempting() {
	// The pods come first, so a runner that has ended keeps its outcome.
	running := attempt.Follow(d.View)
	d.accept(running)
	if running.State != decide.Done {
		return
	}
	attempt.FollowSettings(&d.Draft)
	interruption := d.Consult(d.interruptions...)
	if interruption.State == decide.EndsAttempt && !d.Fetched.AllObjects {
		// The cache may not show an exit, or a pod, that is already there.
		d.Read(attempt.ObjectReads(d.View)...)
		return
	}
	d.accept(interruption)
	switch {
	case interruption.State != decide.Done:
	case !attempt.Launched(d.View):
		d.launch()
	default:
		d.goOn()
	}
}

// goOn looks after an attempt's pods, and gives it those that it lacks.
func (d *decision) goOn() {
	attempt.Tend(&d.Draft)
	attempt.Advance(&d.Draft)
	if len(attempt.Unlaunched(d.View)) > 0 {
		d.accept(attempt.CreatePods(d.View))
		return
	}
	// retry.limit can be raised during a run.
	attempt.SaveInputs(&d.Draft)
	attempt.OpenBarriers(&d.Draft)
}

// launch creates the attempt's first pods, after its delay and its gates.
func (d *decision) launch() {
	attempt.NoteBackoff(&d.Draft)
	if attempt.BackingOff(d.View) {
		return
	}
	attempt.TakeCorrections(&d.Draft)
	gate := d.Consult(d.gates...)
	d.accept(gate)
	if gate.State == decide.Done {
		attempt.Advance(&d.Draft)
		d.accept(attempt.CreatePods(d.View))
	}
}

// whileFinalizing is Finalizing: the outcome is fixed.
func (d *decision) whileFinalizing() {
	list := d.finishers
	if d.Any(d.Points.Sealing) {
		list = d.Points.WhileSealing
	}
	finisher := d.Consult(list...)
	// The outcome is written once, so all that a finisher can say is what it waits for.
	d.Take(finisher)
	d.waitingFor = finisher.Message
	switch {
	case finisher.State != decide.Done:
	case attempt.StepHasPassed(d.View):
		attempt.BeginNextStep(&d.Draft)
		d.whileAttempting()
	case attempt.TriesAgain(d.View):
		attempt.Retry(&d.Draft)
	default:
		d.finishRun()
	}
}

// accept makes the result of a gate or an interruption part of the decision.
func (d *decision) accept(r decide.Result) {
	d.Take(r)
	switch {
	case r.State == decide.EndsAttempt:
		attempt.End(&d.Draft, r.Reason, r.Message)
	case r.Reason != "":
		d.SetReason(r.Reason, "%s", r.Message)
	}
}
