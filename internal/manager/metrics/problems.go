package metrics

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/problem"
)

// problemTally counts the problems of one kind of object at each scrape, since time alone can bring one.
type problemTally struct {
	kind string

	mu sync.Mutex
	// troubled has only the objects that have problems, or will with time.
	troubled map[toolscache.ObjectName]troubled
	// spokenFor has, for each engine, the objects whose problems it counts as its own.
	spokenFor map[toolscache.ObjectName][]types.UID
}

type troubled struct {
	uid      types.UID
	problems problem.Problems
}

func newProblemTally(kind string) *problemTally {
	return &problemTally{kind: kind, troubled: map[toolscache.ObjectName]troubled{}, spokenFor: map[toolscache.ObjectName][]types.UID{}}
}

// note takes no problems for an object that is gone.
func (t *problemTally) note(name toolscache.ObjectName, uid types.UID, problems problem.Problems) {
	for i := range problems {
		problems[i].Message = ""
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.troubled, name)
	if len(problems) > 0 {
		t.troubled[name] = troubled{uid, problems}
	}
}

func (t *problemTally) noteSpokenFor(engine toolscache.ObjectName, uids []types.UID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.spokenFor, engine)
	if len(uids) > 0 {
		t.spokenFor[engine] = uids
	}
}

func (t *problemTally) collect(samples chan<- prometheus.Metric) {
	description := prometheus.NewDesc("runengine_problems", "Problems that need a person.", []string{"problem", "cause"}, prometheus.Labels{"kind": t.kind})
	for cause, count := range t.countAt(time.Now()) {
		samples <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, count, string(cause.Word()), string(cause))
	}
}

// countAt always has one cause, so that no problem can be told from no scrape.
func (t *problemTally) countAt(now time.Time) map[problem.Cause]float64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	counts, spokenFor := map[problem.Cause]float64{problem.Failed: 0}, map[types.UID]bool{}
	for _, uids := range t.spokenFor {
		for _, uid := range uids {
			spokenFor[uid] = true
		}
	}
	for _, object := range t.troubled {
		for _, p := range object.problems.DueAt(now) {
			if !spokenFor[object.uid] {
				counts[p.Cause]++
			}
		}
	}
	return counts
}

// follow notes the problems of each object of a kind.
func follow[Object client.Object](ctx context.Context, t *problemTally, objects cache.Informers, kind Object, problemsOf func(Object) problem.Problems) error {
	return onEach(ctx, objects, kind,
		func(object Object) { t.note(toolscache.MetaObjectToName(object), object.GetUID(), problemsOf(object)) },
		func(name toolscache.ObjectName) { t.note(name, "", nil) })
}

// followEngines notes what each engine speaks for.
func (t *problemTally) followEngines(ctx context.Context, engines cache.Informers) error {
	return onEach(ctx, engines, &v1alpha1.RunEngine{},
		func(engine *v1alpha1.RunEngine) {
			t.noteSpokenFor(toolscache.MetaObjectToName(engine), problem.SpokenFor(engine))
		},
		func(name toolscache.ObjectName) { t.noteSpokenFor(name, nil) })
}

// JobCensus counts the problems of managed Jobs that no engine speaks for.
type JobCensus struct {
	Jobs, Engines cache.Informers
	// Serves is false for the Jobs of another shard.
	Serves func(metav1.Object) bool
}

// Start offers the gauge until ctx ends. Like Census, it runs only in the leader.
func (c JobCensus) Start(ctx context.Context) error {
	jobs := newProblemTally("Job")
	err := errors.Join(jobs.followEngines(ctx, c.Engines), follow(ctx, jobs, c.Jobs, &batchv1.Job{}, func(job *batchv1.Job) problem.Problems {
		if !c.Serves(job) {
			return nil
		}
		return problem.OfJob(job)
	}))
	if err != nil {
		return err
	}
	return offer(ctx, jobs.collect)
}
