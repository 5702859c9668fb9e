package freeze

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

func setUp(h *host.Host) error {
	followers, err := h.Follow(host.Followed{
		Kind: &v1alpha1.RunFreeze{}, List: &v1alpha1.RunFreezeList{}, AlsoIn: h.Settings.ClusterLockNamespace,
		Handler: Handler(h.Cluster.Client, h.Settings.ClusterLockNamespace),
		// A run that is held waits for the watch alone, and must now ask for itself.
		OnDoubt: func(namespace string) {
			for _, engine := range holdableBy(h.Context, h.Cluster.Client, h.Settings.ClusterLockNamespace, namespace) {
				h.Cluster.Wake(engine.NamespacedName)
			}
		},
	})
	if err != nil {
		return fmt.Errorf("following the freezes: %w", err)
	}
	snapshot.Edit[Services](&h.Cluster.Services).Cached = func(namespace string) (freezes []v1alpha1.RunFreeze, watched bool) {
		cache := followers.Cache(namespace)
		if cache == nil {
			return nil, false
		}
		found, err := cache.ByIndex(toolscache.NamespaceIndex, namespace)
		for _, object := range found {
			freezes = append(freezes, *object.(*v1alpha1.RunFreeze))
		}
		return freezes, err == nil
	}
	h.Watches.Watches(&v1alpha1.RunEngine{}, host.OnChange(func(ctx context.Context, before, after client.Object, q host.Queue) {
		was, _ := before.(*v1alpha1.RunEngine)
		if cronJob := heldFor(after.(*v1alpha1.RunEngine)); cronJob != "" && (was == nil || heldFor(was) == "") {
			for _, tick := range host.EnginesBy(ctx, h.Cluster.Client, after.GetNamespace(), indexOfHeldTicks.Name, cronJob) {
				q.Add(tick)
			}
		}
	}))
	return nil
}

// Handler gives a pass to each run that a freeze may hold.
func Handler(cache client.Reader, clusterNamespace string) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, freeze client.Object) []reconcile.Request {
		return holdableBy(ctx, cache, clusterNamespace, freeze.GetNamespace())
	})
}

// holdableBy takes the namespace of a freeze.
func holdableBy(ctx context.Context, cache client.Reader, clusterNamespace, namespace string) []reconcile.Request {
	if namespace == clusterNamespace {
		namespace = metav1.NamespaceAll
	}
	return host.EnginesBy(ctx, cache, namespace, indexOfHoldable.Name, holdable)
}
