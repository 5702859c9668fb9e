package manager

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/packing"
	"github.com/runengine/runengine/internal/manager/trim"
)

func cacheOptions(restConfig *rest.Config, namespaces []string) (cache.Options, error) {
	ofAnyRun, err := labels.Parse(v1alpha1.LabelEngineUID)
	if err != nil {
		return cache.Options{}, fmt.Errorf("building the cache's selector: %w", err)
	}
	transport, err := rest.TransportFor(restConfig)
	if err != nil {
		return cache.Options{}, fmt.Errorf("building the cache's client: %w", err)
	}
	watched := labels.SelectorFromSet(labels.Set{v1alpha1.LabelWatch: "true"})
	caches := cache.Options{
		// Every wait has its own watch or timer, so a resync would only poll.
		SyncPeriod:       new(time.Duration(0)),
		DefaultTransform: func(object any) (any, error) { return trim.Object(object.(runtime.Object)), nil },
		NewInformer:      newInformer,
		HTTPClient:       &http.Client{Transport: streamLists{transport}},
		ByObject: map[client.Object]cache.ByObject{
			&corev1.Pod{}:       {Label: ofAnyRun},
			&batchv1.Job{}:      {Label: ofAnyRun},
			&corev1.ConfigMap{}: {Label: watched},
			&corev1.Secret{}:    {Label: watched},
		},
	}
	if len(namespaces) > 0 {
		caches.DefaultNamespaces = map[string]cache.Config{}
		for _, namespace := range namespaces {
			caches.DefaultNamespaces[namespace] = cache.Config{}
		}
	}
	return caches, nil
}

// namespacedIndexes serves a list by a field only within a namespace. controller-runtime adds a key
// across namespaces for each value, at a quarter of the cache's size. That stays only for a value of the
// form NAMESPACE/NAME, such as a lock that engines of any namespace may hold.
type namespacedIndexes struct{ toolscache.SharedIndexInformer }

func (n namespacedIndexes) AddIndexers(indexers toolscache.Indexers) error {
	namespaced := toolscache.Indexers{}
	for name, keysOf := range indexers {
		namespaced[name] = func(object any) ([]string, error) {
			keys, err := keysOf(object)
			prefix := object.(metav1.Object).GetNamespace() + "/"
			return slices.DeleteFunc(keys, func(key string) bool { return !strings.HasPrefix(key, prefix) && strings.Count(key, "/") == 1 }), err
		}
	}
	return n.SharedIndexInformer.AddIndexers(namespaced)
}

// AddJobCache gives a manager a cache of the Jobs that name it in managedBy, trimmed. No
// selector finds those, so it is sent every Job, and drops the others as they arrive.
func AddJobCache(mgr manager.Manager, namespaces []string) (cache.Cache, error) {
	opts, err := cacheOptions(mgr.GetConfig(), namespaces)
	if err != nil {
		return nil, err
	}
	opts.Scheme, opts.Mapper, opts.ByObject, opts.NewInformer = mgr.GetScheme(), mgr.GetRESTMapper(), nil, newJobInformer
	jobs, err := cache.New(mgr.GetConfig(), opts)
	if err != nil {
		return nil, fmt.Errorf("building the cache of Jobs: %w", err)
	}
	return jobs, mgr.Add(jobs)
}

// manages reports whether the object is a Job that names this manager. That never changes.
func manages(object runtime.Object) bool {
	job, ok := object.(*batchv1.Job)
	return ok && ptr.Deref(job.Spec.ManagedBy, "") == v1alpha1.JobManager
}

func newJobInformer(source toolscache.ListerWatcher, kind runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	managed := streamed(source, kind, manages, &packing.Packer{})
	watchAll := managed.WatchFuncWithContext
	managed.WatchFuncWithContext = func(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
		all, err := watchAll(ctx, opts)
		if err != nil {
			return nil, err
		}
		return onlyManaged(all), nil
	}
	return toolscache.NewSharedIndexInformer(managed, kind, resync, indexers)
}

// onlyManaged is not watch.Filter, whose goroutine stays for good if it is stopped with an event in hand.
func onlyManaged(all watch.Interface) watch.Interface {
	events := make(chan watch.Event)
	managed := watch.NewProxyWatcher(events)
	go func() {
		defer close(events)
		defer all.Stop()
		for {
			select {
			case <-managed.StopChan():
				return
			case event, open := <-all.ResultChan():
				if !open {
					return
				}
				if event.Type != watch.Bookmark && event.Type != watch.Error && !manages(event.Object) {
					continue
				}
				select {
				case events <- event:
				case <-managed.StopChan():
				}
			}
		}
	}()
	return managed
}
