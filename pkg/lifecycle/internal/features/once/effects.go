package once

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runmarkers,verbs=get;create;update

// readMarker gives an empty marker if there is none.
type readMarker struct{ name string }

func (e readMarker) Apply(ctx context.Context, p *effect.Pass) error {
	marker := &v1alpha1.RunMarker{}
	if err := p.Live.Get(ctx, types.NamespacedName{Namespace: p.Engine.Namespace, Name: e.name}, marker); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading the marker for once: %w", effect.OfOwnResource(err))
	}
	var taker v1alpha1.RunEngine
	if marker.Outcome == "" && marker.EngineUID != "" && marker.Engine != p.Engine.Name {
		if err := p.Live.Get(ctx, types.NamespacedName{Namespace: p.Engine.Namespace, Name: marker.Engine}, &taker); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("reading engine %s, which has taken the marker for once: %w", marker.Engine, err)
		}
	}
	marker.Namespace, marker.Name = p.Engine.Namespace, e.name
	markersOf(p)[e.name] = knownMarker{marker, taker.UID == marker.EngineUID && enginestate.HasFinalizer(&taker) && taker.Status.Once.Marker == e.name}
	return nil
}

// storeMarker fails with a conflict unless the stored one is still the one that was read.
type storeMarker struct{ marker *v1alpha1.RunMarker }

func (e storeMarker) Apply(ctx context.Context, p *effect.Pass) (err error) {
	marker := e.marker.DeepCopy()
	if err := p.Fence(ctx); err != nil {
		return err
	}
	if marker.ResourceVersion == "" {
		err = p.Client.Create(ctx, marker)
	} else {
		err = p.Client.Update(ctx, marker)
	}
	// The namespace takes its markers with it, and must not wait for an outcome.
	if marker.Outcome != "" && apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		marker, err = e.marker, nil
	}
	if err != nil {
		return fmt.Errorf("storing the marker for once: %w", effect.OfOwnResource(err))
	}
	markersOf(p)[marker.Name] = knownMarker{marker, markersOf(p)[marker.Name].inUse}
	return nil
}

func markersOf(p *effect.Pass) markers {
	all := snapshot.Edit[markers](&p.Parts)
	if *all == nil {
		*all = markers{}
	}
	return *all
}
