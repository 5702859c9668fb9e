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
)

// ReadHistory takes the name of an engine, of a series or of a record, and lists the runs of that series.
func (c *Client) ReadHistory(ctx context.Context, name string) ([]ListedRun, error) {
	engine, err := c.GetEngineOrStandIn(ctx, name)
	if errors.Is(err, ErrNoEngine) {
		return c.readHistoryOfSeries(ctx, name, err)
	}
	if err != nil {
		return nil, err
	}
	return c.readHistoryOfEngine(ctx, engine), nil
}

func (c *Client) readHistoryOfEngine(ctx context.Context, engine *v1alpha1.RunEngine) []ListedRun {
	var records []v1alpha1.RunRecord
	index, err := c.indexSeriesOf(ctx, engine)
	if err == nil {
		records, err = c.summariesOf(ctx, index)
	}
	status := &engine.Status
	if err != nil && status.Record != nil && (len(enginestate.Runs(status)) < int(status.Run) || enginestate.SeriesOfRun(engine, status) != engine.Name) {
		c.listener.WarnOf("Earlier runs are missing, because the records cannot be read", err)
	}
	return mergeSeries(engine, records)
}

func (c *Client) readHistoryOfSeries(ctx context.Context, name string, gone error) ([]ListedRun, error) {
	found, err := c.findSeries(ctx, name, gone)
	switch kept := c.recordNamed(ctx, name, err); {
	case kept != nil && len(kept.Spec.Engine) < len(name):
		return c.readHistoryAround(ctx, kept)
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

// readHistoryAround is for a record's name, which with a run's number stands for no run.
func (c *Client) readHistoryAround(ctx context.Context, kept *v1alpha1.RunRecord) ([]ListedRun, error) {
	runs, err := c.ReadHistory(ctx, kept.Spec.Engine)
	for i := range runs {
		runs[i].OfOtherEngine = true
	}
	return runs, err
}

// mergeSeries puts the runs of other engines among the engine's own, by when they began.
func mergeSeries(engine *v1alpha1.RunEngine, records []v1alpha1.RunRecord) []ListedRun {
	isOwn := func(r v1alpha1.RunRecord) bool { return r.Spec.EngineUID == engine.UID }
	others := slices.DeleteFunc(slices.Clone(records), isOwn)
	runs := MergeRuns(&engine.Status, slices.DeleteFunc(records, func(r v1alpha1.RunRecord) bool { return !isOwn(r) }))
	for i := range runs {
		runs[i].Engine = cmp.Or(runs[i].Engine, engine.Name)
	}
	record.NewestFirst(others)
	for _, r := range others {
		run := listedRecord(&r)
		run.OfOtherEngine = true
		runs = append(runs, run)
	}
	slices.SortStableFunc(runs, func(a, b ListedRun) int {
		return ptr.Deref(b.StartTime, metav1.Time{}).Compare(ptr.Deref(a.StartTime, metav1.Time{}).Time)
	})
	return runs
}

func listedRecord(r *v1alpha1.RunRecord) ListedRun {
	return ListedRun{
		PastRun: record.PastRun(r), Engine: r.Spec.Engine, Trigger: r.Spec.Trigger, RequestedWith: r.Spec.RequestedWith,
		RequestedBy: requesterOf(r.Spec.Request), Acknowledgement: r.Acknowledgement, Record: r.Name, Summary: r,
	}
}

// MergeRuns is newest first, and never nil. Of a run that both know, the status has the later word.
func MergeRuns(status *v1alpha1.RunEngineStatus, records []v1alpha1.RunRecord) []ListedRun {
	byNumber := map[int32]ListedRun{}
	for _, r := range records {
		byNumber[r.Spec.Run] = listedRecord(&r)
	}
	for _, run := range enginestate.Runs(status) {
		listed := byNumber[run.Run]
		if listed.PastRun = run; run.Run == status.Run && status.Record != nil {
			listed.Trigger, listed.RequestedWith = status.Record.Trigger, status.Record.RequestedWith
		}
		if run.Run == status.Run {
			listed.RequestedBy, listed.Acknowledgement = requesterOf(status.Request), cmp.Or(status.Acknowledgement, listed.Acknowledgement)
		}
		byNumber[run.Run] = listed
	}
	runs := slices.AppendSeq([]ListedRun{}, maps.Values(byNumber))
	slices.SortFunc(runs, func(a, b ListedRun) int { return cmp.Compare(b.Run, a.Run) })
	return runs
}

func requesterOf(request *v1alpha1.ServedRequest) string {
	return ptr.Deref(request, v1alpha1.ServedRequest{}).RequestedBy
}

// ListedRun is a run of the history, with what its record adds.
type ListedRun struct {
	v1alpha1.PastRun `json:",inline"`
	Engine           string                    `json:"engine,omitempty"`
	Trigger          v1alpha1.Trigger          `json:"trigger,omitempty"`
	RequestedWith    string                    `json:"requestedWith,omitempty"`
	RequestedBy      string                    `json:"requestedBy,omitempty"`
	Acknowledgement  *v1alpha1.Acknowledgement `json:"acknowledgement,omitempty"`
	Record           string                    `json:"record,omitempty"`
	// OfOtherEngine is true if the name that was asked for and the run's number do not find the run. Its record does.
	OfOtherEngine bool `json:"-"`
	// Summary is that record without its logs and files.
	Summary *v1alpha1.RunRecord `json:"-"`
}
