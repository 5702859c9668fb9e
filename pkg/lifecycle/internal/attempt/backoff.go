package attempt

import (
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

const (
	defaultBackoffSeconds    = 10
	defaultMaxBackoffSeconds = 300
)

// previousAttempt is nil in a run's first.
func previousAttempt(v decide.View) *v1alpha1.Attempt {
	if n := len(v.Status.Attempts); n > 1 {
		return &v.Status.Attempts[n-2]
	}
	return nil
}

// backoffEnd is zero if the attempt has no delay. A correction cuts it short.
func backoffEnd(v decide.View) time.Time {
	previous := previousAttempt(v)
	switch {
	case previous == nil || !v.Status.MayHaveStarted && v.InputsEdited():
		return time.Time{}
	case previous.Reason == v1alpha1.ReasonYielded:
		return previous.FinishTime.Add(delayAfterYield(v))
	case budgetFor(v, previous) == freeRetry:
		return time.Time{}
	}
	backoff := timing.Backoff{
		First: timing.Seconds(ptr.Deref(retrySpec(v).BackoffSeconds, defaultBackoffSeconds)),
		Limit: timing.Seconds(ptr.Deref(retrySpec(v).MaxBackoffSeconds, defaultMaxBackoffSeconds)),
	}
	return previous.FinishTime.Add(backoff.Nth(v.Status.Retries.Limit + v.Status.Retries.StartLimit))
}

// BackingOff reports whether the attempt still waits out its delay.
func BackingOff(v decide.View) bool {
	return !v.Reached(backoffEnd(v))
}

// NoteBackoff says so in the status, for as long as that lasts.
func NoteBackoff(d *decide.Draft) {
	switch end, previous := backoffEnd(d.View), previousAttempt(d.View); {
	case !d.Reached(end):
		d.WakeAt(end)
		d.SetReason(v1alpha1.ReasonBackingOff, "Attempt %d starts at %s. Attempt %d ended as %s: %s",
			d.Status.Attempt, text.Time(end), previous.Number, previous.Reason, previous.Message)
	case !end.IsZero() && d.Status.Reason == v1alpha1.ReasonBackingOff:
		SetCreating(d)
	}
}
