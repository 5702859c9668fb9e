package effect

import (
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

const fieldEngineState, fieldRunID = "f:engineState", "f:runID"

// specFields are those at the top of the spec in which the entry owns something.
func specFields(entry metav1.ManagedFieldsEntry) map[string]struct{} {
	var fields struct {
		Spec map[string]struct{} `json:"f:spec"`
	}
	if entry.FieldsV1 == nil || json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields) != nil {
		return nil
	}
	return fields.Spec
}

// noteFieldManagers takes from the answer to a write what the cache lacks, at no cost in calls.
func (p *Pass) noteFieldManagers(whole *v1alpha1.RunEngine) {
	managers := snapshot.FieldManagers{Generation: whole.Generation, Restart: p.Remembered.FieldManagers.Restart}
	oldestFirst := slices.SortedStableFunc(slices.Values(whole.ManagedFields), func(a, b metav1.ManagedFieldsEntry) int {
		return ptr.Deref(a.Time, metav1.Time{}).Compare(ptr.Deref(b.Time, metav1.Time{}).Time)
	})
	for _, entry := range oldestFirst {
		name := text.Line(entry.Manager, enginestate.MaxFieldManager)
		for field := range specFields(entry) {
			switch field {
			case fieldEngineState:
				managers.State = name
			case fieldRunID:
				managers.RunID = name
			default:
				managers.Inputs = name
			}
		}
	}
	if whole.Spec.EngineState == v1alpha1.EngineStateRestart {
		managers.Restart = managers.State
	}
	p.Remembered.FieldManagers = managers
}
