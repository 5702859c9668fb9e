package page

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/testing/expect"
)

func second(n int64) *metav1.Time { return new(metav1.Unix(n, 0)) }

func TestTimelinePlacesEachPartOfARun(t *testing.T) {
	status := &v1alpha1.RunEngineStatus{
		Phase: v1alpha1.PhaseFinalizing, StartTime: second(0),
		Attempts: []v1alpha1.Attempt{
			{Number: 1, Reason: v1alpha1.ReasonRunnerFailed, StartTime: second(10), FinishTime: second(10)},
			{Number: 2, Reason: v1alpha1.ReasonRunnerSucceeded, StartTime: second(20), FinishTime: second(60)},
		},
		Workers:  []v1alpha1.WorkerStatus{{State: v1alpha1.WorkerEnded, Reason: v1alpha1.ReasonRunnerSucceeded, StartTime: second(20), FinishTime: second(50)}},
		Steps:    []v1alpha1.StepStatus{{Name: "copy", State: v1alpha1.StepPassed}},
		Teardown: &v1alpha1.TeardownStatus{State: v1alpha1.TeardownSucceeded, StartTime: second(60), FinishTime: second(90)},
	}
	var got []string
	for _, row := range timelineOf(status, time.Unix(100, 0)).Rows {
		got = append(got, joinFacts(row.Label, string(row.State.Tone), row.Left, row.Width))
	}
	expect.Equal(t, "the view", got, []string{
		"Attempt 1, bad, 10.0%, 1.0%", "Attempt 2, good, 20.0%, 40.0%", "Worker 0, good, 20.0%, 30.0%", "Step copy, good",
		"Teardown, good, 60.0%, 30.0%", "Cleanup, busy, 90.0%, 10.0%",
	})
}

func TestOnlyFiguresOfOneUnitShareAPlot(t *testing.T) {
	var runs []describe.ListedRun
	for i, outputs := range []map[string]string{
		{"p99": "2s", "errors": "0", "size": "3MB", "commit": "abc", "odd": "NaN", "huge": "1e999"},
		{"p99": "500ms", "errors": "0", "size": "900kB", "commit": "def", "odd": "Inf", "huge": "1e999"},
	} {
		runs = append(runs, describe.ListedRun{PastRun: v1alpha1.PastRun{Run: int32(2 - i)}, Summary: &v1alpha1.RunRecord{Status: v1alpha1.RunRecordStatus{Outputs: outputs}}})
	}
	var got []string
	for _, p := range plotsOf(runs) {
		got = append(got, joinFacts(p.Title, p.Range, p.Line))
	}
	expect.Equal(t, "the view", got, []string{"errors, 0 to 0, 8.0,92.0 312.0,92.0 ", "p99, 500ms to 2s, 8.0,71.0 312.0,8.0 "})
}

func TestComparisonHasOnlyTheInputsThatDiffer(t *testing.T) {
	run := func(number int32, image string, values map[string]string) describe.ListedRun {
		return describe.ListedRun{PastRun: v1alpha1.PastRun{Run: number}, Summary: &v1alpha1.RunRecord{
			Spec: v1alpha1.RunRecordSpec{Run: number, Parameters: values}, Status: v1alpha1.RunRecordStatus{Attempts: []v1alpha1.Attempt{{Image: image}}},
		}}
	}
	runs := []describe.ListedRun{run(4, "app:2", map[string]string{"SAME": "x", "NEW": ""}), {}, run(2, "app:2", map[string]string{"SAME": "x"}), run(1, "app:1", nil)}
	expect.Equal(t, "the view", compareRuns(types.NamespacedName{}, runs, nil, new(int32(99))).Changes, []inputChange{{"Parameter NEW", "", `""`}})
	expect.Equal(t, "the view", compareRuns(types.NamespacedName{}, runs, new(int32(1)), new(int32(2))).Changes, []inputChange{{"Image", "app:1", "app:2"}, {"Parameter SAME", "", `"x"`}})
}

func TestStartSendsWhatWasChosenAndNoDefault(t *testing.T) {
	declared := []v1alpha1.Parameter{{Name: "reason"}, {Name: "KEPT", Default: new(v1alpha1.ParameterValue("a\x1bb"))}, {Name: "EMPTIED", Default: new(v1alpha1.ParameterValue("x"))}, {Name: "CHOSEN", Enum: []v1alpha1.ParameterValue{"c\x1bd"}}}
	form := url.Values{"reason": {"why"}, "parameter.reason": {" $(X) "}, "parameter.KEPT": {"a\ufffdb"}, "parameter.EMPTIED": {""}, "parameter.CHOSEN": {"c\ufffdd"}}
	expect.Equal(t, "the view", valuesIn(form, declared), map[string]v1alpha1.ParameterValue{"reason": " $(X) ", "EMPTIED": "", "CHOSEN": "c\x1bd"})
}

func TestALineOfALogIsOneRowOfText(t *testing.T) {
	for line, want := range map[string]string{
		"\x1b[31mred\x1b[0m\r\n":            "red",
		"10%\r20%\n":                        "10% 20%",
		"<b>\u202e\xff\ttab":                "<b>\ufffd\ufffd\ttab",
		strings.Repeat("x", maxShownLine+1): fmt.Sprint(strings.Repeat("x", maxShownLine), "… (the download has the rest)"),
	} {
		expect.Equal(t, "the view", shownLine(line), want)
	}
}

func TestAWideQueueKeepsItsFailureInSightOnASmallPage(t *testing.T) {
	engine := &v1alpha1.RunEngine{}
	status := &engine.Status
	status.Run, status.Queue = 2, &v1alpha1.QueueStatus{Total: 20_000, Long: true, Succeeded: 19_000, Failed: 1, FailedIndexes: "19999"}
	for index := int32(19_000); index < 19_999; index++ {
		status.Workers = append(status.Workers, v1alpha1.WorkerStatus{Index: index, State: v1alpha1.WorkerRunning})
	}
	status.Workers = append(status.Workers, v1alpha1.WorkerStatus{Index: 19_999, Value: "acme", Reason: v1alpha1.ReasonRunnerFailed})
	expect.Equal(t, "the bar", fmt.Sprint(progressViewOf(status).Parts), "[{good 0.0% 95.0%} {busy 95.0% 5.0%} {bad 99.0% 1.0%}]")
	choices := workerChoices(engine, 2, "", new(int32(5)))
	expect.Equal(t, "the choices", fmt.Sprint(len(choices), choices[0], choices[len(choices)-1]), "101 {5 5} {19999 acme}")
	expect.Equal(t, "an earlier run's choices", len(workerChoices(engine, 1, "", nil)), 0)
}

func TestAnApproverSeesThatARequestContinues(t *testing.T) {
	facts := requestFacts(&v1alpha1.RunRequest{Spec: v1alpha1.RunRequestSpec{Continue: true}})
	expect.Contains(t, "the facts", fmt.Sprint(facts), "It continues the run before it")
}
