package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

var (
	skippedTicks = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "runengine_skipped_ticks_total", Help: "Ticks of schedules that started no run.",
	}, []string{"cause"})
	finishedRequests = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "runengine_requests_total", Help: "RunRequests that reached a final phase: Served, or why they were rejected.",
	}, []string{"result"})
)

const resultServed = "Served"

func init() {
	for _, cause := range []v1alpha1.SkipCause{v1alpha1.SkipOverlap, v1alpha1.SkipMissed, v1alpha1.SkipLate, v1alpha1.SkipUnclean, v1alpha1.SkipSuspended, v1alpha1.SkipStopped} {
		skippedTicks.WithLabelValues(string(cause))
	}
	for _, result := range []v1alpha1.Reason{
		resultServed, v1alpha1.ReasonEngineNotFound, v1alpha1.ReasonInvalidParameter, v1alpha1.ReasonQueueFull,
		v1alpha1.ReasonDenied, v1alpha1.ReasonExpired, v1alpha1.ReasonUnverifiable,
		v1alpha1.ReasonTakesNoRequests, v1alpha1.ReasonEngineStopped, v1alpha1.ReasonRestored, v1alpha1.ReasonApprovalVoided,
	} {
		finishedRequests.WithLabelValues(string(result))
	}
}

func recordTicks(before, after *v1alpha1.RunEngineStatus) {
	for _, skipped := range enginestate.NewlySkipped(before, after) {
		skippedTicks.WithLabelValues(string(skipped.Cause)).Add(float64(skipped.Count))
	}
}

// RecordRequest counts what a stored change of a request's status has made true.
func RecordRequest(before, after *v1alpha1.RunRequestStatus) {
	switch {
	case before.Phase.Final() || !after.Phase.Final():
	case after.Phase == v1alpha1.RequestRejected:
		finishedRequests.WithLabelValues(string(after.Reason)).Inc()
	default:
		finishedRequests.WithLabelValues(resultServed).Inc()
	}
}
