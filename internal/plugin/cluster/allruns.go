package cluster

import (
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
)

// fromServerCache spares the API server the decoding of every log that is stored.
const fromServerCache = "0"

// RunQuery chooses among all runs that have records.
type RunQuery struct {
	Since time.Time
	// Selector goes by the labels that a run's engine or Job had. It is nil for all.
	Selector labels.Selector
	// Failed keeps to the runs that failed or left something.
	Failed bool
}

// RunIndex has the chosen runs, and where more may have been, both newest first.
type RunIndex struct {
	Entries []record.Entry
	Gaps    []record.Gap
}

// IndexRuns reads only metadata.
func (c *Client) IndexRuns(ctx context.Context, query RunQuery) (RunIndex, error) {
	list, err := c.Metadata.Resource(v1alpha1.GroupVersion.WithResource("runrecords")).Namespace(c.Namespace).List(ctx, metav1.ListOptions{ResourceVersion: fromServerCache})
	if err != nil {
		return RunIndex{}, explainRecordErr(err)
	}
	selects, err := c.selectorOfRecords(ctx, query.Selector)
	if err != nil {
		return RunIndex{}, err
	}
	all, selected, ofSelected := make([]record.Entry, len(list.Items)), map[types.NamespacedName]bool{}, map[record.Series]bool{}
	for i := range list.Items {
		all[i] = record.EntryOf(&list.Items[i])
		if selects(&list.Items[i]) {
			selected[all[i].NamespacedName], ofSelected[all[i].Series] = true, true
		}
	}
	record.SortEntries(all)
	gaps := slices.DeleteFunc(record.Gaps(all), func(gap record.Gap) bool { return !ofSelected[gap.Series] || gap.Before.Before(query.Since) })
	return RunIndex{Gaps: gaps, Entries: slices.DeleteFunc(all, func(e record.Entry) bool {
		return !selected[e.NamespacedName] || e.Time().Before(query.Since) || query.Failed && !e.Terms.Failed
	})}, nil
}

// selectorOfRecords goes by the present labels of the engine for a record that has kept none.
func (c *Client) selectorOfRecords(ctx context.Context, selector labels.Selector) (func(metav1.Object) bool, error) {
	if selector == nil || selector.Empty() {
		return func(metav1.Object) bool { return true }, nil
	}
	present := map[string]labels.Set{}
	if err := c.EachMetadata(ctx, v1alpha1.GroupVersion.WithResource("runengines"), "", func(engine *metav1.PartialObjectMetadata) {
		present[string(engine.UID)], _ = enginestate.Labels(engine)
	}); err != nil {
		return nil, fmt.Errorf("reading the labels of the engines: %w", err)
	}
	return func(r metav1.Object) bool {
		all, known := enginestate.Labels(r)
		if !known || r.GetAnnotations()[v1alpha1.AnnotationLabels] == "" {
			all = labels.Merge(present[all[v1alpha1.LabelRecordOf]], all)
		}
		return selector.Matches(all)
	}, nil
}
