package follow

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/runengine/runengine/api/v1alpha1"
	et "github.com/runengine/runengine/internal/testing/enginetest"
)

// toldNews panics at anything but news.
type toldNews struct {
	Listener
	strings.Builder
}

func (r *toldNews) News(phase v1alpha1.Phase, message string) {
	fmt.Fprintf(r, "%-11s %s\n", phase, message)
}

func TestOutcomesAndLastingWaitsAreNewsOnce(t *testing.T) {
	const outcome = "The runner exited with code 1"
	var (
		n    newsFilter
		told toldNews
	)
	now := time.Unix(1e9, 0)
	for _, moment := range []struct {
		phase    v1alpha1.Phase
		reason   v1alpha1.Reason
		message  string
		ticks    int
		teardown *v1alpha1.TeardownStatus
		cleanup  *v1alpha1.CleanupStatus
	}{
		{v1alpha1.PhaseInitialized, v1alpha1.ReasonPodPending, "Creating the runner pod.", 3, nil, nil},
		{v1alpha1.PhaseInitialized, "ErrImagePull", "No such tag.", 90, nil, nil},
		{v1alpha1.PhaseRunning, v1alpha1.ReasonRunnerStarted, "It runs.", 90, nil, nil},
		{v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerFailed, "In any words.", 1, &v1alpha1.TeardownStatus{State: v1alpha1.TeardownRunning, Message: "Creating the teardown pod."}, nil},
		{v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerFailed, "In any words.", 90, nil, &v1alpha1.CleanupStatus{Remaining: []v1alpha1.Leftover{{Kind: "Job", Name: "j"}}}},
		{v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerFailed, outcome, 90, nil, nil},
	} {
		engine := et.At(1, 1, moment.phase)
		engine.Status.Reason, engine.Status.Message = moment.reason, moment.message
		engine.Status.Attempts, engine.Status.Teardown, engine.Status.Cleanup = []v1alpha1.Attempt{{Message: outcome}}, moment.teardown, moment.cleanup
		for range moment.ticks {
			n.announce(&told, engine, 1, &RunLog{}, now)
			now = now.Add(100 * time.Millisecond)
		}
	}
	const want = `Initialized ErrImagePull: No such tag.
Finalizing  RunnerFailed: The runner exited with code 1
Finalizing  Waiting for Job j.
`
	if diff := cmp.Diff(want, told.String()); diff != "" {
		t.Errorf("it told (-want +got):\n%s", diff)
	}
}

func TestCountsOfManyWorkersAreRareNewsAndAFailureIsNot(t *testing.T) {
	var (
		n    newsFilter
		told toldNews
	)
	engine, now := et.At(1, 1, v1alpha1.PhaseRunning), time.Unix(1e9, 0)
	engine.Status.Reason, engine.Status.Workers = v1alpha1.ReasonRunnerStarted, make([]v1alpha1.WorkerStatus, 100)
	for tick := range 400 {
		engine.Status.Message = fmt.Sprint(tick / 20)
		if tick == 360 {
			engine.Status.Workers[3].Reason = v1alpha1.ReasonRunnerFailed
		}
		n.announce(&told, engine, 1, nil, now)
		now = now.Add(100 * time.Millisecond)
	}
	if diff := cmp.Diff("Running     RunnerStarted: 0\nRunning     RunnerStarted: 15\nRunning     RunnerStarted: 18\n", told.String()); diff != "" {
		t.Errorf("it told (-want +got):\n%s", diff)
	}
}
