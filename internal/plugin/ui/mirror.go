package ui

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/follow"
)

const (
	objectsInFirstPage = 100
	// callTimeout limits a small request, so that a cluster that does not answer is soon noticed.
	callTimeout = 5 * time.Second
	readTimeout = time.Minute
	// A refusal is asked about less often than an outage.
	outageDelay  = time.Second
	refusalDelay = 5 * time.Second
)

// mirrorState is how far a mirror can be trusted.
type mirrorState struct {
	// complete is true once a whole list has been read. The objects stay through an outage.
	complete bool
	// namespace is the one that is mirrored, or empty for all.
	namespace string
	err       error
}

// mirror has all objects of one kind, which its readers must not change. An informer would hide an outage, and could not narrow its scope.
type mirror[Object metav1.Object, List runtime.Object] struct {
	in       func(namespace string) follow.ListerWatcher[List]
	selector string
	// trim drops what no page shows.
	trim    func(Object)
	changes *atomic.Uint64

	mu      sync.RWMutex
	objects map[types.NamespacedName]Object
	state   mirrorState
}

func (m *mirror[Object, List]) all() ([]Object, mirrorState) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.Collect(maps.Values(m.objects)), m.state
}

func (m *mirror[Object, List]) get(key types.NamespacedName) (object Object, found bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	object, found = m.objects[key]
	return object, found
}

func (m *mirror[Object, List]) failure() error {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.state.err
}

func (m *mirror[Object, List]) update(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
	m.changes.Add(1)
}

// keepCurrent mirrors the first of the namespaces that the caller may list, until the context ends.
func (m *mirror[Object, List]) keepCurrent(ctx context.Context, namespaces []string) {
	for ctx.Err() == nil {
		var err error
		for _, namespace := range namespaces {
			if err = m.listAndWatch(ctx, namespace); !apierrors.IsForbidden(err) {
				break
			}
		}
		delay := refusalDelay
		switch {
		case err == nil:
		case apierrors.IsResourceExpired(err) || apierrors.IsGone(err):
			delay = outageDelay
		case isOutage(err):
			delay = outageDelay
			m.update(func() { m.state.err = err })
		default:
			m.update(func() { m.objects, m.state = nil, mirrorState{err: err} })
		}
		pause(ctx, delay)
	}
}

// isOutage counts credentials that have expired, since the kubeconfig's helper may renew them.
func isOutage(err error) bool {
	return err != nil && (follow.IsTransient(err) || apierrors.IsUnauthorized(err))
}

func pause(ctx context.Context, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
}

// listAndWatch returns nil if the caller may list but not watch, which leaves listing again.
func (m *mirror[Object, List]) listAndWatch(ctx context.Context, namespace string) error {
	client := m.in(namespace)
	if m.failure() != nil {
		if err := probe(ctx, client); err != nil {
			return err
		}
	}
	version, err := m.list(ctx, client, namespace)
	options := metav1.ListOptions{FieldSelector: m.selector, ResourceVersion: version}
	for err == nil {
		if err = follow.WatchOnce(ctx, client, &options, m.apply); apierrors.IsForbidden(err) {
			return nil
		}
		// The client reports a watch that could not connect as one that has closed.
		if pause(ctx, outageDelay/10); err == nil {
			err = probe(ctx, client)
		}
	}
	return err
}

func probe[List runtime.Object](ctx context.Context, client follow.ListerWatcher[List]) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := client.List(ctx, metav1.ListOptions{Limit: 1})
	return err
}

// list asks for a first page, to have something to show. If there is more, it takes all from the API server's
// cache, where each further page would be decoded from storage. The watch makes up for a cache that lags.
func (m *mirror[Object, List]) list(ctx context.Context, client follow.ListerWatcher[List], namespace string) (version string, _ error) {
	listed, err := m.replace(ctx, client, namespace, metav1.ListOptions{FieldSelector: m.selector, Limit: objectsInFirstPage})
	if err == nil && listed.GetContinue() != "" {
		listed, err = m.replace(ctx, client, namespace, metav1.ListOptions{FieldSelector: m.selector, ResourceVersion: "0"})
	}
	if err != nil {
		return "", err
	}
	return listed.GetResourceVersion(), nil
}

// replace never puts a part of a list in place of a whole one.
func (m *mirror[Object, List]) replace(ctx context.Context, client follow.ListerWatcher[List], namespace string, options metav1.ListOptions) (metav1.ListInterface, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	list, err := client.List(ctx, options)
	if err != nil {
		return nil, err
	}
	objects := map[types.NamespacedName]Object{}
	listed, err := meta.ListAccessor(list)
	if err == nil {
		err = meta.EachListItemWithAlloc(list, func(item runtime.Object) error {
			object := m.trimmed(item)
			objects[keyOf(object)] = object
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	m.update(func() {
		if whole := listed.GetContinue() == ""; whole || !m.state.complete {
			m.objects, m.state = objects, mirrorState{complete: whole, namespace: namespace}
		}
	})
	return listed, nil
}

func (m *mirror[Object, List]) trimmed(item runtime.Object) Object {
	object := item.(Object)
	// When an object was last written tells whether a manager is late.
	var writes []metav1.ManagedFieldsEntry
	for _, entry := range object.GetManagedFields() {
		writes = append(writes, metav1.ManagedFieldsEntry{Time: entry.Time})
	}
	object.SetManagedFields(writes)
	maps.DeleteFunc(object.GetAnnotations(), func(key, _ string) bool { return !strings.HasPrefix(key, v1alpha1.GroupVersion.Group+"/") })
	if m.trim != nil {
		m.trim(object)
	}
	return object
}

func (m *mirror[Object, List]) apply(event watch.Event) {
	if event.Object == nil {
		return
	}
	object := m.trimmed(event.Object)
	m.update(func() {
		if event.Type == watch.Deleted {
			delete(m.objects, keyOf(object))
		} else {
			m.objects[keyOf(object)] = object
		}
	})
}

func keyOf(object metav1.Object) types.NamespacedName {
	return types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetName()}
}
