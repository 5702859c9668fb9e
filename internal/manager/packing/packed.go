// Package packing lets an informer keep finished engines and pods compressed, at a tenth of their size,
// and also the new engines that pile up in a burst.
// Its readers, handlers and indexes still get whole objects.
package packing

import (
	"cmp"
	"encoding/json"
	"fmt"
	"sync"
	"weak"

	"github.com/klauspost/compress/s2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/cache"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
)

// Packer packs the objects of one informer. The zero value is usable.
type Packer struct {
	engines, newEngines dictionary[v1alpha1.RunEngine]
	pods                dictionary[corev1.Pod]
}

// Pack returns other objects as they are.
func (p *Packer) Pack(object runtime.Object) runtime.Object {
	switch object := object.(type) {
	case *v1alpha1.RunEngine:
		if !enginestate.HasStatus(object) {
			return cmp.Or(p.newEngines.pack(object, &object.ObjectMeta, engineFormat, false), runtime.Object(object))
		}
		if object.Status.Phase.Final() && enginestate.AnswersSpec(object) {
			dormant := len(object.Finalizers) == 0 && object.Spec.Schedule == nil && len(object.Status.Notify.Pending) == 0
			return cmp.Or(p.engines.pack(object, &object.ObjectMeta, engineFormat, dormant), runtime.Object(object))
		}
	case *corev1.Pod:
		if podstatus.Finished(object) {
			return cmp.Or(p.pods.pack(object, &object.ObjectMeta, podFormat, len(object.Finalizers) == 0), runtime.Object(object))
		}
	}
	return object
}

type format[T any] struct {
	encode func(*T) ([]byte, error)
	decode func(*T, []byte) error
}

var (
	podFormat    = format[corev1.Pod]{(*corev1.Pod).Marshal, (*corev1.Pod).Unmarshal}
	engineFormat = format[v1alpha1.RunEngine]{
		encode: func(engine *v1alpha1.RunEngine) ([]byte, error) { return json.Marshal(engine) },
		decode: func(engine *v1alpha1.RunEngine, data []byte) error { return json.Unmarshal(data, engine) },
	}
)

// dictionary is the first object that was packed. Most of any other is the same.
type dictionary[T any] struct {
	first sync.Once
	words *s2.Dict
	format[T]
}

// pack returns nil for an object that could not be unpacked, such as one with a time that is past the year 9999 in UTC.
func (d *dictionary[T]) pack(object *T, meta *metav1.ObjectMeta, f format[T], dormant bool) runtime.Object {
	encoded, err := f.encode(object)
	if err != nil || f.decode(new(T), encoded) != nil {
		return nil
	}
	d.first.Do(func() { d.words, d.format = s2.MakeDict(encoded, nil), f })
	// The result of Encode has room for the worst case.
	data := append([]byte(nil), d.words.Encode(nil, encoded)...)
	return &packed[T]{namespace: meta.Namespace, name: meta.Name, resourceVersion: meta.ResourceVersion, data: data, dictionary: d, dormant: dormant, whole: weak.Make(object)}
}

// packed is what an informer's store has in an object's place.
type packed[T any] struct {
	namespace, name, resourceVersion string
	data                             []byte
	dictionary                       *dictionary[T]
	dormant                          bool

	mu sync.Mutex
	// whole lasts until the next collection, by when all that a change causes has mostly read it.
	whole weak.Pointer[T]
}

// unpacker is a packed of any kind.
type unpacker interface {
	metav1.ObjectMetaAccessor
	unpack() any
	// canWait is true if nothing is owed to the object, as far as it shows.
	canWait() bool
}

func (p *packed[T]) canWait() bool { return p.dormant }

func (p *packed[T]) unpack() any {
	p.mu.Lock()
	defer p.mu.Unlock()
	if whole := p.whole.Value(); whole != nil {
		return whole
	}
	whole := new(T)
	encoded, err := p.dictionary.words.Decode(nil, p.data)
	if err == nil {
		err = p.dictionary.decode(whole, encoded)
	}
	if err != nil {
		panic(fmt.Errorf("unpacking %T: %w", whole, err))
	}
	p.whole = weak.Make(whole)
	return whole
}

// GetObjectMeta has what an informer reads by itself.
func (p *packed[T]) GetObjectMeta() metav1.Object {
	return &metav1.ObjectMeta{Namespace: p.namespace, Name: p.name, ResourceVersion: p.resourceVersion}
}

func (*packed[T]) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }

// DeepCopyObject makes no copy, as nothing changes one.
func (p *packed[T]) DeepCopyObject() runtime.Object { return p }

// unpack takes anything that an informer holds or hands on.
func unpack(object any) any {
	switch object := object.(type) {
	case unpacker:
		return object.unpack()
	case cache.DeletedFinalStateUnknown:
		return cache.DeletedFinalStateUnknown{Key: object.Key, Obj: unpack(object.Obj)}
	}
	return object
}

// Unpack returns the whole of what Pack has returned. Nobody may change that.
func Unpack(object runtime.Object) runtime.Object {
	return unpack(object).(runtime.Object)
}
