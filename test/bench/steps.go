package main

import (
	"context"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	chainLength = 10

	chainOfSteps   figure = "Ten steps, or ten Jobs that a client chains, ms"
	betweenSteps   figure = "From one step's exit to the next step's pod, ms"
	runBesideSteps figure = "One plain run after those, ms"
	writesPerStep  figure = "Writes for each of those steps or Jobs"
)

var stepRows = []figure{chainOfSteps, betweenSteps, runBesideSteps, writesPerStep}

// chained times ten pieces of work in a row, several times. An engine has them as steps, and a client gives a Job to each.
func chained(times int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		before, err := a.meter.settled(ctx)
		if err != nil {
			return nil, err
		}
		var chains, gaps []float64
		for i := range times {
			time.Sleep(200 * time.Millisecond)
			began := time.Now()
			a.node.takeGaps()
			if err := a.completeChain(ctx, fmt.Sprint("chain-", i)); err != nil {
				return nil, err
			}
			chains = append(chains, milliseconds(time.Since(began)))
			// The first is the wait before the chain.
			gaps = append(gaps, a.node.takeGaps()[1:]...)
		}
		after, err := a.meter.settled(ctx)
		if err != nil {
			return nil, err
		}
		plain, err := medianSingleRun(ctx, a, times)
		return figures{
			chainOfSteps: median(chains), betweenSteps: median(gaps), runBesideSteps: plain, writesPerStep: (after.writes - before.writes) / float64(times*chainLength),
		}, err
	}
}

func (a *arena) completeChain(ctx context.Context, name string) error {
	engine, hasSteps := a.run(name, exitAtOnce).(*v1alpha1.RunEngine)
	for i := range chainLength {
		if hasSteps {
			engine.Spec.Steps = append(engine.Spec.Steps, v1alpha1.Step{Name: fmt.Sprint("step-", i), Command: []string{string(exitAtOnce)}})
		} else if _, err := a.complete(ctx, fmt.Sprint(name, "-", i), 1); err != nil {
			return err
		}
	}
	if !hasSteps {
		return nil
	}
	_, err := a.awaitSuccesses(ctx, 1, func(int) client.Object { return engine })
	return err
}
