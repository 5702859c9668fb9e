package manager

import (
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
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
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
