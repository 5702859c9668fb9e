package jobs

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var (
	histories = flag.Int("histories", 3_000, "how many histories to simulate")
	seed      = flag.Uint64("seed", 1, "the first history's seed, or 0 for a random one")
	promise   = flag.String("promise", "", "fail only if the promise with this `name` is broken")
)

// mustReach guards against a model that drifts into testing nothing.
var mustReach = []string{
	"Complete/CompletionsReached", "Failed/BackoffLimitExceeded", "Failed/FailedIndexes", "Failed/CleanupFailed", "Failed/StopRequested", "Failed/EngineDeleted",
	"Failed/NameTaken", "Failed/InvalidSpec", "Suspended/JobSuspended", "a second engine after a suspension", "event WaitingForEngine",
	"Failed/UnsupportedField", "several active workers", "a failed Job with completed indexes", "a Job that completed after it was scaled down",
	"Failed/SeriesUnclean", "event Restored", "a stand-in for EngineLost", "a teardown that is tried again",
	"a stand-in for JobInterrupted", "a stand-in for UnsupportedField",
	"a resumed Job that keeps its successes", "a success that is counted as it comes",
	"an orphaned engine", string(crashBefore), string(crashAfter), string(answerLost), string(callFails), string(overtaken),
}

// TestPromisesHoldUnderFaults plays histories of one name against the real reconciler. The API
// server, the engines' reconciler and the garbage collector are models, which know what really ran.
func TestPromisesHoldUnderFaults(t *testing.T) {
	for name, value := range map[string]string{"rapid.checks": fmt.Sprint(*histories), "rapid.seed": fmt.Sprint(*seed), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	// The heap is tiny and short-lived, so the collector would run all the time.
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	tally := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(tally)
		w.play(slices.Concat(rapid.SliceOfN(rapid.SliceOfN(steps, 5, 40), 1, 40).Draw(t, "history")...))
		if w.broken != "" && (*promise == "" || w.broken == *promise) {
			t.Fatalf("broken promise %q: %s\n%s", w.broken, w.brokenBy, strings.Join(w.story, "\n"))
		}
	})
	for _, what := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%8d  %s", tally[what], what)
	}
	for _, what := range mustReach {
		if tally[what] == 0 {
			t.Errorf("no history reached %q", what)
		}
	}
}

// step seeds one move and its choices. It is drawn bit by bit, because rapid's own integers favour small values.
type step uint64

// GoString keeps the raw steps short in a failure, whose story tells them in words.
func (step) GoString() string { return "_" }

var steps = rapid.Custom(func(t *rapid.T) (s step) {
	for range 12 {
		s *= 2
		if coin.Draw(t, "bit") {
			s++
		}
	}
	return s
})

var coin = rapid.Bool()

type move func(*world)

// otherMoves are those of all but the manager, each as often as it should be drawn.
var otherMoves = slices.Concat(
	times(16, (*world).engineMoves),
	times(6, (*world).engineSettles),
	times(3, (*world).collectGarbage),
	times(5, (*world).userCreatesJob),
	times(2, (*world).userDeletesJob),
	times(9, (*world).userSuspendsOrResumes),
	times(1, (*world).userEditsAnnotation),
	times(2, (*world).userScalesJob),
	times(1, (*world).userStopsEngine),
	times(2, (*world).userDeletesEngine),
	times(1, (*world).userCreatesEngine),
	times(1, (*world).otherEngineEndsUnclean),
	times(4, (*world).userAcknowledges),
	times(1, (*world).userTakesBackup),
	times(1, (*world).userRestoresJob),
)

var moves = slices.Concat(otherMoves,
	times(16, (*world).managerCatchesUp),
	times(12, func(w *world) { w.watchJobs(len(w.jobs)); w.reconcile() }),
	times(6, func(w *world) { w.watchEngines(len(w.engines)); w.reconcile() }),
	times(4, func(w *world) { w.watchJobs(w.jobsSeen + 1 + w.choose(3)); w.reconcile() }),
	times(4, func(w *world) { w.watchEngines(w.enginesSeen + 1 + w.choose(3)); w.reconcile() }),
	times(3, (*world).managerRestarts),
	times(8, (*world).armFault),
)

func times(n int, m move) []move { return slices.Repeat([]move{m}, n) }

func (w *world) play(history []step) {
	for i, s := range history {
		w.choices = rand.New(rand.NewPCG(uint64(s), 0))
		if i == 0 {
			w.userCreatesJob()
		} else {
			pick(w, moves...)(w)
		}
		if w.broken != "" {
			return
		}
	}
	w.tell("the faults end")
	w.fault, w.choices = "", nil
	w.settle()
	w.checkUnattended()
	w.userAcknowledges()
	w.settle()
	w.checkAtRest()
}

func (w *world) settle() {
	for range 60 {
		before := w.version
		w.managerCatchesUp()
		w.collectGarbage()
		w.engineMoves()
		if w.version == before && !w.queued {
			return
		}
	}
	w.require(false, noTrap, "the writes or passes go on")
}

// choose gives 0, the plainest, once the history is over.
func (w *world) choose(n int) int {
	if w.choices == nil {
		return 0
	}
	return w.choices.IntN(n)
}

func (w *world) oneIn(n int) bool { return w.choose(n) == n-1 }

func pick[T any](w *world, items ...T) T { return items[w.choose(len(items))] }
