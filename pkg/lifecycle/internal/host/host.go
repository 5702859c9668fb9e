// Package host is what a feature's watches and goroutines plug into.
package host

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Host is a manager that has not started.
type Host struct {
	// Context lasts as long as the manager.
	Context  context.Context
	Manager  manager.Manager
	Cluster  *effect.Cluster
	Settings snapshot.Settings
	// Watches are those of the controller of engines.
	Watches *builder.Builder
	// Namespaces are the manager's, or empty for all. Concurrency is how many passes it makes at once.
	Namespaces  []string
	Concurrency int
	// Lacks reports whether the engine may be another manager's.
	Lacks func(context.Context, types.NamespacedName) bool
}

// OnStart calls start, which must not block, before the first pass.
func (h *Host) OnStart(start func(context.Context)) {
	h.Watches.WatchesRawSource(source.Func(func(ctx context.Context, _ Queue) error {
		start(ctx)
		return nil
	}))
}

// An Observer reads from the cache or from memory, and makes no call.
type Observer func(context.Context, *effect.Pass) error

// Index is one of the cache's.
type Index struct {
	Kind client.Object
	Name string
	Keys client.IndexerFunc
}

// IndexOf leaves out the objects whose key is empty.
func IndexOf[T client.Object](kind T, name string, key func(T) string) Index {
	return Index{kind, name, func(object client.Object) []string {
		if typed, ok := object.(T); ok && key(typed) != "" {
			return []string{key(typed)}
		}
		return nil
	}}
}
