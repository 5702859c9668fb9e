package effect

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// ReadInputs reads the present inputs, which are too large for the cache.
type ReadInputs struct{}

func (ReadInputs) Apply(ctx context.Context, p *Pass) error {
	engine, err := p.readWholeEngine(ctx)
	if err != nil {
		return err
	}
	versions := snapshot.Versions{Engine: engine.UID, Generation: engine.Generation}
	var referenced *corev1.PodTemplateSpec
	if ref := engine.Spec.PodTemplateRef; ref != nil {
		// A list, since the cache needs that right anyway.
		var named corev1.PodTemplateList
		if err := p.Live.List(ctx, &named, client.InNamespace(engine.Namespace), client.MatchingFields{metav1.ObjectNameField: ref.Name}); err != nil {
			return fmt.Errorf("reading PodTemplate %s: %w", ref.Name, err)
		}
		if len(named.Items) > 0 {
			referenced, versions.Template = &named.Items[0].Template, named.Items[0].ResourceVersion
		}
	}
	p.Inputs, p.Remembered.Present = snapshot.PresentInputs(&engine.Spec, referenced)
	p.Remembered.PresentOf, p.Remembered.PresentTookRead = versions, true
	p.Present = new(p.Remembered.Present)
	return nil
}

// readWholeEngine fails with a conflict unless the spec is the snapshot's.
func (p *Pass) readWholeEngine(ctx context.Context) (*v1alpha1.RunEngine, error) {
	engine := &v1alpha1.RunEngine{}
	if err := p.Live.Get(ctx, client.ObjectKeyFromObject(p.Engine), engine); err != nil {
		return nil, fmt.Errorf("reading the engine: %w", err)
	}
	if engine.UID != p.Engine.UID || engine.Generation != p.Engine.Generation {
		return nil, errChanged
	}
	return engine, nil
}
