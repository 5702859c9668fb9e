package simulation

import (
	"reflect"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/internal/podstatus"
)

const reasonEvicted = "Evicted"

func (wl *workload) reachable() bool { return !wl.silent && !wl.destroyed }

func (w *world) kubeletsCatchUp() {
	for _, wl := range w.workloads {
		for w.broken == nil && w.sync(wl) {
		}
	}
}

// kubeletMoves takes one step, and not always the sensible one: a kubelet starts a
// pod whose deletion it has yet to hear of, and publishes late.
func (w *world) kubeletMoves(c *choice) {
	wl := w.choose(c, func(wl *workload) bool {
		pod := w.podOf(wl)
		return wl.reachable() && (wl.alive() || pod != nil && !podstatus.Finished(pod))
	})
	switch {
	case wl == nil:
	case !wl.bound && w.bind(wl) && c.oneIn(2):
	case wl.bound && !wl.stopping && !wl.main.ran():
		w.startContainers(wl)
	case c.oneIn(2):
		w.publish(wl)
	default:
		w.sync(wl)
	}
}

// sync takes the next step that the scheduler or the kubelet would, if there is one.
func (w *world) sync(wl *workload) bool {
	if !wl.reachable() {
		return false
	}
	if !wl.bound {
		return w.bind(wl)
	}
	pod := w.podOf(wl)
	ended := wl.main.ran() && !wl.alive()
	switch {
	case wl.stopping || ended:
	case pod == nil || pod.DeletionTimestamp != nil:
		w.beginStop(wl, "")
		return true
	case pod.Spec.ActiveDeadlineSeconds != nil && wl.main.ran():
		w.beginStop(wl, "DeadlineExceeded")
		return true
	case !wl.main.ran():
		w.startContainers(wl)
		return true
	}
	if wl.stopping && w.endContainer(wl) || w.publish(wl) {
		return true
	}
	if pod == nil || wl.alive() || ptr.Deref(pod.DeletionGracePeriodSeconds, 0) == 0 {
		return false
	}
	w.tell("the kubelet confirms the deletion of %s", wl.name)
	w.store.remove(pod, w.stamp(), new(int64(0)), "")
	return true
}

func (w *world) bind(wl *workload) bool {
	pod := w.podOf(wl)
	if wl.bound = pod != nil && pod.DeletionTimestamp == nil; wl.bound {
		w.tell("%s is scheduled", wl.name)
		wl.seen = pod.Generation
		update(&w.store, pod, func(pod *corev1.Pod) {
			pod.Spec.NodeName = "node"
			w.setCondition(pod, corev1.PodScheduled, corev1.ConditionTrue, "")
		})
	}
	return wl.bound
}

func (w *world) startContainers(wl *workload) {
	w.tell("%s starts", wl.name)
	w.checkStart(wl)
	if wl.main.started = w.stamp(); wl.hasSidecar {
		wl.sidecar.started = w.stamp()
	}
}

func (w *world) beginStop(wl *workload, reason string) {
	w.tell("the kubelet begins to stop %s %s", wl.name, reason)
	grace := int64(corev1.DefaultTerminationGracePeriodSeconds)
	if pod := w.podOf(wl); pod != nil {
		wl.seen, grace = pod.Generation, ptr.Deref(pod.DeletionGracePeriodSeconds, grace)
	}
	wl.stopping, wl.reason = true, reason
	wl.stopTime, wl.killTime = w.stamp(), w.now.Add(time.Duration(max(grace, 2))*time.Second)
	// Events are best effort.
	if wl.signalled = wl.main.alive(); wl.signalled && w.store.version%5 != 0 {
		w.events = append(w.events, corev1.Event{
			Type: corev1.EventTypeNormal, Reason: "Killing", InvolvedObject: corev1.ObjectReference{UID: wl.uid, FieldPath: "spec.containers{runner}"},
		})
	}
}

func (w *world) endContainer(wl *workload) bool {
	overdue := !w.now.Before(wl.killTime)
	switch {
	case wl.main.alive() && !wl.temper.deaf:
		w.exit(wl, wl.temper.code)
	case wl.main.alive() && overdue:
		w.exit(wl, 137)
	case wl.sidecar.alive() && (overdue || !wl.temper.deafSidecar):
		w.tell("the sidecar of %s exits", wl.name)
		wl.sidecar.ended = w.stamp()
	default:
		return false
	}
	return true
}

// publish writes the next status, if that differs. While it stops a pod, a kubelet says
// nothing. Then it says how the containers exited and the final phase, in two writes.
func (w *world) publish(wl *workload) bool {
	pod := w.podOf(wl)
	if pod == nil || !wl.bound || wl.stopping && wl.alive() || podstatus.Finished(pod) && !podstatus.AnyRunning(pod) {
		return false
	}
	next := clone(pod)
	over := !wl.alive() && (wl.main.ran() || wl.stopping)
	switch {
	case over && wl.reason != "" && wl.temper.phaseFirst && !podstatus.Finished(pod) && podstatus.AnyRunning(pod):
		w.writePhase(wl, next)
	case w.writeContainers(wl, next):
	case over:
		w.writePhase(wl, next)
	}
	if reflect.DeepEqual(next.Status, pod.Status) {
		return false
	}
	w.tell("the kubelet publishes %s: %s %s, running=%t", wl.name, next.Status.Phase, next.Status.Reason, podstatus.AnyRunning(next))
	w.notePublished(wl, next)
	update(&w.store, pod, func(pod *corev1.Pod) { pod.Status = next.Status })
	return true
}

// writeContainers reports whether their statuses changed.
func (w *world) writeContainers(wl *workload, pod *corev1.Pod) bool {
	before := pod.Status.ContainerStatuses
	pod.Status.ContainerStatuses = nil
	for i, c := range []container{wl.main, wl.sidecar}[:len(pod.Spec.Containers)] {
		status := corev1.ContainerStatus{Name: pod.Spec.Containers[i].Name, Ready: c.alive()}
		switch {
		case c.alive():
			status.ContainerID, status.State.Running = "id", &corev1.ContainerStateRunning{StartedAt: c.started}
		case c.ran():
			status.ContainerID, status.State.Terminated = "id", &corev1.ContainerStateTerminated{ExitCode: c.code, StartedAt: c.started, FinishedAt: c.ended}
		case wl.stopping:
			status.State.Terminated = &corev1.ContainerStateTerminated{ExitCode: 137, Reason: "ContainerStatusUnknown"}
		default:
			status.State.Waiting = &corev1.ContainerStateWaiting{Reason: "ContainerCreating"}
		}
		pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, status)
	}
	ready, reason := corev1.ConditionFalse, "ContainersNotReady"
	if wl.main.alive() {
		ready, reason = corev1.ConditionTrue, ""
	}
	w.setCondition(pod, corev1.ContainersReady, ready, reason)
	w.setCondition(pod, corev1.PodReady, ready, reason)
	if wl.main.ran() && !podstatus.Finished(pod) {
		pod.Status.Phase = corev1.PodRunning
	}
	if pod.Status.ObservedGeneration = wl.seen; pod.Status.StartTime == nil {
		pod.Status.StartTime = new(w.stamp())
	}
	return !reflect.DeepEqual(before, pod.Status.ContainerStatuses)
}

func (w *world) writePhase(wl *workload, pod *corev1.Pod) {
	pod.Status.Phase, pod.Status.Reason = corev1.PodFailed, wl.reason
	if wl.main.ran() && wl.main.code == 0 && wl.reason == "" {
		pod.Status.Phase = corev1.PodSucceeded
	}
	if wl.reason == reasonEvicted {
		w.setCondition(pod, corev1.DisruptionTarget, corev1.ConditionTrue, corev1.PodReasonTerminationByKubelet)
		// The condition is published last, and dated from the first signal.
		for i := range pod.Status.Conditions {
			if c := &pod.Status.Conditions[i]; c.Type == corev1.DisruptionTarget && c.LastTransitionTime.After(wl.stopTime.Time) {
				c.LastTransitionTime = wl.stopTime
			}
		}
	}
}

func (w *world) setCondition(pod *corev1.Pod, conditionType corev1.PodConditionType, status corev1.ConditionStatus, reason string) {
	next := corev1.PodCondition{Type: conditionType, Status: status, Reason: reason, LastTransitionTime: w.stamp()}
	for i, old := range pod.Status.Conditions {
		if old.Type != conditionType {
			continue
		}
		if old.Status == status {
			next.LastTransitionTime = old.LastTransitionTime
		}
		pod.Status.Conditions[i] = next
		return
	}
	pod.Status.Conditions = append(pod.Status.Conditions, next)
}
