package describe

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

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
		return int(queue.Succeeded), enginestate.TornDown(status)
	}
	return int(indexes.Parse(carried.SucceededIndexes).Len()), carried.TornDown || enginestate.TornDown(status)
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

// BeforeContinue says what the next run will skip, and warns of work that it may repeat. It takes the values that are given anew.
func BeforeContinue(engine *v1alpha1.RunEngine, given map[string]v1alpha1.ParameterValue) (notes, warnings []string) {
	explain := explainWorkers
	if plan := planSteps(engine); plan != nil {
		explain = plan.explain
	}
	notes, warnings = explain(engine)
	if queue := enginestate.QueueOf(&engine.Status); enginestate.WaitsForPerson(&engine.Status) || queue != nil && queue.UnclearIndexes != "" {
		warnings = append(warnings, "This overrules once: work whose end is unclear runs again, though it may have been done.")
	}
	if len(given) == 0 {
		return append(notes, repeatedValues(engine)...), warnings
	}
	if changed := changedValues(engine, given); len(changed) > 0 && skippedWork(engine) != "" {
		warnings = append(warnings, fmt.Sprintf("The manager will refuse the next run, because what it would skip was done with another value of %s. To begin anew, use start.", text.List(changed, 10)))
	}
	return append(notes, fmt.Sprintf("It has %s, and otherwise the values of run %d.", strings.Join(ValueRows(given), " "), engine.Status.Run)), warnings
}

// changedValues leaves out the parameters that list workers, since such a list may be edited.
func changedValues(engine *v1alpha1.RunEngine, given map[string]v1alpha1.ParameterValue) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(given)), func(name string) bool {
		listsWorkers := len(enginestate.ParametersOfWork(&engine.Spec, map[string]string{name: ""})) == 0
		// A run that was refused for its values is not the one that did the work.
		return listsWorkers || !engine.Status.MayHaveStarted || given[name].String() == engine.Status.Parameters[name]
	})
}

func explainWorkers(engine *v1alpha1.RunEngine) (notes, warnings []string) {
	status := &engine.Status
	succeeded, _ := succeededSoFar(status)
	queue := enginestate.QueueOf(status)
	switch skipped := skippable(engine); {
	case queue == nil && status.Phase == v1alpha1.PhaseCompleted:
		notes = append(notes, fmt.Sprintf("Run %d has succeeded, so nothing is left to run.", status.Run))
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
