package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/pager"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/describe"
	"github.com/runengine/runengine/internal/follow"
	"github.com/runengine/runengine/internal/record"
	"github.com/runengine/runengine/pkg/runner"
)

// recordsPerPage is few, since each can have 768 KiB.
const recordsPerPage = 16

var errNoRecordsCRD = errors.New("this cluster keeps no records: it has no CRD runrecords.runengine.dev")

// explainRecordErr keeps a missing CRD for records from passing for a missing RunEngine.
func explainRecordErr(err error) error {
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
	return nil, explainRecordErr(err)
}

// RecordName is known before the record exists.
func RecordName(engine *v1alpha1.RunEngine, run int32) string {
	return runner.Origin{Engine: types.NamespacedName{Namespace: engine.Namespace, Name: engine.Name}, UID: engine.UID, Run: run}.RecordName()
}

// RecordsOf reads those of this very engine. A cluster without the CRD has none.
func (c *Client) RecordsOf(engine *v1alpha1.RunEngine) follow.RecordReader {
	return func(ctx context.Context, run int32) (*v1alpha1.RunRecord, error) {
		found, err := c.getRecord(ctx, RecordName(engine, run))
		if errors.Is(err, errNoRecordsCRD) {
			return nil, nil
		}
		return found, err
	}
}

// recordEntry is what the labels of a record say.
type recordEntry struct {
	name    string
	engine  types.UID
	run     int32
	created metav1.Time
}

// recordIndex has the records of all engines that have had one name, the last written first.
type recordIndex []recordEntry

// indexRecords reads no record's body.
func (c *Client) indexRecords(ctx context.Context, engineName string) (index recordIndex, _ error) {
	selector, err := labels.ValidatedSelectorFromSet(labels.Set{v1alpha1.LabelEngine: runner.EngineLabel(engineName)})
	if err != nil {
		return nil, nil //nolint:nilerr // No engine can have had that name.
	}
	err = pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return c.Metadata.Resource(v1alpha1.GroupVersion.WithResource("runrecords")).Namespace(c.Namespace).List(ctx, options)
	}).EachListItem(ctx, metav1.ListOptions{LabelSelector: selector.String()}, func(object runtime.Object) error {
		found := object.(*metav1.PartialObjectMetadata)
		if run, err := strconv.ParseInt(found.Labels[v1alpha1.LabelRun], 10, 32); err == nil {
			index = append(index, recordEntry{found.Name, types.UID(found.Labels[v1alpha1.LabelRecordOf]), int32(run), record.WrittenAt(found)})
		}
		return nil
	})
	slices.SortFunc(index, func(a, b recordEntry) int {
		return cmp.Or(b.created.Compare(a.created.Time), cmp.Compare(b.run, a.run))
	})
	return index, explainRecordErr(err)
}

// of has one engine's records, the newest run first.
func (index recordIndex) of(engine types.UID) recordIndex {
	own := slices.DeleteFunc(slices.Clone(index), func(e recordEntry) bool { return e.engine != engine })
	slices.SortFunc(own, func(a, b recordEntry) int { return cmp.Compare(b.run, a.run) })
	return own
}

// newestEngine takes an index that is not empty. An engine's records are written before it can
// go, so the last is the newest engine's. Only those of the same second have to be read.
func (c *Client) newestEngine(ctx context.Context, index recordIndex) (types.UID, error) {
	tied := slices.DeleteFunc(slices.Clone(index), func(e recordEntry) bool { return !e.created.Equal(&index[0].created) })
	slices.SortStableFunc(tied, func(a, b recordEntry) int { return cmp.Compare(a.engine, b.engine) })
	if tied = slices.CompactFunc(tied, func(a, b recordEntry) bool { return a.engine == b.engine }); len(tied) == 1 {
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
	if record.NewestFirst(records); len(records) == 0 {
		return index[0].engine, nil
	}
	return records[0].Spec.EngineUID, nil
}

func withoutData(r *v1alpha1.RunRecord) *v1alpha1.RunRecord {
	r.Logs, r.Files, r.WorkerFiles = nil, nil, nil
	return r
}

// summariesOf reads all records of one engine, and keeps neither logs nor files.
func (c *Client) summariesOf(ctx context.Context, engine types.UID) (records []v1alpha1.RunRecord, _ error) {
	options := metav1.ListOptions{LabelSelector: labels.Set{v1alpha1.LabelRecordOf: string(engine)}.String(), Limit: recordsPerPage}
	for {
		page, err := c.records.List(ctx, options)
		if err != nil {
			return nil, explainRecordErr(err)
		}
		for i := range page.Items {
			records = append(records, *withoutData(&page.Items[i]))
		}
		if options.Continue = page.Continue; options.Continue == "" {
			return records, nil
		}
	}
}

// recordArgument takes the forms in which kubectl names a record, such as rr/NAME.
func recordArgument(arg string) (name string, isRecord bool) {
	kind, name, _ := strings.Cut(arg, "/")
	kind, _, _ = strings.Cut(kind, ".")
	return name, name != "" && slices.Contains([]string{"rr", "runrecord", "runrecords"}, kind)
}

// describe says which runs an engine's records are of.
func (index recordIndex) describe() string {
	switch len(index) {
	case 0:
		return "It has no records; spec.records asks for them."
	case 1:
		return fmt.Sprintf("Only run %d has a record.", index[0].run)
	}
	return fmt.Sprintf("Its %d records are of runs %d to %d.", len(index), index[len(index)-1].run, index[0].run)
}
