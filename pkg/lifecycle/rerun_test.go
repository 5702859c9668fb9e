package lifecycle

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
)

func onSpecChange(s *spec) { s.RerunOn = []v1alpha1.RerunTrigger{v1alpha1.RerunOnSpecChange} }

func TestManyEditsDuringARunGiveOneRerun(t *testing.T) {
	sc := started(t, onSpecChange)
	sc.edit(image("b")).expect("Running/RunnerStarted")
	sc.edit(image("c")).exit(0).pass()
	sc.gone().pass()
	sc.exit(0).expect("Completed/RunnerSucceeded, release 2-1, remove finalizer")
}

func TestWhatIsNoSpecChange(t *testing.T) {
	sc := started(t).exit(0)
	sc.pass()
	sc.edit(image("b")).edit(onSpecChange).expect("Completed/RunnerSucceeded")
	sc.edit(withTeardown).edit(retryLimit(2)).expect("Completed/RunnerSucceeded")
	sc.set(v1alpha1.EngineStateStop).edit(image("c")).expect("Completed/RunnerSucceeded")
}
