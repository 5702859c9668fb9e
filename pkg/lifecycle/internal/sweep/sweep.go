// Package sweep says what of a run to remove next, and what is stuck. It is pure.
package sweep

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// Result is how a sweep goes on.
type Result struct {
	// Done is true if the objects show that nothing is left to do or to wait for.
	Done       bool
	Operations []cleanup.Operation
	// Progress replaces status.cleanup.
	Progress *v1alpha1.CleanupStatus
	WakeAt   time.Time
}

// round is one call to Next, which works on its own result.
type round struct {
	Sweep
	Result
}

// Next needs all of the run's objects in the snapshot.
func (s Sweep) Next() Result {
	r := &round{s, Result{Progress: cmp.Or(s.Status.Cleanup.DeepCopy(), &v1alpha1.CleanupStatus{})}}
	r.wakeAt(s.exitsDeadline(s.Teardown))
	for _, pod := range s.Runners {
		r.wakeAt(s.exitsDeadline(pod), s.startReportDeadline(pod))
	}
	if s.GivingUp() {
		r.abandonPods()
	} else {
		r.removeObjects()
	}
	if r.Done {
		r.keepOnlyReceipt()
	}
	return r.Result
}

func (r *round) removeObjects() {
	for _, other := range r.Objects.Others {
		if refusal := r.missingRight(other); refusal != nil {
			r.leaveUnswept(other.Kind, refusal)
		}
	}
	if r.Keep != KeepNothing && r.Keep != KeepForSteps && r.Progress.Displaced == "" {
		r.Progress.DisplacedPod, r.Progress.Displaced = displacedByClaim(&r.Objects)
	}
	r.Operations = r.pendingOperations()
	if len(r.Operations) == 0 {
		r.awaitUnlistedResources()
		return
	}
	r.begin()
	// What remains is listed after the operations, so that it does not flap.
	if untried, postponed := r.Untried(r.Operations, r.Now); len(untried) == 0 {
		r.awaitObjects(postponed)
	}
}

// awaitObjects lists what remains, and in Force mode gives up when all of it is overdue.
// Nothing is overdue while operations are postponed.
func (r *round) awaitObjects(postponed bool) {
	start := r.Progress.StartTime.Time
	r.wakeAt(timing.Termination.NextCheck(start, r.Now))
	var overdue, inTime, held []leftover
	pending := r.withoutDeadWorkers(r.Operations)
	for i, deadline := range r.deadlines(pending, start) {
		r.wakeAt(deadline)
		switch left := r.leftover(pending[i], start); {
		case r.onlyAwaitsRelease(pending[i].Object):
			held = append(held, left)
		case postponed || r.Now.Before(deadline):
			inTime = append(inTime, left)
		default:
			overdue = append(overdue, left)
		}
	}
	left := slices.Concat(podsFirst(overdue), podsFirst(slices.Concat(held, inTime)))
	r.Progress.Stuck = r.Progress.Stuck || len(overdue) > 0

	// The sweep before a run never gives up, as its runner would start beside what is left.
	if len(inTime) == 0 && len(overdue) > 0 && r.Forced() && r.Status.Phase == v1alpha1.PhaseFinalizing {
		r.giveUp(podsFirst(overdue))
	} else if len(r.Progress.Unconfirmed) == 0 {
		r.Progress.Remaining, r.Progress.Omitted = firstOf(left, enginestate.MaxRemaining)
	}
}

// awaitUnlistedResources is all that is left of a sweep without objects. It gives up on a
// resource in the end even in Graceful mode, so that no kind makes an engine undeletable.
func (r *round) awaitUnlistedResources() {
	r.Done = true
	hadPod := slices.ContainsFunc(r.Status.Attempts, func(a v1alpha1.Attempt) bool { return a.PodUID != "" })
	for _, resource := range append(r.DeclaredResources(), snapshot.Jobs) {
		err := r.Fetched.UnlistedResources[resource]
		if err == nil || !hadPod || r.Keep == KeepForSteps && resource != snapshot.Jobs {
			continue
		}
		r.begin()
		deadline := r.Progress.StartTime.Add(enginestate.StuckAfter(r.Engine, r.Status))
		if snapshot.IsPermanent(err) || !r.Now.Before(deadline) {
			r.leaveUnswept(resource.String(), err)
			continue
		}
		r.Done = false
		r.Progress.Remaining = []v1alpha1.Leftover{{Kind: "resource", Name: resource.String(), Cause: text.Line(err.Error(), enginestate.MaxCause)}}
		r.wakeAt(deadline, timing.Termination.NextCheck(r.Progress.StartTime.Time, r.Now))
	}
}

// leaveUnswept notes each kind once.
func (r *round) leaveUnswept(kind string, cause error) {
	progress := r.Progress
	if leftUnswept(progress, kind) || len(progress.UnsweptKinds) == enginestate.MaxUnswept {
		return
	}
	progress.UnsweptKinds = append(progress.UnsweptKinds, kind)
	// A status from before unsweptKinds may have the sentence already.
	if sentence := text.Line(kind+": "+cause.Error(), enginestate.MaxCause); len(progress.Unswept) < enginestate.MaxUnswept && !slices.Contains(progress.Unswept, sentence) {
		progress.Unswept = append(progress.Unswept, sentence)
	}
}

// giveUp names what the sweep could not confirm, beside what an earlier one could not.
func (r *round) giveUp(left []v1alpha1.Leftover) {
	progress := r.Progress
	left = slices.DeleteFunc(left, func(l v1alpha1.Leftover) bool {
		return slices.ContainsFunc(progress.Unconfirmed, func(named v1alpha1.Leftover) bool { return named.Kind == l.Kind && named.Name == l.Name })
	})
	named, omitted := firstOf(slices.Concat(progress.Unconfirmed, left), enginestate.MaxUnconfirmed)
	if len(progress.Unconfirmed) > 0 {
		omitted = max(omitted, progress.Omitted)
	}
	progress.Unconfirmed, progress.Omitted = named, omitted
	progress.Remaining, progress.Stuck, progress.GivingUp = nil, false, true
}

// abandonPods removes the pod objects that were given up on. It follows the write that
// names them, as it destroys the evidence.
func (r *round) abandonPods() {
	// What has appeared since the sweep last looked is still deleted. A Job would go on making pods.
	r.Operations = slices.DeleteFunc(r.pendingOperations(), func(o cleanup.Operation) bool {
		_, isPod := o.Object.(*corev1.Pod)
		return isPod || o.Action != cleanup.Delete || o.Object.GetDeletionTimestamp() != nil || r.refusal(cleanup.Delete, o.Object) != nil
	})
	for _, pod := range r.Objects.Pods {
		// A pod that may not be deleted has had no signal, and would only be refused again.
		if !podstatus.Dead(pod) && ptr.Deref(pod.DeletionGracePeriodSeconds, 1) > 0 && !snapshot.IsRefusal(r.refusal(cleanup.Delete, pod)) {
			r.Operations = append(r.Operations, cleanup.Operation{Action: cleanup.Abandon, Object: pod})
		}
	}
	untried, postponed := r.Untried(r.Operations, r.Now)
	r.Done = len(untried) == 0 && !postponed
}

func (r *round) begin() {
	r.Progress.StartTime = cmp.Or(r.Progress.StartTime, new(metav1.NewTime(r.Now).Rfc3339Copy()))
}

func (r *round) keepOnlyReceipt() {
	progress := r.Progress
	progress.StartTime, progress.Stuck, progress.GivingUp, progress.Remaining = nil, false, false, nil
	if len(progress.Unconfirmed) == 0 {
		progress.Omitted = 0
	}
	if len(progress.Removed)+len(progress.Unconfirmed)+len(progress.Unswept)+len(progress.Displaced) == 0 {
		r.Progress = nil
	}
}

func (r *round) wakeAt(times ...time.Time) {
	r.WakeAt = timing.Soonest(r.Now, append(times, r.WakeAt)...)
}

// firstOf also returns how many it left out.
func firstOf(left []v1alpha1.Leftover, limit int) ([]v1alpha1.Leftover, int32) {
	n := min(len(left), limit)
	return left[:n], int32(len(left) - n)
}
