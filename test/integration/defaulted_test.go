package integration

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/test/internal/expect"
)

// sync applies a manifest on the server's side, as Flux does. The state may be empty.
func (w *world) sync(state v1alpha1.EngineState) *engine {
	w.t.Helper()
	manifest := fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: work}\nspec:\n  template: {spec: {containers: [{name: runner, image: %s}]}}\n", v1alpha1.GroupVersion, v1alpha1.Kind, image)
	if state != "" {
		manifest += "  engineState: " + string(state)
	}
	e := &engine{RunEngine: plain.Namespace(w.namespace).Build(), w: w}
	w.must(admin.Patch(w.ctx, e.RunEngine, client.RawPatch(types.ApplyPatchType, []byte(manifest)), client.FieldOwner("gitops"), client.ForceOwnership))
	return e
}

func TestStopThatAToolRemovesRepeatsNoRun(t *testing.T) {
	w := newWorld(t)
	w.waive(dueRunIsNotFinished)
	w.waive(conditionsMatchPhase)
	pod := w.sync("").start(1)
	e := w.sync(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)

	e = w.sync("")
	expect.Equal(t, "engineState", e.Spec.EngineState, v1alpha1.EngineStateActive)
	expect.Contains(t, "the message", e.awaitAnswer().Message, "engineState to restart")
	w.manager.restart()
	e.expectRunners("1.1")

	e.setState(v1alpha1.EngineStateRestart)
	e.complete(2)
	expect.Equal(t, "the note is gone", says("restart")(e.Status), false)
}

func TestStopThatAToolRemovesStartsAnEngineThatHasNeverRun(t *testing.T) {
	w := newWorld(t)
	w.sync(v1alpha1.EngineStateStop).awaitAnswer()
	w.sync("").complete(1)
}

func TestActiveThatAToolAppliesStartsANewRun(t *testing.T) {
	w := newWorld(t)
	w.sync("").complete(1)
	w.sync(v1alpha1.EngineStateStop).awaitAnswer()
	w.sync(v1alpha1.EngineStateActive).complete(2)
}
