//go:build e2e

package soak

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// follow reads the engine until it is done, which is asked with nil once it is gone. The timeout is for each state and
// not for all of them, as a run may wait for its lock through several others, and through any number of faults.
// A state that comes back is no progress.
func (s *soak) follow(ctx context.Context, key client.ObjectKey, done func(*v1alpha1.RunEngine) bool) error {
	seen, finished := sets.New[string](), false
	for !finished {
		if err := expect.Poll(ctx, key.Name+" to move", func() error {
			engine := &v1alpha1.RunEngine{}
			if err := s.Get(ctx, key, engine); err != nil {
				finished = client.IgnoreNotFound(err) == nil && done(nil)
				return expect.That(finished, "%w", err)
			}
			status := &engine.Status
			state := fmt.Sprintf("run %d is %s/%s: %s", status.Run, status.Phase, status.Reason, status.Message)
			isNew := !seen.Has(state)
			seen.Insert(state)
			finished = done(engine)
			return expect.That(finished || isNew, "%s", state)
		}); err != nil {
			return err
		}
	}
	return nil
}
