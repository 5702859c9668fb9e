package machine

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/runengine/runengine/api/v1alpha1"
)

// A new status field lands in this list, unless beginRun or beginAttempt clears it.
func TestWhatANewRunKeeps(t *testing.T) {
	d := running(t, at(1)).draft()
	before := largestStatus(t)
	before.Run = 1
	d.status = before.DeepCopy()
	d.beginRun(v1alpha1.TriggerCreation)

	var kept []string
	for field, value := range reflect.ValueOf(*before).Fields() {
		if reflect.DeepEqual(value.Interface(), reflect.ValueOf(*d.status).FieldByIndex(field.Index).Interface()) {
			kept = append(kept, field.Name)
		}
	}
	if diff := cmp.Diff([]string{"ObservedGeneration", "ObservedState", "SyncedStates", "Restored", "RestoredFrom", "StoppedRequests", "ObservedAcknowledgement", "ApprovalDigest", "Notify", "Conditions"}, kept); diff != "" {
		t.Errorf("the fields that a new run keeps (-want +got):\n%s", diff)
	}
}
