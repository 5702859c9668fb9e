package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/testing/expect"
)

type workload func(context.Context, *arena) (figures, error)

// burst creates all runs at once.
func burst(runs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		before, err := a.meter.settled(ctx)
		if err != nil {
			return nil, err
		}
		cpuBefore, cpuBeforeErr := a.controller.cpuSeconds()
		allocatedBefore, saveProfiles, began := a.controller.allocatedMiB.Load(), a.profiler.start(ctx), time.Now()
		took, err := a.complete(ctx, "burst", runs)
		if err != nil {
			return nil, err
		}
		after, err := a.meter.settled(ctx)
		peak, peakErr := a.controller.peakMiB()
		cpu, cpuErr := a.controller.cpuSeconds()
		n := float64(runs)
		return figures{
			burstRate:           n / took.Seconds(),
			sustainedRate:       n / a.lastChange.Load().Sub(began).Seconds(),
			writesPerRun:        (after.writes - before.writes) / n,
			callsPerRun:         (after.calls - before.calls) / n,
			eventsPerRun:        (after.events - before.events) / n,
			serverPerRun:        1000 * (after.serverSeconds - before.serverSeconds) / n,
			serverAllocated:     (after.serverAllocated - before.serverAllocated) / 1024 / n,
			storedPerRun:        (after.storedBytes - before.storedBytes) / 1024 / n,
			watchedPerRun:       (after.watchedBytes - before.watchedBytes) / 1024 / n,
			controllerPerRun:    1000 * (cpu - cpuBefore) / n,
			controllerAllocated: float64(a.controller.allocatedMiB.Load()-allocatedBefore) * 1024 / n,
			burstMemory:         peak,
		}, errors.Join(err, peakErr, cpuBeforeErr, cpuErr, saveProfiles())
	}
}

// oneRun times runs on an idle controller.
func oneRun(runs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		single, err := medianSingleRun(ctx, a, runs)
		return figures{singleRun: single}, err
	}
}

// latency times runs on an idle controller, then one that comes just after 30 others were told
// to stop, and one that comes halfway through their dying.
func latency(runs int) workload {
	const others = 30
	return func(ctx context.Context, a *arena) (figures, error) {
		measured, err := oneRun(runs)(ctx, a)
		if err != nil {
			return nil, err
		}

		other := func(i int) client.Object { return a.run(fmt.Sprint("other-", i), dieSlowly) }
		started := a.node.started.Load()
		if err := inParallel(ctx, others, func(i int) error { return a.Create(ctx, other(i)) }); err != nil {
			return nil, err
		}
		if err := expect.Poll(ctx, "the other runs to start", func() error {
			n := a.node.started.Load() - started
			return expect.That(n == others, "%d have started", n)
		}); err != nil {
			return nil, err
		}
		if _, err := a.meter.settled(ctx); err != nil {
			return nil, err
		}
		stop := client.RawPatch(types.MergePatchType, []byte(a.stopPatch))
		if err := inParallel(ctx, others, func(i int) error { return a.Patch(ctx, other(i), stop) }); err != nil {
			return nil, err
		}
		var first, second time.Duration
		var newcomers errgroup.Group
		newcomers.Go(func() (err error) { first, err = a.complete(ctx, "newcomer", 1); return err })
		newcomers.Go(func() (err error) {
			time.Sleep(dyingTime / 2)
			second, err = a.complete(ctx, "latecomer", 1)
			return err
		})
		err = newcomers.Wait()
		return figures{singleRun: measured[singleRun], runAmongStops: milliseconds(first), runAmongDying: milliseconds(second)}, err
	}
}

// medianSingleRun is in milliseconds.
func medianSingleRun(ctx context.Context, a *arena, runs int) (float64, error) {
	var times []float64
	for i := range runs {
		time.Sleep(200 * time.Millisecond)
		took, err := a.complete(ctx, fmt.Sprint("single-", i), 1)
		if err != nil {
			return 0, err
		}
		times = append(times, milliseconds(took))
	}
	return median(times), nil
}

// largeBurst restarts the manager after the burst.
func largeBurst(runs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		first, err := burst(runs)(ctx, a)
		if err != nil {
			return nil, err
		}
		before := a.burstChanges.Load()
		led, err := restart(ctx, a)
		if err != nil {
			return nil, err
		}
		if _, err := a.complete(ctx, "newcomer", 1); err != nil {
			return nil, err
		}
		served := time.Since(led)
		peak, err := a.controller.peakMiB()
		if err != nil {
			return nil, err
		}
		_, err = a.meter.settled(ctx)
		return figures{
			largeRate:          first[burstRate],
			largeMemory:        max(first[burstMemory], peak),
			runAfterRestart:    milliseconds(served),
			writesAfterRestart: float64(a.burstChanges.Load() - before),
		}, err
	}
}

// restart returns the time at which the new manager took the Lease.
func restart(ctx context.Context, a *arena) (_ time.Time, err error) {
	a.controller.stop()
	began := time.Now()
	a.controller, err = startProcess(ctx, a.command, a.kubeconfig)
	if err != nil {
		return time.Time{}, err
	}
	// The delay of this wait is part of a figure, so it keeps a fast and even pace.
	var lease coordinationv1.Lease
	if err := wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		err := a.Get(ctx, client.ObjectKey{Namespace: namespace, Name: "runengine-manager"}, &lease)
		return err == nil && lease.Spec.AcquireTime.After(began), err
	}); err != nil {
		return time.Time{}, err
	}
	return lease.Spec.AcquireTime.Time, nil
}

// amongStrangers takes the peak memory of a start and a first run, beside pods that belong to no run.
func amongStrangers(figure figure, pods int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := inParallel(ctx, pods, func(i int) error {
			return a.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespacePublic, Name: fmt.Sprint("stranger-", i)}, Spec: podSpec(dieSlowly)})
		}); err != nil {
			return nil, err
		}
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		peak, err := a.controller.peakMiB()
		return figures{figure: peak}, err
	}
}

// heavy starts engines with 1 MB of arguments each, and then restarts the manager beside them.
// A few hundred of them take an API server past 10 GB.
func heavy(engines int, running, restarted figure) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		started, template := a.node.started.Load(), corev1.PodTemplateSpec{Spec: podSpec(dieSlowly)}
		template.Spec.Containers[0].Args = slices.Repeat([]string{strings.Repeat("x", 100_000)}, 10)
		if err := inParallel(ctx, engines, func(i int) error {
			return a.Create(ctx, a.newRun(metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint("heavy-", i)}, *template.DeepCopy()))
		}); err != nil {
			return nil, err
		}
		if err := expect.Poll(ctx, "the runs to start", func() error {
			n := a.node.started.Load() - started
			return expect.That(n == int64(engines), "%d have started", n)
		}); err != nil {
			return nil, err
		}
		first, err := settledPeak(ctx, a)
		if err != nil {
			return nil, err
		}
		if _, err := restart(ctx, a); err != nil {
			return nil, err
		}
		if _, err := a.complete(ctx, "newcomer", 1); err != nil {
			return nil, err
		}
		second, err := settledPeak(ctx, a)
		return figures{running: first, restarted: second}, err
	}
}

func settledPeak(ctx context.Context, a *arena) (float64, error) {
	if _, err := a.meter.settled(ctx); err != nil {
		return 0, err
	}
	return a.controller.peakMiB()
}

func milliseconds(d time.Duration) float64 {
	return float64(d) / float64(time.Millisecond)
}
