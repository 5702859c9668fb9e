package integration

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

func expectCondition(t *testing.T, status v1alpha1.RunEngineStatus, conditionType string, want metav1.ConditionStatus) {
	t.Helper()
	expect.Equal(t, "condition "+conditionType, enginestate.Condition(&status, conditionType).Status, want)
}

func (w *world) expectGone(objects ...client.Object) {
	w.t.Helper()
	for _, object := range objects {
		if w.refresh(object) {
			w.t.Errorf("%s still exists", object.GetName())
		}
	}
}

func (w *world) expectKept(objects ...client.Object) {
	w.t.Helper()
	for _, object := range objects {
		if !w.refresh(object) || object.GetDeletionTimestamp() != nil {
			w.t.Errorf("%s was deleted", object.GetName())
		}
	}
}

// expectUntouched checks that nothing was written since the test last read the objects.
func (w *world) expectUntouched(objects ...client.Object) {
	w.t.Helper()
	for _, object := range objects {
		if before := object.GetResourceVersion(); !w.refresh(object) || object.GetResourceVersion() != before {
			w.t.Errorf("%s was changed or removed", object.GetName())
		}
	}
}
