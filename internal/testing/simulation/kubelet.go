package simulation

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/internal/testing/podtest"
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
		return wl.reachable() && (wl.alive() || wl.pod != nil && !finished(wl.pod))
	})
	switch {
	case wl == nil:
	case !wl.bound && w.bind(wl) && c.oneIn(2):
	case wl.bound && wl.canStart():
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
	pod := wl.pod
	switch ended := wl.current().ran() && !wl.alive(); {
	case wl.stopping || ended:
	case pod == nil || pod.DeletionTimestamp != nil:
		w.beginStop(wl, "")
		return true
	case pod.Spec.ActiveDeadlineSeconds != nil && (wl.main.ran() || wl.init.ran()):
		w.beginStop(wl, "DeadlineExceeded")
		return true
	case wl.canStart():
		w.startContainers(wl)
		return true
	}
	if wl.stopping && w.endContainer(wl) || w.publish(wl) {
		return true
	}
	if pod == nil || wl.alive() || ptr.Deref(pod.DeletionGracePeriodSeconds, 0) == 0 {
		return false
	}
	w.narrate("the kubelet confirms the deletion of %s", wl.name)
	w.remove(pod, new(int64(0)), "")
	return true
}

func (w *world) bind(wl *workload) bool {
	wl.bound = wl.pod != nil && !deleted(wl.pod) && len(wl.pod.Spec.SchedulingGates) == 0
	if wl.bound {
		w.narrate("%s is scheduled", wl.name)
		wl.observedGeneration = wl.pod.Generation
		update(w, wl.pod, podtest.Bound, podtest.Transition(corev1.PodScheduled, corev1.ConditionTrue, "", "", w.stamp()))
	}
	return wl.bound
}

func (w *world) startContainers(wl *workload) {
	w.narrate("%s%s starts", wl.ofInit(), wl.name)
	wl.current().started = w.stamp()
	if wl.hasSidecar && wl.main.ran() {
		wl.sidecar.started = w.stamp()
	}
	w.checkStart(wl)
}

func (w *world) beginStop(wl *workload, reason string) {
	w.narrate("the kubelet begins to stop %s %s", wl.name, reason)
	grace := int64(corev1.DefaultTerminationGracePeriodSeconds)
	if pod := wl.pod; pod != nil {
		wl.observedGeneration, grace = pod.Generation, ptr.Deref(pod.DeletionGracePeriodSeconds, graceOf(pod))
	}
	wl.stopping, wl.reason = true, reason
	wl.stopTime, wl.killTime = w.stamp(), w.now.Add(time.Duration(max(grace, 2))*time.Second)
	// Events are best effort.
	wl.signalled = wl.signalled || wl.main.alive()
	path := "spec.containers{runner}"
	if wl.init.alive() {
		path = "spec.initContainers{" + initName + "}"
	}
	if wl.current().alive() && w.version()%5 != 0 {
		w.sendKilling(wl, path)
	}
}

func (w *world) sendKilling(wl *workload, container string) {
	w.events = append(w.events, corev1.Event{
		Type: corev1.EventTypeNormal, Reason: "Killing", InvolvedObject: corev1.ObjectReference{UID: wl.uid, FieldPath: container},
	})
}

func (w *world) endContainer(wl *workload) bool {
	overdue := !w.now.Before(wl.killTime)
	switch {
	case wl.current().alive() && !wl.shutdown.ignoresSignal:
		w.exit(wl, wl.shutdown.code)
	case wl.current().alive() && overdue:
		w.exit(wl, 137)
	case wl.sidecar.alive() && (overdue || !wl.shutdown.sidecarIgnoresSignal):
		w.narrate("the sidecar of %s exits", wl.name)
		wl.sidecar.ended = w.stamp()
	default:
		return false
	}
	return true
}

// publish writes the next status, if that differs. While it stops a pod, a kubelet says
// nothing. Then it says how the containers exited and the final phase, in two writes.
func (w *world) publish(wl *workload) bool {
	pod := wl.pod
	if pod == nil || !wl.bound || wl.stopping && wl.alive() || finished(pod) && !showsRunning(pod) {
		return false
	}
	next := clone(pod)
	over := !wl.alive() && (wl.current().ran() || wl.stopping)
	switch {
	case over && wl.reason != "" && wl.shutdown.phaseFirst && !finished(pod) && showsRunning(pod):
		wl.writePhase(next)
	case w.writeContainers(wl, next):
	case over:
		wl.writePhase(next)
	}
	if reflect.DeepEqual(next.Status, pod.Status) {
		return false
	}
	w.narrate("the kubelet publishes %s: %s %s, running=%t", wl.name, next.Status.Phase, next.Status.Reason, showsRunning(next))
	w.notePublished(wl, next)
	update(w, pod, func(pod *corev1.Pod) { pod.Status = next.Status })
	return true
}

// writeContainers reports whether their statuses changed.
func (w *world) writeContainers(wl *workload, pod *corev1.Pod) bool {
	pod.Status.StartTime = cmp.Or(pod.Status.StartTime, new(w.stamp()))
	for _, spec := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		c, message := wl.main, wl.lastWords()
		switch spec.Name {
		case sidecarName:
			c, message = wl.sidecar, ""
		case initName:
			c, message = wl.init, ""
		}
		switch name := spec.Name; {
		case c.alive():
			podtest.Started(name, c.started)(pod)
		case c.ran():
			podtest.Terminated(name, corev1.ContainerStateTerminated{ExitCode: c.code, Message: message, StartedAt: c.started, FinishedAt: c.ended})(pod)
		case name != initName && wl.current() == &wl.init:
			podtest.Waiting(name, "PodInitializing", "")(pod)
		case wl.stopping:
			podtest.Unknown(name)(pod)
		case wl.held() && name != initName:
			wl.reportBarrier(name, pod)
		default:
			podtest.Waiting(name, "ContainerCreating", "")(pod)
		}
	}
	podtest.Readiness(w.stamp())(pod)
	pod.Status.ObservedGeneration = wl.observedGeneration
	if wl.main.ran() && !finished(pod) {
		pod.Status.Phase = corev1.PodRunning
	}
	return !reflect.DeepEqual(containersOf(wl.pod), containersOf(pod))
}

func (wl *workload) writePhase(pod *corev1.Pod) {
	podtest.Phase(corev1.PodFailed, wl.reason)(pod)
	if wl.main.ran() && wl.main.code == 0 && wl.sidecar.code == 0 && wl.reason == "" {
		podtest.Phase(corev1.PodSucceeded, "")(pod)
	}
	if wl.reason == reasonEvicted {
		// The condition is published last, and dated from the first signal, unless a drain came before that.
		pod.Status.Conditions = filter(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type != corev1.DisruptionTarget || c.LastTransitionTime.Before(&wl.stopTime)
		})
		disruptionTarget(corev1.PodReasonTerminationByKubelet, wl.stopTime)(pod)
	}
}
