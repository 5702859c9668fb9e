package simulation

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

// change is one write, with all the objects that it left.
type change struct {
	object  client.Object
	objects []client.Object
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func indexOf(objects []client.Object, kind, name string) int {
	return slices.IndexFunc(objects, func(object client.Object) bool { return object.GetName() == name && kindOf(object) == kind })
}

func kindOf(object any) string { return reflect.TypeOf(object).Elem().Name() }

func clone[T client.Object](object T) T {
	copied, _ := object.DeepCopyObject().(T)
	return copied
}

// get returns the object of that name, if it meets the preconditions that are not empty.
func get(objects []client.Object, kind, name string, uid types.UID, version string) (client.Object, error) {
	switch i := indexOf(objects, kind, name); {
	case i < 0:
		return nil, apierrors.NewNotFound(schema.GroupResource{Resource: kind}, name)
	case uid != "" && uid != objects[i].GetUID(), version != "" && version != objects[i].GetResourceVersion():
		return nil, apierrors.NewConflict(schema.GroupResource{Resource: kind}, name, errors.New("a precondition failed"))
	default:
		return objects[i], nil
	}
}

func (w *world) version() int { return len(w.log) - 1 }

// create takes the object over, and gives a pod its workload.
func (w *world) create(object client.Object) error {
	if indexOf(w.objects, kindOf(object), object.GetName()) >= 0 {
		return apierrors.NewAlreadyExists(schema.GroupResource{Resource: kindOf(object)}, object.GetName())
	}
	object.SetNamespace(cmp.Or(object.GetNamespace(), namespace))
	object.SetUID(types.UID(fmt.Sprint("uid-", w.version())))
	object.SetCreationTimestamp(w.stamp())
	object.SetGeneration(1)
	w.objects = append(w.objects, object)
	w.commit(object, object)
	if kindOf(object) == kindRevision && w.engine != nil {
		w.savedBy[object.GetUID()] = w.run().runKey
	}
	if pod, ok := object.(*corev1.Pod); ok {
		pod.Status.Phase = corev1.PodPending
		w.addWorkload(pod)
	}
	return nil
}

// update stores a changed copy of a stored object, and removes it if nothing holds it any more.
func update[T client.Object](w *world, stored T, edits ...func(T)) T {
	i, edited := indexOf(w.objects, kindOf(stored), stored.GetName()), clone(stored)
	for _, edit := range edits {
		edit(edited)
	}
	switch {
	case reflect.DeepEqual(stored, edited):
	case edited.GetDeletionTimestamp() != nil && ptr.Deref(edited.GetDeletionGracePeriodSeconds(), 0) == 0 && len(edited.GetFinalizers()) == 0:
		w.objects = slices.Delete(w.objects, i, i+1)
		w.commit(stored, nil)
	default:
		w.objects[i] = edited
		w.commit(stored, edited)
	}
	return edited
}

// commit logs a write to the object. after is nil for a removal.
func (w *world) commit(object, after client.Object) {
	w.log = append(w.log, change{object, slices.Clone(w.objects)})
	if after != nil {
		after.SetResourceVersion(strconv.Itoa(w.version()))
	}
	if wl := w.workloadOf(object); wl != nil {
		wl.pod, _ = after.(*corev1.Pod)
	}
	if request, ok := object.(*v1alpha1.RunRequest); ok && after == nil {
		w.noteRequestGone(request)
	}
	if _, isEngine := object.(*v1alpha1.RunEngine); isEngine {
		previous := w.engine
		w.engine, _ = after.(*v1alpha1.RunEngine)
		w.checkEngineWrite(previous, w.engine)
	}
}

func graceOf(pod *corev1.Pod) int64 {
	return ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
}

// remove is a call to delete. A later one can only shorten a pod's grace period.
func (w *world) remove(stored client.Object, grace *int64, propagation metav1.DeletionPropagation) {
	seconds := int64(0)
	if pod, ok := stored.(*corev1.Pod); ok && pod.Spec.NodeName != "" && !finished(pod) {
		seconds = ptr.Deref(grace, graceOf(pod))
	}
	if given := stored.GetDeletionGracePeriodSeconds(); given != nil && *given <= seconds {
		return
	}
	update(w, stored, func(object client.Object) {
		if object.GetDeletionTimestamp() == nil {
			object.SetGeneration(object.GetGeneration() + 1)
		}
		object.SetDeletionTimestamp(new(metav1.NewTime(w.stamp().Add(time.Duration(seconds) * time.Second))))
		object.SetDeletionGracePeriodSeconds(&seconds)
		switch propagation {
		case metav1.DeletePropagationForeground:
			object.SetFinalizers(append(object.GetFinalizers(), metav1.FinalizerDeleteDependents))
		case metav1.DeletePropagationOrphan:
			object.SetFinalizers(append(object.GetFinalizers(), metav1.FinalizerOrphanDependents))
		}
	})
}
