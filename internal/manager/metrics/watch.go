package metrics

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// onEach passes on each state of every object of a kind, and the name of one that goes.
func onEach[Object client.Object](ctx context.Context, objects cache.Informers, kind Object, see func(Object), forget func(toolscache.ObjectName)) error {
	informer, err := objects.GetInformer(ctx, kind)
	if err != nil {
		return err
	}
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { see(object.(Object)) },
		UpdateFunc: func(_, after any) { see(after.(Object)) },
		DeleteFunc: func(object any) {
			name, _ := toolscache.DeletionHandlingObjectToName(object) // Each of our kinds has one.
			forget(name)
		},
	})
	return err
}

// offer has the gauges served until ctx ends.
func offer(ctx context.Context, gauges prometheus.Collector) error {
	if err := metrics.Registry.Register(gauges); err != nil {
		return err
	}
	<-ctx.Done()
	metrics.Registry.Unregister(gauges)
	return nil
}
