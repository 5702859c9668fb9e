package page

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/avast/retry-go/v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

const (
	objectsInFirstPage = 100
	// callTimeout limits a small call, so that a cluster that does not answer is soon noticed.
	callTimeout = 5 * time.Second
	readTimeout = time.Minute
	// A refusal is asked about less often than an outage.
	outageDelay  = time.Second
	refusalDelay = 5 * time.Second
)

// errMayNotWatch leaves listing again.
var errMayNotWatch = errors.New("the caller may list, but not watch")

// mirrorState is how far a mirror can be trusted.
type mirrorState struct {
	// complete is true once a whole list has been read. The objects stay through an outage.
	complete bool
	// namespace is the one that is mirrored, or empty for all.
	namespace string
	err       error
}

// covers reports whether the mirror has all objects of that namespace.
func (s mirrorState) covers(namespace string) bool {
	return s.complete && (s.namespace == "" || s.namespace == namespace)
}

// mirror has all objects of one kind, which its readers must not change. An informer would hide an outage, and could not narrow its scope.
type mirror[Object describe.Object] struct {
	in func(namespace string) *cache.ListWatch
	// trim drops what no page shows.
	trim    func(Object)
	changes *atomic.Uint64
	// version counts its own changes.
	version atomic.Uint64

	mu      sync.RWMutex
	objects map[types.NamespacedName]Object
	state   mirrorState
}

func (m *mirror[Object]) all() ([]Object, mirrorState) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.Collect(maps.Values(m.objects)), m.state
}

func (m *mirror[Object]) get(key types.NamespacedName) (object Object, found bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	object, found = m.objects[key]
	return object, found
}

func (m *mirror[Object]) present() mirrorState {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.state
}

func (m *mirror[Object]) update(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
	m.version.Add(1)
	m.changes.Add(1)
}

// keepCurrent mirrors the first of the namespaces that the caller may list, until the context ends.
func (m *mirror[Object]) keepCurrent(ctx context.Context, namespaces []string) {
	delay := func(_ uint, err error, _ *retry.Config) time.Duration {
		if !errors.Is(err, errMayNotWatch) && (follow.IsExpired(err) || isOutage(err)) {
			return outageDelay
		}
		return refusalDelay
	}
	// It fails only with the context.
	_ = retry.Do(func() (err error) {
		for _, namespace := range namespaces {
			if err = m.listAndWatch(ctx, namespace); !apierrors.IsForbidden(err) {
				break
			}
		}
		switch {
		case errors.Is(err, errMayNotWatch), follow.IsExpired(err):
		case isOutage(err):
			m.update(func() { m.state.err = err })
		default:
			m.update(func() { m.objects, m.state = nil, mirrorState{err: err} })
		}
		return err
	}, retry.Context(ctx), retry.UntilSucceeded(), retry.DelayType(delay))
}

// isOutage counts credentials that have expired, since the kubeconfig's helper may renew them.
func isOutage(err error) bool {
	return err != nil && (follow.IsTransient(err) || apierrors.IsUnauthorized(err))
}

// listAndWatch ends only with an error.
func (m *mirror[Object]) listAndWatch(ctx context.Context, namespace string) error {
	source := m.in(namespace)
	probe := func() error {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		_, err := source.ListWithContext(ctx, metav1.ListOptions{Limit: 1})
		return err
	}
	if m.present().err != nil {
		if err := probe(); err != nil {
			return err
		}
	}
	// A first page gives something to show. The rest comes from the API server's cache, where each
	// further page would be decoded from storage. The watch makes up for a cache that lags.
	listed, err := m.replace(ctx, source, namespace, metav1.ListOptions{Limit: objectsInFirstPage})
	if err == nil && listed.GetContinue() != "" {
		listed, err = m.replace(ctx, source, namespace, metav1.ListOptions{ResourceVersion: "0"})
	}
	if err != nil {
		return err
	}
	resumes := false
	err = follow.WatchFrom(ctx, listed.GetResourceVersion(), func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
		// The client reports a watch that could not connect as one that has closed.
		if resumes {
			if err := probe(); err != nil {
				return nil, err
			}
		}
		resumes = true
		return source.WatchWithContext(ctx, options)
	}, m.apply)
	if apierrors.IsForbidden(err) {
		return errMayNotWatch
	}
	return err
}

// replace never puts a part of a list in place of a whole one.
func (m *mirror[Object]) replace(ctx context.Context, source *cache.ListWatch, namespace string, options metav1.ListOptions) (metav1.ListInterface, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	list, err := source.ListWithContext(ctx, options)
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

func (m *mirror[Object]) trimmed(item runtime.Object) Object {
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

func (m *mirror[Object]) apply(event watch.Event) {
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
