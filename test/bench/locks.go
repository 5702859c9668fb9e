package main

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

// throughOneLock times plain runs, and then sends half of the engines and all of them through
// one lock. A handover lasts from one holder's success to the next one's, so it includes a run.
func throughOneLock(engines int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		plain, err := medianSingleRun(ctx, a, 21)
		if err != nil {
			return nil, err
		}
		_, fewCalls, err := queue(ctx, a, "few", max(engines/2, 2))
		if err != nil {
			return nil, err
		}
		handover, manyCalls, err := queue(ctx, a, "many", max(engines, 2))
		return figures{lockHandover: handover, runBesideHandover: plain, callsOfFewWaiters: fewCalls, callsOfManyWaiters: manyCalls}, err
	}
}

// queue returns the median handover in milliseconds, and the manager's calls.
func queue(ctx context.Context, a *arena, lock string, engines int) (handover, calls float64, _ error) {
	before, err := a.meter.settled(ctx)
	if err != nil {
		return 0, 0, err
	}
	successes, err := a.awaitSuccesses(ctx, engines, func(i int) client.Object { return locked(lock, i, exitAtOnce) })
	if err != nil {
		return 0, 0, err
	}
	var handovers []float64
	for i, success := range successes[1:] {
		handovers = append(handovers, milliseconds(success.Sub(successes[i])))
	}
	after, err := a.meter.settled(ctx)
	return median(handovers), after.calls - before.calls, err
}

func locked(lock string, i int, how script) *v1alpha1.RunEngine {
	return &v1alpha1.RunEngine{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint(lock, "-", i)},
		Spec:       v1alpha1.RunEngineSpec{Template: &corev1.PodTemplateSpec{Spec: podSpec(how)}, Lock: &v1alpha1.LockSpec{Name: lock}},
	}
}

// waitingForLock has one more run, which gets the lock and does not end.
func waitingForLock(waiters int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		if err := inParallel(ctx, waiters+1, func(i int) error { return a.Create(ctx, locked("held", i, dieSlowly)) }); err != nil {
			return nil, err
		}
		calls, err := callsWhileHeld(ctx, a, waiters, v1alpha1.ReasonWaitingForLock)
		return figures{callsOfWaiters: calls}, err
	}
}
