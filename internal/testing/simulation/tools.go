package simulation

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// This file is the tools that write an engine with nobody asking for a run.

const syncTool = "helm"

var ownsState = metav1.NewFieldsV1(`{"f:spec":{"f:engineState":{}}}`)

func stateWrittenBy(manager string) []metav1.ManagedFieldsEntry {
	return []metav1.ManagedFieldsEntry{{Manager: manager, FieldsV1: ownsState}}
}

func syncedRestart(engine *v1alpha1.RunEngine) bool {
	return engine.Spec.EngineState == v1alpha1.EngineStateRestart && engine.ManagedFields[0].Manager == syncTool
}

// toolRemovesState brings the default back, which asks for no run unless none has started.
func (w *world) toolRemovesState(*choice) {
	if w.engine != nil && stops(w.engine) && w.manifest.Spec.EngineState == v1alpha1.EngineStateActive {
		w.allowRunThatIsOwed()
		w.setState(v1alpha1.EngineStateActive, "no engineState", []metav1.ManagedFieldsEntry{{Manager: "tool"}})
	}
}

// toolSyncs applies the manifest's engineState again.
func (w *world) toolSyncs(*choice) {
	e, state := w.engine, w.manifest.Spec.EngineState
	// Of a restart that was written over before any manager saw it, nothing is left to compare with.
	if e != nil && e.Spec.EngineState != state && (state == v1alpha1.EngineStateActive || w.ledger.manifestSeen) {
		w.tally["a sync of "+string(state)]++
		w.ledger.restartAfter = nil
		w.allowRunThatIsOwed()
		w.setState(state, "engineState "+string(state)+" by a sync", stateWrittenBy(syncTool))
	}
}

// allowRunThatIsOwed lets a run begin, but no more runs do work than were asked for.
func (w *world) allowRunThatIsOwed() {
	w.ledger.corrections++
}

// backUp is of the engine as it is now.
func (w *world) backUp(*choice) {
	if w.engine != nil && len(w.workloadsOf(w.engine.UID)) > 0 {
		w.narrate("the engine is backed up")
		w.backup = w.engine
	}
}

// restore creates the engine from a backup, which drops its status.
func (w *world) restore(*choice) {
	if w.engine != nil || w.backup == nil {
		return
	}
	w.narrate("the engine is restored")
	w.tally["a restored copy"]++
	engine := w.backup.DeepCopy()
	engine.DeletionTimestamp, engine.DeletionGracePeriodSeconds, engine.ManagedFields = nil, nil, stateWrittenBy("velero")
	engine.Finalizers = filter(engine.Finalizers, func(name string) bool { return name == v1alpha1.FinalizerCleanup })
	// A marker may let its runID run.
	w.ledger = ledger{corrections: 1, restored: true}
	if w.once() && engine.Spec.RunID != "" {
		w.ledger.triggers++
	}
	w.createEngine(engine)
}
