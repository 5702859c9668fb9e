package predict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/pkg/runner"
)

// Ending is how a run under way ends.
type Ending struct {
	Run   int32
	Phase v1alpha1.Phase
	// Grace has the time that a pod gets from its signal, by its name.
	Grace map[string]time.Duration
	// Stopping has the pods that have had their signal, each with the end of a grace period that nothing shortens.
	Stopping map[string]time.Time
	Teardown bool
	// GivesUp is true if the cleanup does not wait for what is overdue.
	GivesUp bool
}

func (f *forecast) foreseeEnding() {
	status := &f.Engine.Status
	switch stops := f.Action == Stop || f.Action == Kill; {
	case status.Phase.Final() && f.Action == Kill && enginestate.DeletionHeld(f.Engine):
		f.say("The engine's deletion goes on.")
		f.warn("What run %d has left stays as it is, and the engine no longer tells of it. %s", status.Run, enginestate.LeftBehind(status))
	case status.Phase.Final() && stops:
		f.say("No run is under way.")
	case status.Phase.Final(), f.Action == LiftStop:
	case enginestate.WaitsForPerson(status) || stops || f.Action == Restart:
		f.Ends = &Ending{Run: runOf(f.Engine), Phase: f.finalPhase(), GivesUp: enginestate.Forced(f.after, status)}
		f.Ends.Teardown = enginestate.TeardownDue(status) || enginestate.TearingDown(status)
		f.timePods()
		f.sayEnding()
	}
}

func (f *forecast) finalPhase() v1alpha1.Phase {
	switch status := &f.Engine.Status; {
	case f.Action == MarkDone:
		return v1alpha1.PhaseCompleted
	case hasOutcome(status):
		return enginestate.FinalPhase(status.Reason)
	}
	return v1alpha1.PhaseStopped
}

// hasOutcome is false for an attempt that ends only to make room for another.
func hasOutcome(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase == v1alpha1.PhaseFinalizing && status.Reason != v1alpha1.ReasonStepPassed && !enginestate.Withdrawn(status.Reason)
}

// timePods leaves out a teardown that is under way, with what it has spawned. Nothing cuts that short.
func (f *forecast) timePods() {
	status, ends := &f.Engine.Status, f.Ends
	ends.Grace, ends.Stopping = map[string]time.Duration{}, map[string]time.Time{}
	if enginestate.TearingDown(status) {
		return
	}
	for i := range f.Pods {
		pod := &f.Pods[i]
		_, ours := runner.SlotOf(pod)
		switch sweepStart := ptr.Deref(status.Cleanup, v1alpha1.CleanupStatus{}).StartTime; {
		case podstatus.Dead(pod) || pod.Spec.NodeName == "":
		case ours && podstatus.Halted(pod) && sweepStart != nil:
			ends.Stopping[pod.Name] = sweepStart.Add(podstatus.Seconds(podstatus.GracePeriod(pod, nil)))
		case pod.DeletionTimestamp != nil:
			ends.Stopping[pod.Name] = pod.DeletionTimestamp.Time
		default:
			ends.Grace[pod.Name] = podstatus.Seconds(podstatus.GracePeriod(pod, enginestate.GraceOverride(f.after, status)))
		}
	}
}

func (f *forecast) sayEnding() {
	status, ends := &f.Engine.Status, f.Ends
	switch {
	case hasOutcome(status):
		f.say("Run %d has its outcome already, and ends as %s when its cleanup is done.", ends.Run, ends.Phase)
	case f.PodsRead && len(f.Pods) == 0 && enginestate.HasStatus(f.Engine) && !enginestate.HadPod(status):
		f.say("Run %d ends as %s, before it has had a pod.", ends.Run, ends.Phase)
		return
	default:
		f.say("Run %d ends as %s.", ends.Run, ends.Phase)
	}
	f.sayGrace()
	if i := slices.IndexFunc(f.Pods, func(pod corev1.Pod) bool { return podstatus.NodeSilent(&pod) }); i >= 0 {
		f.warn("Node %s has stopped reporting, so pod %s may go on running there.", f.Pods[i].Spec.NodeName, f.Pods[i].Name)
	}
	switch {
	case enginestate.TearingDown(status):
		f.say("Its teardown goes on, and is not cut short.")
	case ends.Teardown:
		f.say("Its teardown follows.")
	}
	switch stuck := ptr.Deref(status.Cleanup, v1alpha1.CleanupStatus{}).Stuck; {
	case ends.GivesUp:
		f.warn("The cleanup gives up on whatever is still there %s after its grace period, so something may be left running.", seconds(enginestate.StuckAfter(f.after, status)))
	case stuck:
		f.warn("The cleanup is stuck, and this does not free it. %s", enginestate.WaitingFor(status))
	}
}

func (f *forecast) sayGrace() {
	if !f.PodsRead && !enginestate.TearingDown(&f.Engine.Status) {
		given := "its own grace period"
		if override := enginestate.GraceOverride(f.after, &f.Engine.Status); override != nil {
			given = seconds(podstatus.Seconds(podstatus.GracePeriod(&corev1.Pod{}, override)))
		}
		f.say("Each pod gets %s to stop, unless it is stopping already.", given)
	}
	if stopping := f.Ends.Stopping; len(stopping) > 0 {
		end := slices.MaxFunc(slices.Collect(maps.Values(stopping)), time.Time.Compare)
		left := "That ran out at " + text.Time(end)
		if end.After(f.Now) {
			left = fmt.Sprintf("That leaves up to %s, until %s", seconds(end.Sub(f.Now)), text.Time(end))
		}
		f.say("%s stopping already, and Kubernetes cannot shorten a grace period that has begun. %s.", namePods(stopping, "is", "are"), left)
	}
	if grace := f.Ends.Grace; len(grace) > 0 {
		periods := slices.Collect(maps.Values(grace))
		f.say("%s %s%s to stop.", namePods(grace, "gets", "get"), text.OnlyIf(slices.Min(periods) != slices.Max(periods), "up to "), seconds(slices.Max(periods)))
	}
}

// namePods begins a sentence, up to its verb.
func namePods[T time.Time | time.Duration](pods map[string]T, ofOne, ofSeveral string) string {
	if names := slices.Collect(maps.Keys(pods)); len(names) == 1 {
		return "Pod " + names[0] + " " + ofOne
	}
	return describe.Count(len(pods), "pod") + " " + ofSeveral
}

func seconds(d time.Duration) string {
	return describe.Count(int((d+time.Second-1)/time.Second), "second")
}

// foreseeAcknowledgement is also for a restart, which accepts what a finished run has left.
func (f *forecast) foreseeAcknowledgement() {
	status := &f.Engine.Status
	if f.Action == Restart && status.Phase.Final() && hasDamage(status) {
		f.warn("A restart accepts what run %d has left, so deal with that first. %s", status.Run, enginestate.LeftBehind(status))
	}
	if f.Action != Acknowledge && f.Action != MarkDone {
		return
	}
	subject, _ := describe.ToAcknowledge(f.Engine, f.Action == MarkDone) // Check has passed it.
	f.warn("This says that you have dealt with run %d: %s", status.Run, subject)
	if !enginestate.WaitsForPerson(status) {
		f.say("Nothing is cleaned up, and run %d is not repeated.", status.Run)
	}
	if describe.KeepsLock(status) {
		f.say("Lock %s goes to the next run that waits for it.", status.Lock.Name)
	}
	if f.Action == MarkDone {
		f.say("%s", cmp.Or(text.OnlyIf(status.RunID != "", fmt.Sprintf("runID %q counts as succeeded, so only a restart runs it again.", status.RunID)), "The work counts as done."))
	}
	if f.Engine.DeletionTimestamp != nil {
		f.say("The engine's deletion goes on.")
	}
}
