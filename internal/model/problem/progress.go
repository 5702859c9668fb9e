package problem

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	// longWait is for what is no fault in itself, such as a place in a queue.
	longWait = time.Hour
	// longFreeze is when one with no end may have been forgotten.
	longFreeze = 24 * time.Hour
)

// frozen has none for a freeze that ends by itself, since somebody asked for it.
func frozen(engine *v1alpha1.RunEngine) Problems {
	status := &engine.Status
	switch holder := enginestate.Frozen(status); {
	case holder == nil:
	case holder.Problem != "":
		return present(InvalidFreeze, status.Message)
	case holder.Until == nil && status.Freeze.Since != nil:
		return waitingFrom(status, status.Freeze.Since.Time, longFreeze)
	}
	return nil
}

// noProgress is for a run under way that does not get on.
func noProgress(engine *v1alpha1.RunEngine) Problems {
	status := &engine.Status
	switch {
	case status.Phase.Final() || !enginestate.HasStatus(engine) || enginestate.WaitsForPerson(status) || enginestate.WaitsForUnlock(status):
		return nil
	case yielding(status):
		return yieldsOnAndOn(engine)
	}
	if named := slices.Concat(heldUp(engine), nodeSilent(status), podsPending(engine)); len(named) > 0 {
		return named
	}
	return waitsLong(engine)
}

func heldUp(engine *v1alpha1.RunEngine) Problems {
	status := &engine.Status
	// A call that fails is the same problem, and has the API server's words.
	if !enginestate.HeldUp(status.Reason) || enginestate.Condition(status, v1alpha1.ConditionRequestFailing).Status == metav1.ConditionTrue {
		return nil
	}
	return Problems{{Cause: Cause(status.Reason), Message: status.Message, TellFrom: waitingSince(status, status.Attempts).Add(enginestate.DegradedAfter(&engine.Spec))}}
}

// nodeSilent leaves a pod that has not started to podsPending.
func nodeSilent(status *v1alpha1.RunEngineStatus) Problems {
	if status.Reason == v1alpha1.ReasonNodeSilent && status.Phase == v1alpha1.PhaseRunning {
		return present(NodeSilent, status.Message)
	}
	return nil
}

func podsPending(engine *v1alpha1.RunEngine) (all Problems) {
	status := &engine.Status
	for _, conditionType := range slices.Backward(diagnose.DegradedTypes) {
		if degraded := enginestate.Condition(status, conditionType); degraded.Status == metav1.ConditionTrue {
			all = append(all, Problem{Cause: Cause(conditionType), Message: degraded.Message})
		}
	}
	i := slices.IndexFunc(status.Findings, isTrouble)
	if len(all) > 0 || i < 0 {
		return all
	}
	finding := status.Findings[i]
	message := text.Paragraph(fmt.Sprintf("Pod %s is %s", finding.Pod, finding.Reason), finding.Message)
	return Problems{{Cause: PodPending, Message: message, TellFrom: finding.Since.Add(enginestate.DegradedAfter(&engine.Spec))}}
}

// isTrouble is false for what any start may go through. If that lasts, a condition says so.
func isTrouble(finding v1alpha1.Finding) bool {
	starting := finding.Reason == "ContainerCreating" || finding.Reason == "PodInitializing"
	return finding.ClearTime == nil &&
		(finding.Source == v1alpha1.SourceWaiting && !starting || finding.Source == v1alpha1.SourceUnschedulable || finding.Reason == string(v1alpha1.ReasonNodeSilent))
}

// yielding holds from an attempt that has yielded until one starts, whatever the attempts between them wait for.
func yielding(status *v1alpha1.RunEngineStatus) bool {
	return !enginestate.LatestAttempt(status).MayHaveStarted && slices.ContainsFunc(status.Attempts[max(len(status.Attempts)-2, 0):], hasYielded)
}

func hasYielded(attempt v1alpha1.Attempt) bool {
	return attempt.Reason == v1alpha1.ReasonYielded
}

func yieldsOnAndOn(engine *v1alpha1.RunEngine) Problems {
	status := &engine.Status
	since := waitingSince(status, slices.DeleteFunc(slices.Clone(status.Attempts), hasYielded))
	return Problems{{Cause: Yielding, Message: "There is no room for all workers at once. " + status.Message, From: since.Add(enginestate.DegradedAfter(&engine.Spec))}}
}

// waitsLong leaves out the waits whose end the spec has set.
func waitsLong(engine *v1alpha1.RunEngine) Problems {
	status := &engine.Status
	since, forLock := waitingSince(status, status.Attempts), status.Lock != nil && status.Lock.State == v1alpha1.LockWaiting
	if status.Phase != v1alpha1.PhaseInitialized || status.Reason == v1alpha1.ReasonBackingOff || status.StartTime == nil || enginestate.Frozen(status) != nil ||
		forLock && ptr.Deref(engine.Spec.Lock, v1alpha1.LockSpec{}).WaitSeconds != nil {
		return nil
	}
	if forLock {
		since = status.Lock.Since.Time
	}
	return waitingFrom(status, since, max(longWait, enginestate.DegradedAfter(&engine.Spec)))
}

func waitingFrom(status *v1alpha1.RunEngineStatus, since time.Time, patience time.Duration) Problems {
	message := fmt.Sprintf("The run has been waiting since %s. %s", text.Time(since), status.Message)
	return Problems{{Cause: LongWait, Message: message, From: since.Add(patience)}}
}

// waitingSince is when the run last got on: it began, was thawed, was given its lock, or had one of these attempts end.
func waitingSince(status *v1alpha1.RunEngineStatus, attempts []v1alpha1.Attempt) time.Time {
	times := []time.Time{ptr.Deref(status.StartTime, metav1.Time{}).Time}
	if lock := status.Lock; lock != nil && lock.State == v1alpha1.LockHeld {
		times = append(times, lock.Since.Time)
	}
	if status.Freeze != nil && status.Freeze.ThawTime != nil {
		times = append(times, status.Freeze.ThawTime.Time)
	}
	for _, attempt := range attempts {
		times = append(times, ptr.Deref(attempt.FinishTime, metav1.Time{}).Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}
