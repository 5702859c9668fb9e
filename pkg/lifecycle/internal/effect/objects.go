package effect

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// ListObjects reads all of the run's objects from the API server.
type ListObjects struct{}

func (ListObjects) Apply(ctx context.Context, p *Pass) error {
	objects, err := cleanup.Find(ctx, p.Live, p.query())
	if err != nil {
		return err
	}
	p.Objects, p.OnlyCached, p.Fetched.AllObjects = objects, false, true
	p.Fetched.UnlistedResources = map[schema.GroupResource]error{}
	for _, resource := range p.DeclaredResources() {
		kind, err := p.kindFor(resource)
		if err == nil {
			err = p.Objects.AddKind(ctx, p.Live, p.query(), kind)
		}
		// A resource that is not served has no objects.
		if err != nil && !errors.Is(err, errUnknown) && !apierrors.IsNotFound(err) {
			p.Fetched.UnlistedResources[resource] = markDenial(err)
		}
	}
	return nil
}

// ListJobs is for a cache that has all of the run's pods. If there is no Job, it has all objects.
type ListJobs struct{}

func (ListJobs) Apply(ctx context.Context, p *Pass) error {
	found, err := cleanup.AnyJob(ctx, p.Live, p.query())
	p.OnlyCached, p.Fetched.AllObjects = false, err == nil && !found
	return err
}

func (p *Pass) query() cleanup.Query {
	return cleanup.Query{Namespace: p.Engine.Namespace, EngineUID: p.Engine.UID}
}

// CleanUp carries out operations on the run's objects, and leaves failures for the next decision to judge.
type CleanUp struct{ Operations []cleanup.Operation }

func (e CleanUp) Apply(ctx context.Context, p *Pass) error {
	for rest := slices.Clone(e.Operations); len(rest) > 0; {
		// The order matters only where the kind or the action changes.
		n := 1
		for n < len(rest) && rest[n].Action == rest[0].Action && snapshot.KindOf(rest[n].Object) == snapshot.KindOf(rest[0].Object) {
			n++
		}
		if err := p.applyTogether(ctx, rest[:n]); err != nil {
			return err
		}
		rest = rest[n:]
	}
	p.distrustObjects()
	return nil
}

func (p *Pass) applyTogether(ctx context.Context, operations []cleanup.Operation) error {
	results := make([]error, len(operations))
	var group errgroup.Group
	group.SetLimit(p.Parallelism)
	for i := range operations {
		operation := &operations[i]
		operation.Object = operation.Object.DeepCopyObject().(client.Object)
		group.Go(func() error {
			results[i] = operation.Apply(ctx, p.Client)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, operation := range operations {
		p.recordOperation(ctx, operation, results[i])
	}
	return nil
}

func (p *Pass) recordOperation(ctx context.Context, operation cleanup.Operation, result error) {
	p.Returned.Operations[snapshot.KeyOf(operation)] = markDenial(result)
	kind := snapshot.KindOf(operation.Object)
	pod, isPod := operation.Object.(*corev1.Pod)
	switch {
	case result != nil:
		log.FromContext(ctx).Error(result, "Cannot clean up an object", "action", operation.Action, "kind", kind, "object", operation.Object.GetName())
	case operation.Action == cleanup.Delete:
		p.Returned.Removed[kind]++
	case operation.Action == cleanup.Label && isPod:
		p.putPod(pod)
	case operation.Action == cleanup.Release && isPod:
		// The answer to a release that lets the pod go may still show the finalizer.
		controllerutil.RemoveFinalizer(pod, v1alpha1.FinalizerOutcome)
		p.putPod(pod)
		p.Written[pod.UID] = pod
	}
}
