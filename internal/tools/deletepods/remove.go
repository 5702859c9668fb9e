package deletepods

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/runengine/runengine/internal/tools/kube"
)

// errGone means that someone else has removed a pod since it was listed.
var errGone = errors.New("the pod is gone")

// removeSome takes the candidates in their order, and passes over those that are gone.
func (c *command) removeSome(ctx context.Context, candidates []corev1.Pod, wanted int) error {
	goal := c.hit + wanted
	for _, pod := range candidates {
		err := c.removeWithinBudget(ctx, &pod)
		if errors.Is(err, errGone) {
			continue
		}
		if err != nil {
			return fmt.Errorf("could not %s pod %s: %w", c.verb(), pod.Name, err)
		}
		c.hit++
		c.env.Logf("Pod %s is deleted.", pod.Name)
		if err := c.env.Report.SetCount("PODS_DELETED", c.hit); err != nil || c.hit == goal {
			return err
		}
	}
	return fmt.Errorf("could %s only %d of %d pods of %s: the others had just gone", c.verb(), wanted-(goal-c.hit), wanted, &c.pods)
}

func (c *command) removeWithinBudget(ctx context.Context, pod *corev1.Pod) error {
	var refusal error
	// The calls are not given the wait's context: its end must not cut one off that may remove the pod.
	err := wait.PollUntilContextTimeout(ctx, pollInterval, c.evictWithin, true, func(context.Context) (bool, error) {
		err := c.remove(ctx, pod)
		if !kube.OverBudget(err) {
			refusal = nil
			return true, err
		}
		if refusal == nil {
			c.env.Logf("Waiting for a PodDisruptionBudget to allow the eviction of pod %s.", pod.Name)
		}
		refusal = err
		return false, nil
	})
	if refusal != nil && ctx.Err() == nil {
		cause, _ := apierrors.StatusCause(refusal, policyv1.DisruptionBudgetCause)
		return fmt.Errorf("its budget did not allow that within %s: %s", c.evictWithin, cause.Message)
	}
	return err
}

// remove goes by the pod's UID, so a repeat cannot hit a StatefulSet's new pod of the same name.
func (c *command) remove(ctx context.Context, pod *corev1.Pod) error {
	options := metav1.NewPreconditionDeleteOptions(string(pod.UID))
	if c.gracePeriod > 0 {
		options.GracePeriodSeconds = new(int64(c.gracePeriod / time.Second))
	}
	at := c.pods.Place()
	at.Name = pod.Name

	mayHaveRemoved := false
	return kube.Retry(ctx, func() error {
		err := c.send(ctx, at, options)
		switch gone := apierrors.IsNotFound(err) || apierrors.IsConflict(err); {
		case gone && mayHaveRemoved:
			return nil
		case gone:
			return errGone
		}
		mayHaveRemoved = mayHaveRemoved || kube.Unclear(err)
		return err
	})
}

func (c *command) send(ctx context.Context, at kube.Place, options *metav1.DeleteOptions) error {
	if !c.evict {
		return c.env.API.Delete(ctx, at, options)
	}
	at.Subresource = "eviction"
	return c.env.API.Create(ctx, at, &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Namespace: at.Namespace, Name: at.Name}, DeleteOptions: options})
}
