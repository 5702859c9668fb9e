package metrics

import (
	"context"
	"errors"
	"sync"
	"unique"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/problem"
)

var (
	enginesDesc = prometheus.NewDesc("runengine_engines", "Engines, by phase.", []string{"phase"}, nil)
	stuckDesc   = prometheus.NewDesc("runengine_stuck_cleanups", "Engines whose cleanup is stuck.", nil, nil)
	invalidDesc = prometheus.NewDesc("runengine_invalid_schedules", "Engines whose schedule cannot be followed.", nil, nil)
	waitingDesc = prometheus.NewDesc("runengine_waiting_runs", "Runs that wait for a thaw, a lock or a person.", []string{"reason"}, nil)
)

const waitingForUnlock v1alpha1.Reason = "WaitingForUnlock"

// Census counts the engines at each scrape. It keeps its own note of each, since listing the cache would unpack them all.
type Census struct {
	Cache cache.Informers

	ofEngines, ofRequests *problemTally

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
	c.reset()
	if err := errors.Join(onEach(ctx, c.Cache, &v1alpha1.RunEngine{}, c.see, c.forget), follow(ctx, c.ofRequests, c.Cache, &v1alpha1.RunRequest{}, problem.OfRequest)); err != nil {
		return err
	}
	return offer(ctx, c.collect)
}

func (c *Census) reset() {
	c.engines = map[toolscache.ObjectName]unique.Handle[standing]{}
	c.ofEngines, c.ofRequests = newProblemTally(v1alpha1.Kind), newProblemTally(v1alpha1.KindRunRequest)
}

func (c *Census) see(engine *v1alpha1.RunEngine) {
	name := toolscache.MetaObjectToName(engine)
	c.ofEngines.note(name, engine.UID, problem.OfEngine(engine))
	// Most engines serve no request, and cost no note.
	var spokenFor []types.UID
	if engine.Status.Request != nil {
		spokenFor = problem.SpokenFor(engine)
	}
	c.ofRequests.noteSpokenFor(name, spokenFor)
	status := &engine.Status
	now := standing{status.Phase, status.Reason, status.Cleanup != nil && status.Cleanup.Stuck, status.Schedule != nil && status.Schedule.Problem != ""}
	if enginestate.WaitsForUnlock(status) {
		now.reason = waitingForUnlock
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.engines[name] = unique.Make(now)
}

func (c *Census) forget(name toolscache.ObjectName) {
	c.ofEngines.note(name, "", nil)
	c.ofRequests.noteSpokenFor(name, nil)
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.engines, name)
}

func (c *Census) collect(samples chan<- prometheus.Metric) {
	c.ofEngines.collect(samples)
	c.ofRequests.collect(samples)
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
	for _, reason := range []v1alpha1.Reason{v1alpha1.ReasonFrozen, v1alpha1.ReasonWaitingForLock, v1alpha1.ReasonWaitingForRestart, waitingForUnlock} {
		samples <- prometheus.MustNewConstMetric(waitingDesc, prometheus.GaugeValue, byReason[reason], string(reason))
	}
	samples <- prometheus.MustNewConstMetric(invalidDesc, prometheus.GaugeValue, invalid)
	samples <- prometheus.MustNewConstMetric(stuckDesc, prometheus.GaugeValue, stuck)
}

// onEach passes on each state of every object of a kind, and the name of one that goes.
func onEach[Object client.Object](ctx context.Context, objects cache.Informers, kind Object, see func(Object), forget func(toolscache.ObjectName)) error {
	informer, err := objects.GetInformer(ctx, kind)
	if err != nil {
		return err
	}
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { see(object.(Object)) },
		UpdateFunc: func(_, after any) { see(after.(Object)) },
		DeleteFunc: func(object any) {
			name, _ := toolscache.DeletionHandlingObjectToName(object) // Each of our kinds has one.
			forget(name)
		},
	})
	return err
}

// offer has the gauges served until ctx ends.
func offer(ctx context.Context, gauges prometheus.CollectorFunc) error {
	if err := metrics.Registry.Register(gauges); err != nil {
		return err
	}
	<-ctx.Done()
	metrics.Registry.Unregister(gauges)
	return nil
}
