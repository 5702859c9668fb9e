package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/runengine/runengine/api/v1alpha1"
)

var refusedJobs = factory.NewCounterVec(prometheus.CounterOpts{
	Name: "runengine_job_refusals_total", Help: "Times that a managed Job failed at once, or had a request forbidden.",
}, []string{"reason"})

// Each series exists from the start, so that its first increase shows.
func init() {
	for _, reason := range []v1alpha1.Reason{
		v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonUnsupportedField, v1alpha1.ReasonNameTaken, v1alpha1.ReasonSeriesUnclean,
		v1alpha1.EventJobsDisabled, v1alpha1.EventEngineRefused,
	} {
		refusedJobs.WithLabelValues(string(reason))
	}
}

// CountJobRefusal takes the reason of the Job's event. Such a Job has no run to be counted by.
func CountJobRefusal(reason string) {
	refusedJobs.WithLabelValues(reason).Inc()
}
