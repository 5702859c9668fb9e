package restore_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

// savedFile gives the engine the origin that a backup of an earlier one has.
func savedFile(engine *v1alpha1.RunEngine) {
	metav1.SetMetaDataAnnotation(&engine.ObjectMeta, v1alpha1.AnnotationOrigin, "e/old")
}

// setAs sets engineState as that field manager.
func setAs(sc *st.Scene, writer string, state v1alpha1.EngineState) *st.Scene {
	return sc.Set(state).Rewrite(func(engine *v1alpha1.RunEngine) {
		whole := engine.DeepCopy()
		whole.ManagedFields = []metav1.ManagedFieldsEntry{{Manager: writer, FieldsV1: metav1.NewFieldsV1(`{"f:spec":{"f:engineState":{}}}`)}}
		engine.Annotations = trim.Engine(whole).Annotations
	})
}

func TestStoppedCopyDoesNotTakeItsRunIDForANewOne(t *testing.T) {
	for _, writer := range []string{"kubectl-patch", "kustomize-controller"} {
		sc := st.New(t, st.RunID("41")).Set(v1alpha1.EngineStateStop).Rewrite(savedFile)
		sc.Pass()
		setAs(sc, writer, v1alpha1.EngineStateActive).Expect("add finalizer, Initialized/Restored")
	}
}

func TestFirstSyncOfACopyDoesNotOverruleOnce(t *testing.T) {
	sc := st.New(t, st.RunID("41")).Rewrite(savedFile).Marked41(v1alpha1.MarkerSucceeded)
	sc.Pass()
	setAs(sc, "kustomize-controller", v1alpha1.EngineStateRestart).RestsAt(1, v1alpha1.ReasonAlreadyDone)

	t.Log("A manifest that is seen to change does.")
	setAs(sc, "kustomize-controller", v1alpha1.EngineStateActive).Pass()
	setAs(sc, "kustomize-controller", v1alpha1.EngineStateRestart).RestsAt(2, v1alpha1.ReasonPodPending)
}

func TestCopySavedDuringARunTakesTheNextTick(t *testing.T) {
	sc := st.New(t, func(s *st.Spec) {
		s.RunOnCreate, s.Schedule, s.Records = new(true), &v1alpha1.ScheduleSpec{Cron: "@every 60s"}, &v1alpha1.RecordsSpec{Keep: new(int32(0))}
	}).Rewrite(savedFile)
	sc.Rewrite(func(engine *v1alpha1.RunEngine) { engine.Finalizers = []string{v1alpha1.FinalizerCleanup} }).RestsAt(0, v1alpha1.ReasonScheduled)
	sc.At(61).RestsAt(1, v1alpha1.ReasonPodPending)
}

func TestSavedFileThatIsAppliedAgainWithANewRunIDRunsIt(t *testing.T) {
	sc := st.New(t, st.RunID("41")).Rewrite(savedFile)
	sc.RestsAt(1, v1alpha1.ReasonRestored)
	sc.Set(v1alpha1.EngineStateRestart).Pass()
	sc.Pod(pt.Running("runner")).Exit(0).Pass()
	sc.Edit(st.RunID("42")).Rewrite(savedFile).Pass()
	sc.Gone().RestsAt(3, v1alpha1.ReasonPodPending)
}

func TestRestartThatCameWithACopyIsDroppedBeforeItsFirstStatus(t *testing.T) {
	sc := st.New(t).Set(v1alpha1.EngineStateRestart).Rewrite(savedFile)
	sc.Expect("answer, add finalizer, Initialized/PodPending, Initialized/Restored")
}
