package simulation

import (
	"fmt"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// jobPods is how many pods a Job makes before it fails.
const jobPods = 3

// controllersCatchUp runs the garbage collector, and the controllers of Jobs and ReplicaSets.
func (w *world) controllersCatchUp() {
	for w.broken == nil && (slices.ContainsFunc(w.objects, w.collect) || slices.ContainsFunc(w.objects, w.syncJob) || slices.ContainsFunc(w.objects, w.adopt)) {
	}
}

// collect takes one step for an object, as an owner or as a dependent, and reports whether it did.
func (w *world) collect(object client.Object) bool {
	switch owners := object.GetOwnerReferences(); {
	case controllerutil.ContainsFinalizer(object, metav1.FinalizerOrphanDependents):
		for _, dependent := range w.dependents(object) {
			update(w, dependent, func(dependent client.Object) { dependent.SetOwnerReferences(nil) })
		}
		w.dropFinalizer(object, metav1.FinalizerOrphanDependents)
	case controllerutil.ContainsFinalizer(object, metav1.FinalizerDeleteDependents) && !slices.ContainsFunc(w.dependents(object), blocksOwner):
		w.dropFinalizer(object, metav1.FinalizerDeleteDependents)
	case len(owners) > 0 && object.GetDeletionTimestamp() == nil && !slices.ContainsFunc(owners, w.ownerRemains):
		w.narrate("the garbage collector deletes %s", object.GetName())
		w.remove(object, nil, "")
	default:
		return false
	}
	return true
}

func (w *world) dropFinalizer(object client.Object, name string) {
	w.narrate("the garbage collector lets %s go", object.GetName())
	update(w, object, func(object client.Object) { controllerutil.RemoveFinalizer(object, name) })
}

func (w *world) dependents(owner client.Object) []client.Object {
	return filter(w.objects, func(object client.Object) bool {
		return slices.ContainsFunc(object.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return ref.UID == owner.GetUID() })
	})
}

func blocksOwner(dependent client.Object) bool {
	return slices.ContainsFunc(dependent.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return ptr.Deref(ref.BlockOwnerDeletion, false) })
}

// ownerRemains reports whether the owner exists and is not being deleted in the foreground.
func (w *world) ownerRemains(ref metav1.OwnerReference) bool {
	return slices.ContainsFunc(w.objects, func(owner client.Object) bool {
		return owner.GetUID() == ref.UID && !controllerutil.ContainsFinalizer(owner, metav1.FinalizerDeleteDependents)
	})
}

// syncJob replaces a pod that failed or was deleted, and finishes the Job once none runs.
func (w *world) syncJob(object client.Object) bool {
	job, isJob := object.(*batchv1.Job)
	if !isJob || job.DeletionTimestamp != nil || len(job.Status.Conditions) > 0 {
		return false
	}
	var active, terminating, succeeded bool
	for _, dependent := range w.dependents(job) {
		pod, _ := dependent.(*corev1.Pod)
		succeeded = succeeded || pod.Status.Phase == corev1.PodSucceeded
		active = active || !finished(pod) && pod.DeletionTimestamp == nil
		terminating = terminating || !finished(pod)
	}
	done := succeeded || job.Status.Failed == jobPods
	switch {
	case active || done && terminating:
		return false
	case done:
		w.narrate("%s finishes", job.Name)
		update(w, job, func(job *batchv1.Job) {
			job.Status.Conditions = []batchv1.JobCondition{{Type: batchv1.JobComplete, Status: corev1.ConditionTrue}}
		})
		return true
	}
	job = update(w, job, func(job *batchv1.Job) { job.Status.Failed++ })
	pod := plainPod(fmt.Sprint("job-pod-", w.version()), maps.Clone(job.Spec.Template.Labels))
	pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(job, batchv1.SchemeGroupVersion.WithKind("Job"))}
	w.narrate("%s makes %s", job.Name, pod.Name)
	_ = w.create(pod)
	wl := w.workloadOf(pod)
	wl.spawner = w.workloadWith(types.UID(job.Spec.Selector.MatchLabels[batchv1.ControllerUidLabel]))
	wl.engine, wl.job = wl.spawner.engine, job.UID
	return true
}

// adopt has the ReplicaSet take one of the manager's pods that has no controller, and scale it away.
func (w *world) adopt(object client.Object) bool {
	wl := w.workloadOf(object)
	if !w.replicaSet || wl == nil || wl.slot.Run == 0 || metav1.GetControllerOf(object) != nil || deleted(object) || finished(wl.pod) {
		return false
	}
	w.narrate("a ReplicaSet adopts %s, and deletes it", wl.name)
	wl.disturbed = true
	w.remove(object, nil, "")
	return true
}
