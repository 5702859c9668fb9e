package effect

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/types"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runmarkers,verbs=get;create;update

// ReadMarker gives an empty marker if there is none.
type ReadMarker struct{ Name string }

func (e ReadMarker) Apply(ctx context.Context, p *Pass) error {
	marker := &v1alpha1.RunMarker{}
	if err := p.Live.Get(ctx, types.NamespacedName{Namespace: p.Engine.Namespace, Name: e.Name}, marker); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading the marker for once: %w", ofOwnResource(err))
	}
	var taker v1alpha1.RunEngine
	if marker.Outcome == "" && marker.EngineUID != "" && marker.Engine != p.Engine.Name {
		if err := p.Live.Get(ctx, types.NamespacedName{Namespace: p.Engine.Namespace, Name: marker.Engine}, &taker); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("reading engine %s, which has taken the marker for once: %w", marker.Engine, err)
		}
	}
	marker.Namespace, marker.Name = p.Engine.Namespace, e.Name
	p.Fetched.Markers[e.Name] = marker
	p.Fetched.MarkersInUse[e.Name] = taker.UID == marker.EngineUID && enginestate.HasFinalizer(&taker) && taker.Status.Once.Marker == e.Name
	return nil
}

// StoreMarker fails with a conflict unless the stored one is still the one that was read.
type StoreMarker struct{ Marker *v1alpha1.RunMarker }

func (e StoreMarker) Apply(ctx context.Context, p *Pass) (err error) {
	marker := e.Marker.DeepCopy()
	if err := p.fence(ctx); err != nil {
		return err
	}
	if marker.ResourceVersion == "" {
		err = p.Client.Create(ctx, marker)
	} else {
		err = p.Client.Update(ctx, marker)
	}
	// The namespace takes its markers with it, and must not wait for an outcome.
	if marker.Outcome != "" && apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		marker, err = e.Marker, nil
	}
	if err != nil {
		return fmt.Errorf("storing the marker for once: %w", ofOwnResource(err))
	}
	p.Fetched.Markers[marker.Name] = marker
	return nil
}

var errNoCRD = errors.New("its CRD is not installed; upgrade the chart, or run kubectl apply -k config/crd")

// ofOwnResource words an answer about a lock, a marker or a request so that the pass does not take it for one about the engine.
func ofOwnResource(err error) error {
	switch {
	case meta.IsNoMatchError(err), apierrors.IsNotFound(err) && apierrors.IsUnexpectedServerError(err):
		return errNoCRD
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
