package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// timedOut ends a run that has outlasted spec.timeoutSeconds, retries and waiting included, but for a lock.
func timedOut(v view) result {
	limit := v.spec.TimeoutSeconds
	if limit == nil || v.lockIs(v1alpha1.LockWaiting) {
		return result{}
	}
	if deadline := v.status.StartTime.Add(timing.Seconds(*limit) + v.waitedForLock()); !v.reached(deadline) {
		return result{}.askAgainAt(deadline)
	}
	if v.status.Phase == v1alpha1.PhaseInitialized {
		return endAs(v1alpha1.ReasonTimedOut, "The run exceeded its timeoutSeconds of %d. It was still waiting: %s", *limit, v.status.Message)
	}
	return endAs(v1alpha1.ReasonTimedOut, "The run exceeded its timeoutSeconds of %d.", *limit)
}
