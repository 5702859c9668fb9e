package lifecycle

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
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
	// servingSince is the time of its first call.
	servingSince func() time.Time
	// crowded is true when the passes under way slow each other down.
	crowded   func() bool
	deliverer deliverer
	shard     *shard
}

// deliverer sends notifications outside the workers. The package delivery has the one that is not a test's.
type deliverer interface {
	Sync(engine *v1alpha1.RunEngine, owed []v1alpha1.Notification)
	Orphan(engine types.NamespacedName)
	Progress(engine types.NamespacedName) snapshot.Deliveries
}

func newReconciler(settings snapshot.Settings, cluster effect.Cluster, workers int) *reconciler {
	r := &reconciler{cluster: cluster, settings: settings, lanes: newLanes(workers), deliverer: delivery.New(nil, cluster.Recorder)}
	r.servingSince = sync.OnceValue(cluster.Now)
	r.crowded = func() bool { return false }
	r.cluster.Inspect, r.cluster.LockTurns, r.cluster.RecordTurns = r.inspections.request, &effect.LockTurns{}, effect.NewRecordTurns()
	return r
}
