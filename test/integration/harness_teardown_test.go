package integration

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

// This file follows teardown pods and the saved inputs that they are built from.

// engineOfTeardown is empty for a pod that is no teardown.
func engineOfTeardown(pod *corev1.Pod) types.UID {
	if pod.Labels[v1alpha1.LabelRole] != v1alpha1.RoleTeardown {
		return ""
	}
	return types.UID(pod.Labels[v1alpha1.LabelEngineUID])
}

// teardowns returns each teardown pod that the engine has had, as it was created.
func (e *engine) teardowns() []*corev1.Pod {
	var pods []*corev1.Pod
	for _, written := range e.w.journal.all() {
		if pod, ok := written.object.(*corev1.Pod); ok && written.change == watch.Added && engineOfTeardown(pod) == e.UID {
			pods = append(pods, pod.DeepCopy())
		}
	}
	return pods
}

// teardown waits for the engine's nth teardown pod, counting from 1 across attempts.
func (e *engine) teardown(n int) *corev1.Pod {
	e.w.t.Helper()
	e.w.eventually(fmt.Sprint("teardown pod ", n), func() bool { return len(e.teardowns()) >= n })
	return e.teardowns()[n-1]
}

// tearDown lets the nth teardown pod exit 0.
func (e *engine) tearDown(n int) *corev1.Pod {
	e.w.t.Helper()
	pod := e.teardown(n)
	e.w.node.exit(pod, exit{})
	return pod
}

// expectTeardowns is for an engine that has ended, so that no more can follow.
func (e *engine) expectTeardowns(want int) {
	e.w.t.Helper()
	e.w.journal.catchUp()
	expect.Equal(e.w.t, "teardown pods", len(e.teardowns()), want)
}

func variableOf(pod *corev1.Pod, name string) string {
	for _, variable := range pod.Spec.Containers[0].Env {
		if variable.Name == name {
			return variable.Value
		}
	}
	return ""
}

func (w *world) revisions() []appsv1.ControllerRevision {
	w.t.Helper()
	var list appsv1.ControllerRevisionList
	w.must(admin.List(w.ctx, &list, client.InNamespace(w.namespace)))
	return list.Items
}

// awaitNoSpareRevisions waits until each revision is that of a run in progress.
func (w *world) awaitNoSpareRevisions() {
	w.eventually("the revisions of finished runs to go", func() bool {
		return !slices.ContainsFunc(w.revisions(), func(saved appsv1.ControllerRevision) bool {
			if len(saved.OwnerReferences) > 0 {
				// A run's values stay with their engine.
				return false
			}
			uid := types.UID(saved.Labels["runengine.dev/inputs-of"])
			engine, ok := w.journal.latest(uid).(*v1alpha1.RunEngine)
			return !ok || w.journal.gone(uid) || engine.Status.Phase.Final() && !heldByDamage(engine) || int64(engine.Status.Run) > saved.Revision
		})
	})
}

func (r *replay) teardownBegins(pod *corev1.Pod) string {
	uid := engineOfTeardown(pod)
	delete(r.notTornDown, uid)
	engine := r.engines[uid]
	if engine == nil || !enginestate.HasFinalizer(engine) {
		return "the engine has no finalizer"
	}
	for _, other := range r.pods {
		if other.Labels[v1alpha1.LabelEngineUID] == string(uid) && alive(other) && !slices.Contains(unconfirmed(engine.Status), "Pod "+other.Name) {
			return "pod " + other.Name + " is alive"
		}
	}
	return r.unchanged("the UID of pod "+pod.Name, string(pod.UID))
}

func (r *replay) runnerWaitsForTeardown(change watch.EventType, pod *corev1.Pod) string {
	for _, other := range r.pods {
		if change == watch.Added && engineOfTeardown(other) == engineOfRunner(pod) && alive(other) {
			return "pod " + other.Name + " is alive"
		}
	}
	return ""
}

func (r *replay) teardownBeforeTheNextRunner(change watch.EventType, pod *corev1.Pod) string {
	uid := engineOfRunner(pod)
	if change == watch.Added {
		r.guarded[pod.UID] = r.engines[uid] != nil && r.engines[uid].Spec.Cleanup.Teardown != nil
		for _, other := range r.pods {
			if engineOfRunner(other) == uid && attemptOf(other) == attemptOf(pod) {
				return ""
			}
		}
		return r.skippedTeardown(uid)
	}
	if r.guarded[pod.UID] && len(pod.Status.ContainerStatuses) > 0 && pod.Status.ContainerStatuses[0].ContainerID != "" {
		r.guarded[pod.UID], r.notTornDown[uid] = false, pod.Name
	}
	return ""
}

func (r *replay) teardownBeforeTheEnd(engine *v1alpha1.RunEngine) string {
	if enginestate.TeardownIs(&engine.Status, v1alpha1.TeardownFailed) {
		delete(r.notTornDown, engine.UID)
	}
	if !engine.Status.Phase.Final() && enginestate.HasFinalizer(engine) {
		return ""
	}
	return r.skippedTeardown(engine.UID)
}

func (r *replay) skippedTeardown(engine types.UID) string {
	if runner := r.notTornDown[engine]; runner != "" {
		return "pod " + runner + " has had none"
	}
	return ""
}
