package verbs

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/testing/apitest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
)

// archive is an API server with records, at most one engine, and no pod.
type archive struct {
	engine           *v1alpha1.RunEngine
	records          []v1alpha1.RunRecord
	noCRD, forbidden bool
	job              *batchv1.Job
	standIn          *v1alpha1.RunEngine
}

func (a *archive) answer(r *http.Request) runtime.Object {
	name, ofRecords := path.Base(r.URL.Path), strings.Contains(r.URL.Path, "/runrecords")
	switch i := slices.IndexFunc(a.records, func(found v1alpha1.RunRecord) bool { return found.Name == name }); {
	case ofRecords && a.noCRD:
		return apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, ""))
	case ofRecords && a.forbidden:
		return apitest.Refusal(apierrors.NewForbidden(schema.GroupResource{Resource: "runrecords"}, "", fmt.Errorf("you cannot %s them", r.Method)))
	case name == "runrecords":
		return a.list(r)
	case ofRecords && i >= 0:
		return &a.records[i]
	case name == "pods":
		return &corev1.PodList{}
	case a.job != nil && strings.HasSuffix(r.URL.Path, "/jobs/"+a.job.Name):
		return a.job
	case a.standIn != nil && name == a.standIn.Name:
		return a.standIn
	case name == "nightly" && a.engine != nil:
		return a.engine
	}
	return apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, name))
}

func (a *archive) list(r *http.Request) runtime.Object {
	selector, _ := labels.Parse(r.URL.Query().Get("labelSelector"))
	var list v1alpha1.RunRecordList
	for _, found := range a.records {
		if selector.Matches(labels.Set(found.Labels)) {
			list.Items = append(list.Items, found)
		}
	}
	if strings.Contains(r.Header.Get("Accept"), "PartialObjectMetadataList") {
		list.TypeMeta = metav1.TypeMeta{APIVersion: "meta.k8s.io/v1", Kind: "PartialObjectMetadataList"}
	}
	return &list
}

// nightly is at run 3, whose pod is gone. Engines of a later birth are newer.
func nightly(birth int) *v1alpha1.RunEngine {
	created := metav1.NewTime(et.Noon.Add(time.Duration(birth) * time.Second))
	return &v1alpha1.RunEngine{
		ObjectMeta: metav1.ObjectMeta{Name: "nightly", Namespace: "default", UID: types.UID(fmt.Sprint("uid", birth)), CreationTimestamp: created},
		Status: v1alpha1.RunEngineStatus{
			Run: 3, Attempt: 1, Phase: v1alpha1.PhaseFailed,
			Attempts: []v1alpha1.Attempt{{Number: 1, PodName: "p-1", MayHaveStarted: true, FinishTime: &created, Output: "last words\n"}},
		},
	}
}

func recorded(engine *v1alpha1.RunEngine) *v1alpha1.RunEngine {
	engine.Status.Record = &v1alpha1.RecordStatus{Name: cluster.RefOf(engine, 3).RecordName(), State: v1alpha1.RecordSealed}
	return engine
}

func logOf(pod, role string, attempt int32, container, text string) v1alpha1.RecordedLog {
	log := v1alpha1.RecordedLog{Pod: pod, Role: role, Attempt: attempt, Container: container, Main: container == "runner"}
	record.Text{Head: []byte(text)}.Store(&log)
	return log
}

// recordOf makes all records in the same second.
func recordOf(birth int, run int32, changes ...func(*v1alpha1.RunRecord)) v1alpha1.RunRecord {
	engine := nightly(birth)
	r := v1alpha1.RunRecord{
		ObjectMeta: metav1.ObjectMeta{Name: cluster.RefOf(engine, run).RecordName(), CreationTimestamp: metav1.NewTime(et.Noon), Labels: map[string]string{
			v1alpha1.LabelEngine: engine.Name, v1alpha1.LabelRecordOf: string(engine.UID), v1alpha1.LabelRun: fmt.Sprint(run),
		}},
		Spec:   v1alpha1.RunRecordSpec{EngineUID: engine.UID, EngineCreationTime: engine.CreationTimestamp, Run: run, RequestedWith: "helm"},
		Status: v1alpha1.RunRecordStatus{Phase: v1alpha1.PhaseFailed, Attempts: engine.Status.Attempts},
		Sealed: true,
		Logs:   []v1alpha1.RecordedLog{logOf("p-1", v1alpha1.RoleRunner, 1, "runner", fmt.Sprintf("engine %d, run %d\n", birth, run))},
	}
	for _, change := range changes {
		change(&r)
	}
	return r
}

func TestVerbsFallBackOnRecords(t *testing.T) {
	type rr = v1alpha1.RunRecord
	busy := archive{records: []rr{recordOf(1, 1, func(r *rr) {
		r.Logs = []v1alpha1.RecordedLog{
			logOf("p-2", v1alpha1.RoleRunner, 2, "runner", "\xff\x1b[2Jsecond"), logOf("p-1-teardown-1", v1alpha1.RoleTeardown, 1, "runner", "tidy\n"),
			logOf("p-1", v1alpha1.RoleRunner, 1, "proxy", "proxied\n"), logOf("p-1", v1alpha1.RoleRunner, 1, "runner", "first\n"),
			logOf("p-1", v1alpha1.RoleRunner, 1, v1alpha1.FilesContainer, "archive\n"), logOf("worker", v1alpha1.RoleSpawned, 1, "w", "broke\n"),
		}
	})}}
	namesakes := []rr{recordOf(1, 1), recordOf(1, 5), recordOf(2, 2), recordOf(2, 3)}
	one := func(change func(*rr)) archive { return archive{records: []rr{recordOf(1, 1, change)}} }
	for name, tc := range map[string]struct {
		cluster              archive
		args, stdout, stderr string
		code                 int
	}{
		"all attempts, as bytes":    {busy, "logs nightly --run 1", "first\n\xff\x1b[2Jsecond", "teardown | tidy", 0},
		"one attempt":               {busy, "logs nightly --attempt 1", "first\n", "is gone", 0},
		"another container":         {busy, "logs nightly -c proxy", "proxied\n", "for --pod: worker", 0},
		"no such container":         {busy, "logs nightly -c nope", "", "p-1/proxy", 125},
		"a spawned pod":             {busy, "logs nightly --pod worker", "broke\n", "Container w", 0},
		"no files":                  {busy, "files nightly --to unused", "", "has no files", 125},
		"the newest engine":         {archive{records: namesakes}, "logs nightly", "engine 2, run 3\n", "", 0},
		"not a namesake's":          {archive{records: namesakes}, "logs nightly --run 1", "", "rr/" + namesakes[0].Name, 125},
		"nor for a live engine":     {archive{engine: nightly(2), records: namesakes}, "logs nightly --run 1", "", "rr/" + namesakes[0].Name, 125},
		"nor one that is to come":   {archive{engine: nightly(2), records: namesakes}, "logs nightly --run 6", "", "its latest is 3", 125},
		"one that only another had": {archive{engine: nightly(2), records: namesakes}, "logs nightly --run 5", "engine 1, run 5\n", "Only another engine", 0},
		"a record by its name":      {archive{records: namesakes}, "logs rr/" + namesakes[1].Name, "engine 1, run 5\n", "", 0},
		"an earlier run":            {archive{engine: nightly(2), records: namesakes}, "logs nightly --run 2", "engine 2, run 2\n", "", 0},
		"a pod that is gone":        {archive{engine: recorded(nightly(2)), records: namesakes}, "logs nightly", "engine 2, run 3\n", "", 0},
		"pruned":                    {one(func(r *rr) { r.Pruned, r.Logs = true, nil }), "logs nightly", "last words\n", "was pruned", 125},
		"unsealed":                  {one(func(r *rr) { r.Sealed = false }), "logs nightly", "engine 1, run 1\n", "is not sealed", 0},
		"cut short":                 {one(func(r *rr) { r.Logs[0].Problem = "its node is dead" }), "logs nightly", "engine 1, run 1\n", "its node is dead", 0},
		"damaged":                   {one(func(r *rr) { r.Logs[0].Data = []byte("?") }), "logs nightly", "last words\n", "is damaged", 125},
		"no CRD, and none needed":   {archive{engine: nightly(1), noCRD: true}, "logs nightly", "last words\n", "status kept", 0},
		"no CRD":                    {archive{engine: nightly(1), noCRD: true}, "logs nightly --run 2", "", "no CRD runrecords", 125},
		"no CRD and no engine":      {archive{noCRD: true}, "history nightly", "", "there is no engine nightly", 125},
		"no right":                  {archive{forbidden: true}, "logs nightly", "", "a permission is missing", 125},
		"no right, and the status":  {archive{engine: recorded(nightly(1)), forbidden: true}, "logs nightly", "last words\n", "a permission is missing", 0},
		"history past its limit": {
			archive{engine: nightly(2), records: namesakes[2:]},
			"history nightly",
			"RUN   PHASE    ATTEMPTS   WITH\n3     Failed   1          helm\n2     Failed   1          helm\n", "", 0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			stdout, stderr, code := tc.cluster.run(t, tc.args)
			if stdout != tc.stdout || !strings.Contains(stderr, tc.stderr) || code != tc.code {
				t.Errorf("%s exits %d, prints %q and says:\n%s", tc.args, code, stdout, stderr)
			}
		})
	}
}

func TestAPlainEngineHearsNothingOfRecords(t *testing.T) {
	for _, cluster := range []archive{{engine: nightly(1), noCRD: true}, {engine: nightly(1), forbidden: true}} {
		for _, args := range []string{"history nightly", "logs nightly --all"} {
			if _, stderr, code := cluster.run(t, args); code != 0 || strings.Contains(stderr, "record") {
				t.Errorf("%s exits %d and says %q", args, code, stderr)
			}
		}
	}
}

func (a *archive) run(t *testing.T, args string) (stdout, stderr string, code int) {
	t.Helper()
	return against(t, a.answer, strings.Fields(args)...)
}
