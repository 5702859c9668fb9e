package cluster

import (
	"context"
	"errors"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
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

type labelValue struct{ key, value string }

func withoutData(r *v1alpha1.RunRecord) *v1alpha1.RunRecord {
	r.Logs, r.Files, r.WorkerFiles = nil, nil, nil
	return r
}

// summariesWith reads all records with a label, and keeps neither logs nor files.
func (c *Client) summariesWith(ctx context.Context, label labelValue) (records []v1alpha1.RunRecord, _ error) {
	options := metav1.ListOptions{LabelSelector: labels.Set{label.key: label.value}.String(), Limit: recordsPerPage}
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
