package rerun

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// +kubebuilder:rbac:groups="",resources=configmaps,verbs=list;watch

var indexOfWatchers = host.IndexOf(&v1alpha1.RunEngine{}, "rerunOn", func(engine *v1alpha1.RunEngine) string {
	return text.OnlyIf(slices.Contains(engine.Spec.RerunOn, v1alpha1.RerunOnConfigChange), string(v1alpha1.RerunOnConfigChange))
})

// watchConfig batches, so that a ConfigMap and a Secret that are applied together give one run.
func watchConfig(h *host.Host) error {
	wakeWatchers := host.OnChange(func(ctx context.Context, _, object client.Object, q host.Queue) {
		for _, engine := range host.EnginesBy(ctx, h.Cluster.Client, object.GetNamespace(), indexOfWatchers.Name, string(v1alpha1.RerunOnConfigChange)) {
			q.AddAfter(engine, timing.BatchPeriod)
		}
	})
	h.Watches.Watches(&corev1.ConfigMap{}, wakeWatchers)
	if h.Settings.WatchSecrets {
		h.Watches.Watches(&corev1.Secret{}, wakeWatchers)
	}
	return nil
}

// readConfig takes from the cache the digests of the ConfigMaps and Secrets that the present inputs name.
type readConfig struct{}

func (readConfig) Apply(ctx context.Context, p *effect.Pass) error {
	config := slices.Clone(p.Present.Rerun.Config)
	for i := range config {
		entry := &config[i]
		var object client.Object = &corev1.ConfigMap{}
		if entry.Kind == "Secret" {
			object = &corev1.Secret{}
		}
		if entry.Kind != "Secret" || p.Settings.WatchSecrets {
			key := types.NamespacedName{Namespace: p.Engine.Namespace, Name: entry.Name}
			if err := p.Client.Get(ctx, key, object, client.UnsafeDisableDeepCopy); client.IgnoreNotFound(err) != nil {
				return fmt.Errorf("reading %s %s: %w", entry.Kind, entry.Name, err)
			}
		}
		entry.Unseen = object.GetLabels()[v1alpha1.LabelWatch] != "true"
		if !entry.Unseen {
			entry.Digest = trim.DataDigest(object)
		}
	}
	p.Present.Rerun.Config, p.Present.ConfigRead = config, true
	return nil
}
