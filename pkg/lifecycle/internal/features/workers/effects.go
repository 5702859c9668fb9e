package workers

import (
	"context"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

type readConfigMap struct{ ref v1alpha1.ConfigMapKey }

// Apply lists, since the cache needs that right anyway.
func (e readConfigMap) Apply(ctx context.Context, p *effect.Pass) error {
	var named corev1.ConfigMapList
	if err := p.Live.List(ctx, &named, client.InNamespace(p.Engine.Namespace), client.MatchingFields{metav1.ObjectNameField: e.ref.Name}); err != nil {
		return fmt.Errorf("reading ConfigMap %s: %w", e.ref.Name, err)
	}
	config := configText{exists: len(named.Items) > 0}
	if config.exists {
		// kubectl puts a file that is not UTF-8 there.
		config.text, config.hasKey = named.Items[0].BinaryData[e.ref.Key]
		if text, found := named.Items[0].Data[e.ref.Key]; found {
			config.text, config.hasKey = []byte(text), true
		}
	}
	all := snapshot.Edit[configTexts](&p.Parts)
	*all = maps.Collect(maps.All(*all))
	(*all)[e.ref] = config
	return nil
}
