package lifecycle

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/internal/manager/readiness"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

const inspectionWorkers = 8

// inspections runs readiness inspections off the reconcile path, and wakes the engine with each result.
type inspections struct {
	inspector *readiness.Inspector
	queue     workqueue.TypedInterface[types.NamespacedName]
	wanted    perEngine[[]*corev1.Pod]
	results   perEngine[snapshot.Inspection]
}

func (in *inspections) request(engine types.NamespacedName, pods []*corev1.Pod) {
	in.wanted.set(engine, pods)
	in.queue.Add(engine)
}

// start makes inspections a source of the controller's.
func (in *inspections) start(ctx context.Context, engines workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	for range inspectionWorkers {
		go func() {
			for engine, closed := in.queue.Get(); !closed; engine, closed = in.queue.Get() {
				in.inspect(ctx, engine)
				in.queue.Done(engine)
				engines.Add(reconcile.Request{NamespacedName: engine})
			}
		}()
	}
	context.AfterFunc(ctx, in.queue.ShutDown)
	return nil
}

func (in *inspections) inspect(ctx context.Context, engine types.NamespacedName) {
	pods := in.wanted.get(engine)
	if pods == nil {
		return
	}
	byPod := map[types.UID]string{}
	for _, pod := range pods {
		byPod[pod.UID] = in.inspector.Inspect(ctx, pod, diagnose.UnreadyContainer(pod))
	}
	// This also drops the requests that came during the round.
	in.wanted.forget(engine)
	in.results.set(engine, snapshot.Inspection{Time: time.Now(), ByPod: byPod})
}
