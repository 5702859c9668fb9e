package tools

import (
	"net/http"
	"syscall"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

// A fault is a command whose change can be undone.
type fault struct {
	words string
	// calls is how many it makes with --for, from its check of rights to its undo.
	calls     int
	isChanged func(*world) bool
}

var faults = map[string]fault{
	"scale": {"scale deployment/cart --to 0", 8, func(w *world) bool {
		cart := w.cart()
		return *cart.Spec.Replicas != 3 || len(cart.Annotations) > 0
	}},
	"isolate": {"isolate -l app=cart", 9, func(w *world) bool { return len(w.policies()) > 0 }},
}

func forEachFault(t *testing.T, test func(*world, fault)) {
	t.Parallel()
	for name, f := range faults {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, name)
			w.createDeployment("cart", 3)
			w.createPods(1)
			test(w, f)
		})
	}
}

func (f fault) wantChanged(w *world, want bool, when string) {
	w.t.Helper()
	if got := f.isChanged(w); got != want {
		w.t.Fatalf("%s, that the target is changed is %t", when, got)
	}
}

// killedAt has two points for each call: before the API server gets it, and before the program gets the answer.
func killedAt(point int) option {
	return through(func(c *call) {
		before, after := point == 2*c.number-1, point == 2*c.number
		if !before {
			c.forward()
		}
		if before || after {
			<-c.from.signal(syscall.SIGKILL).ended
		}
	})
}

func TestUndoRestoresWhereverTheToolIsKilled(t *testing.T) {
	forEachFault(t, func(w *world, f fault) {
		words, leftChanged := f.words+" --for 1ms", 0
		for point := 1; point <= 2*f.calls; point++ {
			w.t.Logf("killing at point %d", point)
			killed := w.start(words, killedAt(point)).exits(exitKilled)
			if f.isChanged(w) {
				leftChanged++
				killed.reports(changed)
				w.undo(words).exits(0).reports(reverted)
			} else {
				w.undo(words, readOnly).exits(0).reports()
			}
			f.wantChanged(w, false, "after the undo")
		}
		// After the change, before and after the read for the undo, and before its write.
		expect.Equal(w.t, "the points at which the change stood", leftChanged, 4)
		// There is no further point.
		w.start(words, killedAt(2*f.calls+1)).exits(0).reports(reverted)
	})
}

func TestUndoRestoresAfterAKillWhileTheChangeIsHeld(t *testing.T) {
	forEachFault(t, func(w *world, f fault) {
		w.start(f.words + " --for 1h").logs("stays for").signal(syscall.SIGKILL).exits(exitKilled).reports(changed)
		f.wantChanged(w, true, "after the kill")
		w.undo(f.words + " --for 1h").exits(0).reports(reverted)
		f.wantChanged(w, false, "after the undo")
	})
}

func TestUndoCanBeKilledAnywhereAndRepeated(t *testing.T) {
	forEachFault(t, func(w *world, f fault) {
		// It finds the target, reads it, and writes.
		const calls = 3
		for point := 1; point <= 2*calls; point++ {
			made := w.start(f.words).exits(0)
			w.undo(f.words, toldOf(made), killedAt(point)).exits(exitKilled)
			w.undo(f.words, toldOf(made)).exits(0).reports(reverted)
			f.wantChanged(w, false, "after the second undo")
		}
	})
}

func TestAStepsNextPodTakesOverFromOneThatWasKilled(t *testing.T) {
	forEachFault(t, func(w *world, f fault) {
		w.start(f.words + " --for 1h").logs("stays for").signal(syscall.SIGKILL).exits(exitKilled)
		w.start(f.words + " --for 1ms").exits(0).reports(reverted)
		f.wantChanged(w, false, "after the second pod")
	})
}

func TestSIGTERMUndoesTheChangeAndIsNoSuccess(t *testing.T) {
	forEachFault(t, func(w *world, f fault) {
		held := w.start(f.words + " --for 1h").logs("stays for").reports(changed)
		f.wantChanged(w, true, "while it is held")
		held.signal(syscall.SIGTERM).exits(exitStopped).reports(reverted)
		expect.Equal(w.t, "the steps", held.report().Steps, nil)
		f.wantChanged(w, false, "after the signal")

		duringTheWrite := atWrite(1, func(c *call) { c.from.signal(syscall.SIGTERM); c.forward() })
		w.start(f.words+" --for 1h", duringTheWrite).exits(exitStopped).reports(reverted)
		f.wantChanged(w, false, "after a signal during the write")
	})
}

func TestALostCallOrAnswerMisleadsNoTool(t *testing.T) {
	forEachFault(t, func(w *world, f fault) {
		for write := 1; write <= 2; write++ {
			for name, loss := range map[string]option{
				"a lost answer": losingAnswerTo(write),
				"a lost call":   atWrite(write, (*call).loseAnswer),
				"a gateway's timeout": atWrite(write, func(c *call) {
					c.forward()
					c.answer.Code = http.StatusGatewayTimeout
					c.answer.Body.Reset()
					c.answer.Header().Del("Content-Length")
				}),
			} {
				w.start(f.words+" --for 1ms", loss).exits(0).reports(reverted)
				f.wantChanged(w, false, "after "+name)
			}
		}
		w.start(f.words, losingAnswerTo(1)).exits(0).reports(changed)
		w.undo(f.words, losingAnswerTo(1)).exits(0).reports(reverted)
		f.wantChanged(w, false, "after the undo")
	})
}

func TestARefusedChangeIsNotReported(t *testing.T) {
	forEachFault(t, func(w *world, f fault) {
		w.start(f.words, atWrite(1, func(c *call) { http.Error(c.answer, "a webhook says no", http.StatusBadRequest) })).fails("rejected")
		f.wantChanged(w, false, "after the refusal")
	})
}

func TestARefusedUndoIsLeftToTheTeardown(t *testing.T) {
	forEachFault(t, func(w *world, f fault) {
		refuse := func(c *call) { http.Error(c.answer, "a webhook says no", http.StatusForbidden) }
		failed := w.start(f.words+" --for 1ms", atWrite(2, refuse)).failsItsStep("could not undo", "a webhook says no").reports(changed)

		// Even though no report is lost: the target is known to be changed.
		tried := w.undo(f.words, withEnv("RUNENGINE_REASON", "RunnerFailed"), atWrite(1, refuse)).exits(1).reports(changed)
		expect.Contains(w.t, "the report", tried.message(), "not undone")
		expect.Equal(w.t, "the steps", tried.report().Steps, nil)

		w.undo(f.words, toldOf(failed, tried)).exits(0).reports(reverted)
		f.wantChanged(w, false, "after the undo")
	})
}

func TestADryRunShowsWhatWouldBeHit(t *testing.T) {
	forEachFault(t, func(w *world, f fault) {
		dry := w.start(f.words+" --dry-run --for 1h", readOnly, withEnv("RUNENGINE_UID", "")).exits(0).reports()
		expect.Contains(w.t, "the log", dry.read("log"), "Would ", "cart in "+w.namespace)
		w.start(f.words, readOnly, withEnv("RUNENGINE_UID", "")).fails("RUNENGINE_UID is not set")
	})
}

func TestUndoLeavesAnotherEnginesChange(t *testing.T) {
	forEachFault(t, func(w *world, f fault) {
		w.start(f.words, withEnv("RUNENGINE_UID", "another")).exits(0)
		w.undo(f.words, readOnly).exits(0).reports()
		f.wantChanged(w, true, "after the undo")
	})
}

func TestUndoRestoresWhatAnEarlierRunHasLeft(t *testing.T) {
	forEachFault(t, func(w *world, f fault) {
		w.start(f.words).exits(0)
		w.undo(f.words, inNextRun).exits(0).reports(reverted)
		f.wantChanged(w, false, "after the undo")
	})
}
