package lock

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// allEngines reads from the cache, but does not take another manager's engine for gone.
func allEngines(c *effect.Cluster) client.Reader {
	if c.Sharded {
		return cacheThenLive{c.Client, c.Live}
	}
	return c.Client
}

type cacheThenLive struct {
	client.Reader
	live client.Reader
}

func (r cacheThenLive) Get(ctx context.Context, key client.ObjectKey, object client.Object, opts ...client.GetOption) error {
	if err := r.Reader.Get(ctx, key, object, opts...); !apierrors.IsNotFound(err) {
		return err
	}
	return r.live.Get(ctx, key, object, opts...)
}
