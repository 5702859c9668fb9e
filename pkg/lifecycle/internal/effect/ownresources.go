package effect

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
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

// ErrNoCRD is about a kind of ours other than the engine.
var ErrNoCRD = errors.New("its CRD is not installed; upgrade the chart, or run kubectl apply -k config/crd")

// OfOwnResource words an answer about another kind of ours so that the pass does not take it for one about the engine.
func OfOwnResource(err error) error {
	switch {
	case meta.IsNoMatchError(err), apierrors.IsNotFound(err) && apierrors.IsUnexpectedServerError(err):
		return ErrNoCRD
	case apierrors.IsAlreadyExists(err), apierrors.IsNotFound(err) && !isAboutNamespace(err):
		return errChanged
	case apierrors.IsNotFound(err):
		return errors.New(err.Error())
	}
	return err
}

func isAboutNamespace(err error) bool {
	var status apierrors.APIStatus
	return errors.As(err, &status) && status.Status().Details != nil && status.Status().Details.Kind == "namespaces"
}
