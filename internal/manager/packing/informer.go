package packing

import (
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"
)

// Informer packs what its transform returns. Its lists may have objects that the packer has packed already.
func Informer(inner cache.SharedIndexInformer, packer *Packer) cache.SharedIndexInformer {
	return informer{inner, packer}
}

type informer struct {
	cache.SharedIndexInformer
	packer *Packer
}

func (i informer) SetTransform(transform cache.TransformFunc) error {
	return i.SharedIndexInformer.SetTransform(func(object any) (_ any, err error) {
		if _, isPacked := object.(unpacker); isPacked {
			return object, nil
		}
		object, err = transform(object)
		if err != nil {
			return nil, err
		}
		return i.packer.Pack(object.(runtime.Object)), nil
	})
}

func (i informer) AddIndexers(indexers cache.Indexers) error {
	unpacking := cache.Indexers{}
	for name, keysOf := range indexers {
		unpacking[name] = func(object any) ([]string, error) { return keysOf(unpack(object)) }
	}
	return i.SharedIndexInformer.AddIndexers(unpacking)
}

func (i informer) AddEventHandler(next cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error) {
	return i.AddEventHandlerWithOptions(next, cache.HandlerOptions{})
}

func (i informer) AddEventHandlerWithResyncPeriod(next cache.ResourceEventHandler, period time.Duration) (cache.ResourceEventHandlerRegistration, error) {
	return i.AddEventHandlerWithOptions(next, cache.HandlerOptions{ResyncPeriod: &period})
}

func (i informer) AddEventHandlerWithOptions(next cache.ResourceEventHandler, opts cache.HandlerOptions) (cache.ResourceEventHandlerRegistration, error) {
	return i.SharedIndexInformer.AddEventHandlerWithOptions(&handler{next: next}, opts)
}

func (i informer) GetStore() cache.Store { return i.GetIndexer() }

func (i informer) GetIndexer() cache.Indexer { return indexer{i.SharedIndexInformer.GetIndexer()} }

type indexer struct{ cache.Indexer }

func (i indexer) List() []any { return unpackAll(i.Indexer.List()) }

func (i indexer) Get(like any) (any, bool, error) {
	object, found, err := i.Indexer.Get(like)
	return unpack(object), found, err
}

func (i indexer) GetByKey(key string) (any, bool, error) {
	object, found, err := i.Indexer.GetByKey(key)
	return unpack(object), found, err
}

func (i indexer) Index(name string, like any) ([]any, error) {
	objects, err := i.Indexer.Index(name, like)
	return unpackAll(objects), err
}

func (i indexer) ByIndex(name, value string) ([]any, error) {
	objects, err := i.Indexer.ByIndex(name, value)
	return unpackAll(objects), err
}

func unpackAll(objects []any) []any {
	for i, object := range objects {
		objects[i] = unpack(object)
	}
	return objects
}
