//go:build e2e

package soak

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// patience is how long a user watches one state before the faults are held.
const patience = time.Minute

// follow reads the engine until it is done, which is asked with nil once it is gone. The timeout is for each state and
// not for all of them, as a run may wait for its lock through several others, and through any number of faults.
// A state that comes back is no progress.
func (s *soak) follow(ctx context.Context, key client.ObjectKey, done func(*v1alpha1.RunEngine) bool) error {
	seen, finished := sets.New[string](), false
	for !finished {
		if err := s.poll(ctx, key.Name+" to move", func() error {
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

// poll fails only if the wait also outlasts a time with no new fault. On a slow machine,
// each leader may else be killed before it has done anything, which breaks no promise.
func (s *soak) poll(ctx context.Context, what string, check func() error) error {
	underFaults, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if expect.Poll(underFaults, what, check) == nil {
		return nil
	}
	s.impatient.Add(1)
	defer s.impatient.Add(-1)
	return expect.Poll(ctx, what, check)
}

// awaitPatience reports whether any user had run out of it.
func (s *soak) awaitPatience(ctx context.Context) (waited bool) {
	for ; s.impatient.Load() > 0 && ctx.Err() == nil; waited = true {
		time.Sleep(time.Second)
	}
	return waited
}
