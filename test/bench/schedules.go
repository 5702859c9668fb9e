package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// timeToCreate is ample for one scheduled object, and for its controller's first look at it.
const timeToCreate = 40 * time.Millisecond

func dailyAt(t time.Time) string {
	return t.UTC().Format("4 15 * * *")
}

// scheduled is a CronJob if the contender runs Jobs.
func (c contender) scheduled(name, cron string) client.Object {
	switch run := c.run(name, exitAtOnce).(type) {
	case *v1alpha1.RunEngine:
		run.Spec.Schedule = &v1alpha1.ScheduleSpec{Cron: cron}
		return run
	case *batchv1.Job:
		return &batchv1.CronJob{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
			Spec:       batchv1.CronJobSpec{Schedule: cron, TimeZone: new("UTC"), JobTemplate: batchv1.JobTemplateSpec{Spec: run.Spec}},
		}
	}
	return nil
}

func (a *arena) createScheduled(ctx context.Context, count int, tick time.Time) (usage, error) {
	if err := inParallel(ctx, count, func(i int) error { return a.Create(ctx, a.scheduled(fmt.Sprint("nightly-", i), dailyAt(tick))) }); err != nil {
		return usage{}, err
	}
	return a.meter.settled(ctx)
}

// scheduledAtRest counts calls for over a minute, in which no engine is due.
func scheduledAtRest(engines int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		before, err := a.createScheduled(ctx, engines, time.Now().Add(12*time.Hour))
		if err != nil {
			return nil, err
		}
		time.Sleep(65 * time.Second)
		after, err := a.meter.settled(ctx)
		if err != nil {
			return nil, err
		}
		peak, err := a.controller.peakMiB()
		return figures{callsAtRest: after.calls - before.calls, memoryAtRest: peak}, err
	}
}

// dueTogether times the starts of many that have the same tick, while the first of them already end.
func dueTogether(count int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		stop, err := serveLogs(ctx, a)
		if err != nil {
			return nil, err
		}
		defer stop()
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		started := a.node.started.Load()
		tick := time.Now().Add(time.Duration(count)*timeToCreate + 2*quietTime).Truncate(time.Minute).Add(time.Minute)
		if _, err := a.createScheduled(ctx, count, tick); err != nil {
			return nil, err
		}
		if time.Now().After(tick) {
			return nil, errors.New("the tick came before all were created")
		}
		time.Sleep(time.Until(tick))
		if err := expect.Poll(ctx, "the runs to start", func() error {
			n := a.node.started.Load() - started
			return expect.That(n >= int64(count), "%d have started", n)
		}); err != nil {
			return nil, err
		}
		last := a.node.lastStart.Load().Sub(tick)
		if _, err := a.meter.settled(ctx); err != nil {
			return nil, err
		}
		return figures{lastScheduledStart: last.Seconds(), startsPerTick: float64(a.node.started.Load()-started) / float64(count)}, nil
	}
}

// requested times plain runs and requests in turn. Each request is for the same engine, so it clears the last run's pod too.
func requested(runs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		runbook := &v1alpha1.RunEngine{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "runbook"},
			Spec:       v1alpha1.RunEngineSpec{Template: &corev1.PodTemplateSpec{Spec: podSpec(exitAtOnce)}, Parameters: []v1alpha1.Parameter{{Name: "TENANT"}}},
		}
		if err := a.Create(ctx, runbook); err != nil {
			return nil, err
		}
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		var plain, asked []float64
		for i := range runs {
			time.Sleep(200 * time.Millisecond)
			took, err := a.complete(ctx, fmt.Sprint("single-", i), 1)
			if err != nil {
				return nil, err
			}
			time.Sleep(200 * time.Millisecond)
			began := time.Now()
			ends, err := a.awaitSuccesses(ctx, 1, func(int) client.Object {
				return &v1alpha1.RunRequest{
					ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint("request-", i)},
					Spec:       v1alpha1.RunRequestSpec{Engine: runbook.Name, Parameters: map[string]v1alpha1.ParameterValue{"TENANT": "acme"}},
				}
			})
			if err != nil {
				return nil, err
			}
			plain, asked = append(plain, milliseconds(took)), append(asked, milliseconds(ends[0].Sub(began)))
		}
		return figures{singleRequest: median(asked), runBesideRequest: median(plain)}, nil
	}
}
