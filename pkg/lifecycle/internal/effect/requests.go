package effect

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/metrics"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runrequests/status,verbs=patch

// StoreRequestStatus fails with a conflict unless the request is still as it was read.
type StoreRequestStatus struct {
	Request *v1alpha1.RunRequest
	Status  v1alpha1.RunRequestStatus
}

func (e StoreRequestStatus) Apply(ctx context.Context, p *Pass) error {
	request := e.Request.DeepCopy()
	request.Status = e.Status
	if err := p.Client.Status().Patch(ctx, request, client.MergeFromWithOptions(e.Request, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("writing the status of request %s: %w", e.Request.Name, OfOwnResource(err))
	}
	metrics.CountRequest(&e.Request.Status, &e.Status)
	p.Fetched.Requests[e.Request.UID] = request
	return nil
}
