package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// The rows that "kubectl get rr -o wide" prints are the one form in which the API server gives a record without its logs.

const (
	asTable = "application/json;as=Table;v=v1;g=meta.k8s.io"
	// maxSingleRows is how many of a namespace's records are asked for one by one. More are worth a list of all.
	maxSingleRows = 100
	rowsAtOnce    = 8
)

var errOldRecordsCRD = errors.New("the CRD runrecords.runengine.dev is older than this plugin, and does not tell who asked for a run: upgrade it")

// ReadRuns keeps the order of the entries, and leaves out the records that have gone since.
func (c *Client) ReadRuns(ctx context.Context, entries []record.Entry) ([]describe.ListedRun, error) {
	names := map[string][]string{}
	for _, e := range entries {
		names[e.Namespace] = append(names[e.Namespace], e.Name)
	}
	var wanted []types.NamespacedName
	for namespace, some := range names {
		if len(some) > maxSingleRows {
			some = []string{""}
		}
		for _, name := range some {
			wanted = append(wanted, types.NamespacedName{Namespace: namespace, Name: name})
		}
	}
	answers := make([][]*v1alpha1.RunRecord, len(wanted))
	calls, ctx := errgroup.WithContext(ctx)
	calls.SetLimit(rowsAtOnce)
	for i, key := range wanted {
		calls.Go(func() (err error) {
			answers[i], err = c.readRows(ctx, key)
			return err
		})
	}
	if err := calls.Wait(); err != nil {
		return nil, err
	}
	read := map[types.NamespacedName]*v1alpha1.RunRecord{}
	for _, r := range slices.Concat(answers...) {
		read[types.NamespacedName{Namespace: r.Namespace, Name: r.Name}] = r
	}
	runs := make([]describe.ListedRun, 0, len(entries))
	for _, e := range entries {
		if r := read[e.NamespacedName]; r != nil {
			runs = append(runs, listedRow(r, e))
		}
	}
	return runs, nil
}

func listedRow(r *v1alpha1.RunRecord, e record.Entry) describe.ListedRun {
	if r.Status.Phase.Final() {
		r.Status.FinishTime = new(metav1.NewTime(e.Time()))
	}
	r.Spec.EngineUID = e.EngineUID
	run := listedRecord(r)
	run.Namespace, run.Series = r.Namespace, cmp.Or(r.Spec.Series, r.Spec.Engine)
	return run
}

// readRows takes an empty name for all of a namespace.
func (c *Client) readRows(ctx context.Context, key types.NamespacedName) ([]*v1alpha1.RunRecord, error) {
	call := c.own.Get().Namespace(key.Namespace).Resource("runrecords").SetHeader("Accept", asTable).
		Param("includeObject", string(metav1.IncludeNone)).Param("resourceVersion", fromServerCache)
	if key.Name != "" {
		call = call.Name(key.Name)
	}
	answer := call.Do(ctx)
	body, _ := answer.Raw() // Error has that too, in the API server's words.
	switch err := answer.Error(); {
	case apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, err
	}
	var table struct {
		ColumnDefinitions []metav1.TableColumnDefinition
		Rows              []struct{ Cells []cell }
	}
	if err := json.Unmarshal(body, &table); err != nil {
		return nil, fmt.Errorf("reading the table of records: %w", err)
	}
	columns := map[string]int{}
	for i, column := range table.ColumnDefinitions {
		columns[column.Name] = i
	}
	records := make([]*v1alpha1.RunRecord, len(table.Rows))
	for i, row := range table.Rows {
		var err error
		records[i], err = recordIn(row.Cells, columns)
		if err != nil {
			return nil, err
		}
		records[i].Namespace = key.Namespace
	}
	return records, nil
}

// cell is a string, a number as it is written, or empty for null.
type cell string

func (c *cell) UnmarshalJSON(data []byte) error {
	if data[0] >= '0' && data[0] <= '9' {
		*c = cell(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(c))
}

func recordIn(cells []cell, columns map[string]int) (*v1alpha1.RunRecord, error) {
	var problems []error
	text := func(column string) string {
		if i, found := columns[column]; found && i < len(cells) {
			return string(cells[i])
		}
		problems = append(problems, errOldRecordsCRD)
		return ""
	}
	r := &v1alpha1.RunRecord{
		ObjectMeta: metav1.ObjectMeta{Name: text("Name")},
		Spec: v1alpha1.RunRecordSpec{
			Engine: text("Engine"), Series: text("Series"), RunID: text("ID"), Trigger: v1alpha1.Trigger(text("Trigger")), RequestedWith: text("With"), RequestedBy: text("By"),
		},
		Status: v1alpha1.RunRecordStatus{Phase: v1alpha1.Phase(text("Phase")), Reason: v1alpha1.Reason(text("Reason")), Message: text("Message"), LeftBehind: text("Left")},
	}
	if began := text("Began"); began != "" {
		r.Status.StartTime = &metav1.Time{}
		problems = append(problems, r.Status.StartTime.UnmarshalQueryParameter(began))
	}
	// The API server writes an object into a cell as JSON.
	inJSON := func(column string) []byte { return []byte(cmp.Or(text(column), "null")) }
	decoded := errors.Join(json.Unmarshal(inJSON("Run"), &r.Spec.Run), json.Unmarshal(inJSON("Request"), &r.Spec.Request), json.Unmarshal(inJSON("Values"), &r.Spec.Parameters))
	return r, cmp.Or(append(problems, decoded)...)
}
