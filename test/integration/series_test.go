package integration

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/runner"
)

func inSeries(name, series string) enginetest.EngineBuilder {
	return once.With(func(e *v1alpha1.RunEngine) { e.Name, e.Spec.Series = name, series })
}

var generatedHook = once.With(func(e *v1alpha1.RunEngine) { e.Name, e.GenerateName = "", "hook-" })

func TestEnginesOfOneSeriesRunAnIDOnceAndShareItsOutputs(t *testing.T) {
	w := newWorld(t)
	first, pod := w.running(inSeries("first", "Orders_DB"))
	second := w.apply(inSeries("second", "Orders_DB").Image("another"))
	second.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForSeries)

	w.node.exit(pod, exit{message: `{"kind":"RunReport","outputs":{"rows":"7"}}`})
	first.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	s := second.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
	expect.Equal(t, "outputs", s.Outputs, map[string]string{"rows": "7"})
	expect.Contains(t, "the message", s.Message, "That run had other inputs")

	w.apply(inSeries("third", "invoices")).complete(1)
}

func TestEditOfTheSeriesAloneStartsNothing(t *testing.T) {
	e, _ := newWorld(t).completed(inSeries("work", "orders"))
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Series = "invoices" })
	expectCondition(t, e.awaitAnswer(), v1alpha1.ConditionReady, metav1.ConditionTrue)
	e.expectRunners("1.1")
}

func TestGeneratedNameIsASeriesOnlyForTheSameInputs(t *testing.T) {
	w := newWorld(t)
	w.completed(generatedHook)
	w.apply(generatedHook).awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
	s := w.apply(generatedHook.Image("another")).awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec)
	expect.Contains(t, "the message", s.Message, `Set series, to "hook" if it is the same`)
}

func TestMarkerWithNoSeriesCountsForAnEngineOfItsName(t *testing.T) {
	w := newWorld(t)
	w.create(&v1alpha1.RunMarker{
		ObjectMeta: metav1.ObjectMeta{Name: runner.MarkerName("work", "v1")}, Engine: "work", EngineUID: "earlier", RunID: "v1", Run: 1,
		StartTime: metav1.Now(), Outcome: v1alpha1.MarkerSucceeded, SuccessTime: new(metav1.Now()),
	})
	w.apply(inSeries("work", "orders")).awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
	w.apply(inSeries("other", "orders")).complete(1)
}
