package damage_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func TestAnEditDoesNotUndoTheAcknowledgementOfAHeldDeletion(t *testing.T) {
	sc := st.Started(t, st.WithTeardown, func(s *st.Spec) { s.Cleanup.Teardown.HoldDeletion = new(true) }).Exit(0)
	sc.Pass()
	sc.Exit(1).Rewrite(func(e *v1alpha1.RunEngine) { e.DeletionTimestamp, e.Generation = new(pt.At(0)), e.Generation+1 }).Pass()
	sc.CleanedUp(metav1.ConditionFalse)
	sc.Rewrite(func(e *v1alpha1.RunEngine) {
		metav1.SetMetaDataAnnotation(&e.ObjectMeta, v1alpha1.AnnotationAcknowledge, enginestate.AcknowledgementFor(e, false))
	})
	sc.Set(v1alpha1.EngineStateStop).Pass()
	if !sc.Status().Acknowledged {
		t.Errorf("it is not acknowledged: %s", sc.Status().Message)
	}
}
