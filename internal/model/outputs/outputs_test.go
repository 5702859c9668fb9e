package outputs

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestEachWorkerHasItsOwnLine(t *testing.T) {
	lines := WithLines(nil, 3, ByWorker{2: {"a": "x\r\ny", "b": "1"}, 7: {"a": "dropped"}})
	expect.Equal(t, "after one", lines, map[string]string{"a": "\n\nx\\ny", "b": "\n\n1"})
	expect.Equal(t, "after its retry, and another", WithLines(lines, 3, ByWorker{0: {"b": "2"}, 2: {"a": "z"}}), map[string]string{"a": "\n\nz", "b": "2\n\n"})
	expect.Equal(t, "in a new order", Moved(lines, 2, map[int32]int32{0: 2, 1: 9}), map[string]string{"a": "x\\ny\n", "b": "1\n"})
}

func TestEveryKeyAndValueCanBeAVariable(t *testing.T) {
	got := Variables(map[string]string{"p99.ms": "first", "p99_ms": "second", "größe=": "a\x00b"})
	expect.Equal(t, "the variables", got, map[string]string{"RUNENGINE_OUTPUT_P99_MS": "first", "RUNENGINE_OUTPUT_GR__E_": "a\ufffdb"})
}

func TestTheLaterStepHasAVariableHoweverItSpellsTheKey(t *testing.T) {
	steps := []v1alpha1.StepStatus{{Outputs: map[string]string{"FILE": "old", "N": "1"}}, {Outputs: map[string]string{"file": "new"}}}
	expect.Equal(t, "the variables", Variables(Of(steps)), map[string]string{"RUNENGINE_OUTPUT_FILE": "new", "RUNENGINE_OUTPUT_N": "1"})
}
