package trim

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// These stand in for what managedFields say of engineState. They are never stored.
const (
	annotationStateWriter   = "runengine.dev/state-writer"
	annotationManifestState = "runengine.dev/manifest-state"
	annotationSyncManager   = "runengine.dev/sync-manager"
)

// StateWriter is who gave engineState its present value.
type StateWriter string

const (
	// statePatched is a person or a program that is no sync.
	statePatched StateWriter = ""
	// StateSynced is a tool that applies a manifest.
	StateSynced StateWriter = "sync"
	// StateDefaulted is nobody: a server-side apply has left the field out, or has removed it.
	StateDefaulted StateWriter = "default"
)

// WriterOfState is for a trimmed engine.
func WriterOfState(engine *v1alpha1.RunEngine) StateWriter {
	return StateWriter(engine.Annotations[annotationStateWriter])
}

// ManifestState is the engineState that a tool's manifest of a trimmed engine has, or empty if nothing shows that.
func ManifestState(engine *v1alpha1.RunEngine) (tool string, state v1alpha1.EngineState) {
	tool = cmp.Or(enginestate.SyncTool(engine.Annotations[annotationSyncManager]), enginestate.Kubectl)
	if WriterOfState(engine) != statePatched {
		return tool, engine.Spec.EngineState
	}
	return tool, knownStates[engine.Annotations[annotationManifestState]]
}

// withStateNotes returns the annotations for the trimmed engine.
func withStateNotes(annotations map[string]string, whole *v1alpha1.RunEngine) map[string]string {
	if len(whole.ManagedFields) == 0 {
		return annotations
	}
	notes := map[string]string{
		annotationStateWriter:   string(writerOfState(whole)),
		annotationManifestState: string(lastAppliedState(whole)),
		annotationSyncManager:   cmp.Or(syncThatOwns(whole, "engineState"), syncThatOwns(whole, corev1.LastAppliedConfigAnnotation), syncThatOwns(whole, "spec")),
	}
	for key, value := range notes {
		if annotations[key] != value {
			annotations = maps.Collect(maps.All(annotations))
			annotations[key] = value
		}
	}
	return annotations
}

// writerOfState prefers a sync: a write that changes a value takes the field from all others, so each owner has written this one.
func writerOfState(whole *v1alpha1.RunEngine) StateWriter {
	writer := StateDefaulted
	for _, entry := range whole.ManagedFields {
		switch {
		case !enginestate.OwnsField(entry, "engineState"):
		case enginestate.IsSync(entry.Manager):
			return StateSynced
		default:
			writer = statePatched
		}
	}
	return writer
}

// syncThatOwns prefers a tool that syncs by itself to a person's kubectl.
func syncThatOwns(whole *v1alpha1.RunEngine, field string) (manager string) {
	for _, entry := range whole.ManagedFields {
		if enginestate.IsSync(entry.Manager) && enginestate.OwnsField(entry, field) && (manager == "" || enginestate.SyncTool(manager) == enginestate.Kubectl) {
			manager = entry.Manager
		}
	}
	return manager
}

// lastAppliedState is what a client-side apply has noted of its manifest. Once another tool syncs the engine, that note is stale.
func lastAppliedState(whole *v1alpha1.RunEngine) v1alpha1.EngineState {
	manifest := whole.Annotations[corev1.LastAppliedConfigAnnotation]
	stale := slices.ContainsFunc(whole.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		return enginestate.IsSync(entry.Manager) && (entry.Operation == metav1.ManagedFieldsOperationApply || strings.HasPrefix(entry.Manager, "helm"))
	})
	if manifest == "" || stale {
		return ""
	}
	_, rest, _ := strings.Cut(manifest, `"engineState":"`)
	value, _, _ := strings.Cut(rest, `"`)
	return knownStates[cmp.Or(value, string(v1alpha1.EngineStateActive))]
}

var knownStates = map[string]v1alpha1.EngineState{
	"active": v1alpha1.EngineStateActive, "stop": v1alpha1.EngineStateStop, "kill": v1alpha1.EngineStateKill,
	"restart": v1alpha1.EngineStateRestart, "continue": v1alpha1.EngineStateContinue,
}
