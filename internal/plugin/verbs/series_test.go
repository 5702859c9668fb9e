package verbs

import (
	"regexp"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	et "github.com/runengine/runengine/internal/testing/enginetest"
)

// memberOf makes a record that of a gone engine, which began its one run at that minute. No series means an engine with approval.
func memberOf(series, engine string, minute int) v1alpha1.RunRecord {
	return recordOf(minute, 1, func(r *v1alpha1.RunRecord) {
		began := metav1.NewTime(et.Noon.Add(time.Duration(minute) * time.Minute))
		r.Name, r.Spec.Engine, r.Spec.Series, r.Status.StartTime = engine+"-record", engine, series, &began
		r.Annotations = map[string]string{record.AnnotationTerms: record.Terms{Written: began.Time, Unshared: series == "", ContentBytes: 1}.String()}
		r.Labels[v1alpha1.LabelEngine] = engine
		if series != "" {
			r.Labels[v1alpha1.LabelSeries] = series
		}
	})
}

func TestHistoryAndLogsGoByTheSeries(t *testing.T) {
	beforeSeries := memberOf("", "backup", 1)
	beforeSeries.Annotations = nil
	cluster := archive{records: []v1alpha1.RunRecord{
		beforeSeries, memberOf("backup", "backup-2", 2), memberOf("backup", "backup-3", 3),
		memberOf("", "refund", 4), memberOf("refund", "intruder", 5), memberOf("refund", "intruder-2", 6),
	}}
	const backups = "backup-3 backup-2 backup"
	for name, tc := range map[string]struct{ history, log string }{
		"backup":          {backups, "engine 3"},
		"backup-2":        {backups, "engine 2"},
		"backup-2-record": {backups, "engine 2"},
		"refund":          {"", "engine 4"},
		"intruder":        {"intruder-2 intruder", "engine 5"},
	} {
		t.Run(name, func(t *testing.T) {
			history, stderr, code := cluster.run(t, "history "+name)
			var engines []string
			for _, match := range regexp.MustCompile(`rr/(\S+)-record`).FindAllStringSubmatch(history, -1) {
				engines = append(engines, match[1])
			}
			if got := strings.Join(engines, " "); got != tc.history || code != 0 {
				t.Errorf("history exits %d with the records of %q, want %q:\n%s%s", code, got, tc.history, history, stderr)
			}
			if log, stderr, code := cluster.run(t, "logs --run 1 "+name); log != tc.log+", run 1\n" || code != 0 {
				t.Errorf("logs exits %d, prints %q and says %s", code, log, stderr)
			}
		})
	}
}

func TestHistoryShowsAnAcknowledgement(t *testing.T) {
	cluster := archive{records: []v1alpha1.RunRecord{recordOf(1, 1, func(r *v1alpha1.RunRecord) {
		r.Acknowledgement = &v1alpha1.Acknowledgement{Time: metav1.NewTime(et.Noon), Done: true}
	})}}
	if history, _, _ := cluster.run(t, "history nightly"); !strings.Contains(history, "ACKNOWLEDGED") || !strings.Contains(history, " as done") {
		t.Errorf("got\n%s", history)
	}
}

func TestLogsOfARunWithNoPodNameTheNewestRecordThatHasOne(t *testing.T) {
	podless := memberOf("nightly", "nightly-3", 3)
	podless.Logs, podless.Status.Attempts = nil, nil
	podless.Annotations[record.AnnotationTerms] = record.Terms{Written: podless.Status.StartTime.Time, Podless: true}.String()
	records := []v1alpha1.RunRecord{memberOf("nightly", "nightly-1", 1), memberOf("nightly", "nightly-2", 2), podless, memberOf("other", "other-4", 4)}
	rolledBack := nightly(5)
	rolledBack.Status = v1alpha1.RunEngineStatus{Run: 1, Attempt: 1, Phase: v1alpha1.PhaseCompleted, Reason: v1alpha1.ReasonAlreadyDone}
	for name, cluster := range map[string]archive{"an engine": {engine: rolledBack, records: records}, "one that is gone": {records: records}} {
		for _, command := range []string{"logs nightly", "logs nightly --run 1"} {
			if _, stderr, code := cluster.run(t, command); code == 0 || !strings.Contains(stderr, "there is no log") || !strings.Contains(stderr, "give rr/nightly-2-record") {
				t.Errorf("for %s, %s exits %d and says %s", name, command, code, stderr)
			}
		}
	}
}
