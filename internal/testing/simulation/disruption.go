package simulation

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/internal/podstatus"
)

func (w *world) victim(c *choice, qualifies func(*workload, *corev1.Pod) bool) (*workload, *corev1.Pod) {
	wl := w.choose(c, func(wl *workload) bool {
		pod := w.podOf(wl)
		return wl.engine != "" && pod != nil && qualifies(wl, pod)
	})
	if wl == nil {
		return nil, nil
	}
	return wl, w.podOf(wl)
}

// podIsDeleted is a person's delete, or a drain's eviction.
func (w *world) podIsDeleted(c *choice) {
	wl, pod := w.victim(c, func(_ *workload, pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil })
	if wl == nil {
		return
	}
	if c.oneIn(2) {
		w.tell("a drain marks %s", wl.name)
		pod = update(&w.store, pod, func(pod *corev1.Pod) {
			w.setCondition(pod, corev1.DisruptionTarget, corev1.ConditionTrue, "EvictionByEvictionAPI")
		})
	}
	w.tell("someone deletes %s", wl.name)
	wl.disturbed = true
	w.store.remove(pod, w.stamp(), nil, "")
}

func (w *world) kubeletEvicts(c *choice) {
	wl, _ := w.victim(c, func(wl *workload, _ *corev1.Pod) bool {
		return wl.bound && wl.reachable() && !wl.stopping && (wl.alive() || !wl.main.ran())
	})
	if wl != nil {
		wl.disturbed = true
		w.beginStop(wl, reasonEvicted)
	}
}

// explainEviction keeps a kubelet's two last writes on an evicted pod close together.
// The manager relies on that, as docs/promises.md says.
func (w *world) explainEviction(wl *workload) {
	if pod := w.podOf(wl); wl.reason == reasonEvicted && wl.reachable() && pod != nil && podstatus.MainContainersExited(pod) {
		w.publish(wl)
	}
}

// nodeGoesSilent leaves the processes running.
func (w *world) nodeGoesSilent(c *choice) {
	wl, _ := w.victim(c, func(wl *workload, pod *corev1.Pod) bool {
		return wl.bound && wl.reachable() && !podstatus.Finished(pod)
	})
	if wl == nil {
		return
	}
	w.explainEviction(wl)
	w.tell("the node of %s goes silent", wl.name)
	wl.silent, wl.disturbed = true, true
	update(&w.store, w.podOf(wl), func(pod *corev1.Pod) {
		if podstatus.Condition(pod, corev1.PodReady).Status == corev1.ConditionTrue {
			w.setCondition(pod, corev1.PodReady, corev1.ConditionFalse, "")
		}
	})
}

func (w *world) silenceEnds(c *choice) {
	wl := w.choose(c, func(wl *workload) bool { return wl.silent })
	switch {
	case wl == nil:
	case c.oneIn(2):
		w.nodeIsDeleted(wl)
	default:
		w.nodeReturns(wl)
	}
}

func (w *world) nodeReturns(wl *workload) {
	if wl.silent {
		w.tell("the node of %s returns", wl.name)
		wl.silent = false
	}
}

// nodeIsDeleted has the pod garbage collector write Failed over stale container statuses.
func (w *world) nodeIsDeleted(wl *workload) {
	w.tell("the node of %s is powered off and deleted", wl.name)
	w.destroy(wl)
	pod := w.podOf(wl)
	if pod == nil {
		return
	}
	if !podstatus.Finished(pod) {
		pod = update(&w.store, pod, func(pod *corev1.Pod) {
			pod.Status.Phase = corev1.PodFailed
			w.setCondition(pod, corev1.DisruptionTarget, corev1.ConditionTrue, "DeletionByPodGC")
		})
	}
	w.store.remove(pod, w.stamp(), new(int64(0)), "")
}

func (w *world) destroy(wl *workload) {
	wl.silent, wl.destroyed, wl.stopping = false, true, true
	for _, c := range []*container{&wl.main, &wl.sidecar} {
		if c.alive() {
			c.ended, c.code = w.stamp(), 137
		}
	}
}
