package follow

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/runengine/runengine/api/v1alpha1"
)

// newsRecorder panics at anything but news.
type newsRecorder struct {
	Listener
	strings.Builder
}

func (r *newsRecorder) News(phase v1alpha1.Phase, message string) {
	fmt.Fprintf(r, "%-11s %s\n", phase, message)
}

func TestOutcomesAndLastingWaitsAreNewsOnce(t *testing.T) {
	const outcome = "The runner exited with code 1"
	var (
		n    newsFilter
		told newsRecorder
	)
	now := time.Unix(1e9, 0)
	for _, moment := range []struct {
		phase   v1alpha1.Phase
		reason  v1alpha1.Reason
		message string
		ticks   int
	}{
		{v1alpha1.PhaseInitialized, v1alpha1.ReasonPodPending, "Creating the runner pod.", 3},
		{v1alpha1.PhaseInitialized, "ErrImagePull", "No such tag.", 90},
		{v1alpha1.PhaseRunning, v1alpha1.ReasonRunnerStarted, "It runs.", 90},
		{v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerFailed, outcome + ". Creating the teardown pod.", 1},
		{v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerFailed, outcome + ". Waiting for Job j.", 90},
		{v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerFailed, outcome, 90},
	} {
		engine := engineAt(1, 1, moment.phase)
		engine.Status.Reason, engine.Status.Message = moment.reason, moment.message
		engine.Status.Attempts = []v1alpha1.Attempt{{Message: outcome}}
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
		told newsRecorder
	)
	engine, now := engineAt(1, 1, v1alpha1.PhaseRunning), time.Unix(1e9, 0)
	engine.Status.Reason, engine.Status.Workers = v1alpha1.ReasonRunnerStarted, make([]v1alpha1.WorkerStatus, 100)
	for tick := range 400 {
		if engine.Status.Message = fmt.Sprint(tick / 20); tick == 360 {
			engine.Status.Workers[3].Reason = v1alpha1.ReasonRunnerFailed
		}
		n.announce(&told, engine, 1, nil, now)
		now = now.Add(100 * time.Millisecond)
	}
	if diff := cmp.Diff("Running     RunnerStarted: 0\nRunning     RunnerStarted: 15\nRunning     RunnerStarted: 18\n", told.String()); diff != "" {
		t.Errorf("it told (-want +got):\n%s", diff)
	}
}
