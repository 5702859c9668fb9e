package page

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/testing/expect"
)

// recordOf is sealed, and its run has ended so many minutes ago.
func recordOf(series, engine string, run int32, phase v1alpha1.Phase, minutes int) v1alpha1.RunRecord {
	ended, uid := time.Now().Add(-time.Duration(minutes)*time.Minute), types.UID("of-"+engine)
	return v1alpha1.RunRecord{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: "shop", Name: cluster.RunRef{Engine: types.NamespacedName{Name: engine}, UID: uid, Number: run}.RecordName(),
			Labels: map[string]string{v1alpha1.LabelEngine: engine, v1alpha1.LabelSeries: series, v1alpha1.LabelRecordOf: string(uid), v1alpha1.LabelRun: fmt.Sprint(run), "team": series},
			Annotations: map[string]string{
				record.AnnotationTerms: record.Terms{Keep: 100, Written: ended, Expires: ended.Add(time.Hour), Sealed: true, Failed: phase == v1alpha1.PhaseFailed}.String(),
			},
		},
		Spec:   v1alpha1.RunRecordSpec{Engine: engine, Series: series, EngineUID: uid, Run: run, RequestedBy: "ada"},
		Status: v1alpha1.RunRecordStatus{Phase: phase, StartTime: new(metav1.NewTime(ended))},
		Sealed: true,
	}
}

func TestARunsPageIsThatRunsWhateverItsEngineDoes(t *testing.T) {
	second := recordOf("migrate", "migrate", 2, v1alpha1.PhaseFailed, 5)
	second.Status.Outputs, second.Status.LeftBehind = map[string]string{"commit": "of-run-2"}, "A target is left."
	second.Status.Workers = []v1alpha1.WorkerStatus{{Value: "acme"}, {Index: 1, Value: "globex", Reason: v1alpha1.ReasonRunnerFailed}}
	second.Logs = []v1alpha1.RecordedLog{{Role: v1alpha1.RoleRunner, Container: "runner", Main: true}, {Role: v1alpha1.RoleRunner, Container: "proxy"}}
	later := engineIn(v1alpha1.PhaseRunning, "migrate")
	later.UID, later.Status.Run, later.Status.Outputs = "of-migrate", 3, map[string]string{"commit": "of-run-3"}
	later.Status.History = []v1alpha1.PastRun{{Run: 1, Phase: v1alpha1.PhaseStopped}}
	namesake := later
	namesake.UID, namesake.Status.Run = "another", 2

	const address = "run" + ofMigrate + "&uid=of-migrate&run="
	for remark, engines := range map[string][]v1alpha1.RunEngine{"has gone on to run 3": {later}, "another has its name": {namesake}, "engine was deleted.": nil} {
		v := serve(t, &apiServer{engines: engines, records: []v1alpha1.RunRecord{second}}, Options{})
		html := v.content(address+"2", `id="summary"`)
		expect.Contains(t, "the summary", html, "Run 2 of migrate", "Failed", "Unclean", "A target is left.", "of-run-2", ">globex</a>", remark)
		if strings.Contains(html, "of-run-3") || strings.Contains(html, "data-ask") {
			t.Errorf("it has a part of another run:\n%s", html)
		}
		expect.Contains(t, "the log", v.content(address+"2&tab=log&container=prxy", "no-log"), "Worker acme", "Worker globex", "It has the runner&#39;s, proxy.", "run=2&amp;tab=files")
	}

	v := serve(t, &apiServer{engines: []v1alpha1.RunEngine{later}}, Options{})
	expect.Contains(t, "a run in the engine's history", v.content(address+"1", `id="summary"`), "Stopped", "has no record")
	v.content(address+"2", "Run 2 of engine migrate has no record")
	v.content(address+"4", "has not begun")
}

var recordID = regexp.MustCompile(`>Run (\d+ of [-\w]+)</a>|id="gone/shop/([^"]+)"`)

func recordsIn(html string) (found []string) {
	for _, match := range recordID.FindAllStringSubmatch(html, -1) {
		found = append(found, match[1]+match[2])
	}
	return found
}

func withRecords() *apiServer {
	api := withMigrate()
	api.engines[0].UID = "of-migrate"
	api.records = []v1alpha1.RunRecord{
		recordOf("nightly", "nightly-1", 1, v1alpha1.PhaseCompleted, 200), recordOf("nightly", "nightly-2", 1, v1alpha1.PhaseFailed, 20),
		recordOf("migrate", "migrate", 1, v1alpha1.PhaseCompleted, 10), recordOf("migrated", "migrated", 4, v1alpha1.PhaseCompleted, 30),
	}
	return api
}

func TestHistoryHasEveryRecordedRunAndSaysWhereSomeAreMissing(t *testing.T) {
	v := serve(t, withRecords(), Options{})
	for query, want := range map[string][]string{
		"":                  {"1 of migrate", "1 of nightly-2", "4 of migrated", "1 of nightly-1"},
		"?failed=on":        {"1 of nightly-2"},
		"?since=1h&q=night": {"1 of nightly-2"},
		"?q=team%3Dmigrate": {"1 of migrate"},
	} {
		expect.Equal(t, query, recordsIn(v.content("history"+query, "by ada")), want)
	}
	v.content("history", "shop/migrated has no records, or none any more, of some runs")
	v.content("history?namespace=other", "No recorded run matches")
}

func TestASearchFindsSeriesAndDeletedEngines(t *testing.T) {
	api := withRecords()
	v := serve(t, api, Options{})
	v.content("", `id="engines"`)
	expect.Equal(t, "the calls for records before a search", len(api.callsWith("runrecords")), 0)
	for query, want := range map[string][]string{"migrate": {"migrated"}, "night": {"nightly"}, "nightly-1": {"nightly-1"}} {
		expect.Equal(t, query, recordsIn(v.content("?q="+query, `id="gone/`)), want)
	}
	expect.Contains(t, "the runs of a series", v.content("engine?namespace=shop&name=nightly", `id="history"`), "uid=of-nightly-2", "uid=of-nightly-1")
}
