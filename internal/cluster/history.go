package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/describe"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/record"
	"github.com/runengine/runengine/pkg/runner"
)

// ReadHistory keeps to the newest engine of that name.
func (c *Client) ReadHistory(ctx context.Context, name string) ([]ListedRun, error) {
	engine, err := c.GetEngine(ctx, name)
	if errors.Is(err, ErrNoEngine) {
		return c.readHistoryOfGoneEngine(ctx, name, err)
	}
	if err != nil {
		return nil, err
	}
	var records []v1alpha1.RunRecord
	index, err := c.indexRecords(ctx, name)
	if err == nil && len(index.of(engine.UID)) > 0 {
		records, err = c.summariesOf(ctx, engine.UID)
	}
	status := &engine.Status
	if err != nil && status.Record != nil && len(enginestate.Runs(status)) < int(status.Run) {
		c.listener.WarnOf("Earlier runs are missing, because the records cannot be read", err)
	}
	c.noteNamesakes(name, index, engine.UID)
	return MergeRuns(status, records), nil
}

func (c *Client) readHistoryOfGoneEngine(ctx context.Context, name string, gone error) ([]ListedRun, error) {
	index, engine, err := c.findGoneEngine(ctx, name, gone)
	if err != nil {
		return nil, err
	}
	records, err := c.summariesOf(ctx, engine)
	if err != nil {
		return nil, err
	}
	c.listener.Note("Engine " + name + " is gone. These runs are from its records.")
	c.noteNamesakes(name, index, engine)
	return MergeRuns(&v1alpha1.RunEngineStatus{}, records), nil
}

func (c *Client) noteNamesakes(name string, index recordIndex, engine types.UID) {
	if others := len(index) - len(index.of(engine)); others > 0 {
		c.listener.Note(fmt.Sprintf("Earlier engines of that name have left %s. See 'kubectl get rr -n %s -l %s=%s'.",
			describe.Count(others, "record"), c.Namespace, v1alpha1.LabelEngine, runner.EngineLabel(name)))
	}
}

// MergeRuns is newest first, and never nil. Of a run that both know, the status has the later word.
func MergeRuns(status *v1alpha1.RunEngineStatus, records []v1alpha1.RunRecord) []ListedRun {
	byNumber := map[int32]ListedRun{}
	for _, r := range records {
		byNumber[r.Spec.Run] = ListedRun{record.PastRun(&r), r.Spec.Trigger, r.Spec.RequestedWith, requesterOf(r.Spec.Request), r.Name, &r}
	}
	for _, run := range enginestate.Runs(status) {
		listed := byNumber[run.Run]
		if listed.PastRun = run; run.Run == status.Run && status.Record != nil {
			listed.Trigger, listed.RequestedWith = status.Record.Trigger, status.Record.RequestedWith
		}
		if run.Run == status.Run {
			listed.RequestedBy = requesterOf(status.Request)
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
	Trigger          v1alpha1.Trigger `json:"trigger,omitempty"`
	RequestedWith    string           `json:"requestedWith,omitempty"`
	RequestedBy      string           `json:"requestedBy,omitempty"`
	Record           string           `json:"record,omitempty"`
	// Summary is that record without its logs and files.
	Summary *v1alpha1.RunRecord `json:"-"`
}
