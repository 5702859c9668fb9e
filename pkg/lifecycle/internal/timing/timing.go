// Package timing computes when to decide again. It is pure: the present time is passed in.
package timing

import (
	"time"

	"github.com/cenkalti/backoff/v4"
)

// BatchPeriod gathers the changes that are not urgent, so that a thousand spawned
// pods cost one pass a second, not a thousand.
const BatchPeriod = time.Second

// SlowPass is how long an engine may keep a pass going before it gives way to others.
const SlowPass = 2 * time.Second

// Backoff doubles a delay from First up to Limit. It has no jitter and no memory, so
// every manager computes the same one from the same status.
type Backoff struct {
	First, Limit time.Duration
}

// The backoffs between calls that found no progress.
var (
	Creation    = Backoff{time.Second, 30 * time.Second}
	Termination = Backoff{250 * time.Millisecond, 30 * time.Second}
	// Resistance is for one object, of which a run can have thousands.
	Resistance = Backoff{250 * time.Millisecond, 2 * time.Minute}
)

// Nth returns the nth delay, counting from 1.
func (b Backoff) Nth(n int32) time.Duration {
	return b.doubleWhile(func(time.Duration) bool { n--; return n > 0 })
}

// NextCheck is later the longer a wait has gone on.
func (b Backoff) NextCheck(since, now time.Time) time.Time {
	return now.Add(b.doubleWhile(func(delay time.Duration) bool { return 2*delay <= now.Sub(since) }))
}

// Series returns the delays in turn, without end.
func (b Backoff) Series() backoff.BackOff {
	return backoff.NewExponentialBackOff(
		backoff.WithInitialInterval(min(b.First, b.Limit)),
		backoff.WithMaxInterval(b.Limit),
		backoff.WithMultiplier(2),
		backoff.WithRandomizationFactor(0),
		backoff.WithMaxElapsedTime(0),
	)
}

func (b Backoff) doubleWhile(tooShort func(time.Duration) bool) time.Duration {
	series := b.Series()
	delay := series.NextBackOff()
	for delay > 0 && delay < b.Limit && tooShort(delay) {
		delay = series.NextBackOff()
	}
	return delay
}

// Soonest returns the first of the times that is after now, or else the zero time.
func Soonest(now time.Time, times ...time.Time) (soonest time.Time) {
	for _, t := range times {
		if t.After(now) && (soonest.IsZero() || t.Before(soonest)) {
			soonest = t
		}
	}
	return soonest
}

// Seconds converts a period of the spec.
func Seconds(n int32) time.Duration {
	return time.Duration(n) * time.Second
}

// BookkeepingDelay is how long a change may wait for its pass if no outcome rests on it.
const BookkeepingDelay = 500 * time.Millisecond
