package host

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// Followed is a kind that is watched outside the manager's cache, which no pass begins without:
// a manager that cannot list it must still stop runs, and say why it starts none.
type Followed struct {
	Kind client.Object
	List client.ObjectList
	// AlsoIn is a namespace beside the manager's own, or empty.
	AlsoIn  string
	Handler handler.EventHandler
	// OnDoubt, if there is one, is called when the watch of a namespace, or of all, begins to fail.
	OnDoubt func(namespace string)
}

// Followers are by namespace. That of all has the empty name.
type Followers map[string]*follower

// Follow watches the kind once the controller has started.
func (h *Host) Follow(what Followed) (Followers, error) {
	mgr := h.Manager
	api, err := client.NewWithWatch(mgr.GetConfig(), client.Options{HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper()})
	if err != nil {
		return nil, fmt.Errorf("making a client: %w", err)
	}
	namespaces := sets.New(h.Namespaces...)
	if len(namespaces) == 0 {
		namespaces.Insert(metav1.NamespaceAll)
	} else if what.AlsoIn != "" {
		namespaces.Insert(what.AlsoIn)
	}
	all := Followers{}
	for namespace := range namespaces {
		f, err := newFollower(api, what, namespace)
		if err != nil {
			return nil, err
		}
		all[namespace] = f
		h.Watches.WatchesRawSource(&source.Informer{Informer: f, Handler: what.Handler})
		h.OnStart(func(ctx context.Context) { go f.RunWithContext(ctx) })
	}
	return all, nil
}

// Cache is nil for a namespace that is not being watched just now. It has an index by namespace.
func (all Followers) Cache(namespace string) toolscache.Indexer {
	f := cmp.Or(all[metav1.NamespaceAll], all[namespace])
	if f == nil || !f.HasSynced() || f.failing.Load() {
		return nil
	}
	return f.GetIndexer()
}

type follower struct {
	toolscache.SharedIndexInformer
	// failing is true from a call that fails until one works.
	failing atomic.Bool
}

func newFollower(api client.WithWatch, what Followed, namespace string) (*follower, error) {
	f := &follower{}
	noting := func(err error) error {
		if wasFailing := f.failing.Swap(err != nil); err != nil && !wasFailing && what.OnDoubt != nil {
			what.OnDoubt(namespace)
		}
		return err
	}
	source := &toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			list := what.List.DeepCopyObject().(client.ObjectList)
			if err := api.List(ctx, list, &client.ListOptions{Namespace: namespace, Limit: options.Limit, Continue: options.Continue, Raw: &options}); err != nil {
				return nil, noting(err)
			}
			return list, nil
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			changes, err := api.Watch(ctx, what.List, &client.ListOptions{Namespace: namespace, Raw: &options})
			return changes, noting(err)
		},
	}
	f.SharedIndexInformer = toolscache.NewSharedIndexInformer(source, what.Kind, 0, toolscache.Indexers{toolscache.NamespaceIndex: toolscache.MetaNamespaceIndexFunc})
	return f, f.SetTransform(func(stored any) (any, error) {
		object := stored.(client.Object)
		object.SetManagedFields(nil)
		object.SetAnnotations(nil)
		object.SetLabels(nil)
		return object, nil
	})
}
