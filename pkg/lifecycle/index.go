package lifecycle

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/runner"
)

// The cache's indexes, besides those of the features.
var (
	engineByUID = host.IndexOf(&v1alpha1.RunEngine{}, "uid", func(engine *v1alpha1.RunEngine) string { return string(engine.UID) })

	engineByTemplate = host.IndexOf(&v1alpha1.RunEngine{}, "podTemplateRef", func(engine *v1alpha1.RunEngine) string {
		return ptr.Deref(engine.Spec.PodTemplateRef, v1alpha1.PodTemplateReference{}).Name
	})

	unreleasedPodByEngine = host.IndexOf(&corev1.Pod{}, "unreleasedFor", func(pod *corev1.Pod) string {
		origin, _ := runner.OriginOf(pod)
		return text.OnlyIf(podstatus.HasOutcomeFinalizer(pod), origin.Engine.Name)
	})
)

// byEngineUID is one of pods, and one of Jobs.
const byEngineUID = "engineUID"

// AddIndexes gives a cache those that the passes and the watches use.
func (r *Reconciler) AddIndexes(ctx context.Context, indexer client.FieldIndexer) error {
	for _, index := range append([]host.Index{
		engineByUID, engineByTemplate, unreleasedPodByEngine,
		host.IndexOf[client.Object](&corev1.Pod{}, byEngineUID, engineUID), host.IndexOf[client.Object](&batchv1.Job{}, byEngineUID, engineUID),
	}, r.points.Indexes...) {
		if err := indexer.IndexField(ctx, index.Kind, index.Name, index.Keys); err != nil {
			return fmt.Errorf("indexing the cache: %w", err)
		}
	}
	return nil
}

func engineUID(object client.Object) string {
	return object.GetLabels()[v1alpha1.LabelEngineUID]
}
