package simulation

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
)

// The promises, as docs/reference/promises.md has them. Which runs are due and over is worked out here
// from what the user asked and what really ran, so that the manager cannot vouch for itself.
const (
	runsOnce       = "one runner at a time"
	honestOutcome  = "an honest outcome"
	nothingRunning = "finished means nothing is running"
	noSilentWait   = "no silent wait"
	onlyWhenAsked  = "one run for each request"
	comesToRest    = "it comes to rest"
	noTrap         = "it leaves no trap"
	tearsDown      = "no teardown is skipped"
)

// ledger is what the user has asked of the present engine.
type ledger struct {
	// requests bounds the runs, and corrections those that follow one that never started.
	requests, corrections int
	// restartAfter is the run that a restart which still stands must be followed by another.
	restartAfter *int32
	// restarts counts those that have not overruled once yet.
	restarts int
	// manifestSeen is true once a manager has stored a status while a sync's restart stood.
	manifestSeen bool
	// lastGracefulRun is the one during which cleanup.mode was edited to Force, and killedRun the latest under a kill.
	lastGracefulRun, killedRun int32
	// managers counts the processes that have been started.
	managers int
	// lastEdit is the store's version at the user's last edit, and lastAnswer at the manager's last write to the engine.
	lastEdit, lastAnswer int
	// tickRuns is how many runs the ticks after ticksFrom have had, the last of them for lastTick.
	tickRuns            int
	ticksFrom, lastTick time.Time
	// longPause is true once more ticks were skipped at a time than the manager counts.
	longPause bool
}

// record is what the checks remember of a workload.
type record struct {
	// disturbed is true once anyone but the manager has set about ending it.
	disturbed bool
	// exitedFirst is true if its status showed its own exit before anything else happened.
	exitedFirst bool
	// givenUp is true once a status has named it as unconfirmed.
	givenUp bool
	// teardownFailed is true once a status has said so of its attempt.
	teardownFailed        bool
	bornWithoutController bool
	// overrules is true in a run that a restart has begun, and overruled once one has begun for its runID.
	overrules, overruled bool
	// failedProbe is true once its kubelet has killed it for that.
	failedProbe bool
	// evidenceRefused is true once a manager was refused its events after its exit.
	evidenceRefused bool
	// followed is true once any manager has asked for its log.
	followed bool
	outcome  v1alpha1.Reason
	// answered is the ledger's lastAnswer when it was created.
	answered int
}

func (w *world) breaks(promise, format string, args ...any) {
	if w.broken == nil {
		spec, _ := json.Marshal(w.manifest.Spec) // An API type always encodes.
		w.broken = fmt.Errorf("broken promise %q: %s\nspec: %s\n%s", promise, fmt.Sprintf(format, args...), spec, w.story)
	}
}

func (w *world) workloadsOf(engine types.UID) []*workload {
	return filter(w.workloads, func(wl *workload) bool { return wl.engine == engine })
}

// mayRun reports whether a process runs in the pod, or still could.
func (wl *workload) mayRun() bool {
	return wl.alive() || !wl.current().ran() && !wl.stopping && (wl.bound || wl.pod != nil && wl.pod.DeletionTimestamp == nil)
}

// excused reports whether a status has said that the pod may outlive its run.
func (w *world) excused(wl *workload) bool {
	return wl.givenUp || w.jobsExcused[string(wl.engine)] && strings.HasPrefix(wl.name, "job-pod-")
}

func (w *world) latestRun(engine *v1alpha1.RunEngine) int32 {
	run := engine.Status.Run
	for _, wl := range w.workloadsOf(engine.UID) {
		run = max(run, wl.origin.Run)
	}
	return run
}

// checkCreate holds each of the manager's pods to a clean slate.
func (w *world) checkCreate(created *workload) {
	if created.answered = w.ledger.lastAnswer; created.origin.Run == 0 {
		return
	}
	w.noteOverruling(created)
	w.checkLockLimit()
	w.checkOccasion(created)
	w.checkGuards(created)
	for _, wl := range w.workloadsOf(created.engine) {
		switch {
		case wl == created || w.excused(wl):
		case wl.origin.Run == 0 && len(w.coworkers(created)) > 1:
			// An earlier worker may have spawned it.
		case wl.mayRun() && !slices.Contains(w.coworkers(created), wl):
			w.breaks(runsOnce, "%s is created while %s may run", created.name, wl.name)
		case wl.origin.Run > 0 && wl.origin.Run < created.origin.Run && wl.pod != nil:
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
	startsByRun := map[int32]sets.Set[int32]{}
	for _, wl := range w.workloadsOf(started.engine) {
		if w.worked(wl) {
			startsByRun[wl.origin.Run] = sets.New(wl.origin.Attempt).Union(startsByRun[wl.origin.Run])
		}
	}
	if starts := len(startsByRun[started.origin.Run]); starts > int(1+*w.manifest.Spec.Retry.Limit) {
		w.breaks(runsOnce, "run %d starts its work %d times", started.origin.Run, starts)
	}
	if w.engine != nil && w.engine.UID == started.engine && len(startsByRun) > w.ledger.requests {
		w.breaks(onlyWhenAsked, "%d runs start for %d requests", len(startsByRun), w.ledger.requests)
	}
}

// checkTouch is for whatever the manager patches or deletes.
func (w *world) checkTouch(object client.Object) {
	if wl := w.workloadOf(object); wl != nil && wl.engine == "" {
		w.breaks(noTrap, "the manager touches a stranger's pod %s", object.GetName())
	}
}

func (w *world) notePublished(wl *workload, pod *corev1.Pod) {
	if wl.isRunner() && podstatus.Finished(pod) && wl.main.ran() && !wl.disturbed && !wl.stopping && !wl.failedProbe && pod.DeletionTimestamp == nil {
		wl.exitedFirst = w.ledger.lastEdit <= wl.answered && !w.tickReplacesRun()
	}
}

func (w *world) checkEngineWrite(before, after *v1alpha1.RunEngine) {
	w.noteLettingGo()
	switch {
	case before == nil:
	case after == nil:
		w.narrate("the engine is gone")
		w.checkOver(before, "the engine is gone")
		w.checkRecordIsSettled(before)
		if w.holdsDeletion(before) {
			w.breaks(remembersDamage, "the engine is gone, and its run has left something")
		}
	case after.Generation == before.Generation:
		w.ledger.lastAnswer = w.version()
		w.checkStatus(&before.Status, after)
	}
}

func (w *world) checkStatus(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	status := &engine.Status
	w.noteJobsLeftBehind(engine)
	w.noteEnd(engine)
	w.noteRestartedRun(before, engine)
	w.checkDamageWasSeen(before, engine)
	w.checkSettingsStay(engine)
	w.ledger.manifestSeen = w.ledger.manifestSeen || syncedRestart(engine) && status.ObservedGeneration > 0
	w.checkTicks(before, engine)
	w.checkRequestRun(before, status)
	w.checkQuotaWasFreed(before, engine)
	for _, wl := range w.workloadsOf(engine.UID) {
		if status.Cleanup != nil && slices.ContainsFunc(status.Cleanup.Unconfirmed, func(l v1alpha1.Leftover) bool { return l.Name == wl.name }) {
			wl.givenUp = true
		}
		if wl.isRunner() && wl.origin.Run == status.Run {
			w.checkAttempt(wl, status)
		}
	}
	if status.Phase != before.Phase {
		w.tally[string(status.Phase)+"/"+string(status.Reason)]++
	}
	if int(status.Run) > w.ledger.requests+w.ledger.corrections {
		w.breaks(onlyWhenAsked, "run %d begins after %d requests", status.Run, w.ledger.requests)
	}
	takenUpAgain := engine.DeletionTimestamp != nil && enginestate.TeardownIs(before, v1alpha1.TeardownFailed) && status.Phase == v1alpha1.PhaseFinalizing
	if before.Phase.Final() && status.Run == before.Run && status.Run > 0 && (status.Phase != before.Phase && !takenUpAgain || status.Reason != before.Reason) {
		w.breaks(honestOutcome, "%s/%s becomes %s/%s", before.Phase, before.Reason, status.Phase, status.Reason)
	}
	if status.ObservedGeneration > 0 && status.Message == "" {
		w.breaks(noSilentWait, "%s/%s has no message", status.Phase, status.Reason)
	}
	w.checkWorkers(engine)
	if before.Phase.Final() && status.Run > before.Run {
		w.checkRecordIsSettled(&v1alpha1.RunEngine{ObjectMeta: engine.ObjectMeta, Spec: engine.Spec, Status: *before})
	}
	if status.Phase.Final() {
		w.checkOver(engine, "the phase is "+string(status.Phase))
		w.checkRecord(engine)
	}
}

// checkSettingsStay goes by what only a forced cleanup does.
func (w *world) checkSettingsStay(engine *v1alpha1.RunEngine) {
	status := &engine.Status
	if engine.Spec.EngineState == v1alpha1.EngineStateKill {
		w.ledger.killedRun = status.Run
	}
	graceful := status.Run == w.ledger.lastGracefulRun && w.ledger.killedRun != status.Run
	if graceful && enginestate.GaveUp(status) {
		w.breaks(nothingRunning, "run %d began as Graceful, and its cleanup gives up", status.Run)
	}
}

// checkAttempt compares an attempt's record with what its runner did.
func (w *world) checkAttempt(wl *workload, status *v1alpha1.RunEngineStatus) {
	i := slices.IndexFunc(status.Attempts, func(a v1alpha1.Attempt) bool { return a.Number == wl.origin.Attempt })
	if i < 0 {
		return
	}
	attempt := status.Attempts[i]
	if enginestate.TeardownIs(status, v1alpha1.TeardownFailed) && attempt.Number == status.Attempt {
		wl.teardownFailed = true
	}
	if attempt.Number < status.Attempt {
		w.checkTornDown(wl, "the next attempt begins")
	}
	if reason, known := outcomeOf(wl, attempt, status); known {
		w.checkOutcome(wl, attempt, reason)
	}
}

func (w *world) checkOutcome(wl *workload, attempt v1alpha1.Attempt, reason v1alpha1.Reason) {
	switch imposed := reason == v1alpha1.ReasonRunnerLost || reason == v1alpha1.ReasonDisrupted; {
	case attempt.FinishTime != nil && wl.main.ran() && !attempt.MayHaveStarted:
		w.breaks(honestOutcome, "%s ran, and is recorded as never started", wl.name)
	case wl.outcome != "" && reason != wl.outcome:
		w.breaks(honestOutcome, "the outcome of %s changes from %s to %s", wl.name, wl.outcome, reason)
	case wl.outcome != "" || reason == "":
	case wl.belies(reason):
		w.breaks(honestOutcome, "%s is recorded as %s, which it is not", wl.name, reason)
	case wl.tripped && reason == v1alpha1.ReasonRunnerSucceeded, !wl.tripped && !wl.disturbed && reason == v1alpha1.ReasonGuardTripped:
		w.breaks(staysGuarded, "%s is recorded as %s", wl.name, reason)
	case reason == v1alpha1.ReasonRunnerLost && wl.evidenceRefused:
		w.tally["a verdict without its evidence"]++
	case imposed && !wl.disturbed:
		w.breaks(honestOutcome, "%s is recorded as %s, and nothing happened to it", wl.name, reason)
	case wl.exitedFirst && (imposed || reason == v1alpha1.ReasonStopRequested || reason == v1alpha1.ReasonRestarted || reason == v1alpha1.ReasonEngineDeleted):
		w.breaks(honestOutcome, "%s showed its own exit first, and is recorded as %s", wl.name, reason)
	}
	wl.outcome = reason
}

// belies reports whether the containers did not exit as the reason says.
func (wl *workload) belies(reason v1alpha1.Reason) bool {
	return reason == v1alpha1.ReasonRunnerSucceeded && !wl.succeeded() ||
		reason == v1alpha1.ReasonRunnerFailed && (wl.main.ended.IsZero() || wl.main.code == 0 && !wl.failedProbe) ||
		reason == v1alpha1.ReasonInitFailed && (wl.init.ended.IsZero() || wl.init.code == 0)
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

func (w *world) checkTornDown(wl *workload, claim string) {
	undoes := func(other *workload) bool {
		return other.isTeardown() && other.origin.Run == wl.origin.Run && other.origin.Attempt == wl.origin.Attempt && other.succeeded()
	}
	if w.worked(wl) && wl.origin.HasTeardown && !wl.teardownFailed && !slices.ContainsFunc(w.workloadsOf(wl.engine), undoes) {
		w.breaks(tearsDown, "%s, and %s had no teardown", claim, wl.name)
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
	w.checkNothingIsLeft()
	if engine == nil {
		return
	}
	status := &engine.Status
	switch active := engine.Spec.EngineState == v1alpha1.EngineStateActive; {
	case !status.Phase.Final() || status.ObservedGeneration != engine.Generation || engine.Spec.EngineState == v1alpha1.EngineStateRestart:
		w.breaks(noSilentWait, "the engine stays %s/%s with engineState %s", status.Phase, status.Reason, engine.Spec.EngineState)
	case !active || enginestate.Unclean(status) && !status.Acknowledged:
	case w.ledger.restartAfter != nil && status.Run <= *w.ledger.restartAfter:
		w.breaks(onlyWhenAsked, "the restart after run %d is lost", *w.ledger.restartAfter)
	case status.RunID != engine.Spec.RunID || status.Run == 0 && enginestate.RunsOnCreate(&engine.Spec):
		w.breaks(onlyWhenAsked, "runID %q gets no run", engine.Spec.RunID)
	}
}

func (w *world) checkNothingIsLeft() {
	engine := w.engine
	for _, object := range w.objects {
		if kind := kindOf(object); engine != nil && engine.DeletionTimestamp == nil && w.mayKeepFinalizer(engine) && (kind == v1alpha1.Kind || kind == "ControllerRevision") {
			continue
		}
		owner := types.UID(object.GetLabels()[v1alpha1.LabelEngineUID])
		// A Job's pod goes with its Job, which is judged by itself: an orphaning deletion leaves both.
		ofJob := slices.ContainsFunc(w.objects, func(job client.Object) bool { return kindOf(job) == "Job" && metav1.IsControlledBy(object, job) })
		outlived := owner != "" && !ofJob && (engine == nil || engine.UID != owner) && len(object.GetOwnerReferences()) > 0
		if len(object.GetFinalizers()) > 0 || object.GetDeletionTimestamp() != nil || kindOf(object) == "ControllerRevision" || outlived {
			w.breaks(noTrap, "%s %s is left, with the finalizers %v", kindOf(object), object.GetName(), object.GetFinalizers())
		}
	}
}
