package record_test

import (
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func TestAWithdrawnAttemptsRunHasItsOutcomeBeforeItsRecordIsSealed(t *testing.T) {
	sc := st.New(t, func(s *st.Spec) { s.Records = &v1alpha1.RecordsSpec{} })
	sc.Pass()
	sc.Pod(pt.Waiting("runner", "ImagePullBackOff", "no such image")).Pass()
	sc.Edit(func(s *st.Spec) { s.Template.Spec.Containers[0].Image = "other" }).RestsAt(1, v1alpha1.ReasonCorrected)
	writes := sc.Set(v1alpha1.EngineStateStop).Gone().Pass()
	if !strings.HasPrefix(writes, "Finalizing/StopRequested, create 1, Stopped/StopRequested") {
		t.Errorf("got %s", writes)
	}
}
