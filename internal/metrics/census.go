package metrics

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
)

var (
	enginesDesc = prometheus.NewDesc("runengine_engines", "Engines, by phase.", []string{"phase"}, nil)
	stuckDesc   = prometheus.NewDesc("runengine_stuck_cleanups", "Engines whose cleanup is stuck.", nil, nil)
	invalidDesc = prometheus.NewDesc("runengine_invalid_schedules", "Engines whose schedule cannot be followed.", nil, nil)
	waitingDesc = prometheus.NewDesc("runengine_waiting_runs", "Runs that wait for a lock or for a person.", []string{"reason"}, nil)
)

const waitingForUnlock v1alpha1.Reason = "WaitingForUnlock"

// Census counts the cached engines at each scrape, so its gauges cannot drift.
type Census struct {
	Cache client.Reader
}

// Start offers the gauges until ctx ends. A manager runs it only while it leads, so
// that a sum over replicas counts each engine once.
func (c *Census) Start(ctx context.Context) error {
	if err := metrics.Registry.Register(c); err != nil {
		return err
	}
	<-ctx.Done()
	metrics.Registry.Unregister(c)
	return nil
}

// Describe implements prometheus.Collector.
func (*Census) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- enginesDesc
	descriptions <- stuckDesc
	descriptions <- waitingDesc
	descriptions <- invalidDesc
}

// Collect implements prometheus.Collector.
func (c *Census) Collect(samples chan<- prometheus.Metric) {
	var engines v1alpha1.RunEngineList
	if err := c.Cache.List(context.Background(), &engines, client.UnsafeDisableDeepCopy); err != nil {
		samples <- prometheus.NewInvalidMetric(enginesDesc, err)
		return
	}
	byPhase, byReason, stuck, invalid := map[v1alpha1.Phase]float64{}, map[v1alpha1.Reason]float64{}, 0.0, 0.0
	for i := range engines.Items {
		status := &engines.Items[i].Status
		byPhase[status.Phase]++
		if enginestate.WaitsForUnlock(status) {
			byReason[waitingForUnlock]++
		} else {
			byReason[status.Reason]++
		}
		if status.Cleanup != nil && status.Cleanup.Stuck {
			stuck++
		}
		if status.Schedule != nil && status.Schedule.Problem != "" {
			invalid++
		}
	}
	for _, phase := range []v1alpha1.Phase{
		v1alpha1.PhaseInitialized, v1alpha1.PhaseRunning, v1alpha1.PhaseFinalizing, v1alpha1.PhaseCompleted, v1alpha1.PhaseFailed, v1alpha1.PhaseStopped,
		v1alpha1.PhaseIdle,
	} {
		samples <- prometheus.MustNewConstMetric(enginesDesc, prometheus.GaugeValue, byPhase[phase], string(phase))
	}
	for _, reason := range []v1alpha1.Reason{v1alpha1.ReasonWaitingForLock, v1alpha1.ReasonWaitingForRestart, waitingForUnlock} {
		samples <- prometheus.MustNewConstMetric(waitingDesc, prometheus.GaugeValue, byReason[reason], string(reason))
	}
	samples <- prometheus.MustNewConstMetric(invalidDesc, prometheus.GaugeValue, invalid)
	samples <- prometheus.MustNewConstMetric(stuckDesc, prometheus.GaugeValue, stuck)
}
