package lifecycle

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// leanClient deletes pods through client-go. controller-runtime decodes the answer, encodes it and decodes it again, only to drop it.
type leanClient struct {
	client.Client
	core typedcorev1.PodsGetter
}

func newLeanClient(mgr manager.Manager) (client.Client, error) {
	core, err := typedcorev1.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, fmt.Errorf("making the client for pods: %w", err)
	}
	return leanClient{mgr.GetClient(), core}, nil
}

func (c leanClient) Delete(ctx context.Context, object client.Object, opts ...client.DeleteOption) error {
	if _, isPod := object.(*corev1.Pod); isPod {
		return c.core.Pods(object.GetNamespace()).Delete(ctx, object.GetName(), *(&client.DeleteOptions{}).ApplyOptions(opts).AsDeleteOptions())
	}
	return c.Client.Delete(ctx, object, opts...)
}
