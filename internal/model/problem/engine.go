package problem

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

// checks return the problems that they are named for. The most pressing is first.
var checks = []func(*v1alpha1.RunEngine) Problems{
	unclean,
	requestFailing,
	runHeldBack,
	invalidSchedule,
	frozen,
	waitsForPerson,
	failed,
	engineUnanswered,
	ticksSkipped,
	runsReplaced,
	noProgress,
	recordFailed,
	sinkUnheard,
}

// OfEngine goes by the engine alone. A stop is no problem, since somebody asked for it.
func OfEngine(engine *v1alpha1.RunEngine) (all Problems) {
	for _, check := range checks {
		all = append(all, check(engine)...)
	}
	return all
}

func unclean(engine *v1alpha1.RunEngine) Problems {
	status := &engine.Status
	switch left := enginestate.Condition(status, v1alpha1.ConditionCleanedUp).Message; {
	case enginestate.StuckOn(status) != "" && !status.Phase.Final():
		return present(CleanupStuck, enginestate.StuckOn(status))
	case !enginestate.Unclean(status) || status.Acknowledged:
		return nil
	case enginestate.DeletionHeld(engine):
		return present(DeletionHeld, "The engine's deletion waits for a person. "+left)
	default:
		return present(CleanupFailed, left)
	}
}

func requestFailing(engine *v1alpha1.RunEngine) Problems {
	failing := enginestate.Condition(&engine.Status, v1alpha1.ConditionRequestFailing)
	if failing.Status != metav1.ConditionTrue {
		return nil
	}
	return Problems{{Cause: RequestFailing, Message: failing.Message, TellFrom: failing.LastTransitionTime.Add(enginestate.DegradedAfter(&engine.Spec))}}
}

// runHeldBack is for work that the spec asks for, and that nothing will start.
func runHeldBack(engine *v1alpha1.RunEngine) Problems {
	spec, status := &engine.Spec, &engine.Status
	switch stalled := enginestate.Condition(status, v1alpha1.ConditionStalled); {
	case engine.DeletionTimestamp != nil:
	case enginestate.RunBlocked(engine) && status.Phase.Final():
		return present(RunBlocked, stalled.Message)
	case enginestate.RunIDHeldBack(spec, status) && stalled.Status == metav1.ConditionTrue && status.Run > 0:
		return present(RunIDHeldBack, fmt.Sprintf("runID %q has had no run, because engineState is %s.", spec.RunID, spec.EngineState))
	case leftUnrun(engine):
		return present(LeftUnrun, "The work has not run: someone stopped the engine, and a sync that lifts a stop starts nothing. To run it, set engineState to restart.")
	case stalled.Status == metav1.ConditionTrue && stalled.Reason == string(InputsChanged):
		return present(InputsChanged, stalled.Message)
	}
	return nil
}

func leftUnrun(engine *v1alpha1.RunEngine) bool {
	spec, status := &engine.Spec, &engine.Status
	if !status.StateDefaulted || !status.Phase.Final() || enginestate.RunDue(engine) {
		return false
	}
	neverStarted := status.Phase == v1alpha1.PhaseStopped && !status.MayHaveStarted && status.Reason != v1alpha1.ReasonAcknowledged
	return enginestate.NewRunID(spec, status) || neverStarted && !enginestate.RunsOnDemand(spec)
}

func waitsForPerson(engine *v1alpha1.RunEngine) Problems {
	switch status := &engine.Status; {
	case enginestate.WaitsForPerson(status):
		return present(Cause(status.Reason), status.Message)
	case enginestate.WaitsForUnlock(status):
		return present(WaitingForUnlock, status.Message)
	}
	return nil
}

func failed(engine *v1alpha1.RunEngine) Problems {
	if status := &engine.Status; status.Phase == v1alpha1.PhaseFailed && status.Acknowledgement == nil {
		return present(Failed, status.Message)
	}
	return nil
}

func recordFailed(engine *v1alpha1.RunEngine) Problems {
	if record := engine.Status.Record; record != nil && record.State == v1alpha1.RecordFailed {
		return present(RecordFailed, cmp.Or(record.Message, "The run has no record."))
	}
	return nil
}

func sinkUnheard(engine *v1alpha1.RunEngine) Problems {
	return slices.Concat(sinksIn(engine, v1alpha1.SinkUnusable, SinkUnusable), sinksIn(engine, v1alpha1.SinkGivenUp, SinkGivenUp))
}

func sinksIn(engine *v1alpha1.RunEngine, state v1alpha1.SinkState, cause Cause) Problems {
	for _, sink := range engine.Status.Notify.Problems {
		if sink.State == state {
			return present(cause, fmt.Sprintf("Sink %s does not get the engine's notifications. %s", sink.Sink, sink.Message))
		}
	}
	return nil
}

// ManagerPatience is how long a manager may take to answer. It outlasts a failover.
const ManagerPatience = 30 * time.Second

func engineUnanswered(engine *v1alpha1.RunEngine) Problems {
	unanswered := func(since time.Time, message string) Problems {
		return Problems{{Cause: NoManager, Message: message, From: since.Add(ManagerPatience)}}
	}
	switch ticks := engine.Status.Schedule; {
	case !enginestate.HasStatus(engine) && !enginestate.HasFinalizer(engine):
		return unanswered(engine.CreationTimestamp.Time, "No manager has picked this engine up.")
	case !enginestate.AnswersSpec(engine) && len(engine.ManagedFields) > 0:
		return unanswered(lastWritten(engine), "No manager has answered the engine's last change.")
	case ticks != nil && ticks.Next != nil:
		return unanswered(ticks.Next.Time, "No manager has answered the tick at "+text.Time(ticks.Next.Time)+".")
	}
	return nil
}

// lastWritten knows of edits only if the object has its managedFields.
func lastWritten(object metav1.Object) time.Time {
	last := object.GetCreationTimestamp().Time
	if deleted := object.GetDeletionTimestamp(); deleted != nil {
		last = deleted.Time
	}
	for _, entry := range object.GetManagedFields() {
		if entry.Time != nil && entry.Time.After(last) {
			last = entry.Time.Time
		}
	}
	return last
}

// ticksInVain is how many ticks in a row may come to nothing. One or two are a run that takes long for once.
const ticksInVain = 3

func invalidSchedule(engine *v1alpha1.RunEngine) Problems {
	if ticks := engine.Status.Schedule; ticks != nil && ticks.Problem != "" {
		return present(InvalidSchedule, ticks.Problem)
	}
	return nil
}

func ticksSkipped(engine *v1alpha1.RunEngine) Problems {
	status, ticks := &engine.Status, engine.Status.Schedule
	if ticks == nil || ticks.Paused != "" || ticks.SkippedInARow < ticksInVain {
		return nil
	}
	message := fmt.Sprintf("The last %d ticks started no run.", ticks.SkippedInARow)
	if status.Phase.Final() {
		return present(TicksSkipped, message+" status.schedule.skipped has the causes.")
	}
	return present(TicksSkipped, fmt.Sprintf("%s Run %d is still %s: %s", message, status.Run, status.Phase, status.Message))
}

// runsReplaced is for a schedule whose every tick starts a run, and ends the one before.
func runsReplaced(engine *v1alpha1.RunEngine) Problems {
	if schedule := engine.Spec.Schedule; schedule == nil || schedule.Overlap != v1alpha1.OverlapReplace || schedule.Suspend || enginestate.Stops(engine.Spec.EngineState) {
		return nil
	}
	ended := slices.DeleteFunc(enginestate.Runs(&engine.Status), func(run v1alpha1.PastRun) bool { return !run.Phase.Final() })
	notReplaced := func(run v1alpha1.PastRun) bool {
		return run.Reason != v1alpha1.ReasonRestarted || run.ScheduledTime == nil
	}
	if len(ended) < ticksInVain || slices.ContainsFunc(ended[:ticksInVain], notReplaced) {
		return nil
	}
	return present(RunsReplaced, fmt.Sprintf("The last %d runs were each replaced before they had ended. Find what holds them up, or give them longer between ticks.", ticksInVain))
}
