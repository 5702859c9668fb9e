package integration

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

var (
	recordsResource = v1alpha1.GroupVersion.WithResource("runrecords").GroupResource()
	recorded        = keeping(plain, 30)
	readsLog        = calls("get", "pods/log")
)

func keeping(builder enginetest.EngineBuilder, records int32) enginetest.EngineBuilder {
	return builder.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Records = &v1alpha1.RecordsSpec{Keep: &records} })
}

// answerWith stands in for the kubelet, which this cluster lacks.
func answerWith(log func(*openCall) io.Reader) fault {
	return func(c *openCall) (*http.Response, error) {
		return &http.Response{StatusCode: http.StatusOK, Request: c.raw, Body: io.NopCloser(log(c))}, nil
	}
}

// oneLineLog is each container's, with its pod's name and its own, unless a test has a rule for it.
var oneLineLog = answerWith(func(c *openCall) io.Reader { return strings.NewReader(c.name + "/" + c.query.Get("container") + "\n") })

// records returns the newest first.
func (w *world) records() []v1alpha1.RunRecord {
	w.t.Helper()
	var list v1alpha1.RunRecordList
	w.must(admin.List(w.ctx, &list, client.InNamespace(w.namespace)))
	record.NewestFirst(list.Items)
	return list.Items
}

// onlyRecord waits until there is just one, and that is sealed.
func (w *world) onlyRecord() *v1alpha1.RunRecord {
	w.t.Helper()
	var all []v1alpha1.RunRecord
	expect.Eventually(w.t, "one sealed record", func() error {
		all = w.records()
		return expect.That(len(all) == 1 && all[0].Sealed, "there are %+v", all)
	})
	return &all[0]
}

func (w *world) logsOf(kept *v1alpha1.RunRecord) (all []string) {
	w.t.Helper()
	for _, log := range kept.Logs {
		text, err := record.Read(&log)
		w.must(err)
		all = append(all, strings.TrimSuffix(string(text), "\n"))
	}
	return all
}

func (w *world) awaitRecords(want ...string) {
	w.t.Helper()
	expect.Eventually(w.t, "the records", func() error {
		var got []string
		for _, kept := range w.records() {
			got = append(got, fmt.Sprint(kept.Spec.Engine, " ", kept.Spec.Run, map[bool]string{true: " pruned"}[kept.Pruned]))
		}
		return expect.That(slices.Equal(got, want), "they are %v, want %v", got, want)
	})
}
