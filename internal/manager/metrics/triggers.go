package metrics

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

const resultServed = "Served"

// These count what was asked for, and may have got no run to be counted by.
var (
	skippedTicks = counterBy("cause", "runengine_skipped_ticks_total", "Ticks of schedules that started no run.",
		v1alpha1.SkipOverlap, v1alpha1.SkipMissed, v1alpha1.SkipLate, v1alpha1.SkipUnclean, v1alpha1.SkipSuspended, v1alpha1.SkipStopped)
	finishedRequests = counterBy("result", "runengine_requests_total", "RunRequests that reached a final phase: Served, or why they were rejected.",
		resultServed, v1alpha1.ReasonEngineNotFound, v1alpha1.ReasonInvalidParameter, v1alpha1.ReasonQueueFull,
		v1alpha1.ReasonDenied, v1alpha1.ReasonExpired, v1alpha1.ReasonUnverifiable,
		v1alpha1.ReasonTakesNoRequests, v1alpha1.ReasonEngineStopped, v1alpha1.ReasonRestored, v1alpha1.ReasonApprovalVoided)
	refusedJobs = counterBy("reason", "runengine_job_refusals_total", "Times that a managed Job failed at once, or had a call forbidden.",
		v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonUnsupportedField, v1alpha1.ReasonNameTaken, v1alpha1.ReasonSeriesUnclean,
		v1alpha1.EventJobsDisabled, v1alpha1.EventEngineRefused)
)

// CountJobRefusal takes the reason of the Job's event.
func CountJobRefusal(reason string) {
	refusedJobs.WithLabelValues(reason).Inc()
}

func countSkippedTicks(before, after *v1alpha1.RunEngineStatus) {
	for _, skipped := range enginestate.NewlySkipped(before, after) {
		skippedTicks.WithLabelValues(string(skipped.Cause)).Add(float64(skipped.Count))
	}
}

// CountRequest counts what a stored change of a request's status has made true.
func CountRequest(before, after *v1alpha1.RunRequestStatus) {
	switch {
	case before.Phase.Final() || !after.Phase.Final():
	case after.Phase == v1alpha1.RequestRejected:
		finishedRequests.WithLabelValues(string(after.Reason)).Inc()
	default:
		finishedRequests.WithLabelValues(resultServed).Inc()
	}
}
