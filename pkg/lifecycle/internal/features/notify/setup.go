package notify

import (
	"context"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify/delivery"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Services are the feature's. A test may replace them before the first pass.
type Services struct{ Deliverer Deliverer }

// Deliverer sends notifications outside the passes. The package delivery has the one that is not a test's.
type Deliverer interface {
	Sync(engine *v1alpha1.RunEngine, owed []v1alpha1.Notification)
	Orphan(engine types.NamespacedName)
	Progress(engine types.NamespacedName) delivery.Deliveries
}

func setUp(h *host.Host) error {
	deliverer := delivery.New(h.Settings.Sinks, h.Cluster.Recorder)
	snapshot.Edit[Services](&h.Cluster.Services).Deliverer = deliverer
	h.OnStart(func(ctx context.Context) { deliverer.Start(ctx, h.Cluster.Wake) })
	return nil
}

func observe(_ context.Context, p *effect.Pass) error {
	if progress := snapshot.Get[Services](p.Services).Deliverer.Progress(p.Key); progress != nil {
		*snapshot.Edit[delivery.Deliveries](&p.Parts) = progress
	}
	return nil
}

// handOver goes by what is stored. It takes the cache's requests, so that the deliverer
// remembers one that it is done with until no later pass can find it unmarked.
func handOver(p *effect.Pass) {
	if deliverer := snapshot.Get[Services](p.Services).Deliverer; p.Engine == nil {
		deliverer.Orphan(p.Key)
	} else {
		deliverer.Sync(p.Engine, notification.Owed(p.Engine, p.Requests))
	}
}
