package attempt_test

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
	"github.com/runengine/runengine/pkg/report"
)

func TestARunFromAnEarlierReleaseTakesALineThatIsNoReportForText(t *testing.T) {
	const lines, json = "runengine: all fine", `{"kind":"` + report.Kind + `","steps":7}`
	earlier := func() *st.Scene {
		return st.Started(t).Rewrite(func(e *v1alpha1.RunEngine) { e.Status.Settings = nil })
	}
	earlier().Reports(0, lines).RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
	earlier().Reports(0, "runengine: step check Failed\n"+lines).RestsAt(1, v1alpha1.ReasonStepFailed)
	earlier().Reports(0, json).RestsAt(1, v1alpha1.ReasonInvalidReport)
	st.Started(t).Reports(0, lines).RestsAt(1, v1alpha1.ReasonInvalidReport)
}
