package kube

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

var (
	errNoAnswer = errors.New("no answer from the API server")
	errNoToken  = errors.New("the pod has no token for the API server: set automountServiceAccountToken to true")
)

// Retry repeats try for about 15 seconds while it fails for a reason that may pass. A try that writes
// must begin by reading, or be safe to repeat: the last may have written after all, or have met a conflict.
func Retry(ctx context.Context, try func() error) error {
	err := retry.Do(try,
		retry.Context(ctx),
		retry.Attempts(10),
		retry.Delay(50*time.Millisecond),
		retry.MaxDelay(4*time.Second),
		retry.DelayType(retry.BackOffDelay),
		retry.RetryIf(mayPass),
		retry.LastErrorOnly(true),
	)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func mayPass(err error) bool {
	return Unclear(err) || apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || apierrors.IsTooManyRequests(err) && !OverBudget(err)
}

// Unclear reports whether a write that failed so may have happened all the same.
func Unclear(err error) bool {
	if status, answered := errors.AsType[*apierrors.StatusError](err); answered {
		return status.Status().Code >= http.StatusInternalServerError
	}
	return errors.Is(err, errNoAnswer)
}

// OverBudget reports whether a PodDisruptionBudget has refused an eviction.
func OverBudget(err error) bool {
	return apierrors.HasStatusCause(err, policyv1.DisruptionBudgetCause)
}

// Denied reports whether the pod may not make a call.
func Denied(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) || errors.Is(err, errNoToken)
}
