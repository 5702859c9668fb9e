package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// filesOfSteps reads those of each step that is wanted. Unless one was chosen, each gets a folder, and the failure of one keeps back no other's.
func filesOfSteps(status *v1alpha1.RunEngineStatus, wanted FilesWanted, read func(step string) ([]RunFiles, error)) (all []RunFiles, _ error) {
	steps := describe.StepsOfRun(nil, status)
	switch err := checkStep(wanted.Step, steps); {
	case err != nil:
		return nil, err
	case wanted.Step != "" && whyNoFilesOf(status, wanted.Step) != "":
		return nil, fmt.Errorf("there are no files, because %s", whyNoFilesOf(status, wanted.Step))
	case wanted.Step != "" || len(steps) == 0:
		return read(wanted.Step)
	}
	for i, step := range steps {
		if whyNoFilesOf(status, step) != "" || wanted.Worker != nil && int(*wanted.Worker) >= describe.WorkersOfStep(status, step) {
			continue
		}
		runners, err := read(step)
		if err != nil {
			runners = []RunFiles{{Runner: Runner{Step: step}, Err: err}}
		}
		for _, own := range runners {
			own.Folder = path.Join(folderOfStep(steps, i), own.Folder)
			all = append(all, own)
		}
	}
	switch {
	case len(all) > 0:
		return all, nil
	case wanted.Worker != nil:
		return nil, fmt.Errorf("there are no files, because no step that has ended in run %d has a worker %d", status.Run, *wanted.Worker)
	}
	return nil, fmt.Errorf("there are no files, because no step has ended in run %d", status.Run)
}

// whyNoFilesOf is empty for a step that may have left some in this run.
func whyNoFilesOf(status *v1alpha1.RunEngineStatus, step string) string {
	switch attempt := lastStartedAttempt(status, step); {
	case attempt == nil:
		return cmp.Or(describe.WhyStepHasNotRun(status, step), "step "+step+" has not started")
	case attempt.FinishTime == nil && enginestate.StatusOfStep(status.Steps, step).State == v1alpha1.StepRunning:
		return "step " + step + " has not ended"
	}
	return ""
}

// folderOfStep keeps apart the names that a file system may take for one. No name has a tilde.
func folderOfStep(steps []string, i int) string {
	if slices.ContainsFunc(steps[:i], func(earlier string) bool { return strings.EqualFold(earlier, steps[i]) }) {
		return fmt.Sprintf("%s~%d", steps[i], i+1)
	}
	return steps[i]
}

// noteStepsLeftOut names those whose files are elsewhere, or yet to come.
func (r *filesReader) noteStepsLeftOut() {
	var before []string
	for _, step := range enginestate.StepsWithPods(r.status) {
		if step.PassedBefore {
			before = append(before, step.Name)
		} else if step.State == v1alpha1.StepRunning && whyNoFilesOf(r.status, step.Name) != "" {
			r.listener.Note("Step " + step.Name + " has not ended, and its files come only then.")
		}
	}
	if len(before) > 0 {
		r.listener.Note(fmt.Sprintf("Run %d has skipped %s. For those files, --run takes an earlier run.", r.run.Number, describe.NameSteps(before)))
	}
}

// withoutAbsentWorkers is for an earlier step. Nothing says any more which of its workers were skipped, so those that have left no trace are no failure.
func (r *filesReader) withoutAbsentWorkers(runners []RunFiles) []RunFiles {
	if !slices.ContainsFunc(runners, func(own RunFiles) bool { return own.Step != r.status.Step && own.Source != "" }) {
		return runners
	}
	var absent []int32
	present := slices.DeleteFunc(runners, func(own RunFiles) bool {
		if own.Source != "" || r.run.IsPresent() && !errors.Is(own.Err, errGone) {
			return false
		}
		absent = append(absent, own.Worker)
		return true
	})
	if len(absent) > 0 {
		r.listener.Warn(fmt.Sprintf("Step %s has no files of these workers, which were skipped or whose pods are gone: %s.", present[0].Step, describe.Ranges(absent)))
	}
	return present
}
