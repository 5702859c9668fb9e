package effect

import (
	"context"
	"errors"
	"fmt"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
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
	found, err := p.Jobs.Any(ctx, p.Live, p.query())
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

var (
	errNotAllowed    = snapshot.Permanent(errors.New("it is not on the manager's --cleanup-resources list"))
	errUnknown       = snapshot.Permanent(errors.New("the cluster serves no such resource"))
	errClusterScoped = snapshot.Permanent(errors.New("it is not namespaced"))
)

// CheckResources finds the first declared resource that the manager could not sweep.
type CheckResources struct{}

func (CheckResources) Apply(ctx context.Context, p *Pass) error {
	p.Fetched.ResourcesChecked = true
	for _, resource := range p.DeclaredResources() {
		_, err := p.kindFor(resource)
		if err == nil {
			err = p.checkRights(ctx, resource)
		}
		if err != nil {
			p.Fetched.UnsweepableResource = fmt.Errorf("%s: %w", resource, markMissingRight(err))
			break
		}
	}
	return nil
}

// markMissingRight is for lists and deletes, which no quota or missing neighbour holds up. A policy may be lifted.
func markMissingRight(err error) error {
	if apierrors.IsForbidden(err) && !snapshot.DeniedByPolicy(err) || apierrors.IsMethodNotSupported(err) {
		return snapshot.Permanent(err)
	}
	return err
}

func (p *Pass) checkRights(ctx context.Context, resource schema.GroupResource) error {
	for _, verb := range []string{"list", "delete"} {
		review := &authorizationv1.SelfSubjectAccessReview{}
		review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{Namespace: p.Engine.Namespace, Verb: verb, Group: resource.Group, Resource: resource.Resource}
		if err := p.Client.Create(ctx, review); err != nil {
			return err
		}
		if !review.Status.Allowed {
			return snapshot.Permanent(fmt.Errorf("the manager's RBAC does not let it %s them", verb))
		}
	}
	return nil
}

func (p *Pass) kindFor(resource schema.GroupResource) (schema.GroupVersionKind, error) {
	if !slices.Contains(p.Settings.CleanupResources, resource) {
		return schema.GroupVersionKind{}, errNotAllowed
	}
	mapper := p.Client.RESTMapper()
	kinds, err := mapper.KindsFor(resource.WithVersion(""))
	if err != nil && !meta.IsNoMatchError(err) {
		return schema.GroupVersionKind{}, err
	}
	for _, kind := range kinds {
		// The mapper also takes singulars, and an empty group for any group.
		mapping, err := mapper.RESTMapping(kind.GroupKind(), kind.Version)
		switch {
		case err != nil:
			return kind, err
		case mapping.Resource.GroupResource() != resource:
		case mapping.Scope.Name() != meta.RESTScopeNameNamespace:
			return kind, errClusterScoped
		default:
			return kind, nil
		}
	}
	return schema.GroupVersionKind{}, errUnknown
}
