package metrics

import (
	"context"
	"sync"
	"unique"

	"github.com/prometheus/client_golang/prometheus"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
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

// Census counts the engines at each scrape. It keeps its own note of each, since listing the cache would unpack them all.
type Census struct {
	Cache cache.Informers

	mu      sync.Mutex
	engines map[toolscache.ObjectName]unique.Handle[standing]
}

// standing is all that is counted of an engine.
type standing struct {
	phase          v1alpha1.Phase
	reason         v1alpha1.Reason
	stuck, invalid bool
}

// Start offers the gauges until ctx ends. A manager runs it only while it leads, so
// that a sum over replicas counts each engine once.
func (c *Census) Start(ctx context.Context) error {
	engines, err := c.Cache.GetInformer(ctx, &v1alpha1.RunEngine{})
	if err != nil {
		return err
	}
	if _, err := engines.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: c.see, UpdateFunc: func(_, after any) { c.see(after) }, DeleteFunc: c.forget,
	}); err != nil {
		return err
	}
	if err := metrics.Registry.Register(c); err != nil {
		return err
	}
	<-ctx.Done()
	metrics.Registry.Unregister(c)
	return nil
}

func (c *Census) see(object any) {
	engine := object.(*v1alpha1.RunEngine)
	status := &engine.Status
	now := standing{status.Phase, status.Reason, status.Cleanup != nil && status.Cleanup.Stuck, status.Schedule != nil && status.Schedule.Problem != ""}
	if enginestate.WaitsForUnlock(status) {
		now.reason = waitingForUnlock
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.engines == nil {
		c.engines = map[toolscache.ObjectName]unique.Handle[standing]{}
	}
	c.engines[toolscache.MetaObjectToName(engine)] = unique.Make(now)
}

func (c *Census) forget(object any) {
	name, _ := toolscache.DeletionHandlingObjectToName(object) // An engine has one.
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.engines, name)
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
	byPhase, byReason, stuck, invalid := map[v1alpha1.Phase]float64{}, map[v1alpha1.Reason]float64{}, 0.0, 0.0
	c.mu.Lock()
	for _, noted := range c.engines {
		engine := noted.Value()
		byPhase[engine.phase]++
		byReason[engine.reason]++
		if engine.stuck {
			stuck++
		}
		if engine.invalid {
			invalid++
		}
	}
	c.mu.Unlock()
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
