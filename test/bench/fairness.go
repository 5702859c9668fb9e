package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// besideBurst times runs in a quiet namespace, one after the other, until half of a burst in another has started.
func besideBurst(runs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		var times []float64
		users, ctx := errgroup.WithContext(ctx)
		users.Go(func() error {
			return inParallel(ctx, runs, func(i int) error { return a.Create(ctx, a.run(fmt.Sprint("burst-", i), exitAtOnce)) })
		})
		users.Go(func() error {
			for i := 0; i == 0 || a.node.started.Load() < int64(runs/2); i++ {
				// Long enough for the manager to forget the last.
				time.Sleep(3 * time.Second)
				run, began := a.run(fmt.Sprint("quiet-", i), exitAtOnce), time.Now()
				run.SetNamespace(quietNamespace)
				ends, err := a.awaitSuccesses(ctx, 1, func(int) client.Object { return run })
				if err != nil {
					return err
				}
				times = append(times, milliseconds(ends[0].Sub(began)))
			}
			return nil
		})
		if err := users.Wait(); err != nil {
			return nil, err
		}
		return figures{runBesideBurst: median(times), slowestBesideBurst: slices.Max(times)}, nil
	}
}
