package printer

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

const oddValue = "it's $(X)"

// longQueue has 20,000 workers. The last two that have ended have failed.
func longQueue(phase v1alpha1.Phase) *v1alpha1.RunEngine {
	engine := et.At(1, 1, phase, et.Because(v1alpha1.ReasonRunnerFailed))
	engine.Spec.Workers = &v1alpha1.WorkersSpec{}
	status := &engine.Status
	status.MayHaveStarted, status.Attempts = true, []v1alpha1.Attempt{{Number: 1, Worker: new(int32(9999))}}
	status.Queue = &v1alpha1.QueueStatus{Total: 20_000, Long: true, Succeeded: 9998, SucceededIndexes: "0-9997", Failed: 2, FailedIndexes: "9998,9999"}
	status.Workers = []v1alpha1.WorkerStatus{
		{Index: 9998, Value: "acme\x1b[2J", Reason: v1alpha1.ReasonRunnerFailed, Retries: v1alpha1.RetryStatus{Limit: 2}},
		{Index: 9999, Value: oddValue, Reason: v1alpha1.ReasonOOMKilled},
	}
	status.Pods = []v1alpha1.PodSummary{{Name: "about-to-go", Role: v1alpha1.RoleRunner, State: v1alpha1.PodSucceeded}}
	for index := int32(10_000); index < 10_030 && !phase.Final(); index++ {
		status.Workers = append(status.Workers, v1alpha1.WorkerStatus{Index: index, Value: fmt.Sprint("t", index), State: v1alpha1.WorkerRunning})
	}
	return engine
}

func TestStatusOfALongQueueCountsAllAndNamesTheFailures(t *testing.T) {
	shown := screenOf(Status{Engine: longQueue(v1alpha1.PhaseRunning)})
	expect.Contains(t, "the screen", shown, "Progress     10000 of 20000 ended: 9970 not started, 30 running, 9998 succeeded, 2 failed\n",
		"[2J, "+oddValue+"\n", "RETRIES", "t10007", "--all-workers has rows for 22 more.")
	if strings.Contains(shown, "\x1b") || strings.Contains(shown, "about-to-go") || strings.Contains(shown, "continue") {
		t.Errorf("the screen is %q", shown)
	}
}

func TestAFailedQueueIsToBeContinuedUnlessThatWouldSkipNothing(t *testing.T) {
	engine := longQueue(v1alpha1.PhaseFailed)
	expect.Contains(t, "the screen", screenOf(Status{Engine: engine}), `--worker 'it'\''s $(X)'`+"\n", "kubectl runengine continue migrate -n shop --follow\n")
	engine.Status.Teardown = &v1alpha1.TeardownStatus{State: v1alpha1.TeardownSucceeded}
	if shown := screenOf(Status{Engine: engine}); strings.Contains(shown, "continue") {
		t.Errorf("after a teardown, the screen is:\n%s", shown)
	}
}

func TestTheBarShowsAnyFailureAndIsFullOnlyAtTheEnd(t *testing.T) {
	for want, workers := range map[string]describe.Progress{
		"░░░░░░░░░░░░░░░░░░░░": {Total: 4},
		"█████▚▚▚▚▚░░░░░░░░░░": {Total: 4, Succeeded: 1, Failed: 1},
		"▚░░░░░░░░░░░░░░░░░░░": {Total: 20_000, Succeeded: 5, Failed: 1},
		"███████████████████░": {Total: 20_000, Succeeded: 19_999},
		"███████████████████▚": {Total: 20_000, Succeeded: 19_999, Failed: 1},
	} {
		expect.Equal(t, fmt.Sprint(workers), palette(false).bar(workers), want)
	}
}

func TestOnlyATerminalHasTheLiveBar(t *testing.T) {
	for _, live := range []bool{false, true} {
		var shown strings.Builder
		(&Console{errOut: &shown, live: live}).Progress(v1alpha1.PhaseRunning, time.Minute, describe.ProgressOf(&longQueue(v1alpha1.PhaseRunning).Status))
		if got := shown.String(); strings.Contains(got, "░ 10000/20000, 30 running, 2 failed: acme") != live || strings.Contains(got, "\x1b[2J") {
			t.Errorf("live is %t, and it shows %q", live, got)
		}
	}
}

func TestAnApproverSeesThatARequestContinues(t *testing.T) {
	for _, continues := range []bool{false, true} {
		var shown strings.Builder
		request := &v1alpha1.RunRequest{Spec: v1alpha1.RunRequestSpec{Continue: continues}}
		expect.NoError(t, (&Console{out: &shown}).PrintProposal(describe.Proposal{Request: request, Engine: &v1alpha1.RunEngine{}}))
		expect.Equal(t, "that it is said", strings.Contains(shown.String(), "Continues    It continues the run before it"), continues)
	}
}
