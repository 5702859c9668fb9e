package simulation

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/internal/testing/podtest"
)

// chooseOfRun is among the pods of runs that still have their object.
func (w *world) chooseOfRun(c *choice, qualifies func(*workload) bool) *workload {
	return w.choose(c, func(wl *workload) bool { return wl.engine != "" && wl.pod != nil && qualifies(wl) })
}

func disruptionTarget(reason string, at metav1.Time) podtest.Change {
	return podtest.Transition(corev1.DisruptionTarget, corev1.ConditionTrue, reason, "", at)
}

// podIsDeleted is a person's delete, or a drain's eviction.
func (w *world) podIsDeleted(c *choice) {
	wl := w.chooseOfRun(c, func(wl *workload) bool { return wl.pod.DeletionTimestamp == nil })
	if wl == nil {
		return
	}
	if c.oneIn(2) {
		w.narrate("a drain marks %s", wl.name)
		update(w, wl.pod, disruptionTarget("EvictionByEvictionAPI", w.stamp()))
	}
	w.narrate("someone deletes %s", wl.name)
	wl.disturbed = true
	w.remove(wl.pod, nil, "")
}

func (w *world) kubeletEvicts(c *choice) {
	wl := w.chooseOfRun(c, func(wl *workload) bool {
		return wl.bound && wl.reachable() && !wl.stopping && (wl.alive() || !wl.current().ran())
	})
	if wl != nil {
		wl.disturbed = true
		w.beginStop(wl, reasonEvicted)
	}
}

// probeFails leaves no trace in the pod. The manager relies on its event, as docs/reference/promises.md says.
func (w *world) probeFails(c *choice) {
	wl := w.chooseOfRun(c, func(wl *workload) bool {
		return wl.isRunner() && wl.main.alive() && wl.reachable() && !wl.stopping && w.manifest.Spec.Template.Spec.Containers[0].LivenessProbe != nil
	})
	if wl == nil {
		return
	}
	w.narrate("the probe of %s fails", wl.name)
	w.tally["a kill by a probe"]++
	wl.failedProbe, wl.signalled = true, true
	w.sendKilling(wl, "spec.containers{runner}")
	w.exit(wl, 0)
	// By chance alone, the events would hardly ever be refused just then.
	if c.oneIn(2) {
		w.refuse(callKind{reads, kindEvent})
	}
}

// publishEviction keeps a kubelet's two last writes on an evicted pod close together.
// The manager relies on that, as docs/reference/promises.md says.
func (w *world) publishEviction(wl *workload) {
	if wl.reason == reasonEvicted && wl.reachable() && wl.pod != nil && showsExits(wl.pod) {
		w.publish(wl)
	}
}

// nodeGoesSilent leaves the processes running.
func (w *world) nodeGoesSilent(c *choice) {
	wl := w.chooseOfRun(c, func(wl *workload) bool { return wl.bound && wl.reachable() && !finished(wl.pod) })
	if wl == nil {
		return
	}
	w.publishEviction(wl)
	w.narrate("the node of %s goes silent", wl.name)
	wl.silent, wl.wentSilent, wl.disturbed = true, true, true
	if showsReady(wl.pod) {
		update(w, wl.pod, podtest.Transition(corev1.PodReady, corev1.ConditionFalse, "", "", w.stamp()))
	}
}

func (w *world) silenceEnds(c *choice) {
	switch wl := w.choose(c, func(wl *workload) bool { return wl.silent }); {
	case wl == nil:
	case c.oneIn(2):
		w.nodeIsDeleted(wl)
	default:
		w.narrate("the node of %s returns", wl.name)
		wl.silent = false
	}
}

// nodeIsDeleted has the pod garbage collector write Failed over stale container statuses.
func (w *world) nodeIsDeleted(wl *workload) {
	w.narrate("the node of %s is powered off and deleted", wl.name)
	if wl.pod != nil && !finished(wl.pod) {
		update(w, wl.pod, podtest.Phase(corev1.PodFailed, ""), disruptionTarget("DeletionByPodGC", w.stamp()))
	}
	w.destroy(wl)
}

// destroy ends the processes at once, and has the pod deleted with no grace period.
func (w *world) destroy(wl *workload) {
	wl.silent, wl.destroyed, wl.stopping = false, true, true
	for _, c := range []*container{&wl.init, &wl.main, &wl.sidecar} {
		if c.alive() {
			c.ended, c.code = w.stamp(), 137
		}
	}
	if wl.pod != nil {
		w.remove(wl.pod, new(int64(0)), "")
	}
}
