package simulation

import (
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

	"github.com/runengine/runengine/internal/podstatus"
)

// store is the API server's data. Its objects are replaced, never changed, so
// caches share them.
type store struct {
	objects []client.Object
	version int
	log     []change
	observe func(change)
}

// change has a nil before for a creation, and a nil after for a removal.
type change struct {
	before, after client.Object
}

func (c change) object() client.Object {
	if c.after != nil {
		return c.after
	}
	return c.before
}

func find[T client.Object](objects []client.Object, name string) (found T) {
	for _, object := range objects {
		if typed, ok := object.(T); ok && typed.GetName() == name {
			return typed
		}
	}
	return found
}

func all[T client.Object](objects []client.Object) (found []T) {
	for _, object := range objects {
		if typed, ok := object.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

func indexOf(objects []client.Object, kind client.Object, name string) int {
	return slices.IndexFunc(objects, func(other client.Object) bool { return sameKind(other, kind) && other.GetName() == name })
}

func sameKind(a, b client.Object) bool {
	return reflect.TypeOf(a) == reflect.TypeOf(b)
}

func kindOf(object client.Object) string {
	return reflect.TypeOf(object).Elem().Name()
}

func resourceOf(object client.Object) schema.GroupResource {
	return schema.GroupResource{Resource: kindOf(object)}
}

func clone[T client.Object](object T) T {
	copied, _ := object.DeepCopyObject().(T)
	return copied
}

// fill answers a request with a shallow copy.
func fill(into, from client.Object) {
	reflect.ValueOf(into).Elem().Set(reflect.ValueOf(from).Elem())
}

// current returns the stored object of that name, if it meets the preconditions that are not empty.
func (s *store) current(object client.Object, uid types.UID, version string) (client.Object, error) {
	i := indexOf(s.objects, object, object.GetName())
	switch {
	case i < 0:
		return nil, apierrors.NewNotFound(resourceOf(object), object.GetName())
	case uid != "" && uid != s.objects[i].GetUID(), version != "" && version != s.objects[i].GetResourceVersion():
		return nil, apierrors.NewConflict(resourceOf(object), object.GetName(), errors.New("a precondition failed"))
	}
	return s.objects[i], nil
}

// create takes the object over.
func (s *store) create(object client.Object, now metav1.Time) error {
	if indexOf(s.objects, object, object.GetName()) >= 0 {
		return apierrors.NewAlreadyExists(resourceOf(object), object.GetName())
	}
	object.SetNamespace(namespace)
	object.SetUID(types.UID(fmt.Sprint("uid-", s.version)))
	object.SetCreationTimestamp(now)
	object.SetGeneration(1)
	s.objects = append(s.objects, object)
	s.record(change{after: object})
	return nil
}

// update stores a changed copy of a stored object, and removes it if nothing holds it any more.
func update[T client.Object](s *store, stored T, edit func(T)) T {
	i, edited := indexOf(s.objects, stored, stored.GetName()), clone(stored)
	edit(edited)
	switch {
	case reflect.DeepEqual(stored, edited):
	case edited.GetDeletionTimestamp() != nil && ptr.Deref(edited.GetDeletionGracePeriodSeconds(), 0) == 0 && len(edited.GetFinalizers()) == 0:
		s.objects = slices.Delete(s.objects, i, i+1)
		s.record(change{before: stored})
	default:
		s.objects[i] = edited
		s.record(change{stored, edited})
	}
	return edited
}

func (s *store) record(c change) {
	if s.version++; c.after != nil {
		c.after.SetResourceVersion(strconv.Itoa(s.version))
	}
	s.log = append(s.log, c)
	s.observe(c)
}

// remove is a delete request. A later one can only shorten a pod's grace period.
func (s *store) remove(stored client.Object, now metav1.Time, grace *int64, propagation metav1.DeletionPropagation) {
	seconds := int64(0)
	if pod, ok := stored.(*corev1.Pod); ok && pod.Spec.NodeName != "" && !podstatus.Finished(pod) {
		seconds = ptr.Deref(grace, corev1.DefaultTerminationGracePeriodSeconds)
	}
	if given := stored.GetDeletionGracePeriodSeconds(); given != nil && *given <= seconds {
		return
	}
	update(s, stored, func(object client.Object) {
		if object.GetDeletionTimestamp() == nil {
			object.SetGeneration(object.GetGeneration() + 1)
		}
		object.SetDeletionTimestamp(new(metav1.NewTime(now.Add(time.Duration(seconds) * time.Second))))
		object.SetDeletionGracePeriodSeconds(&seconds)
		switch propagation {
		case metav1.DeletePropagationForeground:
			object.SetFinalizers(append(object.GetFinalizers(), metav1.FinalizerDeleteDependents))
		case metav1.DeletePropagationOrphan:
			object.SetFinalizers(append(object.GetFinalizers(), metav1.FinalizerOrphanDependents))
		default:
		}
	})
}
