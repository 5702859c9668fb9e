package integration

import (
	"path/filepath"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// recreated replaces the engine with a new one for that runID, which must find it done.
func (w *world) recreated(e *engine, id string) v1alpha1.RunEngineStatus {
	w.t.Helper()
	w.must(client.IgnoreNotFound(admin.Delete(w.ctx, e.RunEngine)))
	w.awaitGone(e.RunEngine)
	*e = *w.apply(plain.RunID(id))
	return e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
}

// momentsOfDoubt are those in which an engine waits for a person, or remembers what must not start a run.
var momentsOfDoubt = map[string]moment{
	"initialized-restored": {
		func(w *world) *engine {
			original, _ := w.completed(plain)
			e := original.comeBack("work")
			e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonRestored)
			w.settle()
			return e
		},
		func(e *engine) {
			e.expectRunners()
			e.setState(v1alpha1.EngineStateRestart)
			e.complete(2)
		},
	},
	"completed-deletion-held": {
		func(w *world) *engine {
			e := w.damaged(plain)
			e.deleteAndAwaitHold()
			return e
		},
		func(e *engine) {
			e.w.settle()
			expect.Equal(e.w.t, "the engine is there", e.w.refresh(e.RunEngine), true)
			e.annotateAcknowledgement(false)
			e.w.awaitGone(e.RunEngine)
		},
	},
	"completed-acknowledged": {
		func(w *world) *engine {
			e := w.damaged(once)
			e.acknowledge(true)
			e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			return e
		},
		func(e *engine) { staysAsItIs(e); e.w.recreated(e, "v1") },
	},
	"completed-in-series": {
		func(w *world) *engine {
			e, _ := w.completed(inSeries("work", "orders"))
			return e
		},
		func(e *engine) {
			staysAsItIs(e)
			e.w.apply(inSeries("other", "orders")).awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
		},
	},
	"completed-synced-restart": {
		func(w *world) *engine {
			w.waive(dueRunIsNotFinished)
			e := w.sync(v1alpha1.EngineStateRestart)
			e.complete(1)
			return e
		},
		func(e *engine) {
			e.w.waive(dueRunIsNotFinished)
			e.w.waive(conditionsMatchPhase)
			e = e.w.sync(v1alpha1.EngineStateRestart)
			e.await("the answer", func(v1alpha1.RunEngineStatus) bool { return e.Spec.EngineState == v1alpha1.EngineStateActive })
			e.expectRunners("1.1")
		},
	},
}

func TestStoredEngineGetsMarkersForTheIDsThatItsStatusShowsToHaveSucceeded(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"v1", "v2"} {
		t.Run(release, func(t *testing.T) {
			w := newWorld(t)
			var e *engine
			w.manager.whileDown(func() { e = w.restore(filepath.Join("testdata", "stored", release, "completed-run-id.yaml")) })
			e.await("its markers", func(s v1alpha1.RunEngineStatus) bool { return s.Once.CaughtUp })
			expect.Equal(t, "outputs", w.recreated(e, "v2").Outputs, map[string]string{"rows": "7"})
			w.recreated(e, "v1")
		})
	}
}
