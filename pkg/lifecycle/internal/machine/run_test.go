package machine_test

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/runengine/runengine/pkg/lifecycle/internal/features"
	ft "github.com/runengine/runengine/pkg/lifecycle/internal/featuretest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine"
)

// A new status field lands in this list, unless the machine or a feature clears it.
func TestWhatANewRunKeeps(t *testing.T) {
	v, before := ft.Running(t, ft.At(1)), ft.LargestStatus(t)
	before.Run = 1
	v.Points, v.Status = features.Points(), before.DeepCopy()
	machine.BeginRun(v)
	var kept []string
	for field, value := range reflect.ValueOf(*before).Fields() {
		// Each decision composes the message anew.
		if field.Name != "MessageParts" && reflect.DeepEqual(value.Interface(), reflect.ValueOf(*v.Status).FieldByIndex(field.Index).Interface()) {
			kept = append(kept, field.Name)
		}
	}
	if diff := cmp.Diff([]string{"ObservedGeneration", "ObservedState", "SyncedStates", "Restored", "RestoredFrom", "StoppedRequests", "ObservedAcknowledgement", "ApprovalDigest", "Notify", "Conditions"}, kept); diff != "" {
		t.Errorf("the fields that a new run keeps (-want +got):\n%s", diff)
	}
}
