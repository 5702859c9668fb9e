package notify

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// seriesReadTimeout is how long the end of a run waits for the records of its series.
const seriesReadTimeout = 2 * time.Second

// seriesOutcome is that of the latest run in a series' records that failed or mended a failure. It has no engine if there is none.
type seriesOutcome struct {
	read, failed bool
	engine       types.UID
	time         time.Time
}

// askSeriesForRecovery lets the latest run of another engine of the series decide whether this one is a recovery.
func askSeriesForRecovery(v decide.View) decide.Result {
	if !notification.TellsOfRecovery(v.Spec) || v.Status.Record == nil || v.Spec.Approval != nil || attempt.TriesAgain(v) || enginestate.FinalPhase(v.Status.Reason) == v1alpha1.PhaseFailed {
		return decide.Result{}
	}
	latest := snapshot.Get[seriesOutcome](v.Parts)
	if !latest.read {
		return decide.Needs(readSeriesOutcome{enginestate.SeriesOfRun(v.Engine, v.Status)})
	}
	// Of the engine's own runs the status knows more: one may have no record.
	ownIsLater := slices.ContainsFunc(v.Status.History, func(run v1alpha1.PastRun) bool {
		return run.Phase != v1alpha1.PhaseStopped && run.Reason != v1alpha1.ReasonAlreadyDone && run.FinishTime != nil && run.FinishTime.After(latest.time)
	})
	if latest.engine == "" || latest.engine == v.Engine.UID || ownIsLater {
		return decide.Result{}
	}
	d := v.Draft()
	d.Status.Notify.RecoveryDue = latest.failed
	return decide.Result{}.From(d)
}
