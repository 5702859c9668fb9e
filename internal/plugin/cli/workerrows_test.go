package cli

import (
	"errors"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
)

// endedByWorker7 has 100 workers.
func endedByWorker7(reason v1alpha1.Reason, message string) *v1alpha1.RunEngine {
	engine := engineAt(1, 1, v1alpha1.PhaseFailed, because(reason))
	status := &engine.Status
	for index := range int32(100) {
		status.Workers = append(status.Workers, v1alpha1.WorkerStatus{Index: index, Reason: v1alpha1.ReasonAborted})
	}
	status.Workers[0].Reason, status.Workers[3].Reason = v1alpha1.ReasonRunnerSucceeded, v1alpha1.ReasonRunnerLost
	status.Workers[7] = v1alpha1.WorkerStatus{
		Index: 7, Reason: reason, ExitCode: new(int32(3)), Node: "a", StartTime: ago(9), FinishTime: ago(4), Step: "ramp", Outputs: map[string]string{"p99": "2s"}, Message: "refused",
	}
	status.MayHaveStarted, status.Attempts = true, []v1alpha1.Attempt{{Number: 1, Worker: new(int32(7)), Reason: reason, Message: message, Output: "too slow\n"}}
	return engine
}

func wantShown(t *testing.T, shown string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(shown, part) {
			t.Errorf("%q is not in:\n%s", part, shown)
		}
	}
}

func TestStatusOfManyWorkersHasFailuresFirstAndRangesForTheRest(t *testing.T) {
	engine := endedByWorker7(v1alpha1.ReasonRunnerFailed, "")
	wantShown(t, renderStatus(&screen{}, engine, "", noon), `
Workers      #   STATE          EXIT   NODE   DURATION   STEP   OUTPUTS   MESSAGE
             7   RunnerFailed   3      a      5s         ramp   p99=2s    refused
             3   RunnerLost     -      -      -          -      -         -
             1 succeeded: 0
             97 aborted: 1-2, 4-6, 8-99
             --all-workers gives each a row.
`, "logs migrate -n shop --worker 7\n")
	if all := renderStatus(&screen{allWorkers: true}, engine, "", noon); strings.Count(all, "Aborted") != 97 {
		t.Errorf("not every worker has a row:\n%s", all)
	}
}

func TestStatusNamesATrippedGuardWithItsOutput(t *testing.T) {
	shown := renderStatus(&screen{}, endedByWorker7(v1alpha1.ReasonGuardTripped, "Guard slo in pod p exited with code 1."), "", noon)
	wantShown(t, shown, "Guard        slo has tripped in worker 7. Its last output:\n             too slow\n", "--worker 7 -c slo\n")
	if strings.Count(shown, "too slow") != 1 {
		t.Errorf("the guard's output passes for the runner's:\n%s", shown)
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
