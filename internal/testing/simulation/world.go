package simulation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	namespace  = "sim"
	engineName = "e"
	// maxRounds is far more than anything that converges needs.
	maxRounds = 100
)

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// world is a cluster with one engine name in it.
type world struct {
	History
	moves []move
	start func(Env) Manager
	now   time.Time

	store     store
	events    []corev1.Event
	workloads []*workload
	manager   *process
	mishap    mishap
	ledger    ledger

	tally  Tally
	broken error
	// story is nil unless a failure is being retold.
	story *strings.Builder
}

// Tally counts what histories reached, which shows whether they test anything.
type Tally map[string]int

// Play plays a history, lets the cluster settle, and adds to tally. Its error names
// the first promise that was broken, and tells the story up to there.
func Play(history History, start func(Env) Manager, tally Tally) error {
	if play(history, start, tally, nil) == nil {
		return nil
	}
	var story strings.Builder
	broken := play(history, start, Tally{}, &story)
	if broken == nil {
		broken = errors.New("a promise was broken, but not when the history was played again")
	}
	return fmt.Errorf("%w\n%s", broken, story.String())
}

func play(history History, start func(Env) Manager, tally Tally, story *strings.Builder) error {
	w := &world{History: history, moves: moves, start: start, now: epoch, tally: tally, story: story}
	w.store.observe = w.checkChange
	w.manager = w.newProcess(0)
	w.userCreates(new(choice))
	w.playSteps(len(w.steps))
	w.settle()
	return w.broken
}

// playSteps is also called from within a request, for the steps that overtake it.
func (w *world) playSteps(n int) {
	for ; n > 0 && len(w.steps) > 0 && w.broken == nil; n-- {
		next := w.steps[0]
		w.steps = w.steps[1:]
		w.moves[next.move](w, &next.choice)
	}
}

// calm lets everyone do all that needs no time.
func (w *world) calm() {
	w.untilQuiet("the cluster", func() bool {
		before := w.store.version
		w.managerCatchesUp()
		w.kubeletsCatchUp()
		w.controllersCatchUp()
		return w.store.version != before
	})
}

// lockstep is a calm in which the manager sees every state.
func (w *world) lockstep() {
	w.untilQuiet("the cluster", func() bool {
		w.managerCatchesUp()
		return slices.ContainsFunc(w.workloads, w.sync)
	})
	w.calm()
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
		w.explainEviction(wl)
	}
	w.now = to
}

// settle ends all faults, and then does only what a watch or a timer asks for.
func (w *world) settle() {
	w.tell("the faults end")
	w.mishap = mishap{}
	for _, wl := range w.workloads {
		w.nodeReturns(wl)
	}
	w.untilQuiet("the engine", func() bool {
		w.lockstep()
		if due := w.manager.queue.due; !due.IsZero() && due.Sub(w.now) < 2*time.Second {
			w.advance(due)
			return true
		}
		return w.workEnds() || w.skipToNextTimer()
	})
	w.checkSettled()

	before := w.tally[countWrites]
	w.managerCrashes(new(choice))
	w.advance(w.now.Add(time.Hour))
	w.calm()
	if w.tally[countWrites] != before || !w.manager.queue.due.IsZero() {
		w.breaks(comesToRest, "a new manager finds work in a settled cluster")
	}
}

// workEnds lets a process finish that nobody wants stopped. Any other must be stopped by the manager.
func (w *world) workEnds() bool {
	engine := w.engine()
	wanted := engine != nil && engine.DeletionTimestamp == nil && engine.Spec.EngineState == v1alpha1.EngineStateActive && engine.Status.Phase == v1alpha1.PhaseRunning
	for _, wl := range w.workloads {
		if wl.main.alive() && !wl.stopping && (wl.isTeardown() || wl.isRunner() && wanted) {
			w.exit(wl, 0)
			return true
		}
	}
	return false
}

func (w *world) skipToNextTimer() bool {
	next := w.manager.queue.due
	for _, wl := range w.workloads {
		if wl.stopping && wl.alive() && (next.IsZero() || wl.killTime.Before(next)) {
			next = wl.killTime
		}
	}
	if !next.IsZero() {
		w.advance(next)
	}
	return !next.IsZero()
}

// stamp is now as the API server stores it.
func (w *world) stamp() metav1.Time {
	return metav1.NewTime(w.now.Truncate(time.Second))
}

func (w *world) engine() *v1alpha1.RunEngine {
	return find[*v1alpha1.RunEngine](w.store.objects, engineName)
}

func (w *world) tell(format string, args ...any) {
	if w.story != nil && w.broken == nil {
		fmt.Fprintf(w.story, "%7.1fs  %s\n", w.now.Sub(epoch).Seconds(), fmt.Sprintf(format, args...))
	}
}
