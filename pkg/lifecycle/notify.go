package lifecycle

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/pkg/lifecycle/internal/delivery"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// setUpDelivery returns the source that wakes an engine when there is news of its notifications.
func (r *reconciler) setUpDelivery(all []sinks.Sink) source.Source {
	d := delivery.New(all, r.cluster.Recorder)
	r.deliverer = d
	return source.Func(func(ctx context.Context, engines queue) error {
		d.Start(ctx, func(engine types.NamespacedName) { engines.Add(reconcile.Request{NamespacedName: engine}) })
		return nil
	})
}

// handOverNotifications follows each pass, and goes by what is stored. It takes the cache's requests, so
// that the deliverer remembers one that it is done with until no later pass can find it unmarked.
func (r *reconciler) handOverNotifications(key types.NamespacedName, pass *effect.Pass) {
	if pass.Engine == nil {
		r.deliverer.Orphan(key)
		return
	}
	r.deliverer.Sync(pass.Engine, notification.Owed(pass.Engine, pass.Requests))
}

func sinkNamespaces(all []sinks.Sink) snapshot.SinkNamespaces {
	namespaces := snapshot.SinkNamespaces{}
	for _, sink := range all {
		namespaces[sink.Name] = sink.Namespaces
	}
	return namespaces
}
