// Package machine is the state machine of an engine. It is pure: it has no client, clock
// or logger, and only names the effects that it wants.
//
//	Initialized ──▶ Running ──▶ Finalizing ──▶ Completed | Failed | Stopped
//	     ▲                          │                       │
//	     └───── next attempt ───────┘◀────── new run ───────┴─── Idle
//
// A method of view is a question, and changes nothing. A method of decision changes the
// decision, and answers nothing.
package machine

import (
	"cmp"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// triggers ask for a run. The first that does gives the cause.
var triggers = []trigger{
	restartAccepted,
	runIDChanged,
	watchedInputsChanged,
	resumed,
	neverRun,
	editedAfterFailedStart,
	initMayNowRepeat,
	tickQueued,
	requestWaiting,
}

// gates keep an attempt from its pods. All must be done.
var gates = []entry{
	tickInTime,
	approvalInTime,
	engineHeld,
	approvalStands,
	requestClaimed,
	parametersValid,
	lockStillAwaited,
	previousRunGone,
	resourcesSweepable,
	templateExists,
	onceAllows,
	notRestored,
	inputsSafe,
	teardownAdmitted,
	lockHeld,
	markerTaken,
}

// interruptions end an attempt that has not ended by itself. The first that does gives the outcome.
var interruptions = []entry{
	waitAcknowledged,
	jobFailed,
	engineDeleted,
	stopRequested,
	restartRequested,
	replacedByRerun,
	timedOut,
	replacedByTick,
	requestWithdrawn,
	inputsCorrected,
	podChecksInvalid,
	podCheckFired,
	failedFast,
	workersCannotBePlaced,
	retryWithdrawn,
}

// finishers follow each attempt's outcome, so that nothing outlives it. Each waits for those
// before it. One that is for the run's end alone is done while triesAgain is true.
var finishers = []entry{
	recordRunnersEnd,
	holdOrReleaseDeletion,
	saveLogs,
	sweepBeforeTeardown,
	runTeardown,
	sweepAttempt,
	askSeriesForRecovery,
	finishRecord,
}

// whileSealing are the finishers that are left once the status says that all others are done.
var whileSealing = []entry{saveLogs, finishRecord}

// closers follow a final phase. The engine keeps its finalizer, and begins no run, until each has nothing to do.
var closers = []closer{
	markerToClose,
	markerToCatchUp,
	lockToLeave,
	requestToClose,
	inputsToDrop,
	acknowledgementToRecord,
}

// Decide passes through as many phases as the snapshot allows, so that states which are
// already past cost no write. It always stops at a final phase.
func Decide(s *snapshot.Snapshot, now time.Time) Plan {
	d := newDecision(s, now)
	d.removeNotes()
	if reads := d.specReads(); len(reads) > 0 {
		d.planOnly(reads...)
		return d.plan
	}
	d.takeAcknowledgement()
	d.recordRequests()
	d.recordCopy()
	d.recordStoppedRequests()
	d.recordWatchedInputs()
	d.recordApprovalDigest()
	if !enginestate.HasStatus(s.Engine) {
		d.startFirstRun()
	}
	d.recordTicks()
	d.recordDeliveries()
	d.recordMarkersCaughtUp()
	if d.status.Phase.Final() {
		d.whileFinished()
	}
	d.updateRecordStatus()
	if d.status.Phase == v1alpha1.PhaseInitialized || d.status.Phase == v1alpha1.PhaseRunning {
		d.whileAttempting()
	}
	if d.status.Phase == v1alpha1.PhaseFinalizing {
		d.whileFinalizing()
	}
	d.endRowOfSkips()
	d.reviewClaim()
	d.conclude(d.nextRun(triggers), d.closing(closers))
	return d.plan
}

// startFirstRun is for an engine with no status. Its finalizer is the only record that
// run 1 has begun, until there is something to tell.
func (d *decision) startFirstRun() {
	switch {
	case d.status.Restored && enginestate.RunsOnDemand(d.spec):
		d.becomeIdle()
	case enginestate.HasFinalizer(d.Engine) && enginestate.RunsOnCreate(d.spec):
		d.recoverFirstRun()
	case enginestate.HasFinalizer(d.Engine):
		d.recoverOrBecomeIdle()
	case !enginestate.RunsOnCreate(d.spec):
		d.becomeIdle()
	case d.deleted() || d.stopped():
		d.stayAtRunZero()
	case d.status.NextRun == "":
		d.beginRun(v1alpha1.TriggerCreation)
	}
}

// whileFinished is Completed, Failed, Stopped and Idle.
func (d *decision) whileFinished() {
	d.closeRecord(d.nextRun(triggers), d.closing(closers))
	d.reviewIdle()
	d.answerWithoutRun()
	switch lookups, next := d.retainedPodLookups(), d.nextRun(triggers); {
	case len(lookups) > 0:
		d.read(lookups...)
	case d.deleted() && d.teardownOwed():
		d.status.Phase = v1alpha1.PhaseFinalizing
	case len(d.closing(closers)) > 0 || !d.recordSettled():
		// These go first, since a new run would lose track of them.
	case next.cause == "":
		d.expire()
	case next.obstacle != "":
	case d.requestLeftOpen() != nil:
		d.write(d.requestLeftOpen())
	case len(d.requestReads(next.trigger)) > 0:
		d.read(d.requestReads(next.trigger)...)
	default:
		d.beginRun(next.trigger)
	}
}

// whileAttempting is Initialized and Running: it waits for the attempt's outcome.
func (d *decision) whileAttempting() {
	// The pods come first, so a runner that has ended keeps its outcome.
	running := followRunners(d.view)
	if d.accept(running); running.state != done {
		return
	}
	d.followSettings()
	interruption := d.consult(interruptions)
	if interruption.state == endsAttempt && !d.Fetched.AllObjects {
		// The cache may not show an exit, or a pod, that is already there.
		d.read(d.objectReads()...)
		return
	}
	switch d.accept(interruption); {
	case interruption.state != done:
	case !d.launched():
		d.launchRunners()
	case len(d.unlaunched()) > 0:
		d.tendRunners()
		d.accept(createRunners(d.view))
	default:
		// retry.limit can be raised during a run.
		d.saveInputs()
		d.openBarriers()
		d.tendRunners()
	}
}

// tendRunners is for the pods of an attempt that goes on.
func (d *decision) tendRunners() {
	for _, pod := range d.runnerPods() {
		d.displaceForVolumes(pod, v1alpha1.RoleRunner)
		d.readFirstLines(pod)
	}
	d.saveLogsOfEndedWorkers()
	d.stopEndedWorkers()
}

// launchRunners creates the attempt's first pods, after its delay and its gates.
func (d *decision) launchRunners() {
	if d.recordBackoff(); d.backingOff() {
		return
	}
	d.takeCorrections()
	gate := d.consult(gates)
	if d.accept(gate); gate.state == done {
		d.accept(createRunners(d.view))
	}
}

// whileFinalizing is Finalizing: the outcome is fixed.
func (d *decision) whileFinalizing() {
	list := finishers
	if d.sealing() {
		list = whileSealing
	}
	finisher := d.consult(list)
	// The outcome is written once, so all that a finisher can say is what it waits for.
	d.accept(result{status: finisher.status, agenda: finisher.agenda})
	switch d.waitingFor = finisher.message; {
	case finisher.state != done:
	case d.triesAgain():
		d.retry()
	default:
		d.finishRun()
	}
}

// accept makes an entry's result part of the decision.
func (d *decision) accept(r result) {
	d.status, d.agenda = cmp.Or(r.status, d.status), d.with(r.agenda)
	switch {
	case r.state == endsAttempt:
		d.endAttempt(r.reason, "%s", r.message)
	case r.reason != "":
		d.setReason(r.reason, "%s", r.message)
	}
}
