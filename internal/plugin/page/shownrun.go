package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// shownRun is what is known of one.
type shownRun struct {
	cluster.RunRef
	// engine is nil if it is gone.
	engine *v1alpha1.RunEngine
	// status is the engine's own only if the run is its present one.
	status *v1alpha1.RunEngineStatus
}

func presentRun(engine *v1alpha1.RunEngine) *shownRun {
	return &shownRun{cluster.RefOf(engine, enginestate.RunNumber(&engine.Status)), engine, &engine.Status}
}

func (r *shownRun) isPresent() bool {
	return r.engine != nil && r.status == &r.engine.Status
}

// spec is nil for an earlier run, which may have had another.
func (r *shownRun) spec() *v1alpha1.RunEngineSpec {
	if !r.isPresent() {
		return nil
	}
	return &r.engine.Spec
}

// rememberedRuns is how many have a runMemory.
const rememberedRuns = 100

// runMemory is what has been read of one run. It outlasts a tab's connection, which each search makes anew, so that
// neither an outage nor the end of the run's engine takes a log off the screen.
type runMemory struct {
	server     *Server
	record     lasting[progress, cluster.RunSummary]
	containers lasting[progress, []string]
	tails      logTails
	// last is the status that the run's engine was last seen with.
	last atomic.Pointer[v1alpha1.RunEngineStatus]
}

func (s *Server) memoryOf(run cluster.RunRef) *runMemory {
	if known, found := s.runs.Get(run); found {
		return known.(*runMemory)
	}
	fresh := &runMemory{server: s}
	s.runs.Add(run, fresh)
	return fresh
}

// find takes the run from its engine's status, from its record, or from the engine's history.
func (r *runMemory) find(ctx context.Context, ref cluster.RunRef) (_ *shownRun, remarks []string, _ error) {
	run := &shownRun{RunRef: ref}
	switch engine, err := r.server.engine(ctx, ref.Engine); {
	case err == nil && engine.UID == ref.UID:
		run.engine = engine
	case err == nil:
		remarks = append(remarks, "This run's engine was deleted, and another has its name.")
	case errors.Is(err, cluster.ErrNoEngine):
		remarks = append(remarks, "This run's engine was deleted.")
	case !apierrors.IsForbidden(err):
		return nil, nil, err
	}
	if run.engine != nil && presentRun(run.engine).Number == ref.Number && (run.engine.Status.Run > 0 || !run.engine.Status.Phase.Final()) {
		r.last.Store(&run.engine.Status)
		return presentRun(run.engine), nil, nil
	}
	if run.engine != nil && ref.Number > run.engine.Status.Run {
		return nil, nil, fmt.Errorf("run %d of engine %s has not begun", ref.Number, ref.Engine.Name)
	}
	summary, err := r.summary(ctx, run)
	var history []v1alpha1.PastRun
	if run.engine != nil {
		history = run.engine.Status.History
	}
	lacks := "This run has no record, or none any more, so little is known of it."
	if err != nil {
		lacks = "Little is known of this run, because its record cannot be read. " + describe.Sentence(err)
	}
	switch i := slices.IndexFunc(history, func(past v1alpha1.PastRun) bool { return past.Run == ref.Number }); {
	case summary.Record != nil:
		run.status = describe.WholeStatusInRecord(summary.Record)
		return run, append(remarks, describe.WhatRecordLacks(summary.Record)...), nil
	case errors.Is(err, errPending) && r.last.Load() == nil:
		return nil, nil, err
	case i >= 0 && !errors.Is(err, errPending):
		run.status = describe.StatusInHistory(history[i])
		return run, append(remarks, lacks), nil
	case r.last.Load() != nil:
		run.status = r.last.Load().DeepCopy()
		return run, append(remarks, "This is what the page last saw of the run."), nil
	}
	return nil, nil, cmp.Or(err, fmt.Errorf("run %d of engine %s has no record, or none any more", ref.Number, ref.Engine.Name))
}

// summary looks again for a record that is not whole, as that may still be on its way.
func (r *runMemory) summary(ctx context.Context, run *shownRun) (cluster.RunSummary, error) {
	lifetime := refusalDelay
	if kept := r.record.last().Record; kept != nil && kept.Sealed {
		lifetime = longLifetime
	}
	return r.record.readFor(ctx, progressOf(run.engine), lifetime, func(ctx context.Context) (cluster.RunSummary, error) {
		return r.server.client.In(run.Engine.Namespace).SummaryOf(ctx, run.RunRef)
	})
}

// containersOf is nil until the pods and the record have both been asked.
func (r *runMemory) containersOf(ctx context.Context, run *shownRun) []string {
	lifetime := longLifetime
	if !run.status.Phase.Final() {
		lifetime = refusalDelay
	}
	ofPods, podsErr := r.containers.readFor(ctx, progressOf(run.engine), lifetime, func(ctx context.Context) ([]string, error) {
		// A pod may go while its log is on the screen.
		names, err := r.server.client.In(run.Engine.Namespace).ContainersOf(ctx, run.RunRef)
		return sets.List(sets.New(names...).Insert(r.containers.last()...)), err
	})
	summary, recordErr := r.summary(ctx, run)
	if errors.Is(podsErr, errPending) || errors.Is(recordErr, errPending) {
		return nil
	}
	return sets.List(sets.New(ofPods...).Insert(summary.Containers...))
}
