package machine

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

const (
	defaultStartLimit        = 3
	defaultBackoffSeconds    = 10
	defaultMaxBackoffSeconds = 300
)

// budget is what pays for the attempt after one that has ended.
type budget int

const (
	noRetry budget = iota
	freeRetry
	fromStartLimit
	fromLimit
)

// budgetFor is final only once the pod is dead: until then its runner can still start.
func (v view) budgetFor(attempt *v1alpha1.Attempt) budget {
	return budgetOf(attempt, v.workOf(attempt))
}

func budgetOf(attempt *v1alpha1.Attempt, work enginestate.Work) budget {
	unstarted := fromStartLimit
	switch attempt.Reason {
	case v1alpha1.ReasonRunnerFailed, v1alpha1.ReasonOOMKilled, v1alpha1.ReasonInitFailed, v1alpha1.ReasonStepFailed, v1alpha1.ReasonRunnerLost:
		return fromLimit
	case v1alpha1.ReasonCorrected, v1alpha1.ReasonYielded:
		unstarted = freeRetry
	case v1alpha1.ReasonPodCheckFailed:
		if attempt.PodCheck == nil || attempt.PodCheck.Action != v1alpha1.ActionRetry {
			return noRetry
		}
	case v1alpha1.ReasonDisrupted:
	default:
		return noRetry
	}
	if work != enginestate.NoWork {
		return fromLimit
	}
	return unstarted
}

// retriesLeft is negative if the budget was lowered below what it has paid for.
func (v view) retriesLeft(b budget) int32 {
	switch b {
	case fromLimit:
		return ptr.Deref(v.retrySpec().Limit, 0) - v.status.Retries.Limit
	case fromStartLimit:
		return ptr.Deref(v.retrySpec().StartLimit, defaultStartLimit) - v.status.Retries.StartLimit
	case freeRetry:
		return 1
	default:
		return 0
	}
}

// triesAgain reports whether another attempt follows the one that has ended.
func (v view) triesAgain() bool {
	attempt := v.attempt()
	if v.deleted() || v.stopped() || v.status.NextRun != "" || attempt.PodUID == "" || !v.inputsAvailable() || v.onceForbidsRetry() {
		return false
	}
	if record := v.status.Record; record != nil && record.State != v1alpha1.RecordOpen {
		return false
	}
	// Work is not repeated on top of what the last attempt left, unless a teardown is still to undo that.
	if enginestate.CleanupFailure(v.status) != "" || !enginestate.TeardownDue(v.status) && enginestate.LeftIfEndedNow(v.status) != "" {
		return false
	}
	wanted := v.budgetFor(attempt) != fromLimit || v.worthRetrying(attempt)
	return wanted && v.retriesLeft(v.budgetFor(attempt)) > 0
}

// worthRetrying reports whether retry.limit is meant for a failure like this attempt's.
func (v view) worthRetrying(attempt *v1alpha1.Attempt) bool {
	rules := v.retrySpec().When
	return !v.exitCodeExcepted(attempt) &&
		(len(rules) == 0 || slices.ContainsFunc(rules, func(rule v1alpha1.RetryRule) bool { return matches(rule, attempt) }))
}

func (v view) exitCodeExcepted(attempt *v1alpha1.Attempt) bool {
	return attempt.ExitCode != nil && slices.Contains(v.retrySpec().ExceptExitCodes, *attempt.ExitCode)
}

// withdrawn reports whether the manager has ended an attempt only to make another.
func withdrawn(outcome v1alpha1.Reason) bool {
	return outcome == v1alpha1.ReasonCorrected || outcome == v1alpha1.ReasonYielded
}

// outcomeOf is for an attempt that may have started, which its withdrawal has then disrupted.
func outcomeOf(attempt *v1alpha1.Attempt) v1alpha1.Reason {
	if withdrawn(attempt.Reason) {
		return v1alpha1.ReasonDisrupted
	}
	return attempt.Reason
}

func matches(rule v1alpha1.RetryRule, attempt *v1alpha1.Attempt) bool {
	return (rule.Reason == "" || rule.Reason == outcomeOf(attempt)) &&
		(len(rule.ExitCodes) == 0 || attempt.ExitCode != nil && slices.Contains(rule.ExitCodes, *attempt.ExitCode))
}

// retry pays for the next attempt and begins it.
func (d *decision) retry() {
	switch d.budgetFor(d.attempt()) {
	case fromStartLimit:
		d.status.Retries.StartLimit++
	case fromLimit:
		d.status.Retries.Limit++
	default:
	}
	d.beginAttempt()
	d.recordBackoff()
}

// previousAttempt is nil in a run's first.
func (v view) previousAttempt() *v1alpha1.Attempt {
	if n := len(v.status.Attempts); n > 1 {
		return &v.status.Attempts[n-2]
	}
	return nil
}

// backoffEnd is zero if the attempt has no delay. A correction cuts it short.
func (v view) backoffEnd() time.Time {
	previous := v.previousAttempt()
	switch {
	case previous == nil || !v.status.MayHaveStarted && v.inputsEdited():
		return time.Time{}
	case previous.Reason == v1alpha1.ReasonYielded:
		return previous.FinishTime.Add(v.delayAfterYield())
	case v.budgetFor(previous) == freeRetry:
		return time.Time{}
	}
	backoff := timing.Backoff{
		First: timing.Seconds(ptr.Deref(v.retrySpec().BackoffSeconds, defaultBackoffSeconds)),
		Limit: timing.Seconds(ptr.Deref(v.retrySpec().MaxBackoffSeconds, defaultMaxBackoffSeconds)),
	}
	return previous.FinishTime.Add(backoff.Nth(v.status.Retries.Limit + v.status.Retries.StartLimit))
}

func (v view) backingOff() bool {
	return !v.reached(v.backoffEnd())
}

func (d *decision) recordBackoff() {
	switch end, previous := d.backoffEnd(), d.previousAttempt(); {
	case !d.reached(end):
		d.wakeAt(end)
		d.setReason(v1alpha1.ReasonBackingOff, "Attempt %d starts at %s. Attempt %d ended as %s: %s",
			d.status.Attempt, text.Time(end), previous.Number, previous.Reason, previous.Message)
	case !end.IsZero() && d.status.Reason == v1alpha1.ReasonBackingOff:
		d.setCreating()
	}
}

// retryWithdrawn ends a run whose budget was lowered before the retry had a pod.
func retryWithdrawn(v view) result {
	previous := v.previousAttempt()
	if previous == nil || v.launched() {
		return result{}
	}
	paid := v.budgetFor(previous)
	// After repeatInit is turned off, limit has to cover a retry that it has not paid for.
	uncovered := paid == fromLimit && ptr.Deref(v.retrySpec().Limit, 0) == 0
	if !uncovered && v.retriesLeft(paid) >= 0 {
		return result{}
	}
	return endAs(previous.Reason, "%s", text.Paragraph(previous.Message, "The retry was withdrawn."))
}

// noRetryNote says why a failure that could be retried is not.
func (v view) noRetryNote() string {
	attempt := v.attempt()
	paid := v.budgetFor(attempt)
	// Such a pod was lost with its node, and last seen in its init containers.
	lostInInit := attempt.StartedInit != "" && attempt.MayHaveStarted && attempt.StartTime == nil && attempt.ExitCode == nil
	switch affordable := paid == fromLimit && v.retriesLeft(paid) > 0; {
	case attempt.PodUID == "":
	case affordable && v.onceForbidsRetry():
		return v.whyOnceForbidsRetry()
	case affordable && v.exitCodeExcepted(attempt):
		return fmt.Sprintf("Exit code %d is never retried.", *attempt.ExitCode)
	case affordable && !v.inputsAvailable():
		return "It is not retried, because the inputs were edited before retry.limit was raised."
	case affordable && enginestate.LeftIfEndedNow(v.status) != "":
		return "It is not retried, because the cleanup left something."
	case paid != budgetOf(attempt, enginestate.WorkOf(attempt, true)) && v.retriesLeft(fromStartLimit) > 0:
		return fmt.Sprintf("It is not retried, because init container %s had started. If that is safe to repeat, set retry.repeatInit and restart.", attempt.StartedInit)
	case paid != noRetry && v.status.Attempt > 1:
		return fmt.Sprintf("That was the last of %d attempts.", v.status.Attempt)
	case paid == fromLimit && !affordable && lostInInit:
		return fmt.Sprintf("It is not retried, because init container %s had started, and the runner may have. If both are safe to repeat, raise retry.limit and restart.", attempt.StartedInit)
	}
	return ""
}

// failedNodes are those that a retry would rather not run on.
func (v view) failedNodes() (nodes []string) {
	for _, attempt := range v.status.Attempts {
		if attempt.Node != "" && !withdrawn(attempt.Reason) && !slices.Contains(nodes, attempt.Node) {
			nodes = append(nodes, attempt.Node)
		}
	}
	return nodes
}
