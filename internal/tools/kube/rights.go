package kube

import (
	"context"
	"fmt"
	"path"
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/client-go/rest"
)

var accessReviews = Place{Resource: authorizationv1.SchemeGroupVersion.WithResource("selfsubjectaccessreviews")}

// Right is one verb at one place.
type Right struct {
	Verb string
	Place
}

// Rights returns those for the verbs at this place.
func (p Place) Rights(verbs ...string) []Right {
	var rights []Right
	for _, verb := range verbs {
		rights = append(rights, Right{verb, p})
	}
	return rights
}

// String is as in "patch deployments cart".
func (r Right) String() string {
	return strings.TrimSpace(r.Verb + " " + path.Join(r.Resource.Resource, r.Subresource) + " " + r.Name)
}

// Allows asks the API server whether the pod has a right.
func (c *Client) Allows(ctx context.Context, right Right) (bool, error) {
	question := &authorizationv1.SelfSubjectAccessReview{}
	question.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
		Verb:        right.Verb,
		Group:       right.Resource.Group,
		Resource:    right.Resource.Resource,
		Subresource: right.Subresource,
		Namespace:   right.Namespace,
		Name:        right.Name,
	}
	var answer authorizationv1.SelfSubjectAccessReview
	err := Retry(ctx, func() error {
		return c.call(ctx, accessReviews, func(r *rest.RESTClient) *rest.Request { return r.Post().Body(question) }, &answer)
	})
	if err != nil {
		return false, fmt.Errorf("asking for the right to %s: %w", right, err)
	}
	return answer.Status.Allowed, nil
}
