package lifecycle

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

// savedFile gives the engine the origin that a backup of an earlier one has.
func savedFile(engine *v1alpha1.RunEngine) {
	metav1.SetMetaDataAnnotation(&engine.ObjectMeta, v1alpha1.AnnotationOrigin, "e/old")
}

// setAs sets engineState as that field manager.
func (sc *scene) setAs(writer string, state v1alpha1.EngineState) *scene {
	return sc.set(state).rewrite(func(engine *v1alpha1.RunEngine) {
		whole := engine.DeepCopy()
		whole.ManagedFields = []metav1.ManagedFieldsEntry{{Manager: writer, FieldsV1: metav1.NewFieldsV1(`{"f:spec":{"f:engineState":{}}}`)}}
		engine.Annotations = trim.Engine(whole).Annotations
	})
}

func TestStoppedCopyDoesNotTakeItsRunIDForANewOne(t *testing.T) {
	for _, writer := range []string{"kubectl-patch", "kustomize-controller"} {
		sc := newScene(t, runID("41")).set(v1alpha1.EngineStateStop).rewrite(savedFile)
		sc.pass()
		sc.setAs(writer, v1alpha1.EngineStateActive).expect("add finalizer, Initialized/Restored")
	}
}

func TestFirstSyncOfACopyDoesNotOverruleOnce(t *testing.T) {
	sc := newScene(t, runID("41")).rewrite(savedFile).marked41(v1alpha1.MarkerSucceeded)
	sc.pass()
	sc.setAs("kustomize-controller", v1alpha1.EngineStateRestart).restsAt(1, v1alpha1.ReasonAlreadyDone)

	t.Log("A manifest that is seen to change does.")
	sc.setAs("kustomize-controller", v1alpha1.EngineStateActive).pass()
	sc.setAs("kustomize-controller", v1alpha1.EngineStateRestart).restsAt(2, v1alpha1.ReasonPodPending)
}

func TestCopySavedDuringARunTakesTheNextTick(t *testing.T) {
	sc := newScene(t, func(s *spec) {
		s.RunOnCreate, s.Schedule, s.Records = new(true), &v1alpha1.ScheduleSpec{Cron: "@every 60s"}, &v1alpha1.RecordsSpec{Keep: new(int32(0))}
	}).rewrite(savedFile)
	sc.rewrite(func(engine *v1alpha1.RunEngine) { engine.Finalizers = []string{v1alpha1.FinalizerCleanup} }).restsAt(0, v1alpha1.ReasonScheduled)
	sc.at(61).restsAt(1, v1alpha1.ReasonPodPending)
}

func TestSavedFileThatIsAppliedAgainWithANewRunIDRunsIt(t *testing.T) {
	sc := newScene(t, runID("41")).rewrite(savedFile)
	sc.restsAt(1, v1alpha1.ReasonRestored)
	sc.set(v1alpha1.EngineStateRestart).pass()
	sc.pod(pt.Running("runner")).exit(0).pass()
	sc.edit(runID("42")).rewrite(savedFile).pass()
	sc.gone().restsAt(3, v1alpha1.ReasonPodPending)
}
