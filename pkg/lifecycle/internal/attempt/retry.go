package attempt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

const defaultStartLimit = 3

// budget is what pays for the attempt after one that has ended.
type budget int

const (
	noRetry budget = iota
	freeRetry
	// ignored is free too, but has a delay.
	ignored
	fromStartLimit
	fromLimit
)

// budgetFor is final only once the pod is dead: until then its runner can still start.
func budgetFor(v decide.View, attempt *v1alpha1.Attempt) budget {
	work := v.WorkOf(attempt)
	// A tool has no limit for a Job's ruling to be paid from.
	if attempt.Ruling == v1alpha1.RulingCount && attempt.Reason == v1alpha1.ReasonDisrupted && work == enginestate.NoWork && enginestate.RunsTool(v.Status) {
		return fromStartLimit
	}
	return budgetOf(attempt, work)
}

func budgetOf(attempt *v1alpha1.Attempt, work enginestate.Work) budget {
	switch attempt.Ruling {
	case v1alpha1.RulingCount:
		return fromLimit
	case v1alpha1.RulingIgnore, v1alpha1.RulingOpen:
		return ignored
	case v1alpha1.RulingFailWorker, v1alpha1.RulingFailRun:
		return noRetry
	}
	unstarted := fromStartLimit
	switch attempt.Reason {
	case v1alpha1.ReasonScaledDown:
		return freeRetry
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
func retriesLeft(v decide.View, b budget, spent v1alpha1.RetryStatus) int32 {
	switch b {
	case fromLimit:
		return ptr.Deref(retrySpec(v).Limit, 0) - spent.Limit
	case fromStartLimit:
		return ptr.Deref(retrySpec(v).StartLimit, defaultStartLimit) - spent.StartLimit
	case freeRetry, ignored:
		return 1
	default:
		return 0
	}
}

// TriesAgain reports whether the attempt that has ended is repeated.
func TriesAgain(v decide.View) bool {
	attempt := v.Attempt()
	if v.Deleted() || v.Stopped() || v.Status.NextRun != "" || attempt.PodUID == "" || !inputsAvailable(v) {
		return false
	}
	if forbidden, _ := retryForbidden(v); forbidden {
		return false
	}
	// The steps' teardown may have undone those that this one builds on.
	if enginestate.CleanupFailure(v.Status) != "" || leftByAttempt(v) || v.Status.Step != "" && v.Status.Teardown != nil {
		return false
	}
	// Workers that are retried one by one have had their retries.
	return affordable(v, attempt, v.Status.Retries) && (!RetriesEachWorker(v) || budgetFor(v, attempt) == freeRetry)
}

// affordable reports whether a budget is meant for the failure, and has a retry left.
func affordable(v decide.View, attempt *v1alpha1.Attempt, spent v1alpha1.RetryStatus) bool {
	wanted := budgetFor(v, attempt) != fromLimit || worthRetrying(v, attempt)
	return wanted && retriesLeft(v, budgetFor(v, attempt), spent) > 0
}

func paying(spent v1alpha1.RetryStatus, from budget) v1alpha1.RetryStatus {
	switch from {
	case fromStartLimit:
		spent.StartLimit++
	case fromLimit:
		spent.Limit++
	case ignored:
		spent.Ignored++
	default:
	}
	return spent
}

// retryForbidden gives the first explanation that a feature has.
func retryForbidden(v decide.View) (forbidden bool, why string) {
	for _, forbids := range v.Points.ForbidsRetry {
		if forbids, because := forbids(v); forbids {
			forbidden, why = true, cmp.Or(why, because)
		}
	}
	return forbidden, why
}

// worthRetrying reports whether retry.limit is meant for a failure like this attempt's.
func worthRetrying(v decide.View, attempt *v1alpha1.Attempt) bool {
	rules := retrySpec(v).When
	return !exitCodeExcepted(v, attempt) &&
		(len(rules) == 0 || slices.ContainsFunc(rules, func(rule v1alpha1.RetryRule) bool { return matches(rule, attempt) }))
}

func exitCodeExcepted(v decide.View, attempt *v1alpha1.Attempt) bool {
	return attempt.ExitCode != nil && slices.Contains(retrySpec(v).ExceptExitCodes, *attempt.ExitCode)
}

// OutcomeOf is for an attempt that may have started, which its withdrawal has then disrupted.
func OutcomeOf(attempt *v1alpha1.Attempt) v1alpha1.Reason {
	if enginestate.Withdrawn(attempt.Reason) {
		return v1alpha1.ReasonDisrupted
	}
	return attempt.Reason
}

func matches(rule v1alpha1.RetryRule, attempt *v1alpha1.Attempt) bool {
	return (rule.Reason == "" || rule.Reason == OutcomeOf(attempt)) &&
		(len(rule.ExitCodes) == 0 || attempt.ExitCode != nil && slices.Contains(rule.ExitCodes, *attempt.ExitCode))
}

// Retry pays for the next attempt and begins it.
func Retry(d *decide.Draft) {
	d.Status.Retries = paying(d.Status.Retries, budgetFor(d.View, d.Attempt()))
	Begin(d)
	NoteBackoff(d)
}

// RetryWithdrawn ends a run whose budget was lowered before the retry had a pod.
func RetryWithdrawn(v decide.View) decide.Result {
	previous := previousAttempt(v)
	if previous == nil || Launched(v) {
		return decide.Result{}
	}
	paid := budgetFor(v, previous)
	// After repeatInit is turned off, limit has to cover a retry that it has not paid for.
	uncovered := paid == fromLimit && ptr.Deref(retrySpec(v).Limit, 0) == 0
	if !uncovered && retriesLeft(v, paid, v.Status.Retries) >= 0 {
		return decide.Result{}
	}
	return endAsPrevious(v, "The retry was withdrawn.")
}

// endAsPrevious is for a retry that gets no pod. Its own end names the step again.
func endAsPrevious(v decide.View, why string) decide.Result {
	previous := previousAttempt(v)
	return decide.EndAs(previous.Reason, "%s", text.Paragraph(strings.TrimPrefix(previous.Message, inStep(previous.Step)), why))
}

// NoRetryNote says why a failure that could be retried is not.
func NoRetryNote(v decide.View) string {
	attempt := v.Attempt()
	paid := budgetFor(v, attempt)
	// Such a pod was lost with its node, and last seen in its init containers.
	lostInInit := attempt.StartedInit != "" && attempt.MayHaveStarted && attempt.StartTime == nil && attempt.ExitCode == nil
	_, whyForbidden := retryForbidden(v)
	switch affordable := paid == fromLimit && retriesLeft(v, paid, v.Status.Retries) > 0; {
	case attempt.PodUID == "":
	case RetriesEachWorker(v):
		return noWorkerRetryNote(v)
	case affordable && whyForbidden != "":
		return whyForbidden
	case affordable && exitCodeExcepted(v, attempt):
		return fmt.Sprintf("Exit code %d is never retried.", *attempt.ExitCode)
	case affordable && !inputsAvailable(v):
		return "It is not retried, because the inputs were edited before retry.limit was raised."
	case affordable && attempt.LeftChanges:
		return "It is not retried, because it may have left a target Changed."
	case affordable && enginestate.LeftIfEndedNow(v.Status) != "":
		return "It is not retried, because the cleanup left something."
	case paid != budgetOf(attempt, enginestate.WorkOf(attempt, true)) && retriesLeft(v, fromStartLimit, v.Status.Retries) > 0:
		return fmt.Sprintf("It is not retried, because init container %s had started. If that is safe to repeat, set retry.repeatInit and restart.", attempt.StartedInit)
	case paid != noRetry && enginestate.AttemptOfStep(v.Status) > 1:
		return fmt.Sprintf("That was the last of %d attempts.", enginestate.AttemptOfStep(v.Status))
	case paid == fromLimit && !affordable && lostInInit:
		return fmt.Sprintf("It is not retried, because init container %s had started, and the runner may have. If both are safe to repeat, raise retry.limit and restart.", attempt.StartedInit)
	}
	return ""
}

// failedNodes are those that a retry would rather not run on.
func failedNodes(v decide.View, worker v1alpha1.WorkerStatus) (nodes []string) {
	if worker.Retry > 0 && worker.Node != "" && len(worker.Node) < enginestate.MaxWorkerNode {
		return []string{worker.Node}
	}
	for _, attempt := range v.Status.Attempts {
		if attempt.Node != "" && attempt.Step == v.Status.Step && !enginestate.Withdrawn(attempt.Reason) && !slices.Contains(nodes, attempt.Node) {
			nodes = append(nodes, attempt.Node)
		}
	}
	return nodes
}

// RetryDigest covers what says how often an approved run's work is started.
func RetryDigest(spec *v1alpha1.RunEngineSpec) string {
	var ofSteps []v1alpha1.Step
	for _, step := range spec.Steps {
		if step.Retry != nil {
			ofSteps = append(ofSteps, v1alpha1.Step{Name: step.Name, Retry: step.Retry})
		}
	}
	switch {
	case spec.Job != nil:
		return digest.Of(v1alpha1.RunEngineSpec{Retry: spec.Retry, Job: spec.Job, Workers: spec.Workers, Steps: ofSteps})
	case len(ofSteps) > 0:
		return digest.Of(v1alpha1.RunEngineSpec{Retry: spec.Retry, Steps: ofSteps})
	}
	return digest.Of(spec.Retry)
}

// RetriesUnapproved reports whether that has been edited since the run's approval.
func RetriesUnapproved(v decide.View) bool {
	return enginestate.Approved(v.Status) && v.Status.Retries.Approved != RetryDigest(v.Spec)
}

// retrySpec follows edits, except that one leaves an approved run no retries. Nothing says that a step which has left the spec is safe to repeat.
func retrySpec(v decide.View) *v1alpha1.RetrySpec {
	switch step := enginestate.StepNamed(v.Spec.Steps, v.Status.Step); {
	case RetriesUnapproved(v):
		return &v1alpha1.RetrySpec{StartLimit: new(int32(0))}
	case step != nil && step.Retry != nil:
		return step.Retry
	case step == nil && v.Status.Step != "":
		return &v1alpha1.RetrySpec{}
	case enginestate.RunsTool(v.Status):
		// A tool's failure is a finding, which a second try would hide or make worse.
		onlyStarts := v.Spec.Retry
		onlyStarts.Limit = nil
		return &onlyStarts
	}
	return &v.Spec.Retry
}

const (
	defaultBackoffSeconds    = 10
	defaultMaxBackoffSeconds = 300
)

// previousAttempt is the one that the latest repeats, or nil.
func previousAttempt(v decide.View) *v1alpha1.Attempt {
	if n := len(v.Status.Attempts); n > 1 && v.Status.Attempts[n-2].Step == v.Status.Step {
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
	return previous.FinishTime.Add(backoffAfter(v, v.Status.Retries))
}

// backoffAfter is the delay before the last of the retries that have been paid for.
func backoffAfter(v decide.View, spent v1alpha1.RetryStatus) time.Duration {
	backoff := timing.Backoff{
		First: timing.Seconds(ptr.Deref(retrySpec(v).BackoffSeconds, defaultBackoffSeconds)),
		Limit: timing.Seconds(ptr.Deref(retrySpec(v).MaxBackoffSeconds, defaultMaxBackoffSeconds)),
	}
	return backoff.Nth(spent.Limit + spent.StartLimit + spent.Ignored)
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
			enginestate.AttemptOfStep(d.Status), text.Time(end), enginestate.AttemptOfStep(d.Status)-1, previous.Reason, previous.Message)
	case !end.IsZero() && d.Status.Reason == v1alpha1.ReasonBackingOff:
		SetCreating(d)
	}
}
