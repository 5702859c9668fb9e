package attempt

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/outputs"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt/reportmerge"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// Each attempt is for one step, and that of a step which has passed is always followed by the next step's. Whatever
// is to end the run between the two ends the later one, so no run ends with an outcome that only an earlier step has earned.

// StartAtStep is for a run whose work has not started. It takes the steps before that one as an earlier run has left them.
func StartAtStep(d *decide.Draft, name string, earlier []v1alpha1.StepStatus) {
	status := d.Status
	if name != status.Step {
		turnTo(d, name)
		d.Attempt().Step, status.Workers = name, nil
		beginQueue(d)
	}
	if name == "" {
		return
	}
	present := *enginestate.PresentStep(status)
	status.Steps = nil
	for i, step := range status.Inputs.Steps {
		entry := v1alpha1.StepStatus{Name: step.Name, State: v1alpha1.StepWaiting}
		switch {
		case i < enginestate.PlaceOfStep(status, name):
			entry = passedBefore(*enginestate.StatusOfStep(earlier, step.Name))
		case step.Name == name:
			entry.Attempts, entry.Workers, entry.LaunchTime, entry.State = status.Attempt, present.Workers, present.LaunchTime, cmp.Or(present.State, entry.State)
		}
		status.Steps = append(status.Steps, entry)
	}
	reportmerge.TakeOutputsOfSteps(status)
}

// SkipStep is for the present step, which an earlier run has left like that.
func SkipStep(d *decide.Draft, earlier v1alpha1.StepStatus) {
	*enginestate.PresentStep(d.Status), d.Status.Queue = passedBefore(earlier), nil
	reportmerge.TakeOutputsOfSteps(d.Status)
}

func passedBefore(step v1alpha1.StepStatus) v1alpha1.StepStatus {
	step = *step.DeepCopy()
	step.State, step.PassedBefore, step.LaunchTime = v1alpha1.StepPassed, true, nil
	return step
}

// FirstStep is empty for a run with no steps that have pods.
func FirstStep(v decide.View) string {
	if len(v.Status.Inputs.Steps) == 0 {
		return ""
	}
	return v.Status.Inputs.Steps[0].Name
}

// TurnToFirstStep is for a run that has just taken its inputs.
func TurnToFirstStep(d *decide.Draft) {
	if d.Status.Step != "" || FirstStep(d.View) != "" {
		d.Status.Steps, d.Status.Outputs = nil, nil
	}
	turnTo(d, FirstStep(d.View))
	for _, step := range d.Status.Inputs.Steps {
		d.Status.Steps = append(d.Status.Steps, v1alpha1.StepStatus{Name: step.Name, State: v1alpha1.StepWaiting})
	}
}

func turnTo(d *decide.Draft, name string) {
	d.Status.Step, d.Status.Queue = name, nil
	if name != "" {
		d.Status.Inputs.Workers = inputsOfStep(d.View).Workers
	}
}

func inputsOfStep(v decide.View) v1alpha1.StepInputs {
	if i := enginestate.PlaceOfStep(v.Status, v.Status.Step); i >= 0 {
		return v.Status.Inputs.Steps[i]
	}
	return v1alpha1.StepInputs{}
}

// StepHasPassed reports whether the attempt that has ended is followed by the next step's.
func StepHasPassed(v decide.View) bool {
	return v.Attempt().Reason == v1alpha1.ReasonStepPassed
}

// GoesOn reports whether another attempt follows the one that has ended, for the next step or for the same.
func GoesOn(v decide.View) bool {
	return StepHasPassed(v) || TriesAgain(v)
}

// TeardownIsNext is false between the attempts of a run's steps, which share one teardown.
func TeardownIsNext(v decide.View) bool {
	return enginestate.TeardownDue(v.Status) && (v.Status.Step == "" || !GoesOn(v))
}

// BeginNextStep keeps what the last step has left behind, which the run must still answer for.
func BeginNextStep(d *decide.Draft) {
	status := d.Status
	left, unreported, filesProblem := status.Cleanup, d.Attempt().Unreported, status.FilesProblem
	if enginestate.CleanupFailure(status) == "" {
		left = nil
	}
	turnTo(d, enginestate.NextStep(status))
	status.Retries = v1alpha1.RetryStatus{Approved: status.Retries.Approved}
	if continues := status.Continues; continues != nil {
		// It was about the first step that ran.
		status.Continues = &v1alpha1.Continuation{Asked: continues.Asked, MissingSteps: continues.MissingSteps, RemovedSteps: continues.RemovedSteps}
	}
	Begin(d)
	status.Cleanup, d.Attempt().Unreported, status.FilesProblem = left, unreported, filesProblem
}

// beginStep is for each of a step's attempts. What an earlier attempt has reported as unfinished must not fail this one.
func beginStep(d *decide.Draft) {
	status := d.Status
	d.Attempt().Step = status.Step
	if status.Step == "" {
		return
	}
	status.Steps = slices.DeleteFunc(status.Steps, func(step v1alpha1.StepStatus) bool {
		return enginestate.PlaceOfStep(status, step.Name) < 0 && !enginestate.StepPassed(step)
	})
	for i, target := range status.Targets {
		if target.Step == status.Step && target.State != v1alpha1.TargetChanged {
			// It does not show that this attempt has reported.
			status.Targets[i].Step = ""
		}
	}
	step := enginestate.PresentStep(status)
	step.Attempts, step.Message, step.FinishTime = step.Attempts+1, "", nil
	if step.LaunchTime != nil {
		step.State = v1alpha1.StepRunning
	}
	if status.Inputs.Workers == (v1alpha1.WorkerInputs{}) {
		step.Outputs, step.OutputsLost = nil, false
	}
	reportmerge.TakeOutputsOfSteps(status)
}

// launchStep is for an attempt that is about to get its first pods.
func launchStep(d *decide.Draft) {
	if d.Status.Attempt > 1 && previousAttempt(d.View) == nil {
		// A correction may have put this step in the place of one that had used retries.
		d.Status.Retries = v1alpha1.RetryStatus{Approved: d.Status.Retries.Approved}
	}
	step := enginestate.PresentStep(d.Status)
	step.State, step.LaunchTime, step.Workers = v1alpha1.StepRunning, cmp.Or(step.LaunchTime, d.Timestamp()), int32(enginestate.TotalWorkers(d.Status))
}

// endStep gives the step the outcome that its attempt has.
func endStep(d *decide.Draft, message string) {
	switch step, ended := enginestate.PresentStep(d.Status), d.Attempt(); {
	case enginestate.Succeeded(ended.Reason):
		step.State = v1alpha1.StepPassed
		// A step that is continued can pass with no pod having started, if their failures are tolerated. The run must not take up its steps anew.
		d.Status.MayHaveStarted = d.Status.MayHaveStarted || ended.Reason == v1alpha1.ReasonStepPassed
	case ended.Reason == v1alpha1.ReasonAlreadyDone && d.Status.Queue != nil && d.Status.Queue.Skipped > 0:
		*step = passedBefore(*step)
	case step.LaunchTime == nil || enginestate.Withdrawn(ended.Reason):
	case enginestate.FinalPhase(ended.Reason) == v1alpha1.PhaseFailed:
		step.State, step.Message = v1alpha1.StepFailed, cmp.Or(step.Message, text.Line(message, enginestate.MaxStepMessage))
	default:
		step.State = v1alpha1.StepAborted
	}
}

// outcomeOfStep turns the success of any step but the last into StepPassed, and names the step.
func outcomeOfStep(v decide.View, outcome v1alpha1.Reason, message string) (v1alpha1.Reason, string) {
	name := v.Status.Step
	switch {
	case name == "", outcome == v1alpha1.ReasonInvalidSpec && !v.Status.MayHaveStarted:
	case outcome == v1alpha1.ReasonRunnerSucceeded && enginestate.NextStep(v.Status) != "":
		return v1alpha1.ReasonStepPassed, text.Paragraph("Step "+name+" has passed", message)
	case outcome == v1alpha1.ReasonRunnerSucceeded:
		return outcome, text.Paragraph("Step "+name+", the last, has passed", message)
	case enginestate.PresentStep(v.Status).LaunchTime != nil:
		return outcome, inStep(name) + message
	case v.Status.MayHaveStarted:
		return outcome, "Before step " + name + ": " + message
	}
	return outcome, message
}

func inStep(name string) string { return "In step " + name + ": " }

// closeStep is for an attempt whose pods are dead, gone or given up on.
func closeStep(d *decide.Draft) {
	step, ended := enginestate.PresentStep(d.Status), d.Attempt()
	if d.Status.Step == "" || step.LaunchTime == nil {
		return
	}
	step.FinishTime = ended.FinishTime
	// What a pod that is gone has changed cannot be told from what earlier steps have.
	gone, tool := !RetriesEachWorker(d.View) && len(RunnerPods(d.View)) < countWorkers(Workers(d.View), hasPod), enginestate.RunsTool(d.Status)
	unheard := gone && len(enginestate.ChangedTargets(d.Status)) > 0 || tool && ended.MayHaveStarted && (gone || ended.Reason == v1alpha1.ReasonRunnerLost)
	ended.LeftChanges = unheard || len(ReadReports(d.View, RunnerPods(d.View), SpawnedPods(d.View)).Open().Targets) > 0
	step.LeftForUndo = tool && ended.LeftChanges
}

func hasPod(worker v1alpha1.WorkerStatus) bool { return worker.PodUID != "" }

// earlierStepOf is empty unless the spawned pod is older than the present step.
func earlierStepOf(v decide.View, pod *corev1.Pod) (name string) {
	for _, step := range v.Status.Steps {
		if step.LaunchTime != nil && (name == "" || !pod.CreationTimestamp.Before(step.LaunchTime)) {
			name = step.Name
		}
	}
	return text.OnlyIf(name != v.Status.Step && v.Status.Teardown == nil, name)
}

// leftByAttempt reports whether a retry would repeat work on top of what the attempt has left.
func leftByAttempt(v decide.View) bool {
	if ended := v.Attempt(); v.Status.Step != "" {
		return ended.LeftChanges || ended.Unreported || v.Status.Report.ChangesLost
	}
	// A teardown that is still due undoes it first.
	return !enginestate.TeardownDue(v.Status) && enginestate.LeftIfEndedNow(v.Status) != ""
}

// noteOutputsOfRunner is for a step with no workers, whose spawned pods may report too.
func noteOutputsOfRunner(d *decide.Draft, reported Reports) {
	if step := enginestate.PresentStep(d.Status); d.Status.Step != "" && d.Status.Queue == nil && len(reported.Outputs()) > 0 && Launched(d.View) {
		all := maps.Collect(maps.All(step.Outputs))
		maps.Copy(all, reported.Outputs())
		setOutputs(d, all)
	}
}

// noteOutputsOfWorkers is for those that have just got their outcomes.
func noteOutputsOfWorkers(d *decide.Draft, ended outputs.ByWorker) {
	step, queue := enginestate.PresentStep(d.Status), d.Status.Queue
	if d.Status.Step == "" || queue == nil || len(ended) == 0 || step.OutputsLost {
		return
	}
	keys := maps.Collect(maps.All(step.Outputs))
	for _, own := range ended {
		maps.Copy(keys, own)
	}
	if outputs.LeastSize(len(keys), queue.Total) > enginestate.MaxStepOutputs {
		step.Outputs, step.OutputsLost = nil, true
		return
	}
	setOutputs(d, outputs.WithLines(step.Outputs, queue.Total, ended))
}

// setOutputs keeps all or none, since a later step would take a part for the whole.
func setOutputs(d *decide.Draft, all map[string]string) {
	step := enginestate.PresentStep(d.Status)
	step.Outputs = all
	if step.OutputsLost || outputs.Size(d.Status.Steps) > enginestate.MaxStepOutputs {
		step.Outputs, step.OutputsLost = nil, true
	}
}

// progress is what the step's pods are told.
func progress(v decide.View) runner.Progress {
	told := runner.Progress{Started: v.Status.MayHaveStarted}
	if i := slices.IndexFunc(v.Status.Steps, func(step v1alpha1.StepStatus) bool { return step.Name == v.Status.Step }); i >= 0 {
		told.Attempt, told.Outputs = v.Status.Steps[i].Attempts, outputs.Of(v.Status.Steps[:i])
	}
	return told
}

// builtForOtherSteps ends an attempt whose pod comes from a create that seemed to fail, and was overtaken by an edit. Its
// success would pass for that of a step which it has not run.
func builtForOtherSteps(v decide.View) decide.Result {
	pod := FirstPod(v)
	if pod == nil || v.Attempt().PodUID != "" {
		return decide.Result{}
	}
	if slot, _ := runner.SlotOf(pod); slot.Step == v.Status.Step && (slot.Step == "" || slot.Digest == v.Status.Inputs.Run) {
		return decide.Result{}
	}
	d := v.Draft()
	NoteWorkers(d, ObservedWorkers(v))
	d.Status.MayHaveStarted, d.Attempt().MayHaveStarted, d.Attempt().Ruling = true, true, v1alpha1.RulingFailRun
	return decide.EndAs(v1alpha1.ReasonRunnerLost, "Pod %s was created just as the steps were edited, and is not of the present ones. Check what it did before you run it again.", pod.Name).From(d)
}
