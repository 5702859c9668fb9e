package effect

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/metrics"
	"github.com/runengine/runengine/internal/model/requestqueue"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runrequests,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=runengine.dev,resources=runrequests/status,verbs=patch

// ReadRequest gives nil for a request that is gone.
type ReadRequest struct {
	Name string
	UID  types.UID
}

func (e ReadRequest) Apply(ctx context.Context, p *Pass) error {
	request := &v1alpha1.RunRequest{}
	if err := p.Live.Get(ctx, types.NamespacedName{Namespace: p.Engine.Namespace, Name: e.Name}, request); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading request %s: %w", e.Name, err)
	}
	if p.Fetched.Requests[e.UID] = request; request.UID != e.UID {
		p.Fetched.Requests[e.UID] = nil
	}
	return nil
}

// NoteRequestOrigin fails with a conflict unless the request is still as it was read.
type NoteRequestOrigin struct {
	Request *v1alpha1.RunRequest
}

func (e NoteRequestOrigin) Apply(ctx context.Context, p *Pass) error {
	request := requestqueue.WithOrigin(e.Request)
	if err := p.Client.Patch(ctx, request, client.MergeFromWithOptions(e.Request, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("annotating request %s: %w", e.Request.Name, ofOwnResource(err))
	}
	p.Fetched.Requests[e.Request.UID] = request
	return nil
}

// StoreRequestStatus fails with a conflict unless the request is still as it was read.
type StoreRequestStatus struct {
	Request *v1alpha1.RunRequest
	Status  v1alpha1.RunRequestStatus
}

func (e StoreRequestStatus) Apply(ctx context.Context, p *Pass) error {
	request := e.Request.DeepCopy()
	request.Status = e.Status
	if err := p.Client.Status().Patch(ctx, request, client.MergeFromWithOptions(e.Request, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("writing the status of request %s: %w", e.Request.Name, ofOwnResource(err))
	}
	metrics.RecordRequest(&e.Request.Status, &e.Status)
	p.Fetched.Requests[e.Request.UID] = request
	return nil
}
