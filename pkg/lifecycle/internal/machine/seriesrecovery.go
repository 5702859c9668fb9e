package machine

import (
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// seriesReadTimeout is how long the end of a run waits for the records of its series.
const seriesReadTimeout = 2 * time.Second

// askSeriesForRecovery lets the latest run of another engine of the series decide whether this one is a recovery.
func askSeriesForRecovery(v view) result {
	if !v.tellsOfRecovery() || v.status.Record == nil || v.spec.Approval != nil || v.triesAgain() || enginestate.FinalPhase(v.status.Reason) == v1alpha1.PhaseFailed {
		return result{}
	}
	latest := v.Fetched.SeriesOutcome
	if latest == nil {
		return needs(effect.ReadSeriesOutcome{Series: enginestate.SeriesOfRun(v.Engine, v.status), Timeout: seriesReadTimeout})
	}
	// Of the engine's own runs the status knows more: one may have no record.
	ownIsLater := slices.ContainsFunc(v.status.History, func(run v1alpha1.PastRun) bool {
		return run.Phase != v1alpha1.PhaseStopped && run.Reason != v1alpha1.ReasonAlreadyDone && run.FinishTime != nil && run.FinishTime.After(latest.Time)
	})
	if latest.Engine == "" || latest.Engine == v.Engine.UID || ownIsLater {
		return result{}
	}
	d := v.draft()
	d.status.Notify.RecoveryDue = latest.Failed
	return result{}.from(d)
}
