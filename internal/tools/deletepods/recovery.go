package deletepods

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/pods"
	"github.com/runengine/runengine/internal/tools/tool"
)

// awaitRecovery waits until there are as many pods as before, and as many ready ones, but at least one.
// A pod that is being deleted counts as neither.
func (c *command) awaitRecovery(ctx context.Context, before []corev1.Pod) error {
	wantReady := max(1, pods.CountReady(before))
	c.env.Logf("Waiting for %d pods, with %d ready.", len(before), wantReady)

	var now []corev1.Pod
	err := wait.PollUntilContextTimeout(ctx, pollInterval, c.recoverWithin, true, func(context.Context) (bool, error) {
		err := kube.Retry(ctx, func() (err error) {
			now, err = c.pods.Live(ctx, c.env)
			return err
		})
		if errors.Is(err, tool.ErrNoMatch) {
			return false, nil
		}
		return len(now) >= len(before) && pods.CountReady(now) >= wantReady, err
	})
	switch {
	case err == nil:
		c.env.Logf("The pods have recovered.")
	case wait.Interrupted(err) && ctx.Err() == nil && !kube.Unclear(err):
		return fmt.Errorf("%s did not recover within %s: it has %d of %d pods, and %d of %d ready",
			&c.pods, c.recoverWithin, len(now), len(before), pods.CountReady(now), wantReady)
	}
	return err
}
