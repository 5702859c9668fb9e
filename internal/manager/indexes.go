package manager

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	toolscache "k8s.io/client-go/tools/cache"
)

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
