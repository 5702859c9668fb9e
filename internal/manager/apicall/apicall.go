// Package apicall repeats short API calls that are safe to repeat, and shares those that many make at once.
package apicall

import (
	"context"
	"time"

	"github.com/avast/retry-go/v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilnet "k8s.io/apimachinery/pkg/util/net"
)

// Idempotent makes call up to three times within about a tenth of a second. That
// rides out a dropped connection; a longer outage is the work queue's to wait for.
func Idempotent(ctx context.Context, call func() error) error {
	return retry.Do(call,
		retry.Context(ctx),
		retry.Attempts(3),
		retry.Delay(25*time.Millisecond),
		retry.DelayType(retry.BackOffDelay),
		retry.RetryIf(momentary),
		retry.LastErrorOnly(true),
	)
}

func momentary(err error) bool {
	return apierrors.IsServiceUnavailable(err) || apierrors.IsServerTimeout(err) ||
		utilnet.IsConnectionReset(err) || utilnet.IsProbableEOF(err)
}
