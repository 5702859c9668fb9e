package page

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/page/runlog"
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

func TestAPlotHasEveryFigureOrSaysWhichItLacks(t *testing.T) {
	// The outputs are oldest first. The heights run from 92.0 for 0 to 8.0 for the highest.
	for outputs, want := range map[string]string{
		"1 250m 500m":     "8.0 71.0 50.0",
		"900MB 1.8GB":     "50.0 8.0",
		"512Mi 1GiB 0":    "50.0 8.0 92.0",
		"1KB 2kB":         "50.0 8.0",
		"500ms 2s":        "71.0 8.0",
		"30s 2m 1m0s":     "71.0 8.0 50.0",
		"1e3 2k":          "50.0 8.0",
		"50% 100%":        "50.0 8.0",
		"0 0":             "92.0 92.0",
		"1 n/a 2":         "50.0 8.0 Not plotted, as no number or in another unit: run 2 (n/a).",
		"1 1e999999999 2": "50.0 8.0 Not plotted, as no number or in another unit: run 2 (1e999999999).",
		"3rows 4ms":       "Not plotted, as no number or in another unit: run 1 (3rows).",
		"abc def":         "",
		"NaN Inf":         "",
	} {
		var runs []describe.ListedRun
		for i, output := range slices.Backward(strings.Fields(outputs)) {
			runs = append(runs, describe.ListedRun{PastRun: v1alpha1.PastRun{Run: int32(i + 1)}, Summary: &v1alpha1.RunRecord{Status: v1alpha1.RunRecordStatus{Outputs: map[string]string{"x": output}}}})
		}
		var got []string
		for _, p := range plotsOf(runs) {
			for _, point := range p.Points {
				got = append(got, point.Y)
			}
			got = append(got, p.Remark)
		}
		expect.Equal(t, outputs, strings.TrimSpace(strings.Join(got, " ")), want)
	}
}

func TestComparisonHasOnlyWhatDiffers(t *testing.T) {
	run := func(number int32, image string, values map[string]string) describe.ListedRun {
		return describe.ListedRun{PastRun: v1alpha1.PastRun{Run: number}, Summary: &v1alpha1.RunRecord{
			Spec: v1alpha1.RunRecordSpec{Run: number, Parameters: values}, Status: v1alpha1.RunRecordStatus{Attempts: []v1alpha1.Attempt{{Image: image}}},
		}}
	}
	runs := []describe.ListedRun{run(4, "app:2", map[string]string{"SAME": "x", "NEW": ""}), {}, run(2, "app:2", map[string]string{"SAME": "x"}), run(1, "app:1", nil)}
	expect.Equal(t, "the view", compareRuns(types.NamespacedName{}, runs, nil, new(int32(99))).Changes, []change{{"Parameter NEW", "", `""`}})
	expect.Equal(t, "the view", compareRuns(types.NamespacedName{}, runs, new(int32(1)), new(int32(2))).Changes, []change{{"Image", "app:1", "app:2"}, {"Parameter SAME", "", `"x"`}})
	runs[0].Summary.Status.Outputs = map[string]string{"commit": "abc"}
	expect.Equal(t, "the view", compareRuns(types.NamespacedName{}, runs, nil, nil).Changes[0], change{"Output commit", "", `"abc"`})
}

func TestAWideQueueKeepsItsFailureInSightOnASmallPage(t *testing.T) {
	engine := &v1alpha1.RunEngine{}
	status := &engine.Status
	status.Run, status.StartTime, status.Queue = 2, second(0), &v1alpha1.QueueStatus{Total: 20_000, Long: true, Succeeded: 19_000, SucceededIndexes: "0-18999", Failed: 1, FailedIndexes: "19999"}
	for index := int32(19_000); index < 19_999; index++ {
		status.Workers = append(status.Workers, v1alpha1.WorkerStatus{Index: index, State: v1alpha1.WorkerRunning})
	}
	status.Workers = append(status.Workers, v1alpha1.WorkerStatus{Index: 19_999, Value: "acme", Reason: v1alpha1.ReasonRunnerFailed})
	expect.Equal(t, "the bar", fmt.Sprint(progressViewOf(status).Parts), "[{good 0.0% 95.0%} {busy 95.0% 5.0%} {bad 99.0% 1.0%}]")
	choices := workerChoices(presentRun(engine), "", new(int32(5)))
	expect.Equal(t, "the choices", fmt.Sprint(len(choices), choices[0], choices[len(choices)-1]), "101 {5 5} {19999 acme}")
	grid := queueViewOf(presentRun(engine))
	expect.Equal(t, "the grid", fmt.Sprint(grid.Columns, grid.Rows, len(grid.Cells), grid.Stripes[0], " ", grid.Failures[0].Name), "300 67 100 {bad M199 66.4h1} acme")
	expect.Equal(t, "the rows of the timeline", len(timelineOf(status, time.Now()).Rows), maxWorkerRows+1)
}

func TestAGridNamesEachFailureOrSaysWhyNot(t *testing.T) {
	engine := &v1alpha1.RunEngine{Spec: v1alpha1.RunEngineSpec{Workers: &v1alpha1.WorkersSpec{}}}
	for i := range 300 {
		engine.Spec.Workers.Values = append(engine.Spec.Workers.Values, fmt.Sprint("tenant-", i))
	}
	queue := &v1alpha1.QueueStatus{Total: 300, Long: true, Failed: 250, FailedIndexes: "50-299", Values: worklist.List{Values: engine.Spec.Workers.Values}.Digest()}
	engine.Status.Run, engine.Status.Queue = 1, queue
	grid := queueViewOf(presentRun(engine))
	expect.Equal(t, "the failures", fmt.Sprint(grid.Failures[0].Name, grid.Remarks), "tenant-50[50 more have failed, with the numbers 250-299.]")

	queue.FailedIndexes = ""
	grid = queueViewOf(presentRun(engine))
	expect.Contains(t, "a record's grid", fmt.Sprint(len(grid.Stripes), grid.Remarks), "0 [The record had no room")
}

func TestTheCommonestUnitIsPlottedHoweverOldItIs(t *testing.T) {
	figures := readFigures(strings.Fields("1rows 2rows 1x 1y 1z 1a 1b 1c 1d 1q"))
	expect.Equal(t, "the first three", figures[:3], []*float64{new(1.0), new(2.0), nil})
}

func TestAnEmptyLogSaysWhy(t *testing.T) {
	steps := &v1alpha1.RunEngineStatus{MayHaveStarted: true, Steps: []v1alpha1.StepStatus{{Name: "backup", PassedBefore: true}, {Name: "migrate", Attempts: 1}, {Name: "verify"}}}
	for step, says := range map[string]string{"backup": "passed in an earlier run", "migrate": "wrote nothing", "verify": "did not get to this step"} {
		expect.Contains(t, step, whyNoLines(steps, runlog.Choice{Step: step}), says)
	}
	expect.Contains(t, "a failed init container", whyNoLines(&v1alpha1.RunEngineStatus{Reason: v1alpha1.ReasonInitFailed}, runlog.Choice{}), "An init container failed")
}
