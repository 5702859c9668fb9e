package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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
)

// withoutDeadWorkers leaves out those that only the manager holds, for as long as another worker lives.
func (s Sweep) withoutDeadWorkers(pending []cleanup.Operation) []cleanup.Operation {
	if !slices.ContainsFunc(s.Runners, func(pod *corev1.Pod) bool { return !s.Dead(pod) }) {
		return pending
	}
	return slices.DeleteFunc(slices.Clone(pending), func(operation cleanup.Operation) bool {
		pod, isPod := operation.Object.(*corev1.Pod)
		return isPod && operation.Action == "" && slices.Contains(s.Runners, pod) && s.Dead(pod) && slices.Equal(pod.Finalizers, []string{v1alpha1.FinalizerOutcome})
	})
}

// onlyAwaitsRelease is true for a dead pod that would be gone but for the manager's own finalizer, until
// removing that has failed. However late the manager is, such a pod is not stuck.
func (s Sweep) onlyAwaitsRelease(o object) bool {
	pod, isPod := o.(*corev1.Pod)
	if !isPod || !s.Dead(pod) || ptr.Deref(pod.DeletionGracePeriodSeconds, 1) > 0 || !slices.Equal(pod.Finalizers, []string{v1alpha1.FinalizerOutcome}) {
		return false
	}
	untried, postponed := s.Untried([]cleanup.Operation{{Action: cleanup.Release, Object: pod}}, s.Now)
	return len(untried) > 0 || postponed || s.refusal(cleanup.Release, pod) == nil
}

// deadlines says when each pending object counts as stuck, in a sweep that began at start.
func (s Sweep) deadlines(pending []cleanup.Operation, start time.Time) []time.Time {
	deadlines := make([]time.Time, len(pending))
	for i, operation := range pending {
		deadlines[i] = s.graceEnd(operation.Object, start).Add(enginestate.StuckAfter(s.Engine, s.Status))
	}
	// A Job cannot go before its pods have.
	last := slices.MaxFunc(deadlines, time.Time.Compare)
	for i, operation := range pending {
		if _, isPod := operation.Object.(*corev1.Pod); !isPod {
			deadlines[i] = last
		}
	}
	return deadlines
}

// graceEnd is when the object should be gone. A replacement gets no more time than
// the first, or a pod that is replaced for ever would never be overdue.
func (s Sweep) graceEnd(o object, start time.Time) time.Time {
	if deleted := o.GetDeletionTimestamp(); deleted != nil && replacedBy(o, start) == nil {
		return deleted.Time
	}
	pod, isPod := o.(*corev1.Pod)
	if !isPod {
		return start
	}
	override := enginestate.GraceOverride(s.Engine, s.Status)
	if podstatus.Halted(pod) {
		override = nil
	}
	return start.Add(podstatus.Seconds(podstatus.GracePeriod(pod, override)))
}

// replacedBy returns the controller that made the object during the sweep, if one did.
func replacedBy(o object, start time.Time) *metav1.OwnerReference {
	if !o.GetCreationTimestamp().After(start) {
		return nil
	}
	return metav1.GetControllerOfNoCopy(o)
}

type leftover struct {
	v1alpha1.Leftover
	refused bool
}

// leftover says what holds the operation's object.
func (s Sweep) leftover(operation cleanup.Operation, start time.Time) leftover {
	o := operation.Object
	left := v1alpha1.Leftover{Kind: snapshot.KindOf(o), Name: o.GetName()}
	var causes []string
	for _, action := range []cleanup.Action{operation.Action, cleanup.Release} {
		if err := s.refusal(action, o); err != nil {
			causes = append(causes, fmt.Sprintf("cannot %s it: %v", action, err))
		}
	}
	refused := len(causes) > 0
	if pod, ok := o.(*corev1.Pod); ok {
		left.Node = pod.Spec.NodeName
		if podstatus.NodeSilent(pod) || podstatus.DeletionUnanswered(pod, s.Now) {
			causes = append(causes, "its node has stopped reporting")
		} else if !podstatus.Dead(pod) {
			causes = append(causes, "it has not stopped yet"+s.gracePeriodNote(pod))
		}
	}
	if owner := replacedBy(o, start); owner != nil {
		causes = append(causes, fmt.Sprintf("%s %s made it during the cleanup", owner.Kind, owner.Name))
	}
	for _, finalizer := range o.GetFinalizers() {
		switch finalizer {
		case v1alpha1.FinalizerOutcome:
		case metav1.FinalizerDeleteDependents:
			causes = append(causes, "it waits for what it owns")
		default:
			causes = append(causes, "finalizer "+finalizer+" holds it")
		}
	}
	left.Cause = text.Line(strings.Join(causes, "; "), enginestate.MaxCause)
	return leftover{left, refused}
}

// gracePeriodNote explains why force has no effect on a pod that was already stopping.
func (s Sweep) gracePeriodNote(pod *corev1.Pod) string {
	if !s.Forced() || ptr.Deref(pod.DeletionGracePeriodSeconds, 0) <= enginestate.ForceGrace {
		return ""
	}
	return ", and Kubernetes cannot shorten its grace period, which ends at " + text.Time(pod.DeletionTimestamp.Time)
}

// podsFirst sorts them so because they may be running. Before all come those whose removal was
// refused, as the message has room for one, and these need a person.
func podsFirst(left []leftover) (sorted []v1alpha1.Leftover) {
	rank := map[bool]int{true: 0, false: 1}
	for _, one := range slices.SortedFunc(slices.Values(left), func(a, b leftover) int {
		return cmp.Or(cmp.Compare(rank[a.refused], rank[b.refused]), cmp.Compare(b.Node, a.Node), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	}) {
		sorted = append(sorted, one.Leftover)
	}
	return sorted
}
