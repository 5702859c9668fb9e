package metrics

import (
	"context"
	"errors"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"github.com/runengine/runengine/internal/model/problem"
)

// JobCensus counts the problems of managed Jobs that no engine speaks for.
type JobCensus struct {
	Jobs, Engines cache.Informers
	// Serves is false for the Jobs of another shard.
	Serves func(*batchv1.Job) bool
}

// Start offers the gauge until ctx ends. Like Census, it runs only in the leader.
func (c JobCensus) Start(ctx context.Context) error {
	jobs := newProblemTally("Job")
	err := errors.Join(jobs.followEngines(ctx, c.Engines), follow(ctx, jobs, c.Jobs, &batchv1.Job{}, func(job *batchv1.Job) problem.Problems {
		if !c.Serves(job) {
			return nil
		}
		return problem.OfJob(job)
	}))
	if err != nil {
		return err
	}
	return offer(ctx, jobs)
}
