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

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
)

// jobPods is how many pods a Job makes before it fails.
const jobPods = 3

// controllersCatchUp runs the garbage collector and the Job controller.
func (w *world) controllersCatchUp() {
	for w.broken == nil && (slices.ContainsFunc(w.store.objects, w.collect) || slices.ContainsFunc(all[*batchv1.Job](w.store.objects), w.syncJob)) {
	}
}

// collect takes one step for an object, as an owner or as a dependent, and reports whether it did.
func (w *world) collect(object client.Object) bool {
	dependents := w.dependents(object)
	switch owners := object.GetOwnerReferences(); {
	case controllerutil.ContainsFinalizer(object, metav1.FinalizerOrphanDependents):
		for _, dependent := range dependents {
			update(&w.store, dependent, func(dependent client.Object) { dependent.SetOwnerReferences(nil) })
		}
		w.dropFinalizer(object, metav1.FinalizerOrphanDependents)
	case controllerutil.ContainsFinalizer(object, metav1.FinalizerDeleteDependents) && !slices.ContainsFunc(dependents, blocks):
		w.dropFinalizer(object, metav1.FinalizerDeleteDependents)
	case len(owners) > 0 && object.GetDeletionTimestamp() == nil && !slices.ContainsFunc(owners, w.stands):
		w.tell("the garbage collector deletes %s", object.GetName())
		w.store.remove(object, w.stamp(), nil, "")
	default:
		return false
	}
	return true
}

func (w *world) dropFinalizer(object client.Object, name string) {
	w.tell("the garbage collector lets %s go", object.GetName())
	update(&w.store, object, func(object client.Object) { controllerutil.RemoveFinalizer(object, name) })
}

func (w *world) dependents(owner client.Object) (found []client.Object) {
	for _, object := range w.store.objects {
		if slices.ContainsFunc(object.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return ref.UID == owner.GetUID() }) {
			found = append(found, object)
		}
	}
	return found
}

func blocks(dependent client.Object) bool {
	return slices.ContainsFunc(dependent.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return ptr.Deref(ref.BlockOwnerDeletion, false) })
}

// stands reports whether the owner exists and is not being deleted in the foreground.
func (w *world) stands(ref metav1.OwnerReference) bool {
	return slices.ContainsFunc(w.store.objects, func(owner client.Object) bool {
		return owner.GetUID() == ref.UID && !controllerutil.ContainsFinalizer(owner, metav1.FinalizerDeleteDependents)
	})
}

// syncJob replaces a pod that failed or was deleted, and finishes the Job once none runs.
func (w *world) syncJob(job *batchv1.Job) bool {
	var active, terminating, succeeded bool
	for _, pod := range all[*corev1.Pod](w.dependents(job)) {
		succeeded = succeeded || pod.Status.Phase == corev1.PodSucceeded
		active = active || !podstatus.Finished(pod) && pod.DeletionTimestamp == nil
		terminating = terminating || !podstatus.Finished(pod)
	}
	done := succeeded || job.Status.Failed == jobPods
	switch {
	case active || done && terminating || job.DeletionTimestamp != nil || cleanup.JobFinished(job):
		return false
	case done:
		w.tell("%s finishes", job.Name)
		update(&w.store, job, func(job *batchv1.Job) {
			job.Status.Conditions = []batchv1.JobCondition{{Type: batchv1.JobComplete, Status: corev1.ConditionTrue}}
		})
		return true
	}
	job = update(&w.store, job, func(job *batchv1.Job) { job.Status.Failed++ })
	pod := plainPod(fmt.Sprint("job-pod-", w.store.version), maps.Clone(job.Spec.Template.Labels))
	pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(job, batchv1.SchemeGroupVersion.WithKind("Job"))}
	w.tell("%s makes %s", job.Name, pod.Name)
	_ = w.create(pod)
	w.workloads[len(w.workloads)-1].engine = types.UID(job.Labels[v1alpha1.LabelEngineUID])
	return true
}
