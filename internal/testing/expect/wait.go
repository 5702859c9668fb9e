package expect

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/cenkalti/backoff/v4"
)

// Timeout only ends a wait that has failed. It is far above any wait on a busy machine.
const Timeout = 3 * time.Minute

// ErrPermanent is wrapped by a check to end a wait whose condition can no longer come true.
var ErrPermanent = errors.New("waiting cannot help")

// That turns a condition into a check's result. The message says what was seen instead.
func That(holds bool, format string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, args...)
}

// Poll repeats check until it returns nil. If it never does, the error has its last result.
func Poll(ctx context.Context, what string, check func() error) error {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	var last error
	err := repeat(ctx, func() bool {
		last = check()
		return last == nil || errors.Is(last, ErrPermanent)
	})
	if err := errors.Join(last, err); err != nil {
		return fmt.Errorf("waiting for %s: %w", what, err)
	}
	return nil
}

// Eventually is Poll for a test, which it ends on failure. It also works in the test's cleanups.
func Eventually(t testing.TB, what string, check func() error) {
	t.Helper()
	NoError(t, Poll(context.WithoutCancel(t.Context()), what, check))
}

// Consistently ends the test unless check returns nil throughout the duration. It is for
// showing that something does not happen, where no later event can show that it had its chance.
func Consistently(t testing.TB, what string, duration time.Duration, check func() error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), duration)
	defer cancel()
	var last error
	if err := repeat(ctx, func() bool { last = check(); return last != nil }); err != nil {
		last = check()
	}
	if last != nil {
		t.Fatalf("expecting %s for %s: %v", what, duration, last)
	}
}

// repeat returns an error only if the context ends first.
func repeat(ctx context.Context, done func() bool) error {
	// A short wait ends soon, and a long one costs little.
	pace := backoff.NewExponentialBackOff(backoff.WithInitialInterval(20*time.Millisecond), backoff.WithMultiplier(1.25),
		backoff.WithMaxInterval(200*time.Millisecond), backoff.WithRandomizationFactor(0), backoff.WithMaxElapsedTime(0))
	return backoff.Retry(func() error { return That(done(), "not yet") }, backoff.WithContext(pace, ctx))
}
