package lifecycle

import (
	"testing"

	"github.com/runengine/runengine/internal/testing/simulation"
)

// mustForesee is as mustReach is.
var mustForesee = []string{
	"stop: a grace period of 30s", "stop: a grace period of 1s", "stop: a request that is rejected", "stop: a run that ends as Failed",
	"kill: a grace period of 1s", "kill: a pod that is stopping already", "restart: a run with a pod", "restart: a run that meets freeze",
	"restart: a run that meets lock", "restart: no run", "restart: no run, for damage that was to come", "continue: a run that is AlreadyDone",
	"continue: a run with a pod, of a step: true, that skips workers: false", "lift-stop: a run for the next tick", "lift-stop: no run",
	"acknowledge: no run", "done: no run", "start: a run with a pod", "start: no run, for approval", "start: refused", "approve: a run with a pod",
}

// historiesPerForesight keeps this test a fraction of the other. Each action plays its history again.
const historiesPerForesight = 5

func TestActionsDoWhatThePluginPredicts(t *testing.T) {
	explore(t, *histories/historiesPerForesight, simulation.Foresee, mustForesee)
}
