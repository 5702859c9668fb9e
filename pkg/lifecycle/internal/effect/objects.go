package effect

import (
	"context"
	"errors"

	batchv1 "k8s.io/api/batch/v1"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// ListObjects reads all of the run's objects from the API server.
type ListObjects struct{}

func (ListObjects) Apply(ctx context.Context, p *Pass) error {
	clear(p.Fetched.UnlistedResources)
	objects, err := cleanup.Find(ctx, jobsOptional{p.Live, p}, p.query())
	if err != nil {
		return err
	}
	for i, pod := range objects.Pods {
		objects.Pods[i] = trim.Pod(pod)
	}
	p.Objects, p.OnlyCached, p.Fetched.AllObjects = objects, false, true
	for _, resource := range p.DeclaredResources() {
		kind, err := p.kindFor(resource)
		if err == nil {
			err = p.Objects.AddKind(ctx, p.Live, p.query(), kind)
		}
		// A resource that is not served has no objects.
		if err != nil && !errors.Is(err, errUnknown) && !apierrors.IsNotFound(err) {
			p.Fetched.UnlistedResources[resource] = markMissingRight(err)
		}
	}
	return nil
}

// jobsOptional gives the cache's Jobs where the list is refused, so that the runner can still be stopped.
type jobsOptional struct {
	client.Reader
	pass *Pass
}

func (r jobsOptional) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	err := r.Reader.List(ctx, list, opts...)
	jobs, ofJobs := list.(*batchv1.JobList)
	if !ofJobs || !snapshot.IsRefusal(err) {
		return err
	}
	r.pass.Fetched.UnlistedResources[snapshot.Jobs] = err
	for _, job := range r.pass.Objects.Jobs {
		jobs.Items = append(jobs.Items, *job)
	}
	return nil
}

// ListJobs is for a cache that has all of the run's pods. If there is no Job, it has all objects.
type ListJobs struct{}

func (ListJobs) Apply(ctx context.Context, p *Pass) error {
	found, err := cleanup.AnyJob(ctx, p.Live, p.query())
	p.OnlyCached, p.Fetched.AllObjects = false, err == nil && !found
	if snapshot.IsRefusal(err) {
		// ListObjects follows, and deals with that.
		return nil
	}
	return err
}

func (p *Pass) query() cleanup.Query {
	return cleanup.Query{Namespace: p.Engine.Namespace, EngineUID: p.Engine.UID}
}
