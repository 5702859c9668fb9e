package lifecycle

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/digest"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// observeConfig reads the digests of the pod's ConfigMaps and Secrets from the cache.
func observeConfig(ctx context.Context, cache client.Reader, o *snapshot.Observed) error {
	if !o.RerunsOn(v1alpha1.RerunOnConfigChange) || o.Template == nil {
		return nil
	}
	configMaps, secrets := o.Inputs().Config()
	for i, name := range slices.Concat(configMaps, secrets) {
		if i >= enginestate.MaxConfig {
			o.ConfigPastLimit++
			continue
		}
		entry := v1alpha1.ConfigStatus{Kind: "ConfigMap", Name: text.Line(name, enginestate.MaxCause)}
		var object client.Object = &corev1.ConfigMap{}
		if i >= len(configMaps) {
			entry.Kind, object = "Secret", &corev1.Secret{}
		}
		if i < len(configMaps) || o.Settings.WatchSecrets {
			key := types.NamespacedName{Namespace: o.Engine.Namespace, Name: name}
			if err := cache.Get(ctx, key, object, client.UnsafeDisableDeepCopy); client.IgnoreNotFound(err) != nil {
				return fmt.Errorf("reading %s %s: %w", entry.Kind, name, err)
			}
		}
		if entry.Unseen = object.GetLabels()[v1alpha1.LabelWatch] != "true"; !entry.Unseen {
			entry.Digest = dataDigest(object)
		}
		o.Config = append(o.Config, entry)
	}
	return nil
}

// configData is what is digested. Stored digests depend on this shape.
type configData struct {
	// Key keeps whoever reads the status from testing guesses at a Secret's value.
	Key  types.UID         `json:"key,omitempty"`
	Data map[string][]byte `json:"data"`
}

func dataDigest(object client.Object) string {
	content := configData{Data: map[string][]byte{}}
	// An empty value must count, and a nil one would not.
	add := func(key string, value []byte) { content.Data[key] = append([]byte{}, value...) }
	switch object := object.(type) {
	case *corev1.ConfigMap:
		for key, value := range object.Data {
			add(key, []byte(value))
		}
		for key, value := range object.BinaryData {
			add(key, value)
		}
	case *corev1.Secret:
		content.Key = object.UID
		for key, value := range object.Data {
			add(key, value)
		}
	}
	return digest.Of(content)
}
