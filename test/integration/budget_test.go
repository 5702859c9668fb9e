package integration

import (
	"fmt"
	"slices"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// work leaves out discovery, the informers' calls and those for settle's engines. It also leaves out the
// reads of a log's first lines, which a container costs once if it runs for over a second.
func (w *world) work(made []call) []call {
	w.journal.catchUp()
	for _, e := range w.journal.all() {
		if clock, ok := e.object.(*v1alpha1.RunEngine); ok && isClock(clock) {
			made = filter(made, func(r call) bool { return !about(clock)(r) })
		}
	}
	return filter(made, func(r call) bool { return r.resource != "" && !fillsCache(r) && !r.query.Has("limitBytes") })
}

func TestPlainRunStaysWithinItsBudget(t *testing.T) {
	w := newWorld(t)
	w.settle()
	// A cache that lags costs a read of the pod, and a slow start one of its events. So one run must do without these, and not each.
	var reads []string
	var written []call
	for try := 0; try == 0 || try < 5 && (slices.Contains(reads, "get pods") || slices.Contains(reads, "list events")); try++ {
		since := w.manager.callsFromNow()
		e, _ := w.completed(enginetest.Engine(fmt.Sprint("work-", try)).Image(image))
		e.expectEvents("Normal RunStarted", "Normal RunCompleted")

		work := w.work(since())
		written, reads = filter(work, writes), nil
		for _, r := range filter(work, func(r call) bool { return r.verb == "get" || r.verb == "list" }) {
			reads = append(reads, r.verb+" "+r.resource)
		}
	}
	if len(written) > 7 {
		t.Errorf("%d writes, want at most 7:\n%s", len(written), lines(written))
	}
	expect.Equal(t, "live reads", reads, []string{"list runfreezes", "list jobs", "get pods/log"})
}

func TestManagerAtRestMakesNoCalls(t *testing.T) {
	w := newWorld(t)
	named := func(name string) enginetest.EngineBuilder { return enginetest.Engine(name).Image(image) }
	w.completed(named("completed").TTL(3600))
	w.running(named("running").Timeout(3600))
	w.pullFailing(named("pulling"))
	w.apply(named("invalid").Image("")).awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec)
	w.apply(named("stopped").State(v1alpha1.EngineStateStop)).awaitAnswer()
	w.settle()

	since := w.manager.callsFromNow()
	w.settle()
	expect.Equal(t, "calls at rest", lines(w.work(since())), "")

	w.manager.restart()
	w.settle()
	expect.Equal(t, "calls after a restart", lines(w.work(since())), "")
}
