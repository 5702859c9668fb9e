package cluster

import (
	"context"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// ManagerNamespace is where the manager is installed by default.
	ManagerNamespace = "runengine-system"
	// ManagerName names its Deployment and its Lease.
	ManagerName = "runengine-manager"
)

// Managers returns the manager's pods, in whichever namespace it is installed.
func (c *Cluster) Managers(ctx context.Context) ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := c.List(ctx, &pods, client.MatchingLabels{"app.kubernetes.io/name": "runengine"})
	return pods.Items, err
}

// ScaleManagers does not wait for the pods.
func (c *Cluster) ScaleManagers(ctx context.Context, replicas int) error {
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: ManagerNamespace, Name: ManagerName}}
	if err := c.Patch(ctx, deployment, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, replicas))); err != nil {
		return fmt.Errorf("scaling the manager: %w", err)
	}
	return nil
}

// Leader returns the holder of the managers' Lease and the name of its pod. Both are empty while the Lease is free.
func (c *Cluster) Leader(ctx context.Context, namespace string) (identity, pod string, err error) {
	var lease coordinationv1.Lease
	err = c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: ManagerName}, &lease)
	identity = ptr.Deref(lease.Spec.HolderIdentity, "")
	pod, _, _ = strings.Cut(identity, "_")
	return identity, pod, err
}

// Ready reports whether the pod is ready, and not on its way out.
func Ready(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}
