package effect

import (
	"context"
	"errors"
	"fmt"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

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
