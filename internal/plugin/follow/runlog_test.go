package follow

import (
	"context"
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
)

type logRecorder struct {
	toldNews
	lines    strings.Builder
	warnings []string
}

func (r *logRecorder) RunnerLine(line []byte) { r.lines.Write(line) }
func (r *logRecorder) Warn(message string)    { r.warnings = append(r.warnings, message) }

// shownFromRecord has a record of 100 workers, which has the logs of the first two.
func shownFromRecord(t *testing.T, worker *int32) *logRecorder {
	kept := &v1alpha1.RunRecord{Sealed: true, Spec: v1alpha1.RunRecordSpec{Run: 1}}
	kept.Status.Attempts = []v1alpha1.Attempt{{Number: 1, PodName: "p-w1", MayHaveStarted: true, FinishTime: &metav1.Time{}}}
	for index := range int32(100) {
		log := v1alpha1.RecordedLog{Pod: fmt.Sprint("p-w", index), Role: v1alpha1.RoleRunner, Attempt: 1, Worker: &index, Container: "runner", Main: true}
		kept.Status.Workers = append(kept.Status.Workers, v1alpha1.WorkerStatus{Index: index, PodName: log.Pod, MayHaveStarted: true})
		(record.Text{Head: []byte("whole\nhalf")}).Store(&log)
		if index < 2 {
			kept.Logs = append(kept.Logs, log)
		}
	}
	told := &logRecorder{}
	log := &RunLog{Listener: told, All: true, Worker: worker, Records: func(context.Context, int32) (*v1alpha1.RunRecord, error) { return kept, nil }}
	log.AddRecord(kept)
	log.CopySoFar(t.Context(), nil, 1)
	return told
}

func TestWorkersHaveWholeLinesOneHeadingAndFewWarnings(t *testing.T) {
	told := shownFromRecord(t, nil)
	if got := told.lines.String(); got != "worker-0 | whole\nworker-0 | half\nworker-1 | whole\nworker-1 | half\n" {
		t.Errorf("the log is %q", got)
	}
	if strings.Count(told.String(), "\n") != 1 || len(told.warnings) != maxWorkerWarnings+1 || !strings.Contains(told.warnings[maxWorkerWarnings], "--worker N") {
		t.Errorf("it told %q, and warned %q", told.String(), told.warnings)
	}
}

func TestOneWorkersLogIsAsItWasWritten(t *testing.T) {
	if told := shownFromRecord(t, new(int32(1))); told.lines.String() != "whole\nhalf" || len(told.warnings) > 0 {
		t.Errorf("the log is %q, with the warnings %q", told.lines.String(), told.warnings)
	}
}
