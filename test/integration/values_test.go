package integration

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

var withDefaults = plain.Spec(func(spec *v1alpha1.RunEngineSpec) {
	spec.Parameters = []v1alpha1.Parameter{{Name: "TENANT", Default: new(v1alpha1.ParameterValue("all"))}, {Name: "DRY", Default: new(v1alpha1.ParameterValue("false"))}}
})

func TestRestartRepeatsTheValuesOfTheRunThatItFollows(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(withDefaults)
	w.ask("acme", values{"TENANT": "acme", "DRY": "true"})
	w.node.exit(e.start(2), exit{code: 1})
	e.awaitEnd(2, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)

	for _, run := range []int32{3, 4} {
		e.setState(v1alpha1.EngineStateRestart)
		pod := e.complete(run)
		expect.Equal(t, "the values", variableOf(pod, "TENANT")+" "+variableOf(pod, "DRY"), "acme true")
	}
}

func TestActiveAfterARequestsRunOnlyLiftsTheStop(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(withDefaults)
	w.ask("acme", values{"TENANT": "acme"})
	pod := e.start(2)
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm})
	e.awaitEnd(2, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	e.setState(v1alpha1.EngineStateActive)
	e.expectRunners("1.1", "2.1")
}
