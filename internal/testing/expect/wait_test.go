package expect

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

func TestPollEndsWithTheCheckOrTheTimeout(t *testing.T) {
	notYet := errors.New("not yet")
	for name, tc := range map[string]struct {
		// The check returns notYet for a minute, and then this.
		then     error
		wantTook time.Duration
	}{
		"passes":     {nil, time.Minute},
		"never can":  {fmt.Errorf("it has failed: %w", ErrPermanent), time.Minute},
		"never does": {notYet, Timeout},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				began := time.Now()
				err := Poll(t.Context(), "it", func() error {
					if time.Since(began) < time.Minute {
						return notYet
					}
					return tc.then
				})
				if !errors.Is(err, tc.then) {
					t.Errorf("got %v, want %v", err, tc.then)
				}
				Equal(t, "time taken", time.Since(began).Truncate(time.Second), tc.wantTook)
			})
		})
	}
}

// fatalNoter notes a failure instead of ending the test.
type fatalNoter struct {
	testing.TB
	failed bool
}

func (r *fatalNoter) Fatalf(string, ...any) { r.failed = true }

func TestConsistentlyChecksToTheEnd(t *testing.T) {
	for breaksAfter, wantFailed := range map[time.Duration]bool{0: true, time.Second: true, time.Minute: true, time.Hour: false} {
		synctest.Test(t, func(t *testing.T) {
			began, noter := time.Now(), &fatalNoter{TB: t}
			Consistently(noter, "it", time.Minute, func() error { return That(time.Since(began) < breaksAfter, "it broke") })
			Equal(t, fmt.Sprint("failed, if it breaks after ", breaksAfter), noter.failed, wantFailed)
		})
	}
}
