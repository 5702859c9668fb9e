package simulation

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
)

// connection is a manager's client. A method that it does not model panics.
type connection struct {
	client.Client
	*process
	live bool
}

func callFor(v verb, object client.Object, detail string) call {
	return call{callKind: callKind{v, kindOf(object)}, name: object.GetName(), detail: detail}
}

// fill answers a call with a shallow copy.
func fill(into, from client.Object) {
	reflect.ValueOf(into).Elem().Set(reflect.ValueOf(from).Elem())
}

func (c connection) read(kind, name string, do func(objects []client.Object) error) error {
	if !c.live {
		return do(c.cache[kind])
	}
	return c.send(call{callKind: callKind{reads, kind}, name: name}, func() error { return do(c.world.objects) })
}

// asKept trims what comes from the cache.
func (c connection) asKept(object client.Object) client.Object {
	if c.live {
		return object
	}
	if c.world.trimmed[object] == nil {
		c.world.trimmed[object] = trim.Object(object).(client.Object)
	}
	return c.world.trimmed[object]
}

func (c connection) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	if key.Namespace == elsewhere {
		return apierrors.NewForbidden(schema.GroupResource{}, key.Name, errors.New("it is another manager's"))
	}
	return c.read(kindOf(into), key.Name, func(objects []client.Object) error {
		found, err := get(objects, kindOf(into), key.Name, "", "")
		if err == nil {
			fill(into, c.asKept(found))
		}
		return err
	})
}

func (c connection) List(_ context.Context, into client.ObjectList, options ...client.ListOption) error {
	kind, opts := strings.TrimSuffix(kindOf(into), "List"), (&client.ListOptions{}).ApplyOptions(options)
	metadata, onlyMetadata := into.(*metav1.PartialObjectMetadataList)
	if onlyMetadata {
		kind = strings.TrimSuffix(metadata.Kind, "List")
	}
	return c.read(kind, "", func(objects []client.Object) error {
		if events, ok := into.(*corev1.EventList); ok {
			events.Items = slices.Clone(c.world.events)
			return nil
		}
		var items []runtime.Object
		for _, object := range c.selected(objects, kind, opts) {
			if onlyMetadata {
				object = meta.AsPartialObjectMetadata(object)
			}
			items = append(items, c.asKept(object))
		}
		return meta.SetList(into, items)
	})
}

func (c connection) selected(objects []client.Object, kind string, opts *client.ListOptions) []client.Object {
	return filter(objects, func(object client.Object) bool {
		return kindOf(object) == kind && (kind != kindFreeze || object.GetNamespace() == opts.Namespace) && c.indexed(object, opts.FieldSelector) &&
			(opts.LabelSelector == nil || opts.LabelSelector.Matches(labels.Set(object.GetLabels())))
	})
}

func (c connection) Create(_ context.Context, object client.Object, options ...client.CreateOption) error {
	if record, ok := object.(*v1alpha1.RunRecord); ok {
		c.world.recordRuns[record.Name] = runKey{record.Spec.EngineUID, record.Spec.Run}
	}
	creation := callFor(creates, object, "")
	if len((&client.CreateOptions{}).ApplyOptions(options).DryRun) > 0 {
		creation.dryRun, creation.detail = true, "as a dry run"
	}
	return c.send(creation, func() error {
		if err := c.world.quotaRefusal(object); err != nil || creation.dryRun {
			return err
		}
		created := clone(object)
		err := c.world.create(created)
		if record, ok := created.(*v1alpha1.RunRecord); ok && err == nil {
			c.world.checkRecordWrite(nil, record)
		}
		fill(object, clone(created))
		return err
	})
}

func (c connection) Update(_ context.Context, object client.Object, _ ...client.UpdateOption) error {
	return c.send(callFor(updates, object, ""), func() error {
		stored, err := get(c.world.objects, kindOf(object), object.GetName(), object.GetUID(), object.GetResourceVersion())
		if err != nil {
			return err
		}
		if record, ok := stored.(*v1alpha1.RunRecord); ok {
			c.world.checkRecordWrite(record, object.(*v1alpha1.RunRecord))
		}
		fill(object, clone(update(c.world, stored, func(next client.Object) { fill(next, clone(object)) })))
		return nil
	})
}

func (c connection) Delete(_ context.Context, object client.Object, options ...client.DeleteOption) error {
	opts := (&client.DeleteOptions{}).ApplyOptions(options)
	only := ptr.Deref(opts.Preconditions, metav1.Preconditions{})
	return c.send(callFor(deletes, object, ""), func() error {
		stored, err := get(c.world.objects, kindOf(object), object.GetName(), ptr.Deref(only.UID, ""), ptr.Deref(only.ResourceVersion, ""))
		if err == nil {
			c.world.checkTouch(stored)
			c.world.checkLogWasRead(object)
			c.world.remove(stored, opts.GracePeriodSeconds, ptr.Deref(opts.PropagationPolicy, ""))
		}
		return err
	})
}

func (c connection) DeleteAllOf(_ context.Context, kind client.Object, options ...client.DeleteAllOfOption) error {
	opts := (&client.DeleteAllOfOptions{}).ApplyOptions(options)
	return c.send(callFor(deletes, kind, "by label"), func() error {
		for _, object := range c.selected(c.world.objects, kindOf(kind), &opts.ListOptions) {
			c.world.remove(object, nil, "")
		}
		return nil
	})
}

func (c connection) Patch(_ context.Context, object client.Object, patch client.Patch, options ...client.PatchOption) error {
	if request, ok := object.(*v1alpha1.RunRequest); ok && len((&client.PatchOptions{}).ApplyOptions(options).DryRun) > 0 {
		return c.tryForgery(request)
	}
	data, err := patch.Data(object)
	if err != nil {
		panic(err)
	}
	return c.send(callFor(patches, object, string(data)), func() error {
		stored, err := get(c.world.objects, kindOf(object), object.GetName(), "", "")
		if err != nil {
			return err
		}
		// A patch makes a precondition of the UID or the resourceVersion by naming it.
		edited := patched(stored, data)
		if _, err := get(c.world.objects, kindOf(object), object.GetName(), edited.GetUID(), edited.GetResourceVersion()); err != nil {
			return err
		}
		c.world.checkTouch(stored)
		if stored.GetDeletionTimestamp() != nil && len(edited.GetFinalizers()) > len(stored.GetFinalizers()) {
			return apierrors.NewBadRequest("no finalizer can be added to an object that is being deleted")
		}
		if _, isEngine := edited.(*v1alpha1.RunEngine); isEngine && edited.GetGeneration() != stored.GetGeneration() {
			edited.SetManagedFields(stateWrittenBy("manager"))
		}
		fill(object, clone(update(c.world, stored, func(next client.Object) { fill(next, edited) })))
		return nil
	})
}

// patched applies a merge patch, with the three rules of a strategic one that the manager
// relies on. The library for those would take longer than all the rest of a history.
func patched(stored client.Object, patch []byte) client.Object {
	var strategic struct {
		Metadata struct {
			RemoveFinalizers []string `json:"$deleteFromPrimitiveList/finalizers"`
		}
	}
	edited := clone(stored)
	edited.SetOwnerReferences(nil)
	if err := errors.Join(json.Unmarshal(patch, edited), json.Unmarshal(patch, &strategic)); err != nil {
		panic(fmt.Sprintf("the model cannot read the patch %s: %v", patch, err))
	}
	edited.SetOwnerReferences(slices.Concat(stored.GetOwnerReferences(), edited.GetOwnerReferences()))
	edited.SetFinalizers(slices.DeleteFunc(edited.GetFinalizers(), func(name string) bool { return slices.Contains(strategic.Metadata.RemoveFinalizers, name) }))
	if pod, ok := edited.(*corev1.Pod); ok && bytes.Contains(patch, []byte(`"$patch":"delete"`)) {
		pod.Spec.SchedulingGates = nil
	}
	spec := func(object client.Object) any { return reflect.ValueOf(object).Elem().FieldByName("Spec").Interface() }
	if !reflect.DeepEqual(spec(stored), spec(edited)) {
		edited.SetGeneration(stored.GetGeneration() + 1)
	}
	return edited
}

func (c connection) Status() client.SubResourceWriter { return statusWriter{process: c.process} }

type statusWriter struct {
	client.SubResourceWriter
	*process
}

func (s statusWriter) Update(_ context.Context, object client.Object, _ ...client.SubResourceUpdateOption) error {
	sent, _ := object.(*v1alpha1.RunEngine)
	status := &sent.Status
	detail := fmt.Sprintf("run %d attempt %d %s/%s: %s", status.Run, status.Attempt, status.Phase, status.Reason, status.Message)
	return s.send(callFor(stores, sent, detail), func() error {
		_, err := get(s.world.objects, kindEngine, sent.Name, sent.UID, sent.ResourceVersion)
		if err == nil {
			fill(sent, clone(update(s.world, s.world.engine, func(engine *v1alpha1.RunEngine) { status.DeepCopyInto(&engine.Status) })))
		}
		return err
	})
}
