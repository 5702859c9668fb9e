package series

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

var indexOfBlockers = host.IndexOf(&v1alpha1.RunEngine{}, "blocksSeries", enginestate.BlockedSeries)

func observe(ctx context.Context, p *effect.Pass) (err error) {
	if p.Engine.Spec.Job != nil && !p.Engine.Status.Phase.Final() && !enginestate.HadPod(&p.Engine.Status) {
		snapshot.Edit[blocker](&p.Parts).engine, err = firstBlocker(ctx, p, p.Client)
	}
	return err
}

// confirmBlocker is needed as a failure is for good, and the cache may not show an acknowledgement yet.
type confirmBlocker struct{}

func (confirmBlocker) Apply(ctx context.Context, p *effect.Pass) error {
	engine, err := firstBlocker(ctx, p, p.Live)
	if err == nil {
		*snapshot.Edit[blocker](&p.Parts) = blocker{engine, true}
	}
	return err
}

// firstBlocker looks only at those that the cache names.
func firstBlocker(ctx context.Context, p *effect.Pass, from client.Reader) (*v1alpha1.RunEngine, error) {
	series := enginestate.Series(p.Engine)
	for _, other := range host.EnginesBy(ctx, p.Client, p.Key.Namespace, indexOfBlockers.Name, series) {
		engine := &v1alpha1.RunEngine{}
		switch err := from.Get(ctx, other.NamespacedName, engine); {
		case client.IgnoreNotFound(err) != nil:
			return nil, fmt.Errorf("reading engine %s of the same series: %w", other.Name, err)
		case err == nil && engine.UID != p.Engine.UID && enginestate.BlockedSeries(engine) == series:
			return engine, nil
		}
	}
	return nil, nil
}
