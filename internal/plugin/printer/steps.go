package printer

import (
	"fmt"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// showStepsWithPods gives each a row, since they are the run's outline.
func showStepsWithPods(s *screen, status *v1alpha1.RunEngineStatus, now time.Time) {
	if status.Step == "" {
		return
	}
	var lines []string
	for _, row := range stepTable(status.Steps, now) {
		lines = append(lines, cut(row, s.width)...)
	}
	s.rows("Steps", lines)
}

// reportedStepRows is for the steps of one runner. Of a long list, the part where the run stands is what matters.
func reportedStepRows(status *v1alpha1.RunEngineStatus, now time.Time) []string {
	if status.Step != "" {
		return nil
	}
	steps := status.Steps
	var passed int
	for len(steps) >= MaxRows && steps[0].State == v1alpha1.StepPassed {
		steps, passed = steps[1:], passed+1
	}
	if passed > 0 {
		steps = append([]v1alpha1.StepStatus{{Name: fmt.Sprintf("(%d earlier)", passed), State: v1alpha1.StepPassed}}, steps...)
	}
	return stepTable(steps, now)
}

func stepTable(steps []v1alpha1.StepStatus, now time.Time) []string {
	unlessZero := func(count int32) string { return text.OnlyIf(count > 0, fmt.Sprint(count)) }
	rows := [][]string{{"NAME", "STATE", "DURATION", "ATTEMPTS", "WORKERS", "OUTPUTS", "MESSAGE"}}
	for _, step := range steps {
		rows = append(rows, []string{
			step.Name, describe.StepState(step), describe.StepDuration(step, now), unlessZero(step.Attempts), unlessZero(step.Workers), describe.StepOutputs(step), step.Message,
		})
	}
	return table(rows)
}
