package request

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runrequests,verbs=get;list;watch;patch

// readRequest gives nil for a request that is gone.
type readRequest struct {
	name string
	uid  types.UID
}

func (e readRequest) Apply(ctx context.Context, p *effect.Pass) error {
	request := &v1alpha1.RunRequest{}
	if err := p.Live.Get(ctx, types.NamespacedName{Namespace: p.Engine.Namespace, Name: e.name}, request); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading request %s: %w", e.name, err)
	}
	if request.UID != e.uid {
		request = nil
	}
	p.Fetched.Requests[e.uid] = request
	return nil
}

// noteOrigin fails with a conflict unless the request is still as it was read.
type noteOrigin struct{ request *v1alpha1.RunRequest }

func (e noteOrigin) Apply(ctx context.Context, p *effect.Pass) error {
	request := requestqueue.WithOrigin(e.request)
	if err := p.Client.Patch(ctx, request, client.MergeFromWithOptions(e.request, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("annotating request %s: %w", e.request.Name, effect.OfOwnResource(err))
	}
	p.Fetched.Requests[e.request.UID] = request
	return nil
}
