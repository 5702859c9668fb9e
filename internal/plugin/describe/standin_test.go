package describe

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/problem"
)

func TestAStandInSpeaksForItsJobAndAdvisesOnThat(t *testing.T) {
	engine := &v1alpha1.RunEngine{Status: v1alpha1.RunEngineStatus{ObservedGeneration: 1, Run: 1, Phase: v1alpha1.PhaseFailed}}
	engine.Namespace, engine.Annotations = "shop", enginestate.FailedJob{Name: "work", UID: "1", Reason: v1alpha1.ReasonNameTaken}.Annotations()
	if advice := Advice(engine, time.Time{}); len(advice) != 1 || !strings.HasSuffix(advice[0], "kubectl delete job work -n shop") {
		t.Errorf("the advice is %q", advice)
	}
	if !slices.Contains(problem.SpokenFor(engine), "1") {
		t.Error("the Job would be listed beside its stand-in")
	}
}
