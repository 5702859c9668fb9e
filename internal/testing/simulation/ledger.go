package simulation

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
)

// ledger is what has been asked of the present engine.
type ledger struct {
	// triggers bounds the runs, and corrections those that follow one that never started.
	triggers, corrections int
	// restartAfter is the run that a restart which still stands must be followed by another.
	restartAfter *int32
	// restarts counts those that have not overruled once yet.
	restarts int
	// continues counts how often a person has asked for that.
	continues int
	restored  bool
	// manifestSeen is true once a manager has stored a status while a sync's restart stood.
	manifestSeen bool
	// lastEdit is the store's version at the user's last edit, and lastAnswer at the manager's last write to the engine.
	lastEdit, lastAnswer int
	// tickRuns is how many runs the ticks after ticksFrom have had, the last of them for lastTick.
	tickRuns            int
	ticksFrom, lastTick time.Time
	// notifyEdited is the store's version at the last edit of spec.notify.
	notifyEdited int
	// notifyGeneration is the engine's after that edit.
	notifyGeneration int64
}

// runKey names a run among those of all engines.
type runKey struct {
	engine types.UID
	number int32
}

// run is what the model has seen during one run, which lasts until the engine's next begins. A check
// makes an exception only for a cause that stands here, in a workload or in a pass, so none outlasts its run.
type run struct {
	runKey
	id string
	// began is no later than its start, and sweepFrom no later than that of its present sweep.
	began, sweepFrom time.Time
	// triggersBefore is the ledger's count of triggers and corrections when it began.
	triggersBefore int

	// stopped, killed and deleted are true once the engine has been.
	stopped, killed, deleted bool
	// forced is true if cleanup.mode was Force before any work had started.
	forced bool
	// restartAsked is true once a person has asked for a restart, and restartedAfterEnd if the status showed its end then.
	restartAsked, restartedAfterEnd bool
	// acknowledged is true once a person has done so while the status showed cause, and saidDone with --done.
	acknowledged, saidDone bool
	// letGo is true once a kill or a restart has stood after its end. The manager may act on one that is then taken back.
	letGo bool
	// overrules is true if a restart has begun it, in spite of once.
	overrules bool
	// repeatsFrom is the place among all runs of such a one that it is, or continues, and else 0.
	repeatsFrom int

	// continues is true if a person has asked for that. done has the parts of the work that it must then skip.
	continues bool
	done      sets.Set[string]
	// lostValues is true once a person has deleted its saved values, which a kill had left.
	lostValues bool
	// reordered is true once the values have been edited.
	reordered bool
	// attempt is its latest, and drainingAttempt one in which too many workers have failed.
	attempt, drainingAttempt int32
	teardownBegun            bool
	// failedWorkers is their count in that attempt.
	failedWorkers int32

	// bases are what earlier runs may have given one with steps, and stepsSeen the steps that it has last been able to take up.
	bases     []progress
	stepsSeen []string
	// progress is empty until it has a pod, and mayHaveWorked true once a status has said so.
	progress progress
	// mayHaveRemoved has the removed steps by each basis that its beginning fits. Those differ if a kill has left a marker open.
	mayHaveRemoved [][]string
	mayHaveWorked  bool
	// passingAttempt is the last that has passed a step, which a status first said at lastPassed.
	passingAttempt int32
	lastPassed     time.Time

	// mayHaveStarted and wasHeld are true once a status has said so, and heldBy is the freeze that the last one names.
	mayHaveStarted, wasHeld bool
	heldBy                  types.UID
	// stoodStill is how long freezes have stopped its clock before stillSince, which is zero unless one does.
	stoodStill time.Duration
	stillSince time.Time

	// firstFailure has the calls that have failed.
	firstFailure map[callKind]time.Time
	// abandoned has the kinds of object that a call has failed for after its end, under a kill.
	abandoned []string
	// teardownBlocked is when a call first failed that the next pod of its teardown needs, or zero.
	teardownBlocked    time.Time
	teardownWasBlocked bool

	// The rest is what a status has said, and a check has found cause for.
	gaveUp, jobsUnswept, teardownFailed, recordFailed bool
	// showsHeldDeletion is about a teardown that is still being tried.
	showsHeldDeletion bool
	// acknowledgementHeld is true once a status has had one, with a finalizer to see it through.
	acknowledgementHeld bool
	// sealer is the manager that has sealed its record.
	sealer *process
	// ending is empty until its first final phase.
	ending
}

type ending struct {
	phase   v1alpha1.Phase
	reason  v1alpha1.Reason
	ended   time.Time
	endedAt int
	// onWord is true if a person had said by then that the work is done.
	onWord bool
}

// left reports whether the run has left something behind.
func (r *run) left() bool { return r.gaveUp || r.jobsUnswept || r.teardownFailed }

func (r *run) completedCleanly() bool { return r.phase == v1alpha1.PhaseCompleted && !r.left() }

// run is the present engine's. Before the first status that is run 1, which may have begun without one.
func (w *world) run() *run {
	return w.runOf(runKey{w.engine.UID, max(w.engine.Status.Run, 1)})
}

// runOf is blank for a run that has never begun.
func (w *world) runOf(key runKey) *run {
	for _, r := range slices.Backward(w.runs) {
		if r.runKey == key {
			return r
		}
	}
	return &run{}
}

// lastRunOf is for any engine that there has been.
func (w *world) lastRunOf(engine types.UID) *run {
	for _, r := range slices.Backward(w.runs) {
		if r.engine == engine {
			return r
		}
	}
	return &run{}
}

func (w *world) beginRun(engine *v1alpha1.RunEngine, at time.Time) {
	w.runs = append(w.runs, &run{
		runKey: runKey{engine.UID, max(engine.Status.Run, 1)}, began: at, sweepFrom: at,
		triggersBefore: w.ledger.triggers + w.ledger.corrections, firstFailure: map[callKind]time.Time{},
	})
}

// noteEngine is for each version of the engine.
func (w *world) noteEngine(engine *v1alpha1.RunEngine) {
	r := w.run()
	r.id = engine.Status.RunID
	w.noteStepsOf(engine)
	r.acknowledgementHeld = r.acknowledgementHeld || engine.Status.Acknowledgement != nil && hasFinalizer(engine)
	r.stopped, r.killed, r.deleted = r.stopped || stops(engine), r.killed || kills(engine), deleted(engine)
	r.forced = r.forced || engine.Spec.Cleanup.Mode == v1alpha1.CleanupModeForce && !w.hasWorked(r)
	r.letGo = r.letGo || engine.Status.Phase.Final() && (kills(engine) || engine.Spec.EngineState == v1alpha1.EngineStateRestart)
}

// noteFailure is for a call that the cluster has refused or not answered.
func (w *world) noteFailure(c call) {
	w.lastFailure, w.lastFailureOf[c.name] = w.now, w.now
	w.pass.failed = append(w.pass.failed, c)
	if w.engine == nil {
		return
	}
	r := w.run()
	if r.firstFailure[c.callKind].IsZero() {
		r.firstFailure[c.callKind] = w.now
	}
	for _, wl := range w.podsOf(r) {
		if c.kind == kindEvent && wl.main.exitedZero() && wl.eventsFailedAt.IsZero() {
			wl.eventsFailedAt = w.now
		}
	}
	if r.killed && w.engine.Status.Phase.Final() {
		r.abandoned = append(r.abandoned, c.kind)
	}
	if w.engine.Status.Phase == v1alpha1.PhaseFinalizing && r.teardownBlocked.IsZero() && slices.Contains(teardownCalls, c.callKind) {
		r.teardownBlocked, r.teardownWasBlocked = w.now, true
	}
}

// anotherIsAsked reports whether anything has asked for a run after this one.
func (w *world) anotherIsAsked(engine *v1alpha1.RunEngine, r *run) bool {
	tick := w.now.Truncate(time.Minute)
	waiting := func(a *asked) bool {
		return a != w.servedBy(&engine.Status) && a.run.number == 0 && (a.closedAt.IsZero() || !a.closedAt.Before(r.began))
	}
	return r.restartAsked || w.ledger.triggers+w.ledger.corrections > r.triggersBefore || engine.Spec.RunID != r.id ||
		engine.Spec.Schedule != nil && tick.After(w.ledger.lastTick) && tick.After(w.ledger.ticksFrom) ||
		slices.ContainsFunc(w.asked, waiting)
}

func (w *world) workloadsOf(engine types.UID) []*workload {
	return filter(w.workloads, func(wl *workload) bool { return wl.engine == engine })
}

// podsOf are those that the manager has made for the run.
func (w *world) podsOf(r *run) []*workload {
	return filter(w.workloads, func(wl *workload) bool { return wl.slot.Run > 0 && wl.runKey() == r.runKey })
}

func (w *world) hasWorked(r *run) bool {
	return slices.ContainsFunc(w.podsOf(r), w.worked)
}

func (w *world) latestRun(engine *v1alpha1.RunEngine) int32 {
	number := engine.Status.Run
	for _, wl := range w.workloadsOf(engine.UID) {
		number = max(number, wl.slot.Run)
	}
	return number
}
