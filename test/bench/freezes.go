package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// heldFor is over a minute, so that any regular poll would show.
const heldFor = 70 * time.Second

// thawed times a burst, and then as many runs that a freeze has held.
func thawed(runs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		plain, err := a.complete(ctx, "plain", runs)
		if err != nil {
			return nil, err
		}
		freeze := &v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "bench"}, Spec: v1alpha1.RunFreezeSpec{Reason: "a benchmark"}}
		if err := a.Create(ctx, freeze); err != nil {
			return nil, err
		}

		var calls float64
		var successes []time.Time
		var lifted time.Time
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() (err error) {
			successes, err = a.awaitSuccesses(ctx, runs, func(i int) client.Object { return a.run(fmt.Sprint("held-", i), exitAtOnce) })
			return err
		})
		group.Go(func() (err error) {
			calls, err = callsWhileHeld(ctx, a, runs, v1alpha1.ReasonFrozen)
			if err != nil {
				return err
			}
			lifted = time.Now()
			return a.Delete(ctx, freeze)
		})
		if err := group.Wait(); err != nil {
			return nil, err
		}
		return figures{callsOfHeld: calls, afterThaw: successes[runs-1].Sub(lifted).Seconds(), burstBesideThaw: plain.Seconds()}, nil
	}
}

func callsWhileHeld(ctx context.Context, a *arena, runs int, reason v1alpha1.Reason) (float64, error) {
	if _, err := a.meter.settled(ctx); err != nil {
		return 0, err
	}
	if err := expect.Poll(ctx, "the runs to be held", func() error {
		var engines v1alpha1.RunEngineList
		err := a.List(ctx, &engines, client.InNamespace(namespace))
		held := slices.DeleteFunc(engines.Items, func(e v1alpha1.RunEngine) bool { return e.Status.Reason != reason })
		return expect.That(len(held) == runs, "%d are: %v", len(held), err)
	}); err != nil {
		return 0, err
	}
	before, err := a.meter.settled(ctx)
	if err != nil {
		return 0, err
	}
	time.Sleep(heldFor)
	after, err := a.meter.settled(ctx)
	return after.calls - before.calls, err
}
