package effect

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// ObservePresent takes the description of the inputs, and reads from the cache the digests
// of the ConfigMaps and Secrets that it names.
func (p *Pass) ObservePresent(ctx context.Context, present snapshot.Present) error {
	config := slices.Clone(present.Rerun.Config)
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
		if entry.Unseen = object.GetLabels()[v1alpha1.LabelWatch] != "true"; !entry.Unseen {
			entry.Digest = trim.DataDigest(object)
		}
	}
	present.Rerun.Config = config
	p.Present = &present
	return nil
}
