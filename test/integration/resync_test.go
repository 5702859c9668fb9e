package integration

import (
	"encoding/json"
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// These tests hold docs/reference/reruns.md to its list of what does and does not rerun a migration.

// resync applies a manifest as a GitOps tool does: on the server, and over anyone's changes.
func (w *world) resync(manifest enginetest.EngineBuilder) *engine {
	w.t.Helper()
	e := &engine{RunEngine: manifest.Namespace(w.namespace).Build(), w: w}
	body, err := json.Marshal(e.RunEngine)
	w.must(err)
	w.must(admin.Patch(w.ctx, e.RunEngine, client.RawPatch(types.ApplyPatchType, body), client.FieldOwner("gitops"), client.ForceOwnership))
	return e
}

func TestResyncRerunsOnlyThroughEngineState(t *testing.T) {
	apply := func(e *engine, manifest enginetest.EngineBuilder) { e.w.resync(manifest) }
	replace := func(e *engine, manifest enginetest.EngineBuilder) {
		e.edit(func(spec *v1alpha1.RunEngineSpec) { *spec = manifest.Build().Spec })
	}
	once, twice := []string{"1.1"}, []string{"1.1", "2.1"}
	tests := map[string]struct {
		manifest enginetest.EngineBuilder
		write    func(*engine, enginetest.EngineBuilder)
		want     []string
	}{
		"apply without engineState": {plain, apply, once},
		"apply with active":         {plain.State(v1alpha1.EngineStateActive), apply, twice},
		"apply with active, runID":  {plain.State(v1alpha1.EngineStateActive).RunID("v1"), apply, once},
		"apply with restart, runID": {plain.State(v1alpha1.EngineStateRestart).RunID("v1"), apply, twice},
		"replace":                   {plain, replace, twice},
		"replace with runID":        {plain.RunID("v1"), replace, once},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			e := newWorld(t).resync(test.manifest)
			e.complete(1)
			e.setState(v1alpha1.EngineStateStop)
			e.awaitAnswer()
			test.write(e, test.manifest)
			e.runner(int32(len(test.want)), 1)
			e.expectRunners(test.want...)
		})
	}
}

func TestResyncAfterATTLRunsAgain(t *testing.T) {
	w := newWorld(t)
	e := w.resync(plain.TTL(0))
	w.node.exit(e.start(1), exit{})
	w.awaitGone(e.RunEngine)
	w.resync(plain.TTL(0)).start(1)
}

func TestRecreatedEngineDoesNotRunItsRunIDAgain(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.RunID("v1"))
	w.delete(e.RunEngine)
	w.awaitGone(e.RunEngine)
	// A create drops the status, even if the backup has it.
	w.apply(plain.RunID("v1").With(func(restored *v1alpha1.RunEngine) { restored.Status = e.Status })).
		awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
}

func TestEngineRestoredWithItsStatusDoesNotRunAgain(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.RunID("v1"))
	w.delete(e.RunEngine)
	w.awaitGone(e.RunEngine)

	var restored *engine
	w.manager.whileDown(func() {
		restored = w.apply(plain.RunID("v1"))
		w.updateStatus(restored.RunEngine, func() { restored.Status = e.Status })
	})
	restored.expectRunners()
	expect.Equal(t, "phase", restored.awaitAnswer().Phase, v1alpha1.PhaseCompleted)
}
