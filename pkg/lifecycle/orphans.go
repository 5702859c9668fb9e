package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

// releaseOrphans frees the pods that wait for an engine of this name that no longer
// exists, as after its finalizer was removed by hand.
func releaseOrphans(ctx context.Context, pass *effect.Pass, key types.NamespacedName) error {
	var pods corev1.PodList
	if err := pass.Client.List(ctx, &pods, client.InNamespace(key.Namespace), client.MatchingFields{unreleasedPodByEngine: key.Name}, client.UnsafeDisableDeepCopy); err != nil {
		return fmt.Errorf("listing cached pods: %w", err)
	}
	suspects := withoutPodsOf(pass.Engine, pods.Items)
	if len(suspects) == 0 {
		return nil
	}
	// The cache may just not have the engine yet.
	var current v1alpha1.RunEngine
	if err := pass.Live.Get(ctx, key, &current); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading the engine: %w", err)
	}
	// What is dropped is not the present engine's, so its snapshot must not hear of it.
	orphaned := &effect.Pass{Cluster: pass.Cluster, Snapshot: &snapshot.Snapshot{}}
	var failures []error
	for _, pod := range withoutPodsOf(&current, suspects) {
		if origin, ours := runner.OriginOf(&pod); ours {
			failures = append(failures, effect.DropInputs{Origin: origin}.Apply(ctx, orphaned))
			// No garbage collector takes a teardown pod, which has no owner.
			if origin.Try > 0 {
				failures = append(failures, cleanup.Operation{Action: cleanup.Delete, Object: pod.DeepCopy()}.Apply(ctx, pass.Client))
			}
		}
		if err := (cleanup.Operation{Action: cleanup.Release, Object: pod.DeepCopy()}).Apply(ctx, pass.Client); err != nil {
			failures = append(failures, fmt.Errorf("releasing pod %s: %w", pod.Name, err))
		}
	}
	return errors.Join(failures...)
}

func withoutPodsOf(engine *v1alpha1.RunEngine, pods []corev1.Pod) []corev1.Pod {
	return slices.DeleteFunc(pods, func(pod corev1.Pod) bool {
		return engine != nil && engine.UID != "" && pod.Labels[v1alpha1.LabelEngineUID] == string(engine.UID)
	})
}
