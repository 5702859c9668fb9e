package isolate

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/tools/fault"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/tool"
)

func restore(ctx context.Context, env *tool.Env, target v1alpha1.TargetStatus) (v1alpha1.TargetStatus, error) {
	reversal, err := undo(ctx, env, target)
	return reversal.Target, err
}

func undo(ctx context.Context, env *tool.Env, target v1alpha1.TargetStatus) (fault.Reversal, error) {
	var result fault.Reversal
	mayHaveDeleted := false
	err := kube.Retry(ctx, func() error {
		policies, err := listPolicies(ctx, env, target.Namespace)
		if err != nil {
			return err
		}
		result = fault.Reversal{Target: fault.Reverted(target)}
		switch policy := named(policies, target.Name); {
		case policy == nil && !mayHaveDeleted:
			result.Interference = "someone else has deleted it"
		case policy == nil:
		case !isOwn(policy, env) || isEdited(policy):
			result = fault.LeftAlone(target, "someone else has edited it")
		default:
			at := policiesIn(policy.Namespace)
			at.Name = policy.Name
			err = env.API.Delete(ctx, at, &metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &policy.UID, ResourceVersion: &policy.ResourceVersion}})
			mayHaveDeleted = mayHaveDeleted || kube.Unclear(err)
			if err == nil && len(policy.Finalizers) > 0 {
				return fmt.Errorf("it is deleted, but stays in force until its finalizer %s goes", policy.Finalizers[0])
			}
		}
		if apierrors.IsNotFound(err) {
			return nil
		}
		return err
	})
	return result, err
}
