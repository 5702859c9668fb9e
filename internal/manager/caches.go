package manager

import (
	"fmt"
	"net/http"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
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
