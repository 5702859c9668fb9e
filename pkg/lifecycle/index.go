package lifecycle

import (
	"context"
	"errors"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/requests"
	"github.com/runengine/runengine/pkg/runner"
)

// The cache's indexes.
const (
	engineByUID           = "uid"
	engineByTrigger       = "rerunOn"
	engineByTemplate      = "podTemplateRef"
	byEngineUID           = "engineUID"
	unreleasedPodByEngine = "unreleasedFor"
	openRequestByEngine   = "unfinishedFor"
)

func addIndexes(ctx context.Context, indexer client.FieldIndexer) error {
	return errors.Join(
		index(ctx, indexer, &v1alpha1.RunEngine{}, engineByUID, func(engine *v1alpha1.RunEngine) string {
			return string(engine.UID)
		}),
		index(ctx, indexer, &v1alpha1.RunEngine{}, engineByTemplate, func(engine *v1alpha1.RunEngine) string {
			if ref := engine.Spec.PodTemplateRef; ref != nil {
				return ref.Name
			}
			return ""
		}),
		index(ctx, indexer, &v1alpha1.RunEngine{}, engineByTrigger, func(engine *v1alpha1.RunEngine) string {
			if slices.Contains(engine.Spec.RerunOn, v1alpha1.RerunOnConfigChange) {
				return string(v1alpha1.RerunOnConfigChange)
			}
			return ""
		}),
		index(ctx, indexer, &v1alpha1.RunEngine{}, effect.IndexByHeldLock, effect.HeldLock),
		index(ctx, indexer, &v1alpha1.RunRequest{}, openRequestByEngine, func(request *v1alpha1.RunRequest) string {
			if !stillOpen(request) {
				return ""
			}
			return request.Spec.Engine
		}),
		index(ctx, indexer, &v1alpha1.RunRequest{}, requests.IndexByEngine, func(request *v1alpha1.RunRequest) string { return request.Spec.Engine }),
		index[client.Object](ctx, indexer, &corev1.Pod{}, byEngineUID, engineUID),
		index[client.Object](ctx, indexer, &batchv1.Job{}, byEngineUID, engineUID),
		index(ctx, indexer, &corev1.Pod{}, unreleasedPodByEngine, func(pod *corev1.Pod) string {
			if origin, _ := runner.OriginOf(pod); podstatus.HasOutcomeFinalizer(pod) {
				return origin.Engine.Name
			}
			return ""
		}),
	)
}

// stillOpen reports whether the request's engine has anything to do for it.
func stillOpen(request *v1alpha1.RunRequest) bool {
	return !request.Status.Phase.Final() || len(request.Status.ToNotify) > 0
}

func engineUID(object client.Object) string {
	return object.GetLabels()[v1alpha1.LabelEngineUID]
}

func index[T client.Object](ctx context.Context, indexer client.FieldIndexer, kind T, name string, key func(T) string) error {
	return indexer.IndexField(ctx, kind, name, func(object client.Object) []string {
		if typed, ok := object.(T); ok && key(typed) != "" {
			return []string{key(typed)}
		}
		return nil
	})
}
