package lifecycle

import (
	"github.com/runengine/runengine/pkg/lifecycle/internal/delivery"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

type reconciler struct {
	cluster     effect.Cluster
	settings    snapshot.Settings
	memory      memory
	inspections inspections
	lanes       lanes
	deliverer   deliverer
}

func newReconciler(settings snapshot.Settings, cluster effect.Cluster, workers int) *reconciler {
	r := &reconciler{cluster: cluster, settings: settings, lanes: newLanes(workers), deliverer: delivery.New(nil, cluster.Recorder)}
	r.cluster.Inspect, r.cluster.LockTurns = r.inspections.request, &effect.LockTurns{}
	return r
}
