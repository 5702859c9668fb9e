package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

// releaseOrphans frees the pods that wait for an engine of this name that no longer
// exists, as after its finalizer was removed by hand.
func releaseOrphans(ctx context.Context, pass *effect.Pass) error {
	key := pass.Key
	var pods corev1.PodList
	if err := pass.Client.List(ctx, &pods, client.InNamespace(key.Namespace), client.MatchingFields{unreleasedPodByEngine.Name: key.Name}, client.UnsafeDisableDeepCopy); err != nil {
		return fmt.Errorf("listing cached pods: %w", err)
	}
	suspects := withoutPodsOf(pass.Engine, pods.Items)
	if len(suspects) == 0 {
		return nil
	}
	// The cache may just not have the engine yet, or it may be another manager's.
	var current v1alpha1.RunEngine
	if err := pass.Live.Get(ctx, key, &current); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading the engine: %w", err)
	}
	var failures []error
	for _, pod := range withoutPodsOf(&current, suspects) {
		if err := releaseOrphan(ctx, pass.Cluster, &pod); err != nil {
			// No engine is left whose status could tell.
			pass.Send(&pod, effect.Warning(v1alpha1.EventRequestFailing, "Release", "The pod's engine is gone, and the pod cannot be released yet: %v", err))
			failures = append(failures, fmt.Errorf("pod %s: %w", pod.Name, err))
		}
	}
	return errors.Join(failures...)
}

// releaseOrphan removes the finalizer last, as only that brings a later pass back to the pod.
func releaseOrphan(ctx context.Context, cluster *effect.Cluster, pod *corev1.Pod) error {
	ctx, cancel := context.WithTimeout(ctx, effect.Timeout)
	defer cancel()
	if slot, ours := runner.SlotOf(pod); ours {
		// A teardown's pod is not the engine's, so it does not go with that.
		if slot.Try > 0 {
			if err := (cleanup.Operation{Action: cleanup.Delete, Object: pod.DeepCopy()}).Apply(ctx, cluster.Client); err != nil {
				return fmt.Errorf("deleting it: %w", err)
			}
		}
		// What is dropped is not the present engine's, so its snapshot must not hear of it.
		if err := (effect.DropInputs{Slot: slot}).Apply(ctx, &effect.Pass{Cluster: cluster, Snapshot: &snapshot.Snapshot{}}); err != nil {
			return err
		}
	}
	if err := (cleanup.Operation{Action: cleanup.Release, Object: pod.DeepCopy()}).Apply(ctx, cluster.Client); err != nil {
		return fmt.Errorf("removing its finalizer: %w", err)
	}
	return nil
}

func withoutPodsOf(engine *v1alpha1.RunEngine, pods []corev1.Pod) []corev1.Pod {
	return slices.DeleteFunc(pods, func(pod corev1.Pod) bool {
		return engine != nil && engine.UID != "" && pod.Labels[v1alpha1.LabelEngineUID] == string(engine.UID)
	})
}
