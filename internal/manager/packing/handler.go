package packing

import (
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/client-go/tools/cache"
)

// Catching up rests five times as long as it works, which leaves the processors to new runs.
const catchUpBatch, catchUpRest = 50, 5

// handler hands on whole objects, one at a time and in order for each. Those of the initial list that can wait
// come after the handler has synced: a controller starts only then, and unpacking many takes a while.
type handler struct {
	next cache.ResourceEventHandler

	// handing is held for each call of next.
	handing sync.Mutex
	mu      sync.Mutex
	// putOff is nil unless catchUp runs.
	putOff map[cache.ObjectName]unpacker
}

func (h *handler) OnAdd(object any, inInitialList bool) {
	if packed, isPacked := object.(unpacker); isPacked && inInitialList && packed.canWait() {
		h.addLater(packed)
		return
	}
	h.handing.Lock()
	defer h.handing.Unlock()
	h.next.OnAdd(unpack(object), inInitialList)
}

func (h *handler) OnUpdate(before, after any) {
	// A new list brings every object again.
	was, wasPacked := before.(unpacker)
	if is, isPacked := after.(unpacker); wasPacked && isPacked && was.GetObjectMeta().GetResourceVersion() == is.GetObjectMeta().GetResourceVersion() {
		return
	}
	h.handing.Lock()
	defer h.handing.Unlock()
	h.addIfPutOff(nameOf(before))
	h.next.OnUpdate(unpack(before), unpack(after))
}

func (h *handler) OnDelete(object any) {
	h.handing.Lock()
	defer h.handing.Unlock()
	h.addIfPutOff(nameOf(object))
	h.next.OnDelete(unpack(object))
}

func (h *handler) addLater(packed unpacker) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.putOff == nil {
		h.putOff = map[cache.ObjectName]unpacker{}
		go h.catchUp()
	}
	h.putOff[nameOf(packed)] = packed
}

func (h *handler) catchUp() {
	for names := h.namesPutOff(); len(names) > 0; names = h.namesPutOff() {
		for batch := range slices.Chunk(names, catchUpBatch) {
			began := time.Now()
			for _, name := range batch {
				h.handing.Lock()
				h.addIfPutOff(name)
				h.handing.Unlock()
			}
			if len(batch) == catchUpBatch {
				time.Sleep(catchUpRest * time.Since(began))
			}
		}
	}
}

// namesPutOff ends the catching up if there are none.
func (h *handler) namesPutOff() []cache.ObjectName {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.putOff) == 0 {
		h.putOff = nil
	}
	return slices.Collect(maps.Keys(h.putOff))
}

func (h *handler) addIfPutOff(name cache.ObjectName) {
	h.mu.Lock()
	packed := h.putOff[name]
	delete(h.putOff, name)
	h.mu.Unlock()
	if packed != nil {
		h.next.OnAdd(packed.unpack(), true)
	}
}

func nameOf(object any) cache.ObjectName {
	name, _ := cache.DeletionHandlingObjectToName(object) // All that an informer holds has one.
	return name
}
