// Package metrics counts runs for Prometheus. No series has a label per engine.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// factory puts a series where the manager's server finds it.
var factory = promauto.With(metrics.Registry)

// counterBy has a series for each value from the start. One that first appears at 1 shows no increase, so an alert would miss it.
func counterBy[Value ~string](label, name, help string, values ...Value) *prometheus.CounterVec {
	counter := factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	for _, value := range values {
		counter.WithLabelValues(string(value))
	}
	return counter
}

// Statuses store whole seconds, and runs take up to days.
var secondsBuckets = []float64{1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 4 * 3600, 24 * 3600}

var (
	runs = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "runengine_runs_total", Help: "Runs that reached a final phase.",
	}, []string{"outcome", "reason"})
	failedCleanups = factory.NewCounter(prometheus.CounterOpts{
		Name: "runengine_failed_cleanups_total", Help: "Runs that ended with CleanedUp False.",
	})
	podChecksFired = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "runengine_pod_checks_fired_total", Help: "Attempts that a pod check ended.",
	}, []string{"source", "action"})
	failedRecords = factory.NewCounter(prometheus.CounterOpts{
		Name: "runengine_failed_records_total", Help: "Runs whose record could not be written.",
	})
	records       = factory.NewGauge(prometheus.GaugeOpts{Name: "runengine_records", Help: "RunRecords now."})
	recordBytes   = factory.NewGauge(prometheus.GaugeOpts{Name: "runengine_record_bytes", Help: "The size of all RunRecords."})
	startDuration = factory.NewHistogram(prometheus.HistogramOpts{
		Name: "runengine_start_duration_seconds", Help: "Time from a run's beginning until its first runner started.", Buckets: secondsBuckets,
	})
	runDuration = factory.NewHistogramVec(prometheus.HistogramOpts{
		Name: "runengine_run_duration_seconds", Help: "Time from a run's beginning until its final phase.", Buckets: secondsBuckets,
	}, []string{"outcome"})
	cleanupDuration = factory.NewHistogram(prometheus.HistogramOpts{
		Name: "runengine_cleanup_duration_seconds", Help: "Time from an attempt's outcome until its cleanup and teardown were over.", Buckets: secondsBuckets,
	})
)

// These have two labels, and begin at 0 like those of counterBy.
func init() {
	for _, reason := range []v1alpha1.Reason{
		v1alpha1.ReasonRunnerSucceeded, v1alpha1.ReasonAlreadyDone, v1alpha1.ReasonStopRequested, v1alpha1.ReasonRestarted, v1alpha1.ReasonEngineDeleted,
		v1alpha1.ReasonRunnerFailed, v1alpha1.ReasonOOMKilled, v1alpha1.ReasonInitFailed, v1alpha1.ReasonStepFailed, v1alpha1.ReasonInvalidReport,
		v1alpha1.ReasonTimedOut, v1alpha1.ReasonDisrupted, v1alpha1.ReasonRunnerLost, v1alpha1.ReasonPodCheckFailed, v1alpha1.ReasonInvalidSpec,
		v1alpha1.ReasonLockTimedOut, v1alpha1.ReasonApprovalVoided, v1alpha1.ReasonGuardTripped, v1alpha1.ReasonSkipped,
		v1alpha1.ReasonUnsupportedField, v1alpha1.ReasonNameTaken, v1alpha1.ReasonSeriesUnclean, v1alpha1.ReasonEngineLost, v1alpha1.ReasonJobInterrupted,
	} {
		runs.WithLabelValues(string(enginestate.FinalPhase(reason)), string(reason))
	}
	for _, source := range []v1alpha1.FindingSource{v1alpha1.SourceWaiting, v1alpha1.SourceEvent, v1alpha1.SourceUnschedulable, v1alpha1.SourceSilent, v1alpha1.SourceIdle} {
		podChecksFired.WithLabelValues(string(source), string(v1alpha1.ActionRetry))
		podChecksFired.WithLabelValues(string(source), string(v1alpha1.ActionFail))
	}
}

// CountChange counts what a stored change of status has made true, so each thing is counted once.
func CountChange(before, after *v1alpha1.RunEngineStatus) {
	countSkippedTicks(before, after)
	countDropped(before, after)
	before = enginestate.EarlierInRun(before, after)
	// A record can be given up on after the final phase.
	if recordFailed(after) && !recordFailed(before) {
		failedRecords.Inc()
	}
	if after.Run == 0 || before.Phase.Final() || before.FinishTime != nil {
		return
	}
	for _, attempt := range after.Attempts {
		if attempt.Number < before.Attempt {
			continue
		}
		if !before.MayHaveStarted && attempt.StartTime != nil {
			observe(startDuration, after.StartTime, attempt.StartTime)
		}
		known := attempt.Number == before.Attempt && before.Phase == v1alpha1.PhaseFinalizing
		if check := attempt.PodCheck; check != nil && !known {
			podChecksFired.WithLabelValues(string(check.Source), string(check.Action)).Inc()
		}
		if attempt.Number < after.Attempt || after.Phase.Final() {
			observe(cleanupDuration, attempt.OutcomeTime, cleanedUpAt(after, attempt))
		}
	}
	if !after.Phase.Final() {
		return
	}
	runs.WithLabelValues(string(after.Phase), string(after.Reason)).Inc()
	observe(runDuration.WithLabelValues(string(after.Phase)), after.StartTime, after.FinishTime)
	if enginestate.Unclean(after) {
		failedCleanups.Inc()
	}
}

func recordFailed(status *v1alpha1.RunEngineStatus) bool {
	return status.Record != nil && status.Record.State == v1alpha1.RecordFailed
}

// SetRecords tells how many RunRecords there are, and their size.
func SetRecords(count, bytes int) {
	records.Set(float64(count))
	recordBytes.Set(float64(bytes))
}

func cleanedUpAt(status *v1alpha1.RunEngineStatus, attempt v1alpha1.Attempt) *metav1.Time {
	if attempt.Number == status.Attempt {
		return status.FinishTime
	}
	return new(metav1.Now())
}

// observe allows for a node whose clock is behind.
func observe(histogram prometheus.Observer, from, to *metav1.Time) {
	if from != nil && to != nil {
		histogram.Observe(max(0, to.Sub(from.Time).Seconds()))
	}
}

const resultServed = "Served"

// These count what was asked for, and may have got no run to be counted by.
var (
	skippedTicks = counterBy("cause", "runengine_skipped_ticks_total", "Ticks of schedules that started no run.",
		v1alpha1.SkipOverlap, v1alpha1.SkipMissed, v1alpha1.SkipLate, v1alpha1.SkipUnclean, v1alpha1.SkipFrozen, v1alpha1.SkipSuspended, v1alpha1.SkipStopped)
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
