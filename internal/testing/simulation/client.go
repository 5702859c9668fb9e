package simulation

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

// connection is a manager's client. A method that it does not model panics.
type connection struct {
	client.Client
	*process
	live bool
}

func (c connection) read(object client.Object, do func(objects []client.Object) error) error {
	if !c.live {
		return do(c.cache.objects)
	}
	return c.send(request{verb: "read", object: object}, func() error { return do(c.world.store.objects) })
}

func (c connection) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	into.SetName(key.Name)
	return c.read(into, func(objects []client.Object) error {
		i := indexOf(objects, into, key.Name)
		if into.SetName(""); i < 0 {
			return apierrors.NewNotFound(resourceOf(into), key.Name)
		}
		fill(into, objects[i])
		return nil
	})
}

func (c connection) List(_ context.Context, into client.ObjectList, options ...client.ListOption) error {
	opts := (&client.ListOptions{}).ApplyOptions(options)
	switch list := into.(type) {
	case *v1alpha1.RunEngineList:
		return listInto(c, &list.Items, opts)
	case *corev1.PodList:
		return listInto(c, &list.Items, opts)
	case *batchv1.JobList:
		return listInto(c, &list.Items, opts)
	case *corev1.EventList:
		return c.read(&corev1.Event{}, func([]client.Object) error {
			list.Items = slices.Clone(c.world.events)
			return nil
		})
	}
	panic(fmt.Sprintf("the model has no %T", into))
}

func listInto[T any, P interface {
	*T
	client.Object
}](c connection, items *[]T, opts *client.ListOptions) error {
	return c.read(P(new(T)), func(objects []client.Object) error {
		for _, object := range all[P](objects) {
			if (opts.LabelSelector == nil || opts.LabelSelector.Matches(labels.Set(object.GetLabels()))) && c.cache.selects(opts.FieldSelector, object) {
				*items = append(*items, *object)
			}
		}
		return nil
	})
}

func (c connection) Create(_ context.Context, object client.Object, _ ...client.CreateOption) error {
	return c.send(request{verb: "create", object: object}, func() error {
		created := clone(object)
		if err := c.world.create(created); err != nil {
			return err
		}
		fill(object, clone(created))
		return nil
	})
}

func (c connection) Delete(_ context.Context, object client.Object, options ...client.DeleteOption) error {
	opts := (&client.DeleteOptions{}).ApplyOptions(options)
	only := ptr.Deref(opts.Preconditions, metav1.Preconditions{})
	return c.send(request{verb: "delete", object: object}, func() error {
		stored, err := c.world.store.current(object, ptr.Deref(only.UID, ""), ptr.Deref(only.ResourceVersion, ""))
		if err == nil {
			c.world.checkTouch(stored)
			c.world.store.remove(stored, c.world.stamp(), opts.GracePeriodSeconds, ptr.Deref(opts.PropagationPolicy, ""))
		}
		return err
	})
}

func (c connection) DeleteAllOf(_ context.Context, kind client.Object, options ...client.DeleteAllOfOption) error {
	selector := (&client.DeleteAllOfOptions{}).ApplyOptions(options).LabelSelector
	return c.send(request{verb: "delete", object: kind}, func() error {
		for _, revision := range all[*appsv1.ControllerRevision](c.world.store.objects) {
			if selector.Matches(labels.Set(revision.Labels)) {
				c.world.store.remove(revision, c.world.stamp(), nil, "")
			}
		}
		return nil
	})
}

// patch is all that the manager ever patches.
type patch struct {
	Metadata struct {
		UID              types.UID               `json:"uid"`
		ResourceVersion  string                  `json:"resourceVersion"`
		Finalizers       json.RawMessage         `json:"finalizers"`
		RemoveFinalizers []string                `json:"$deleteFromPrimitiveList/finalizers"`
		Labels           map[string]string       `json:"labels"`
		OwnerReferences  []metav1.OwnerReference `json:"ownerReferences"`
	} `json:"metadata"`
	Spec struct {
		EngineState           v1alpha1.EngineState `json:"engineState"`
		ActiveDeadlineSeconds *int64               `json:"activeDeadlineSeconds"`
	} `json:"spec"`
}

func (c connection) Patch(_ context.Context, object client.Object, sent client.Patch, _ ...client.PatchOption) error {
	data, err := sent.Data(object)
	var p patch
	if err != nil || json.Unmarshal(data, &p) != nil {
		panic(fmt.Sprintf("the model cannot read the patch %s: %v", data, err))
	}
	return c.send(request{verb: "patch", object: object, patch: data}, func() error {
		stored, err := c.world.store.current(object, p.Metadata.UID, p.Metadata.ResourceVersion)
		if err != nil {
			return err
		}
		c.world.checkTouch(stored)
		edited := clone(stored)
		p.apply(edited)
		if stored.GetDeletionTimestamp() != nil && len(edited.GetFinalizers()) > len(stored.GetFinalizers()) {
			return apierrors.NewBadRequest("no finalizer can be added to an object that is being deleted")
		}
		fill(object, clone(update(&c.world.store, stored, p.apply)))
		return nil
	})
}

func (p patch) apply(object client.Object) {
	finalizers := object.GetFinalizers()
	if p.Metadata.Finalizers != nil {
		finalizers = nil
		_ = json.Unmarshal(p.Metadata.Finalizers, &finalizers) // The whole patch was decoded before.
	}
	object.SetFinalizers(slices.DeleteFunc(finalizers, func(name string) bool { return slices.Contains(p.Metadata.RemoveFinalizers, name) }))
	object.SetOwnerReferences(append(object.GetOwnerReferences(), p.Metadata.OwnerReferences...))
	maps.Copy(object.GetLabels(), p.Metadata.Labels)
	switch object := object.(type) {
	case *v1alpha1.RunEngine:
		if state := p.Spec.EngineState; state != "" && state != object.Spec.EngineState {
			object.Spec.EngineState = state
			object.Generation++
		}
	case *corev1.Pod:
		if p.Spec.ActiveDeadlineSeconds != nil && object.Spec.ActiveDeadlineSeconds == nil {
			object.Spec.ActiveDeadlineSeconds = p.Spec.ActiveDeadlineSeconds
			object.Generation++
		}
	}
}

func (c connection) Status() client.SubResourceWriter {
	return statusWriter{process: c.process}
}

type statusWriter struct {
	client.SubResourceWriter
	*process
}

func (s statusWriter) Update(_ context.Context, object client.Object, _ ...client.SubResourceUpdateOption) error {
	sent, _ := object.(*v1alpha1.RunEngine)
	return s.send(request{verb: "store", object: object}, func() error {
		if _, err := s.world.store.current(sent, sent.UID, sent.ResourceVersion); err != nil {
			return err
		}
		fill(sent, clone(update(&s.world.store, s.world.engine(), func(engine *v1alpha1.RunEngine) { sent.Status.DeepCopyInto(&engine.Status) })))
		return nil
	})
}
