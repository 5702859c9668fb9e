package main

import (
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

// manyWorkers times runs of that many pods, one after the other. Of their writes it takes the most.
func manyWorkers(workers int32) workload {
	const runs = 3
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		before, err := a.meter.settled(ctx)
		if err != nil {
			return nil, err
		}
		var times []float64
		most := figures{}
		for i := range runs {
			run, started, began := withWorkers(a.run(fmt.Sprint("workers-", i), exitAtOnce), workers), a.node.started.Load(), time.Now()
			successes, err := a.awaitSuccesses(ctx, 1, func(int) client.Object { return run })
			if err != nil {
				return nil, err
			}
			after, err := a.meter.settled(ctx)
			if err != nil {
				return nil, err
			}
			if n := a.node.started.Load() - started; n != int64(workers) {
				return nil, fmt.Errorf("a run of %d workers started %d pods", workers, n)
			}
			times = append(times, milliseconds(successes[0].Sub(began)))
			// The create is the user's.
			most[writesToWorkersRun] = max(most[writesToWorkersRun], after.runWrites-before.runWrites-1)
			most[writesOfWorkersRun] = max(most[writesOfWorkersRun], after.writes-before.writes)
			before = after
		}
		most[workersRun] = median(times)
		return most, nil
	}
}

func withWorkers(run client.Object, workers int32) client.Object {
	switch run := run.(type) {
	case *v1alpha1.RunEngine:
		run.Spec.Workers = &v1alpha1.WorkersSpec{Count: workers}
	case *batchv1.Job:
		run.Spec.Parallelism, run.Spec.Completions, run.Spec.CompletionMode = &workers, &workers, new(batchv1.IndexedCompletion)
	}
	return run
}
