package integration

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/internal/testing/podtest"
)

const template = "template: {spec: {containers: [{name: runner, image: " + image + "}]}}"

const syncTool = "kustomize-controller"

// sync applies a manifest as Flux does. The state may be empty.
func (w *world) sync(state v1alpha1.EngineState) *engine {
	w.t.Helper()
	if state == "" {
		return w.serverSideApply("", template)
	}
	return w.serverSideApply("", template+", engineState: "+string(state))
}

func (w *world) serverSideApply(metadata, spec string) *engine {
	w.t.Helper()
	manifest := fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: work, %s}\nspec: {%s}", v1alpha1.GroupVersion, v1alpha1.Kind, metadata, spec)
	e := &engine{RunEngine: plain.Namespace(w.namespace).Build(), w: w}
	w.must(admin.Patch(w.ctx, e.RunEngine, client.RawPatch(types.ApplyPatchType, []byte(manifest)), client.FieldOwner(syncTool), client.ForceOwnership))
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

func TestRestartThatEverySyncWritesAgainStartsNothing(t *testing.T) {
	w := newWorld(t)
	w.waive(dueRunIsNotFinished)
	w.sync(v1alpha1.EngineStateRestart).complete(1)
	w.manager.restart()
	for range 2 {
		e := w.sync(v1alpha1.EngineStateRestart)
		e.await("the answer", func(v1alpha1.RunEngineStatus) bool { return e.Spec.EngineState == v1alpha1.EngineStateActive })
		e.expectRunners("1.1")
		expect.Contains(t, "the message", e.Status.Message, "Applying engineState restart again starts no run")
	}

	t.Log("A person's restart works as ever, and so does a manifest that changes.")
	e := w.sync(v1alpha1.EngineStateActive)
	e.await("the manifest's new value", func(s v1alpha1.RunEngineStatus) bool { return len(s.SyncedStates) == 0 })
	e.setState(v1alpha1.EngineStateRestart)
	e.complete(2)
	w.sync(v1alpha1.EngineStateRestart).complete(3)
}

func TestActiveThatASyncWritesOverSomeonesStopStartsNothing(t *testing.T) {
	w := newWorld(t)
	e := w.sync(v1alpha1.EngineStateActive)
	pod := e.start(1)
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)

	e = w.sync(v1alpha1.EngineStateActive)
	expect.Contains(t, "the message", e.awaitAnswer().Message, "engineState to restart")
	e.expectRunners("1.1")

	e.setState(v1alpha1.EngineStateStop)
	e.awaitAnswer()
	e.setState(v1alpha1.EngineStateActive)
	e.complete(2)
}

func TestEachToolIsComparedWithItsOwnManifest(t *testing.T) {
	t.Parallel()
	for _, inGit := range []v1alpha1.EngineState{v1alpha1.EngineStateActive, v1alpha1.EngineStateRestart} {
		t.Run(string(inGit), func(t *testing.T) {
			w := newWorld(t)
			w.waive(dueRunIsNotFinished)
			e := w.sync(inGit)
			e.complete(1)
			stop := client.RawPatch(types.MergePatchType, []byte(`{"spec": {"engineState": "stop"}}`))
			w.must(admin.Patch(w.ctx, e.RunEngine, stop, client.FieldOwner("kubectl-client-side-apply")))
			e.awaitAnswer()

			e = w.sync(inGit)
			e.await("the answer", func(s v1alpha1.RunEngineStatus) bool { return s.ObservedState == v1alpha1.EngineStateActive })
			e.expectRunners("1.1")
		})
	}
}

func TestStopThatAToolRemovesRepeatsNoInitContainer(t *testing.T) {
	w := newWorld(t)
	w.waive(dueRunIsNotFinished)
	w.waive(conditionsMatchPhase)
	const migrating = "{spec: {initContainers: [{name: migrate, image: i}], containers: [{name: runner, image: i}]}}"
	pod := w.serverSideApply("", "template: "+migrating).runner(1, 1)
	w.node.bind(pod)
	w.node.report(pod, podtest.Started("migrate", metav1.Now()))
	e := w.serverSideApply("", "engineState: stop, template: "+migrating)
	w.node.terminate(pod, exit{code: sigterm})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	w.serverSideApply("", "template: "+migrating).expectRunners("1.1")
}

func TestStatusWritesLeaveAppliedMetadataToItsOwner(t *testing.T) {
	t.Parallel()
	for name, note := range map[string]string{"small": "x", "too large for the cache": bulk[0]} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			spec := template + ", env: [{name: A, value: " + bulk[0] + "}]"
			w.serverSideApply("labels: {team: shop}, annotations: {note: "+note+"}", spec).complete(1)
			e := w.serverSideApply("", spec)
			expect.Equal(t, "labels and annotations that stay", slices.Concat(slices.Collect(maps.Keys(e.Labels)), slices.Collect(maps.Keys(e.Annotations))), []string{v1alpha1.AnnotationOrigin})
		})
	}
}
