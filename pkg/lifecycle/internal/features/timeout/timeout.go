// Package timeout ends a run that takes too long.
package timeout

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Interruptions.Add(timedOut)
}

// timedOut ends a run that has outlasted spec.timeoutSeconds, retries and waiting included, but for its turn.
func timedOut(v decide.View) decide.Result {
	limit, pause := v.Spec.TimeoutSeconds, v.Pause()
	if limit == nil || pause.Now {
		return decide.Result{}
	}
	if deadline := v.Status.StartTime.Add(timing.Seconds(*limit) + pause.Past); !v.Reached(deadline) {
		return decide.Result{}.AskAgainAt(deadline)
	}
	if v.Status.Phase == v1alpha1.PhaseInitialized {
		return decide.EndAs(v1alpha1.ReasonTimedOut, "The run exceeded its timeoutSeconds of %d. It was still waiting: %s", *limit, v.Status.Message)
	}
	return decide.EndAs(v1alpha1.ReasonTimedOut, "The run exceeded its timeoutSeconds of %d.", *limit)
}
