package cluster

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// ReadHistory takes the name of an engine, of a series or of a record, and lists the runs of that series.
func (c *Client) ReadHistory(ctx context.Context, name string) ([]describe.ListedRun, error) {
	engine, err := c.GetEngineOrStandIn(ctx, name)
	if errors.Is(err, ErrNoEngine) {
		return c.readHistoryOfSeries(ctx, name, err)
	}
	if err != nil {
		return nil, err
	}
	return c.readHistoryOfEngine(ctx, engine), nil
}

func (c *Client) readHistoryOfEngine(ctx context.Context, engine *v1alpha1.RunEngine) []describe.ListedRun {
	var records []v1alpha1.RunRecord
	index, err := c.indexSeriesOf(ctx, engine)
	if err == nil {
		records, err = c.summariesOf(ctx, index)
	}
	status := &engine.Status
	if err != nil && status.Record != nil && (len(enginestate.Runs(status)) < int(status.Run) || enginestate.SeriesOfRun(engine, status) != engine.Name) {
		c.listener.Warn(describe.Because("Earlier runs are missing, because the records cannot be read", err))
	}
	return mergeSeries(engine, records)
}

func (c *Client) readHistoryOfSeries(ctx context.Context, name string, gone error) ([]describe.ListedRun, error) {
	found, err := c.findSeries(ctx, name, gone)
	switch kept := c.recordNamed(ctx, name, err); {
	case kept != nil && len(kept.Spec.Engine) < len(name):
		// A record's name, with a run's number, stands for no run.
		runs, err := c.ReadHistory(ctx, kept.Spec.Engine)
		for i := range runs {
			runs[i].OfOtherEngine = true
		}
		return runs, err
	case err != nil:
		return nil, err
	case found.live != nil:
		return c.readHistoryOfEngine(ctx, found.live), nil
	}
	records, err := c.summariesOf(ctx, found.index)
	if err != nil {
		return nil, err
	}
	c.listener.Note("No engine has the name " + name + ". These runs are from the records.")
	return mergeSeries(&v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{UID: found.uid}}, records), nil
}

// mergeSeries puts the runs of other engines among the engine's own, by when they began.
func mergeSeries(engine *v1alpha1.RunEngine, records []v1alpha1.RunRecord) []describe.ListedRun {
	isOwn := func(r v1alpha1.RunRecord) bool { return r.Spec.EngineUID == engine.UID }
	others := slices.DeleteFunc(slices.Clone(records), isOwn)
	runs := mergeRuns(&engine.Status, slices.DeleteFunc(records, func(r v1alpha1.RunRecord) bool { return !isOwn(r) }))
	for i := range runs {
		runs[i].Engine, runs[i].EngineUID = cmp.Or(runs[i].Engine, engine.Name), engine.UID
	}
	record.NewestFirst(others)
	for _, r := range others {
		run := listedRecord(&r)
		run.OfOtherEngine = true
		runs = append(runs, run)
	}
	slices.SortStableFunc(runs, func(a, b describe.ListedRun) int {
		return ptr.Deref(b.StartTime, metav1.Time{}).Compare(ptr.Deref(a.StartTime, metav1.Time{}).Time)
	})
	return runs
}

func listedRecord(r *v1alpha1.RunRecord) describe.ListedRun {
	run := describe.ListedRun{
		PastRun: record.PastRun(r), Engine: r.Spec.Engine, EngineUID: r.Spec.EngineUID, Trigger: r.Spec.Trigger, RequestedWith: r.Spec.RequestedWith,
		Acknowledgement: r.Acknowledgement, Record: r.Name, Summary: r,
	}
	run.TakeOccasion(r.Spec.RequestedBy, r.Spec.Request, r.Spec.Parameters)
	run.TakeProgress(describe.StatusInRecord(r))
	return run
}

// mergeRuns is newest first, and never nil. Of a run that both know, the status has the later word.
func mergeRuns(status *v1alpha1.RunEngineStatus, records []v1alpha1.RunRecord) []describe.ListedRun {
	byNumber := map[int32]describe.ListedRun{}
	for _, r := range records {
		byNumber[r.Spec.Run] = listedRecord(&r)
	}
	for _, run := range enginestate.Runs(status) {
		listed := byNumber[run.Run]
		listed.PastRun = run
		if run.Run == status.Run && status.Record != nil {
			listed.Trigger, listed.RequestedWith = status.Record.Trigger, status.Record.RequestedWith
		}
		if run.Run == status.Run {
			listed.Acknowledgement = cmp.Or(status.Acknowledgement, listed.Acknowledgement)
			listed.TakeOccasion(ptr.Deref(status.Record, v1alpha1.RecordStatus{}).RequestedBy, status.Request, status.Parameters)
			listed.TakeProgress(status)
		}
		byNumber[run.Run] = listed
	}
	runs := slices.AppendSeq([]describe.ListedRun{}, maps.Values(byNumber))
	slices.SortFunc(runs, func(a, b describe.ListedRun) int { return cmp.Compare(b.Run, a.Run) })
	return runs
}
