package effect

import (
	"context"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// CleanUp carries out operations on the run's objects, and leaves failures for the next decision
// to judge. When they are slow it begins no more, so that the pass can store how far it has come.
type CleanUp struct{ Operations []cleanup.Operation }

func (e CleanUp) Apply(ctx context.Context, p *Pass) error {
	start := p.Now()
	deadline := start.Add(timing.SlowPass - p.cleaning)
	for rest := slices.Clone(e.Operations); len(rest) > 0 && !p.Returned.OutOfTime; {
		// The order matters only where the kind or the action changes.
		n := 1
		for n < len(rest) && rest[n].Action == rest[0].Action && snapshot.KindOf(rest[n].Object) == snapshot.KindOf(rest[0].Object) {
			n++
		}
		for i, result := range p.applyTogether(ctx, rest[:n], deadline) {
			p.noteResult(ctx, rest[i], result)
		}
		rest, p.Returned.OutOfTime = rest[n:], !p.Now().Before(deadline)
	}
	p.cleaning += p.Now().Sub(start)
	p.distrustObjects()
	return nil
}

// applyTogether returns the results of those that it began before the deadline, and of the first in any case.
func (p *Pass) applyTogether(ctx context.Context, operations []cleanup.Operation, deadline time.Time) []error {
	results, slots := make([]error, len(operations)), make(chan struct{}, p.Parallelism)
	var running sync.WaitGroup
	defer running.Wait()
	for i := range operations {
		slots <- struct{}{}
		if i > 0 && !p.Now().Before(deadline) {
			return results[:i]
		}
		operation := &operations[i]
		operation.Object = operation.Object.DeepCopyObject().(client.Object)
		running.Go(func() {
			results[i] = operation.Apply(ctx, p.Client)
			<-slots
		})
	}
	return results
}

func (p *Pass) noteResult(ctx context.Context, operation cleanup.Operation, result error) {
	p.rememberOperation(snapshot.KeyOf(operation), markMissingRight(result))
	kind := snapshot.KindOf(operation.Object)
	pod, isPod := operation.Object.(*corev1.Pod)
	switch {
	case result != nil:
		log.FromContext(ctx).Error(result, "Cannot clean up an object", "action", operation.Action, "kind", kind, "object", operation.Object.GetName())
	case operation.Action == cleanup.Delete:
		p.Returned.Removed[kind]++
	case operation.Action == cleanup.Label && isPod:
		p.putPod(pod)
	case (operation.Action == cleanup.Ungate || operation.Action == cleanup.Start) && isPod:
		p.putPod(pod)
		p.Written[pod.UID] = trim.Pod(pod)
	case operation.Action == cleanup.Discard && isPod:
		controllerutil.RemoveFinalizer(pod, v1alpha1.FinalizerOutcome)
		pod.DeletionTimestamp = new(metav1.NewTime(p.Now()))
		p.putPod(pod)
		p.Written[pod.UID] = p.Pod(pod.Name)
	case operation.Action == cleanup.Release && isPod:
		// The answer to a release that lets the pod go may still show the finalizer.
		controllerutil.RemoveFinalizer(pod, v1alpha1.FinalizerOutcome)
		p.putPod(pod)
		p.Written[pod.UID] = trim.Pod(pod)
	}
}

// rememberOperation gives each object that resists a backoff of its own.
func (p *Pass) rememberOperation(key snapshot.OperationKey, result error) {
	p.Returned.Operations[key] = result
	earlier, retried := p.Remembered.FailedOperations[key]
	if retried {
		p.Returned.Retried++
	}
	switch {
	case result != nil:
		failure := p.Failure(earlier.Failure, result)
		p.Remembered.FailedOperations[key] = snapshot.FailedOperation{Failure: failure, Retry: timing.Resistance.NextCheck(failure.Since, p.Now())}
	case retried:
		// Whatever held this one most likely held the others.
		clear(p.Remembered.FailedOperations)
	}
}
