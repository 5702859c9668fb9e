package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// recordsPerPage is few, since each can have 768 KiB.
const recordsPerPage = 16

var errNoRecordsCRD = errors.New("this cluster keeps no records: it has no CRD runrecords.runengine.dev")

// ExplainRecordErr keeps a missing CRD for records from passing for a missing RunEngine.
func ExplainRecordErr(err error) error {
	if describe.UnknownResource(err) {
		return errNoRecordsCRD
	}
	return err
}

// getRecord returns nil if there is none.
func (c *Client) getRecord(ctx context.Context, name string) (*v1alpha1.RunRecord, error) {
	found, err := c.records.Get(ctx, name, metav1.GetOptions{})
	switch {
	case err == nil:
		return found, nil
	case apierrors.IsNotFound(err) && !describe.UnknownResource(err):
		return nil, nil
	}
	return nil, ExplainRecordErr(err)
}

// RecordsOf reads those of this very engine. A cluster without the CRD has none.
func (c *Client) RecordsOf(engine *v1alpha1.RunEngine) follow.RecordReader {
	return func(ctx context.Context, run int32) (*v1alpha1.RunRecord, error) {
		found, err := c.getRecord(ctx, RefOf(engine, run).RecordName())
		if errors.Is(err, errNoRecordsCRD) {
			return nil, nil
		}
		return found, err
	}
}

type labelValue struct{ key, value string }

func withoutData(r *v1alpha1.RunRecord) *v1alpha1.RunRecord {
	r.Logs, r.Files, r.WorkerFiles = nil, nil, nil
	return r
}

// recordEntry is what the metadata of a record says.
type recordEntry struct {
	name   string
	engine types.UID
	// series is a label. It is empty for an engine with approval, which is unshared, and in a record from before there were series.
	series   string
	unshared bool
	// hasContent is false if it has neither a log nor a file.
	hasContent bool
	// foundBy is the label that it was listed by.
	foundBy labelValue
	record.Position
}

// recordIndex has records of any engines, the last written first.
type recordIndex []recordEntry

// indexRecords reads no record's body.
func (c *Client) indexRecords(ctx context.Context, label labelValue) (index recordIndex, _ error) {
	selector, err := labels.ValidatedSelectorFromSet(labels.Set{label.key: label.value})
	if err != nil {
		return nil, nil //nolint:nilerr // No engine can have had that name.
	}
	err = c.EachMetadata(ctx, v1alpha1.GroupVersion.WithResource("runrecords"), selector.String(), func(found *metav1.PartialObjectMetadata) {
		terms, _ := record.TermsOf(found)
		if position := record.PositionOf(found); position.Run > 0 {
			index = append(index, recordEntry{
				name: found.Name, engine: types.UID(found.Labels[v1alpha1.LabelRecordOf]),
				series: found.Labels[v1alpha1.LabelSeries], unshared: terms.Unshared, hasContent: terms.ContentBytes > 0, foundBy: label, Position: position,
			})
		}
	})
	return recordIndex(nil).with(index), ExplainRecordErr(err)
}

// with has each record once.
func (index recordIndex) with(more recordIndex) recordIndex {
	all := slices.Concat(index, more)
	slices.SortStableFunc(all, func(a, b recordEntry) int { return cmp.Or(b.Compare(a.Position), cmp.Compare(a.name, b.name)) })
	return slices.CompactFunc(all, func(a, b recordEntry) bool { return a.name == b.name })
}

func (index recordIndex) only(wanted func(recordEntry) bool) recordIndex {
	return slices.DeleteFunc(slices.Clone(index), func(e recordEntry) bool { return !wanted(e) })
}

// of has one engine's records, the newest run first.
func (index recordIndex) of(engine types.UID) recordIndex {
	own := index.only(func(e recordEntry) bool { return e.engine == engine })
	slices.SortFunc(own, func(a, b recordEntry) int { return cmp.Compare(b.Run, a.Run) })
	return own
}

// summariesOf reads the records of an index, and keeps neither logs nor files.
func (c *Client) summariesOf(ctx context.Context, index recordIndex) (records []v1alpha1.RunRecord, _ error) {
	unread, listed := sets.New[string](), sets.New[labelValue]()
	for _, e := range index {
		unread.Insert(e.name)
	}
	for _, e := range index {
		if !unread.Has(e.name) || listed.Has(e.foundBy) {
			continue
		}
		listed.Insert(e.foundBy)
		labelled := follow.Select(c.records, metav1.ListOptions{LabelSelector: labels.Set{e.foundBy.key: e.foundBy.value}.String()})
		if _, err := follow.List(ctx, labelled, recordsPerPage, func(r *v1alpha1.RunRecord) {
			if unread.Has(r.Name) {
				unread.Delete(r.Name)
				records = append(records, *withoutData(r))
			}
		}); err != nil {
			return nil, ExplainRecordErr(err)
		}
	}
	return records, nil
}

// newestEngine takes an index that is not empty. An engine's records are written before it can
// go, so the last is the newest engine's. Only those of the same second have to be read.
func (c *Client) newestEngine(ctx context.Context, index recordIndex) (types.UID, error) {
	tied := slices.DeleteFunc(slices.Clone(index), func(e recordEntry) bool { return e.Written != index[0].Written })
	slices.SortStableFunc(tied, func(a, b recordEntry) int { return cmp.Compare(a.engine, b.engine) })
	tied = slices.CompactFunc(tied, func(a, b recordEntry) bool { return a.engine == b.engine })
	if len(tied) == 1 {
		return tied[0].engine, nil
	}
	var records []v1alpha1.RunRecord
	for _, entry := range tied {
		found, err := c.getRecord(ctx, entry.name)
		if err != nil {
			return "", err
		}
		if found != nil {
			records = append(records, *withoutData(found))
		}
	}
	record.NewestFirst(records)
	if len(records) == 0 {
		return index[0].engine, nil
	}
	return records[0].Spec.EngineUID, nil
}

// describe says which runs an engine's records are of.
func (index recordIndex) describe() string {
	switch len(index) {
	case 0:
		return "It has no records."
	case 1:
		return fmt.Sprintf("Only run %d has a record.", index[0].Run)
	}
	return fmt.Sprintf("Its %d records are of runs %d to %d.", len(index), index[len(index)-1].Run, index[0].Run)
}

// otherWithRun names the newest record that another engine has of such a run, if any.
func (index recordIndex) otherWithRun(engine types.UID, run int32) string {
	if others := index.only(func(e recordEntry) bool { return e.engine != engine && e.Run == run }); len(others) > 0 {
		return others[0].name
	}
	return ""
}

func (index recordIndex) hintAtOther(engine types.UID, run int32) string {
	if name := index.otherWithRun(engine, run); name != "" {
		return fmt.Sprintf("Another engine of its series had a run %d; for that, give rr/%s in place of the name.", run, name)
	}
	return ""
}
