package ttl

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// deleted is true once the pass has deleted its engine.
type deleted bool

// deleteEngine deletes the engine, unless it has changed.
type deleteEngine struct{}

func (deleteEngine) Apply(ctx context.Context, p *effect.Pass) error {
	unchanged := client.Preconditions{UID: &p.Engine.UID, ResourceVersion: &p.Engine.ResourceVersion}
	if err := p.Client.Delete(ctx, p.Engine.DeepCopy(), unchanged); err != nil {
		return fmt.Errorf("deleting the expired engine: %w", err)
	}
	*snapshot.Edit[deleted](&p.Parts) = true
	return nil
}
