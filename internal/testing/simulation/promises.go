package simulation

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Promise is the error of a history that has broken it.
type Promise string

func (p Promise) Error() string { return fmt.Sprintf("broken promise %q", string(p)) }

// The promises, as the docs on testing list them. Which runs are due and over is worked out here
// from what the user asked and what really ran, so that the manager cannot vouch for itself.
const (
	runsOnce          Promise = "one runner at a time"
	honestOutcome     Promise = "an honest outcome"
	nothingRunning    Promise = "finished means nothing is running"
	noSilentWait      Promise = "no silent wait"
	onlyWhenAsked     Promise = "one run for each trigger"
	comesToRest       Promise = "it comes to rest"
	noTrap            Promise = "it leaves no trap"
	tearsDown         Promise = "no teardown is skipped"
	remembersDamage   Promise = "damage is not forgotten"
	trueDamage        Promise = "no damage is made up"
	runsIDOnce        Promise = "work that may be done runs no more"
	keepsRecords      Promise = "each run has one true record"
	withinLimit       Promise = "never more than limit holders"
	waitersServed     Promise = "every waiter is served"
	oneRunPerTick     Promise = "a tick starts one run or says why not"
	oneRunPerRequest  Promise = "a request starts one run or says why not"
	onlyIfApproved    Promise = "only what was approved runs"
	startsTogether    Promise = "none starts until all are ready"
	withinParallelism Promise = "never more workers than parallelism"
	canariesFirst     Promise = "none starts before the canaries have succeeded"
	drains            Promise = "a queue that drains starts no more"
	skipsWhatIsDone   Promise = "a run that continues skips what has succeeded"
	stepsInOrder      Promise = "steps run in order, and none after it has passed"
	oneTeardown       Promise = "one teardown follows all steps"
	handsOnOutputs    Promise = "a pod gets the outputs of the steps that have passed"
	staysGuarded      Promise = "a tripped guard ends the run"
	staysFrozen       Promise = "nothing starts under a freeze"
	heldOnlyByFreeze  Promise = "a freeze holds only what has not started, and no lock"
	newsArrives       Promise = "each notification arrives"
	newsIsTrue        Promise = "a notification tells of what happened, once"
	newsInOrder       Promise = "notifications come in order"
	doesAsPredicted   Promise = "an action does what was predicted"
	sinksHoldNothing  Promise = "a sink holds up no run, and a deletion for a minute"
)

func (w *world) breaks(broken Promise, format string, args ...any) {
	if w.broken == nil {
		spec, _ := json.Marshal(w.manifest.Spec) // An API type always encodes.
		w.broken = fmt.Errorf("%w: %s\nspec: %s\n%s", broken, fmt.Sprintf(format, args...), spec, w.story)
	}
}

// checkCreate holds each of the manager's pods to a clean slate.
func (w *world) checkCreate(created *workload) {
	w.checkLockLimit()
	w.checkOccasion(created)
	w.checkGuards(created)
	if created.isTeardown() {
		w.checkTeardownPod(created)
	} else if w.runOf(created.runKey()).left() {
		w.breaks(remembersDamage, "%s is created on top of what an earlier attempt left", created.name)
	}
	if created.isRunner() && w.hasSteps() {
		w.checkStepPod(created)
	}
	if created.isRunner() {
		w.checkTurn(created)
		w.checkFreeze(created)
	}
	coworkers := w.coworkers(created)
	for _, wl := range w.workloadsOf(created.engine) {
		switch {
		case wl == created || w.excused(wl) || slices.Contains(coworkers, wl.spawner):
		case wl.mayRun() && !slices.Contains(coworkers, wl):
			w.breaks(runsOnce, "%s is created while %s may run", created.name, wl.name)
		case wl.slot.Run > 0 && wl.slot.Run < created.slot.Run && wl.pod != nil:
			w.breaks(runsOnce, "%s is created before %s is gone", created.name, wl.name)
		case wl.name == created.name:
			w.breaks(runsOnce, "%s is created a second time", created.name)
		}
	}
}

func (w *world) checkStart(started *workload) {
	if started.isTeardown() && started.init.ran() && !w.manifest.Spec.Retry.RepeatInit {
		w.breaks(runsOnce, "%s runs the init container again", started.name)
	}
	if !w.worked(started) {
		return
	}
	w.checkOnce(started)
	if started.main.ran() {
		w.checkStartsTogether(started)
	}
	runs, attemptsOfStep := sets.New[int32](), sets.New[int32]()
	for _, wl := range filter(w.workloadsOf(started.engine), w.worked) {
		runs.Insert(wl.slot.Run)
		if wl.slot.Run == started.slot.Run && wl.slot.Step == started.slot.Step {
			attemptsOfStep.Insert(wl.slot.Attempt)
		}
	}
	ofPart := filter(w.coworkers(started), func(wl *workload) bool { return wl.part == started.part && w.worked(wl) })
	if starts := len(attemptsOfStep) + len(ofPart) - 1; starts > 1+w.retryLimit(started.slot.Step) {
		w.breaks(runsOnce, "run %d starts its work %d times", started.slot.Run, starts)
	}
	if w.engine != nil && w.engine.UID == started.engine && len(runs) > w.ledger.triggers {
		w.breaks(onlyWhenAsked, "%d runs start for %d triggers", len(runs), w.ledger.triggers)
	}
}

// checkTouch is for whatever the manager patches or deletes.
func (w *world) checkTouch(object client.Object) {
	if wl := w.workloadOf(object); wl != nil && wl.engine == "" {
		w.breaks(noTrap, "the manager touches a stranger's pod %s", object.GetName())
	}
}

func (w *world) checkEngineWrite(before, after *v1alpha1.RunEngine) {
	switch {
	case after == nil:
		w.checkEngineGone(before)
	case before == nil:
		w.beginRun(after, w.now)
		w.noteEngine(after)
	case after.Generation != before.Generation:
		w.noteEngine(after)
	default:
		w.ledger.lastAnswer = w.version()
		if after.Status.Run != before.Status.Run {
			w.checkNewRun(before, after)
		}
		w.noteEngine(after)
		w.checkStatus(&before.Status, after)
	}
	w.noteCausesToReject()
}

func (w *world) checkEngineGone(engine *v1alpha1.RunEngine) {
	w.narrate("the engine is gone")
	r := w.lastRunOf(engine.UID)
	r.deleted = true
	w.checkOver(engine, "the engine is gone")
	w.checkRecordIsSettled(engine, r)
	w.checkNewsOutlivesEngine(engine, r)
	if w.mayKeepFinalizer(engine, r) && !r.letGo {
		w.breaks(remembersDamage, "the engine is gone, and its run has left something")
	}
}

// checkNewRun is for the first status of a run.
func (w *world) checkNewRun(before, engine *v1alpha1.RunEngine) {
	status, last := &engine.Status, w.lastRunOf(engine.UID)
	if before.Status.Run > 0 {
		w.checkRecordIsSettled(before, last)
	}
	if last.left() && !last.acknowledged && !last.restartedAfterEnd {
		w.breaks(remembersDamage, "run %d begins on top of what run %d left", status.Run, last.number)
	}
	if status.ScheduledTime != nil {
		w.checkRunForTick(last, engine)
	}
	if status.Request != nil {
		w.checkRunForRequest(engine)
	}
	if int(status.Run) > w.ledger.triggers+w.ledger.corrections {
		w.breaks(onlyWhenAsked, "run %d begins after %d triggers", status.Run, w.ledger.triggers)
	}
	if before.Status.ObservedGeneration > 0 {
		w.beginRun(engine, w.pass.began)
		// The pass has been at work on this run before it could store that.
		for _, failed := range w.pass.failed {
			w.run().firstFailure[failed.callKind] = w.now
		}
	}
	w.noteOverruling(engine)
	w.noteContinuation(before, engine, last)
	if w.hasSteps() {
		w.noteBases(before, engine, last)
	}
}

// checkStatus is for each write to the engine that leaves its spec alone.
func (w *world) checkStatus(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	r, status := w.run(), &engine.Status
	if status.Phase != before.Phase {
		w.tally[string(status.Phase)+"/"+string(status.Reason)]++
	}
	// A sweep of what the last run kept goes on when this one ends.
	if status.Phase == v1alpha1.PhaseFinalizing && before.Phase != status.Phase && cleanupOf(before).StartTime == nil {
		r.sweepFrom = w.pass.began
	}
	w.ledger.manifestSeen = w.ledger.manifestSeen || syncedRestart(engine) && status.ObservedGeneration > 0
	w.noteStoppedRequests(engine)

	if w.hasSteps() {
		w.checkSteps(before, status)
	}
	w.checkLeftovers(before, engine)
	w.checkOutcomes(before, engine)
	w.checkTeardown(before, engine)
	w.checkWorkers(engine)
	w.checkAcknowledgement(before, engine)
	w.noteHeldDeletion(engine)
	w.checkWaitForPerson(before, engine)
	w.checkTicks(before, engine)
	w.checkHold(before, engine)
	if status.ObservedGeneration > 0 && status.Message == "" {
		w.breaks(noSilentWait, "%s/%s has no message", status.Phase, status.Reason)
	}
	if status.Phase.Final() {
		w.checkOver(engine, "the phase is "+string(status.Phase))
	}
	w.checkConditions(engine)
	w.checkRecord(before, engine)

	if status.Phase.Final() && status.Run > 0 && r.phase == "" {
		r.ending = ending{status.Phase, status.Reason, w.now, w.version(), r.saidDone}
		w.oweNewsOfEnd(engine)
	}
	w.checkSinkProblems(before, engine)
	w.checkStoredNews(before, engine)
}

// checkOver is for whenever an engine claims to be done.
func (w *world) checkOver(engine *v1alpha1.RunEngine, claim string) {
	for _, wl := range w.workloadsOf(engine.UID) {
		if wl.mayRun() && !w.excused(wl) {
			w.breaks(nothingRunning, "%s while %s may run", claim, wl.name)
		}
		w.checkTornDown(wl, claim)
	}
}

// checkSettled is for a cluster in which nothing more will happen.
func (w *world) checkSettled() {
	engine := w.engine
	for _, wl := range w.workloads {
		if wl.engine != "" && wl.alive() {
			w.breaks(nothingRunning, "%s runs for ever", wl.name)
		}
	}
	if engine == nil {
		return
	}
	status := &engine.Status
	switch {
	case !status.Phase.Final() || !answersSpec(engine) || engine.Spec.EngineState == v1alpha1.EngineStateRestart || engine.Spec.EngineState == v1alpha1.EngineStateContinue:
		w.breaks(noSilentWait, "the engine stays %s/%s with engineState %s", status.Phase, status.Reason, engine.Spec.EngineState)
	case stops(engine) || w.isBlocked():
	case w.ledger.restartAfter != nil && status.Run <= *w.ledger.restartAfter:
		w.breaks(onlyWhenAsked, "the restart after run %d is lost", *w.ledger.restartAfter)
	case status.RunID != engine.Spec.RunID || status.Run == 0 && runsOnCreate(&engine.Spec):
		w.breaks(onlyWhenAsked, "runID %q gets no run", engine.Spec.RunID)
	}
}

func (w *world) checkNothingIsLeft() {
	engine := w.engine
	held := engine != nil && !deleted(engine) && w.mayKeepFinalizer(engine, w.run())
	for _, object := range w.objects {
		if held && (object == engine || w.savedBy[object.GetUID()] == w.run().runKey) {
			continue
		}
		owner := types.UID(object.GetLabels()[v1alpha1.LabelEngineUID])
		// A Job's pod goes with its Job, which is judged by itself: an orphaning deletion leaves both.
		ofJob := slices.ContainsFunc(w.objects, func(job client.Object) bool { return kindOf(job) == kindJob && metav1.IsControlledBy(object, job) })
		outlived := owner != "" && !ofJob && (engine == nil || engine.UID != owner) && len(object.GetOwnerReferences()) > 0
		// The values of a run stay with their engine, for the next to continue.
		owners := object.GetOwnerReferences()
		keptValues := strings.Contains(object.GetName(), "-values-") && (len(owners) == 0 || engine != nil && owners[0].UID == engine.UID)
		if len(object.GetFinalizers()) > 0 || deleted(object) || kindOf(object) == kindRevision && !keptValues || outlived {
			w.breaks(noTrap, "%s %s is left, with the finalizers %v", kindOf(object), object.GetName(), object.GetFinalizers())
		}
	}
}
