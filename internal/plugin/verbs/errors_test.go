package verbs

import (
	"errors"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestExitCode(t *testing.T) {
	ended := func(phase v1alpha1.Phase, reason v1alpha1.Reason, code int32) v1alpha1.PastRun {
		return v1alpha1.PastRun{Phase: phase, Reason: reason, ExitCode: &code}
	}
	failed := func(reason v1alpha1.Reason, code int32) v1alpha1.PastRun {
		return ended(v1alpha1.PhaseFailed, reason, code)
	}
	unclean := func(run v1alpha1.PastRun) v1alpha1.PastRun {
		run.LeftBehind = "Pod p may still be running."
		return run
	}
	success, stop := ended(v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded, 0), ended(v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested, 143)
	for name, tc := range map[string]struct {
		run  v1alpha1.PastRun
		want exitCode
	}{
		"success":                             {success, 0},
		"the runner's failure":                {failed(v1alpha1.ReasonRunnerFailed, 3), 3},
		"out of memory":                       {failed(v1alpha1.ReasonOOMKilled, 137), 137},
		"a code that a shell would read as 0": {failed(v1alpha1.ReasonRunnerFailed, 256), 125},
		"exit 0 on a probe's kill":            {failed(v1alpha1.ReasonRunnerFailed, 0), 125},
		"exit 0 on an eviction":               {failed(v1alpha1.ReasonDisrupted, 0), 125},
		"a failed step":                       {failed(v1alpha1.ReasonStepFailed, 0), 125},
		"an init container's failure":         {failed(v1alpha1.ReasonInitFailed, 2), 125},
		"no exit":                             {v1alpha1.PastRun{Phase: v1alpha1.PhaseFailed, Reason: v1alpha1.ReasonRunnerLost}, 125},
		"a timeout":                           {failed(v1alpha1.ReasonTimedOut, 143), 124},
		"a stop":                              {stop, 130},
		"success that left something":         {unclean(success), 125},
		"a stop that left something":          {unclean(stop), 125},
		"a failure that left something":       {unclean(failed(v1alpha1.ReasonRunnerFailed, 3)), 3},
	} {
		t.Run(name, func(t *testing.T) {
			if got, _ := errors.AsType[exitCode](exitFor(tc.run)); got != tc.want {
				t.Errorf("the exit code is %d, want %d", got, tc.want)
			}
		})
	}
}

func TestAnAbortedRunFailsWhateverItsRunnerExitedWith(t *testing.T) {
	for _, reason := range []v1alpha1.Reason{v1alpha1.ReasonGuardTripped, v1alpha1.ReasonStepFailed} {
		for _, code := range []int32{0, 143} {
			if err := exitFor(v1alpha1.PastRun{Phase: v1alpha1.PhaseFailed, Reason: reason, ExitCode: &code}); !errors.Is(err, exitFailed) {
				t.Errorf("%s with code %d gives %v", reason, code, err)
			}
		}
	}
}
