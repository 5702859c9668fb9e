package readiness

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"

	inspector "github.com/runengine/runengine/internal/manager/readiness"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

const inspectionsAtOnce = 8

// inspections run outside the passes, and wake the engine with each result.
type inspections struct {
	inspector *inspector.Inspector
	queue     workqueue.TypedInterface[types.NamespacedName]
	wanted    host.PerEngine[[]*corev1.Pod]
	results   host.PerEngine[inspection]
}

func inspectionsOf(cluster *effect.Cluster) *inspections {
	return snapshot.Edit[inspections](&cluster.Services)
}

func setUp(h *host.Host) (err error) {
	in := inspectionsOf(h.Cluster)
	in.queue = workqueue.NewTyped[types.NamespacedName]()
	in.inspector, err = inspector.NewInspector(h.Manager.GetConfig())
	h.OnStart(func(ctx context.Context) {
		for range inspectionsAtOnce {
			go in.serve(ctx, h.Cluster.Wake)
		}
		context.AfterFunc(ctx, in.queue.ShutDown)
	})
	return err
}

func observe(_ context.Context, p *effect.Pass) error {
	if p.Engine.Spec.InspectReadiness && !p.Engine.Status.Phase.Final() {
		*snapshot.Edit[inspection](&p.Parts) = inspectionsOf(p.Cluster).results.Get(p.Key)
	}
	return nil
}

func forget(p *effect.Pass) {
	if p.Engine == nil || p.Engine.Status.Phase.Final() {
		inspectionsOf(p.Cluster).results.Forget(p.Key)
	}
}

// inspect asks the pods why their probes fail. The answers come in a later pass.
type inspect struct{ pods []*corev1.Pod }

func (e inspect) Apply(_ context.Context, p *effect.Pass) error {
	in := inspectionsOf(p.Cluster)
	in.wanted.Set(p.Key, e.pods)
	in.queue.Add(p.Key)
	return nil
}

func (in *inspections) serve(ctx context.Context, wake func(types.NamespacedName)) {
	for engine, closed := in.queue.Get(); !closed; engine, closed = in.queue.Get() {
		if pods := in.wanted.Get(engine); pods != nil {
			byPod := map[types.UID]string{}
			for _, pod := range pods {
				byPod[pod.UID] = in.inspector.Inspect(ctx, pod, diagnose.UnreadyContainer(pod))
			}
			// This also drops what was asked for during the round.
			in.wanted.Forget(engine)
			in.results.Set(engine, inspection{time.Now(), byPod})
		}
		in.queue.Done(engine)
		wake(engine)
	}
}
