package cluster

import (
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/follow"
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

// RecordedRuns is all that the metadata of some records says. No method changes it.
type RecordedRuns struct {
	RunIndex
	// Metadata is by a record's name.
	Metadata map[types.NamespacedName]*metav1.PartialObjectMetadata
}

// RunsIn sorts them.
func RunsIn(records []*metav1.PartialObjectMetadata) RecordedRuns {
	all := RecordedRuns{RunIndex{Entries: make([]record.Entry, len(records))}, make(map[types.NamespacedName]*metav1.PartialObjectMetadata, len(records))}
	for i, metadata := range records {
		all.Entries[i] = record.EntryOf(metadata)
		all.Metadata[all.Entries[i].NamespacedName] = metadata
	}
	record.SortEntries(all.Entries)
	all.Gaps = record.Gaps(all.Entries)
	return all
}

// Choose has the gaps of each series of which selects takes any run. It leaves the query's selector to that.
func (all RecordedRuns) Choose(query RunQuery, selects func(record.Entry) bool) (chosen RunIndex) {
	ofSelected := map[record.Series]bool{}
	for _, e := range all.Entries {
		if !selects(e) {
			continue
		}
		ofSelected[e.Series] = true
		if !e.Time().Before(query.Since) && (!query.Failed || e.Terms.Failed) {
			chosen.Entries = append(chosen.Entries, e)
		}
	}
	chosen.Gaps = slices.DeleteFunc(slices.Clone(all.Gaps), func(gap record.Gap) bool { return !ofSelected[gap.Series] || gap.Before.Before(query.Since) })
	return chosen
}

// LabelsOf are those that the run's engine or Job had. For a record that has kept none, they are the present ones of its engine.
func (all RecordedRuns) LabelsOf(e record.Entry, present func(types.UID) labels.Set) labels.Set {
	metadata := all.Metadata[e.NamespacedName]
	kept, known := enginestate.Labels(metadata)
	if !known || metadata.Annotations[v1alpha1.AnnotationLabels] == "" {
		return labels.Merge(present(e.EngineUID), kept)
	}
	return kept
}

// RecordMetadata lists and watches records without their bodies.
func (c *Client) RecordMetadata() *cache.ListWatch {
	return follow.Select(c.Metadata.Resource(v1alpha1.GroupVersion.WithResource("runrecords")).Namespace(c.Namespace), metav1.ListOptions{})
}

// IndexRuns reads only metadata.
func (c *Client) IndexRuns(ctx context.Context, query RunQuery) (RunIndex, error) {
	list, err := c.Metadata.Resource(v1alpha1.GroupVersion.WithResource("runrecords")).Namespace(c.Namespace).List(ctx, metav1.ListOptions{ResourceVersion: fromServerCache})
	if err != nil {
		return RunIndex{}, ExplainRecordErr(err)
	}
	records := make([]*metav1.PartialObjectMetadata, len(list.Items))
	for i := range list.Items {
		records[i] = &list.Items[i]
	}
	all := RunsIn(records)
	if query.Selector == nil || query.Selector.Empty() {
		return all.Choose(query, func(record.Entry) bool { return true }), nil
	}
	present := map[types.UID]labels.Set{}
	if err := c.EachMetadata(ctx, v1alpha1.GroupVersion.WithResource("runengines"), "", func(engine *metav1.PartialObjectMetadata) {
		present[engine.UID], _ = enginestate.Labels(engine)
	}); err != nil {
		return RunIndex{}, fmt.Errorf("reading the labels of the engines: %w", err)
	}
	return all.Choose(query, func(e record.Entry) bool {
		return query.Selector.Matches(all.LabelsOf(e, func(engine types.UID) labels.Set { return present[engine] }))
	}), nil
}
