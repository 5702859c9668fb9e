package describe

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

// maxStepOutputs leaves a row room for the step's message.
const maxStepOutputs = 60

// StepsInSpec names the steps that have pods of their own.
func StepsInSpec(spec *v1alpha1.RunEngineSpec) (names []string) {
	for _, step := range spec.Steps {
		if enginestate.HasPod(step) {
			names = append(names, step.Name)
		}
	}
	return names
}

// StepsOfRun names the steps that have pods of their own. The spec is nil for a past run, and the status is nil for one that has not begun.
func StepsOfRun(spec *v1alpha1.RunEngineSpec, status *v1alpha1.RunEngineStatus) (names []string) {
	if status != nil {
		for _, step := range status.Inputs.Steps {
			names = append(names, step.Name)
		}
	}
	if len(names) == 0 && spec != nil && (status == nil || !enginestate.HadPod(status) && !status.MayHaveStarted && !status.Phase.Final()) {
		return StepsInSpec(spec)
	}
	return names
}

// stepsInRecord leaves out those that a pod has only reported.
func stepsInRecord(kept *v1alpha1.RunRecordStatus) (steps []v1alpha1.StepInputs) {
	for _, step := range kept.Steps {
		unreached := kept.Phase != v1alpha1.PhaseCompleted && (step.State == v1alpha1.StepWaiting || step.State == v1alpha1.StepSkipped)
		if step.Attempts > 0 || step.PassedBefore || unreached {
			steps = append(steps, v1alpha1.StepInputs{Name: step.Name})
		}
	}
	return steps
}

// BetweenSteps is true while the phase is Finalizing only for a step that has passed. The run has no outcome yet.
func BetweenSteps(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase == v1alpha1.PhaseFinalizing && status.Reason == v1alpha1.ReasonStepPassed
}

// StepUnderWay is as in "migrate (2/3)". It is empty for a run that has ended.
func StepUnderWay(status *v1alpha1.RunEngineStatus) string {
	if status.Step == "" || status.Phase.Final() {
		return ""
	}
	return fmt.Sprintf("%s (%d/%d)", status.Step, enginestate.PlaceOfStep(status, status.Step)+1, len(status.Inputs.Steps))
}

// AttemptRange is the numbers that a step's attempts have in their run.
type AttemptRange struct{ First, Last int32 }

// AttemptsByStep has the steps that the run has come to. It counts back from the latest attempt, since the status lists only the last few.
func AttemptsByStep(status *v1alpha1.RunEngineStatus) map[string]AttemptRange {
	ranges, last := map[string]AttemptRange{}, status.Attempt
	for _, step := range slices.Backward(status.Steps) {
		if step.Attempts > 0 && !step.PassedBefore {
			ranges[step.Name] = AttemptRange{last - step.Attempts + 1, last}
			last -= step.Attempts
		}
	}
	return ranges
}

// NumberInStep counts the attempts of each step from 1.
func NumberInStep(status *v1alpha1.RunEngineStatus, attempt v1alpha1.Attempt) int32 {
	return attempt.Number - max(AttemptsByStep(status)[attempt.Step].First, 1) + 1
}

// WorkersOfStep is 0 for a single runner, and for a step that the run has not come to.
func WorkersOfStep(status *v1alpha1.RunEngineStatus, step string) int {
	if step == status.Step {
		return enginestate.TotalWorkers(status)
	}
	return int(enginestate.StatusOfStep(status.Steps, step).Workers)
}

// StepState marks a step that an earlier run has passed.
func StepState(step v1alpha1.StepStatus) string {
	return string(step.State) + text.OnlyIf(step.PassedBefore, " earlier")
}

// StepDuration does not go on growing for a step whose end was never seen.
func StepDuration(step v1alpha1.StepStatus, now time.Time) string {
	if step.FinishTime == nil && step.State != v1alpha1.StepRunning {
		return ""
	}
	return Elapsed(step.StartTime, step.FinishTime, now)
}

// StepOutputs is short enough for a column. It has commas between the values of workers.
func StepOutputs(step v1alpha1.StepStatus) string {
	if step.OutputsLost {
		return "(too large to keep)"
	}
	outputs := maps.Clone(step.Outputs)
	for key, value := range outputs {
		if step.Workers > 0 {
			outputs[key] = strings.ReplaceAll(value, "\n", ",")
		}
	}
	return text.Line(strings.Join(Pairs(outputs), " "), maxStepOutputs)
}

// WhyStepHasNotRun completes "there is no log, because". It is empty for a step whose runner has started in this run.
func WhyStepHasNotRun(status *v1alpha1.RunEngineStatus, name string) string {
	switch step := enginestate.StatusOfStep(status.Steps, name); {
	case step.PassedBefore:
		return fmt.Sprintf("step %s had passed before run %d, which has skipped it. --run takes an earlier run", name, status.Run)
	case step.StartTime == nil && !enginestate.StepPassed(*step):
		return fmt.Sprintf("step %s has not started", name)
	}
	return ""
}

// NameSteps is as in "steps backup, migrate".
func NameSteps(names []string) string {
	return "step" + text.OnlyIf(len(names) > 1, "s") + " " + text.List(names, 10)
}
