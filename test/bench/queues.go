package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// queueShape is how many pods an indexed Job has, and how many at once.
type queueShape struct{ pods, atOnce int32 }

var queueShapes = []queueShape{{300, 10}, {2000, 100}, {2000, 500}, {20_000, 100}}

func (s queueShape) rate() figure {
	return figure(fmt.Sprintf("An indexed Job of %d pods, %d at once: pods a second", s.pods, s.atOnce))
}

func (s queueShape) writes() figure { return s.rate() + "; writes for each" }
func (s queueShape) server() figure { return s.rate() + "; the API server's CPU for each, ms" }
func (s queueShape) own() figure    { return s.rate() + "; the controller's CPU for each, ms" }
func (s queueShape) memory() figure { return s.rate() + "; peak MiB" }

func queueRows() (all []figure) {
	for _, shape := range queueShapes {
		all = append(all, shape.rate(), shape.writes(), shape.server(), shape.own(), shape.memory())
	}
	return all
}

func queueTrials(managed, kubernetes contender, shrink int32) (all []trial) {
	for _, shape := range queueShapes {
		name := fmt.Sprintf("queue-%d-%d", shape.pods, shape.atOnce)
		for _, c := range []contender{managed, kubernetes, floorOfQueues(managed, os.Args[0])} {
			all = append(all, trial{name, c, indexedJob(shape, shrink)})
		}
	}
	// The longest shows how the manager scales, and has nothing to be compared with.
	return all[:len(all)-2]
}

// indexedJob times one Job from its creation to its success.
func indexedJob(shape queueShape, shrink int32) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		before, err := a.meter.settled(ctx)
		if err != nil {
			return nil, err
		}
		cpuBefore, cpuBeforeErr := a.controller.cpuSeconds()
		pods, started, saveProfiles, began := shape.pods/shrink, a.node.started.Load(), a.profiler.start(ctx), time.Now()
		job := withWorkers(a.run("queue", exitAtOnce), pods).(*batchv1.Job)
		job.Spec.Parallelism = &shape.atOnce
		successes, err := a.awaitSuccesses(ctx, 1, func(int) client.Object { return job })
		if err != nil {
			return nil, err
		}
		after, err := a.meter.settled(ctx)
		if err != nil {
			return nil, err
		}
		if n := a.node.started.Load() - started; n != int64(pods) {
			return nil, fmt.Errorf("a Job of %d pods started %d", pods, n)
		}
		peak, err := a.controller.peakMiB()
		cpu, cpuErr := a.controller.cpuSeconds()
		return figures{
			shape.server(): 1000 * (after.serverSeconds - before.serverSeconds) / float64(pods), shape.own(): 1000 * (cpu - cpuBefore) / float64(pods),
			shape.rate(): float64(pods) / successes[0].Sub(began).Seconds(), shape.writes(): (after.writes - before.writes) / float64(pods), shape.memory(): peak,
		}, errors.Join(err, cpuBeforeErr, cpuErr, saveProfiles())
	}
}
