package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/pkg/runner"
)

// series is what a NAME that no engine has stands for: one engine, with the records of its series.
type series struct {
	index recordIndex
	uid   types.UID
	// live is nil if that engine is gone.
	live *v1alpha1.RunEngine
}

// indexSeriesOf has the engine's records, and those of its series.
func (c *Client) indexSeriesOf(ctx context.Context, engine *v1alpha1.RunEngine) (recordIndex, error) {
	named, err := c.indexRecords(ctx, labelValue{v1alpha1.LabelEngine, runner.EngineLabel(engine.Name)})
	if err != nil || engine.Spec.Approval != nil {
		return named.ownOrOfNoSeries(engine.UID), err
	}
	name := enginestate.Series(engine)
	if engine.Status.Run > 0 {
		name = enginestate.SeriesOfRun(engine, &engine.Status)
	}
	shared, err := c.indexSeries(ctx, runner.EngineLabel(name), runner.EngineLabel(engine.Name))
	return named.ownOrOfNoSeries(engine.UID).with(shared), err
}

func (index recordIndex) ownOrOfNoSeries(engine types.UID) recordIndex {
	return index.only(func(e recordEntry) bool { return e.engine == engine || e.series == "" })
}

// indexSeries takes labels. It has the records from before there were series too, unless the caller has them by the engine's name.
func (c *Client) indexSeries(ctx context.Context, series, engine string) (recordIndex, error) {
	index, err := c.indexRecords(ctx, labelValue{v1alpha1.LabelSeries, series})
	if err != nil || series == engine {
		return index, err
	}
	named, err := c.indexRecords(ctx, labelValue{v1alpha1.LabelEngine, series})
	return index.with(named.only(func(e recordEntry) bool { return e.series == "" && !e.unshared })), err
}

// findSeries is for a name that no engine has. That of a series stands for its newest engine, and any other
// for the newest engine that has had it. If nothing is found, it returns the error gone.
func (c *Client) findSeries(ctx context.Context, name string, gone error) (series, error) {
	found, isSeries, err := c.findRecordedEngine(ctx, runner.EngineLabel(name))
	if isSeries {
		if live := c.newestEngineOf(ctx, name); live != nil && !found.index.endedAfter(live) {
			found.uid, found.live = live.UID, live
			return found, nil
		}
	}
	switch {
	case err != nil:
		return found, fmt.Errorf("%w. No record of it can be read: %s", gone, describe.Error(err))
	case found.uid == "":
		return found, gone
	}
	return found, nil
}

func (c *Client) findRecordedEngine(ctx context.Context, label string) (found series, isSeries bool, _ error) {
	named, err := c.indexRecords(ctx, labelValue{v1alpha1.LabelEngine, label})
	if err != nil {
		return found, true, err
	}
	last := recordEntry{}
	if len(named) > 0 {
		last = named[0]
	}
	var shared recordIndex
	if !last.unshared {
		shared, err = c.indexSeries(ctx, cmp.Or(last.series, label), label)
		if err != nil {
			return found, false, err
		}
	}
	found.index, isSeries = named.ownOrOfNoSeries(last.engine).with(shared), !last.unshared && cmp.Or(last.series, label) == label
	candidates := named
	if isSeries {
		candidates = found.index
	}
	if len(candidates) > 0 {
		found.uid, err = c.newestEngine(ctx, candidates)
	}
	return found, isSeries, err
}

// newestEngineOf is nil if no engine of the series has had a run, or engines cannot be listed.
func (c *Client) newestEngineOf(ctx context.Context, series string) *v1alpha1.RunEngine {
	all, err := c.Engines.List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil
	}
	members := slices.DeleteFunc(all.Items, func(e v1alpha1.RunEngine) bool {
		return e.Status.StartTime == nil || e.Spec.Approval != nil || enginestate.SeriesOfRun(&e, &e.Status) != series
	})
	if len(members) == 0 {
		return nil
	}
	return new(slices.MaxFunc(members, func(a, b v1alpha1.RunEngine) int {
		return cmp.Or(a.Status.StartTime.Compare(b.Status.StartTime.Time), cmp.Compare(a.Name, b.Name))
	}))
}

// endedAfter reports whether another engine's run has ended later than the last of this one.
func (index recordIndex) endedAfter(engine *v1alpha1.RunEngine) bool {
	finished := engine.Status.FinishTime
	return len(index) > 0 && finished != nil && index[0].engine != engine.UID && index[0].Written > finished.Unix()
}

// recordNamed is the last thing that a name can stand for. It is nil unless err says that nothing else has the name.
func (c *Client) recordNamed(ctx context.Context, name string, err error) *v1alpha1.RunRecord {
	if !errors.Is(err, ErrNoEngine) {
		return nil
	}
	found, _ := c.getRecord(ctx, name) // err says enough.
	return found
}
