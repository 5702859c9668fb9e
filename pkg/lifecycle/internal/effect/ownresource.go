package effect

import (
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
)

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
