package describe

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/text"
)

// WhyNoContinue is nil if the manager would start a run that continues this version of the engine's last.
func WhyNoContinue(engine *v1alpha1.RunEngine) error {
	spec, status := &engine.Spec, &engine.Status
	switch {
	case engine.DeletionTimestamp != nil:
		return BeingDeleted(engine)
	case status.Phase.Final() && status.Run == 0:
		return fmt.Errorf("engine %s has had no run to continue. To run it: %s", engine.Name, CommandToRun(engine))
	case !enginestate.CanContinue(status) || BetweenSteps(status):
		return fmt.Errorf("run %d of engine %s is under way, and only one that has ended can be continued. To wait for it: %s",
			enginestate.RunNumber(status), engine.Name, CommandFor("wait", engine))
	case enginestate.Unclean(status) && !status.Phase.Final():
		return fmt.Errorf("the cleanup of run %d of engine %s is unfinished. See '%s'", status.Run, engine.Name, CommandFor("status", engine))
	case holdsDamage(engine):
		return errors.New(text.Paragraph(fmt.Sprintf("run %d of engine %s has left something", status.Run, engine.Name),
			enginestate.Condition(status, v1alpha1.ConditionCleanedUp).Message) + " Deal with that, and say so first: " + CommandFor("acknowledge", engine))
	case enginestate.RestartPending(engine) && !enginestate.NeedsRequest(spec):
		return fmt.Errorf("engine %s has been asked for another run already. To wait for it: %s", engine.Name, CommandFor("wait", engine))
	case enginestate.NewRunID(spec, status):
		return fmt.Errorf("engine %s has the new runID %q, which is other work than that of run %d. See '%s'", engine.Name, spec.RunID, status.Run, CommandFor("status", engine))
	}
	return nil
}

// succeededSoFar counts the workers whose success a continued run would know of. A run that failed before
// it had its workers still has what it was given.
func succeededSoFar(status *v1alpha1.RunEngineStatus) (count int, tornDown bool) {
	carried := ptr.Deref(status.Continues, v1alpha1.Continuation{})
	if queue := enginestate.QueueOf(status); queue != nil && queue.Succeeded > 0 {
		// The teardown after a whole success undoes nothing, also while it is still to come.
		whole := status.Step == "" && status.Reason == v1alpha1.ReasonRunnerSucceeded && queue.Failed == 0
		return int(queue.Succeeded), !whole && enginestate.TornDownOrDue(status)
	}
	return int(indexes.Parse(carried.SucceededIndexes).Len()), carried.TornDown || enginestate.TornDownOrDue(status)
}

// skippable counts the workers that a continued run would skip, if its list still has them.
func skippable(engine *v1alpha1.RunEngine) int {
	count, tornDown := succeededSoFar(&engine.Status)
	if tornDown && !ptr.Deref(engine.Spec.Workers, v1alpha1.WorkersSpec{}).SurvivesTeardown {
		return 0
	}
	return count
}

// skippedWork is what a continued run would skip, in words. It is empty if that is nothing.
func skippedWork(engine *v1alpha1.RunEngine) string {
	if plan := planSteps(engine); plan != nil {
		return plan.skippedWork()
	}
	succeeded := skippable(engine)
	return text.OnlyIf(succeeded > 0, "the "+Count(succeeded, "worker")+" that succeeded")
}

// SkippedByContinue is what continue would skip, and a restart repeats. It is empty after a run that leaves nothing to continue.
func SkippedByContinue(engine *v1alpha1.RunEngine) string {
	return text.OnlyIf(!engine.Status.Phase.Final() || AdviceToContinue(engine).Text != "", skippedWork(engine))
}

// LastValues has the last run's for each parameter that the engine still has.
func LastValues(engine *v1alpha1.RunEngine) map[string]v1alpha1.ParameterValue {
	values := map[string]v1alpha1.ParameterValue{}
	for _, parameter := range engine.Spec.Parameters {
		if value, given := engine.Status.Parameters[parameter.Name]; given {
			values[parameter.Name] = v1alpha1.ParameterValue(value)
		}
	}
	return values
}

// Continuation is where a run would begin that continues an engine's last.
type Continuation struct {
	// Step is empty if there are none, or none is left.
	Step string
	// SkippedWorkers have succeeded, in that step if there is one.
	SkippedWorkers int
	// With Refused or NothingLeft the manager would run nothing.
	Refused, NothingLeft bool
	// Unsure is true if more may have succeeded than the status says.
	Unsure          bool
	Notes, Warnings []string
}

// ContinuationOf also warns of work that the run may repeat. It takes the values of a request that continues.
func ContinuationOf(engine *v1alpha1.RunEngine, given map[string]v1alpha1.ParameterValue) (c Continuation) {
	if enginestate.Once(&engine.Spec) && enginestate.SaidToBeDone(&engine.Status) {
		return Continuation{NothingLeft: true, Notes: []string{allIsDone(&engine.Status)}}
	}
	if plan := planSteps(engine); plan != nil {
		c.Step, c.SkippedWorkers, c.Refused, c.NothingLeft = plan.Step, plan.skippedWorkers, plan.refusal != nil, plan.AllPassed
		c.Notes, c.Warnings = plan.explain(engine)
	} else {
		c.SkippedWorkers, c.NothingLeft = skippable(engine), nothingLeft(engine)
		c.Notes, c.Warnings = explainWorkers(engine)
	}
	status := &engine.Status
	c.Unsure = true
	switch {
	case enginestate.WaitsForPerson(status):
	case enginestate.Once(&engine.Spec) && !status.MayHaveStarted && status.Run > 0:
		c.Notes = append(c.Notes, fmt.Sprintf("Under once it also goes by what earlier runs of runID %q have done.", status.RunID))
	case !status.Phase.Final() && status.Queue != nil && enginestate.LatestAttempt(status).FinishTime == nil:
		c.Notes = append(c.Notes, "Its workers are still stopping, so more may turn out to have succeeded.")
	case !c.NothingLeft && c.SkippedWorkers > 0 && valuesMayAllBeDone(engine, c.Step, c.SkippedWorkers):
		c.Notes = append(c.Notes, "The values may have changed, and the manager goes by them: it runs none that has succeeded.")
	default:
		c.Unsure = false
	}
	if enginestate.ContinueOverrulesOnce(engine) {
		c.Warnings = append(c.Warnings, "This overrules once: work whose end is unclear runs again, though it may have been done.")
	}
	if changed := changedValues(engine, given); len(changed) > 0 && skippedWork(engine) != "" {
		c.Refused = true
		c.Warnings = append(c.Warnings, fmt.Sprintf("The manager will refuse the next run, because what it would skip was done with another value of %s. To begin anew, use start.", text.List(changed, 10)))
	}
	return c
}

// valuesMayAllBeDone is for a list that the plugin cannot compare with the last run's, of which the status has only some.
func valuesMayAllBeDone(engine *v1alpha1.RunEngine, step string, succeeded int) bool {
	spec := enginestate.WorkersOf(&engine.Spec, step)
	return spec != nil && spec.Count == 0 && spec.ValuesFrom == nil && len(spec.Values) <= succeeded && namesOfSucceeded(&engine.Status, succeeded) == ""
}

// changedValues leaves out the parameters that list workers, since such a list may be edited.
func changedValues(engine *v1alpha1.RunEngine, given map[string]v1alpha1.ParameterValue) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(given)), func(name string) bool {
		listsWorkers := len(enginestate.ParametersOfWork(&engine.Spec, map[string]string{name: ""})) == 0
		// A run that was refused for its values is not the one that did the work.
		return listsWorkers || !engine.Status.MayHaveStarted || given[name].String() == engine.Status.Parameters[name]
	})
}

// nothingLeft is for an engine with no steps that have pods.
func nothingLeft(engine *v1alpha1.RunEngine) bool {
	status := &engine.Status
	if workers := engine.Spec.Workers; workers != nil {
		unedited := len(workers.Values) > 0 && !enginestate.RunOutdated(status)
		return unedited && skippable(engine) == len(workers.Values) || noWorkerIsLeft(engine, "", skippable(engine))
	}
	return enginestate.FinalPhase(status.Reason) == v1alpha1.PhaseCompleted
}

func allIsDone(status *v1alpha1.RunEngineStatus) string {
	return fmt.Sprintf("The work of run %d is done, so nothing is left to run.", status.Run)
}

func explainWorkers(engine *v1alpha1.RunEngine) (notes, warnings []string) {
	status := &engine.Status
	succeeded, _ := succeededSoFar(status)
	switch skipped := skippable(engine); {
	case nothingLeft(engine):
		notes = append(notes, allIsDone(status))
	case skipped > 0:
		notes = append(notes, fmt.Sprintf("The next run skips the %s that succeeded%s.", Count(skipped, "worker"), namesOfSucceeded(status, skipped)))
	case succeeded > 0:
		warnings = append(warnings, fmt.Sprintf("The teardown may have undone the work of the %s that succeeded, so none is skipped. If it undoes nothing of theirs, set workers.survivesTeardown.",
			Count(succeeded, "worker")))
	case enginestate.WaitsForPerson(status):
		notes = append(notes, "The next run skips only the workers that are known to have succeeded.")
	default:
		notes = append(notes, "Nothing has succeeded, so the next run skips nothing.")
	}
	if failed := ProgressOf(status).FailedNames; failed != "" {
		notes = append(notes, "It runs the rest of the list. These had failed: "+failed+".")
	}
	return notes, warnings
}

// namesOfSucceeded is empty unless the status lists them all, which it does not for those of an earlier run.
func namesOfSucceeded(status *v1alpha1.RunEngineStatus, count int) string {
	var names []string
	for _, worker := range status.Workers {
		if worker.Reason == v1alpha1.ReasonRunnerSucceeded {
			names = append(names, enginestate.WorkerName(worker))
		}
	}
	return text.OnlyIf(len(names) == count, ": "+text.List(names, 10))
}

// AdviceToContinue has no text unless a run has ended with work left, and need not begin anew.
func AdviceToContinue(engine *v1alpha1.RunEngine) Advice {
	status, queue := &engine.Status, ptr.Deref(enginestate.QueueOf(&engine.Status), v1alpha1.QueueStatus{})
	succeeded, _ := succeededSoFar(status)
	switch plan := planSteps(engine); {
	case !status.Phase.Final() || MadeForJob(engine) || WhyNoContinue(engine) != nil || enginestate.SaidToBeDone(status):
	case plan != nil:
		return plan.advice(engine)
	case queue.RetriesAll || engine.Spec.Workers == nil || skippable(engine) < succeeded:
	case status.Phase == v1alpha1.PhaseCompleted && queue.Failed == 0:
	case queue.Failed > 0 && queue.Total > 1:
		return Advice{"Mend the cause, and run only what has not succeeded", CommandFor("continue", engine) + " --follow"}
	case succeeded > 0:
		return Advice{"Run only what has not succeeded", CommandFor("continue", engine) + " --follow"}
	}
	return Advice{}
}

// ContinuesRows are empty unless a request asks to continue.
func ContinuesRows(continues bool) []string {
	if !continues {
		return nil
	}
	return []string{"It continues the run before it, and skips what has succeeded."}
}
