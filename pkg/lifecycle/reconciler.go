package lifecycle

import (
	"slices"
	"sync"
	"time"

	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Reconciler makes the passes of all engines.
type Reconciler struct {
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

// NewReconciler is for a cluster that is not a manager's; Setup is for one that is. The cluster's services go before the features' own.
func NewReconciler(opts Options, cluster effect.Cluster) (*Reconciler, error) {
	settings, err := opts.settings()
	points := features.Points()
	cluster.Services = slices.Concat(cluster.Services, points.Services)
	return &Reconciler{
		cluster: cluster, settings: settings, points: points, machine: machine.New(points), lanes: newLanes(opts.concurrency()),
		servingSince: sync.OnceValue(cluster.Now),
	}, err
}
