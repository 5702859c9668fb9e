package freeze

import (
	"context"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

// follower watches the freezes of one namespace, or of all. It is not in the manager's cache, which no pass
// begins without: a manager that cannot read freezes must still stop runs, and say why it starts none.
type follower struct {
	toolscache.SharedIndexInformer
	// failing is true from a call that fails until one works.
	failing atomic.Bool
}

// newFollower calls doubt when it begins to fail.
func newFollower(api client.WithWatch, namespace string, doubt func()) (*follower, error) {
	f := &follower{}
	noting := func(err error) error {
		if wasFailing := f.failing.Swap(err != nil); err != nil && !wasFailing {
			doubt()
		}
		return err
	}
	source := &toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			list := &v1alpha1.RunFreezeList{}
			if err := api.List(ctx, list, &client.ListOptions{Namespace: namespace, Limit: options.Limit, Continue: options.Continue, Raw: &options}); err != nil {
				return nil, noting(err)
			}
			return list, nil
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			changes, err := api.Watch(ctx, &v1alpha1.RunFreezeList{}, &client.ListOptions{Namespace: namespace, Raw: &options})
			return changes, noting(err)
		},
	}
	f.SharedIndexInformer = toolscache.NewSharedIndexInformer(source, &v1alpha1.RunFreeze{}, 0, toolscache.Indexers{toolscache.NamespaceIndex: toolscache.MetaNamespaceIndexFunc})
	return f, f.SetTransform(func(object any) (any, error) {
		whole := object.(*v1alpha1.RunFreeze)
		return &v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: whole.Namespace, Name: whole.Name, ResourceVersion: whole.ResourceVersion}, Spec: whole.Spec}, nil
	})
}

// followers are by namespace. That of all has the empty name.
type followers map[string]*follower

func (all followers) cached(namespace string) (freezes []v1alpha1.RunFreeze, watched bool) {
	f := all[metav1.NamespaceAll]
	if f == nil {
		f = all[namespace]
	}
	if f == nil || !f.HasSynced() || f.failing.Load() {
		return nil, false
	}
	found, err := f.GetIndexer().ByIndex(toolscache.NamespaceIndex, namespace)
	for _, object := range found {
		freezes = append(freezes, *object.(*v1alpha1.RunFreeze))
	}
	return freezes, err == nil
}
