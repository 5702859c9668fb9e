package simulation

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/podtest"
)

const (
	namespace  = "sim"
	engineName = "e"
	// maxRounds is far more than anything that converges needs: a run with workers and a teardown takes 20, and several may be queued.
	maxRounds = 500
)

var (
	epoch     = podtest.At(0).Time
	engineKey = reconcile.Request{NamespacedName: client.ObjectKey{Namespace: namespace, Name: engineName}}
)

// world is a cluster with one engine name in it.
type world struct {
	History
	start func(Env) Manager
	now   time.Time

	// objects is the API server's data. Each is replaced, never changed, so the log and the caches share them.
	objects []client.Object
	// log has a change for each version, from the empty version 0.
	log []change
	// trimmed has what a cache keeps of each version of an object.
	trimmed map[client.Object]client.Object
	// engine is the one among objects, and backup an earlier version of one. Either may be nil.
	engine, backup *v1alpha1.RunEngine
	events         []corev1.Event
	workloads      []*workload
	rivals         [2]rival
	sinks          map[string]*sink

	manager *process
	// pass is the innermost that is under way, or a blank.
	pass  *pass
	fault fault
	refusals
	// lastFailure is when a call was last refused or not answered, and lastFailureOf one about an object of that name.
	lastFailure   time.Time
	lastFailureOf map[string]time.Time

	ledger ledger
	runs   []*run
	asked  []*asked
	news   []*news
	// recordRuns has the run of each record's name, and savedBy that of each ControllerRevision.
	recordRuns map[string]runKey
	savedBy    map[types.UID]runKey
	// jobsGivenUp is by Job, and unlocked by engine.
	jobsGivenUp, unlocked map[types.UID]bool

	tally  Tally
	broken error
	story  []byte
}

// Tally counts what histories reached, which shows whether they test anything.
type Tally map[string]int

// Play plays a history, lets the cluster settle, and adds to tally. Its error names
// the first promise that was broken, and tells the story up to there.
func Play(history History, start func(Env) Manager, tally Tally) error {
	w := newWorld(history, start, tally)
	w.playActions(len(w.actions))
	w.settle()
	return w.broken
}

// newWorld has the engine, and has played no action.
func newWorld(history History, start func(Env) Manager, tally Tally) *world {
	w := &world{
		History: history, start: start, now: epoch, tally: tally, log: []change{{}}, trimmed: map[client.Object]client.Object{}, pass: &pass{},
		lastFailureOf: map[string]time.Time{}, sinks: map[string]*sink{}, recordRuns: map[string]runKey{}, savedBy: map[types.UID]runKey{},
		jobsGivenUp: map[types.UID]bool{}, unlocked: map[types.UID]bool{},
	}
	for _, name := range Sinks {
		w.sinks[name] = &sink{state: up, seen: map[string]Post{}}
	}
	if len(w.manifest.Spec.Notify) > 0 {
		w.setSink(Sinks[0], w.firstSink)
	}
	w.manager = w.newProcess(0)
	w.userCreates(new(choice))
	return w
}

// playActions is also called from within a call, for those that overtake it.
func (w *world) playActions(n int) {
	for ; n > 0 && len(w.actions) > 0 && w.broken == nil; n-- {
		next := w.actions[0]
		w.actions = w.actions[1:]
		next.move(w, &next.choice)
	}
}

// allCatchUp lets everyone do all that needs no time.
func (w *world) allCatchUp() {
	w.untilQuiet("the cluster", func() bool {
		before := w.version()
		w.managerCatchesUp()
		w.kubeletsCatchUp()
		w.controllersCatchUp()
		return w.version() != before
	})
}

// lockstep is allCatchUp in steps so small that the manager sees every state.
func (w *world) lockstep() {
	w.untilQuiet("the cluster", func() bool {
		w.managerCatchesUp()
		return slices.ContainsFunc(w.workloads, w.sync)
	})
	w.allCatchUp()
}

func (w *world) untilQuiet(who string, round func() (busy bool)) {
	for range maxRounds {
		if w.broken != nil || !round() {
			return
		}
	}
	w.breaks(comesToRest, "%s never stops working", who)
}

func (w *world) wait(c *choice) {
	w.advance(w.now.Add(pick(c, 400*time.Millisecond, time.Second, 6*time.Second, 12*time.Second, 40*time.Second, 6*time.Minute)))
}

func (w *world) advance(to time.Time) {
	for _, wl := range w.workloads {
		w.publishEviction(wl)
	}
	w.now = to
}

// settle ends all faults, and then does only what a watch or a timer asks for.
func (w *world) settle() {
	w.narrate("the faults end, and every silent node returns")
	w.fault = fault{}
	for _, wl := range w.workloads {
		wl.silent = false
	}
	if workersIn(&w.manifest.Spec) != nil {
		// They would wait for room for ever.
		w.podQuota = 0
	}
	// A schedule never rests.
	w.setSuspend(true)
	w.sitOutFreezes()
	w.sitOutRefusals()
	w.sitOutSinks()
	w.comeToRest()
	w.checkScheduleGoesOn()
	w.continueWork()
	w.comeBack()
	w.checkSettled()
	w.checkNothingIsLeft()
	w.checkWaitersWereServed()
	w.checkRequestsWereAnswered()
	w.checkNewsArrived()

	before := w.tally[countWrites]
	w.managerCrashes(new(choice))
	w.advance(w.now.Add(time.Hour))
	w.allCatchUp()
	if w.tally[countWrites] != before || !w.manager.due().IsZero() {
		w.breaks(comesToRest, "a new manager finds work in a settled cluster")
	}
}

// continueWork is for a queue or steps that have not got through. By chance alone, few would be continued after some work.
func (w *world) continueWork() {
	if w.engine != nil && (w.engine.Spec.Workers != nil || w.hasSteps()) && w.engine.Status.Phase != v1alpha1.PhaseCompleted && w.version()%2 == 0 {
		w.userSetsState(v1alpha1.EngineStateContinue)
		w.comeToRest()
	}
}

// comeBack deletes an engine with once and creates it again, as a hook does. Some others come back from a backup.
func (w *world) comeBack() {
	if w.engine == nil || w.manifest.Spec.Schedule != nil {
		return
	}
	create := w.userCreates
	if !w.once() || w.manifest.Spec.RunID == "" {
		if w.backup == nil {
			return
		}
		create = w.restore
	}
	w.userDeletes(new(choice))
	w.comeToRest()
	create(new(choice))
	w.comeToRest()
}

func (w *world) comeToRest() {
	othersAct := func() bool { return w.dealWithLeftovers() || w.rivalsFinish() || w.personAnswers() }
	w.untilQuiet("the engine", func() bool { return othersAct() || w.nextEvent() || othersAct() })
}

// nextEvent lets all happen that needs no time, and then the next thing that does, if there is one.
func (w *world) nextEvent() bool {
	w.lockstep()
	if due := w.manager.due(); !due.IsZero() && due.Sub(w.now) < 2*time.Second {
		w.advance(due)
		return true
	}
	return w.workEnds() || w.skipToNextTimer()
}

// workEnds lets a process finish that nobody wants stopped. Any other must be stopped by the manager.
func (w *world) workEnds() bool {
	engine := w.engine
	wanted := engine != nil && engine.DeletionTimestamp == nil && engine.Spec.EngineState == v1alpha1.EngineStateActive && engine.Status.Phase == v1alpha1.PhaseRunning
	for _, wl := range w.workloads {
		if wl.init.alive() && !wl.stopping && engine != nil && wl.engine == engine.UID && (wl.isTeardown() || engine.Status.Phase != v1alpha1.PhaseFinalizing) {
			w.exit(wl, 0)
			return true
		}
		if wl.main.alive() && !wl.stopping && wl.isTeardown() && w.brokenTeardown {
			w.exit(wl, 1)
			return true
		}
		if wl.main.alive() && !wl.stopping && (wl.isTeardown() || wl.isRunner() && wanted && !wl.tripped) {
			w.exit(wl, 0)
			return true
		}
	}
	return false
}

func (w *world) skipToNextTimer() bool {
	next := w.manager.due()
	for _, wl := range w.workloads {
		if wl.stopping && wl.alive() && (next.IsZero() || wl.killTime.Before(next)) {
			next = wl.killTime
		}
	}
	if next.IsZero() || next.Sub(w.now) > longestOutage && w.anySinkIsDown() {
		return false
	}
	w.checkNewsAtRest(next)
	w.advance(next)
	return true
}

// stamp is now as the API server stores it.
func (w *world) stamp() metav1.Time {
	return metav1.NewTime(w.now.Truncate(time.Second))
}

func (w *world) narrate(format string, args ...any) {
	w.story = fmt.Appendf(w.story, "%9s  %s\n", w.now.Sub(epoch), fmt.Sprintf(format, args...))
}
