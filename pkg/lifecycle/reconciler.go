package lifecycle

import (
	"sync"
	"time"

	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

type reconciler struct {
	cluster  effect.Cluster
	settings snapshot.Settings
	points   *decide.Points
	machine  *machine.Machine
	memory   memory
	lanes    lanes
	// servingSince is the time of its first call.
	servingSince func() time.Time
	shard        *shard
}

func newReconciler(settings snapshot.Settings, cluster effect.Cluster, concurrency int) *reconciler {
	points := features.Points()
	cluster.Services = points.Services
	return &reconciler{
		cluster: cluster, settings: settings, points: points, machine: machine.New(points), lanes: newLanes(concurrency),
		servingSince: sync.OnceValue(cluster.Now),
	}
}
