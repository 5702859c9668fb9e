package cluster

import (
	"fmt"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestAWorkerIsChosenByItsValueOrElseByItsIndex(t *testing.T) {
	withValues := func(values ...string) *v1alpha1.RunEngine {
		engine := &v1alpha1.RunEngine{Spec: v1alpha1.RunEngineSpec{Workers: &v1alpha1.WorkersSpec{Values: values}}}
		engine.Status.Queue = &v1alpha1.QueueStatus{Total: int32(len(values)), Values: worklist.List{Values: values}.Digest()}
		engine.Status.Workers = []v1alpha1.WorkerStatus{{Value: describe.ValueAsListed(values[0])}}
		return engine
	}
	edited, counted := withValues("acme", "globex"), &v1alpha1.RunEngine{Spec: v1alpha1.RunEngineSpec{Workers: &v1alpha1.WorkersSpec{Count: 3}}}
	edited.Spec.Workers.Values = []string{"hooli"}
	long := strings.Repeat("x", 200)
	for _, tc := range []struct {
		engine      *v1alpha1.RunEngine
		given, want string
	}{
		{withValues("acme", "globex"), "globex", "value globex"},
		{withValues("acme", "globex"), "1", "index 1"},
		{withValues("acme", "globex"), "2", "the workers are 0 to 1"},
		{withValues("acme", "globex"), "glob", "The values are acme, globex"},
		{withValues("7", "0"), "0", "value 0"},
		{withValues("7", "0"), "1", `no worker has the value "1"`},
		{withValues(long), long, "value " + describe.ValueAsListed(long)},
		{edited, "globex", "value globex"},
		{counted, "2", "index 2"},
		{counted, "acme", "the run has no values"},
		{&v1alpha1.RunEngine{}, "1", "the only runner is worker 0"},
	} {
		log := &follow.RunLog{Value: tc.given}
		err := ChooseWorker(log, &tc.engine.Spec, &tc.engine.Status)
		got := "value " + log.Value
		if err != nil {
			got = err.Error()
		} else if log.Worker != nil {
			got = fmt.Sprint("index ", *log.Worker, log.Value)
		}
		expect.Contains(t, "--worker "+tc.given, got, tc.want)
	}
}

func TestFilesAreThoseOfEachListedWorkersLatestPod(t *testing.T) {
	status := &v1alpha1.RunEngineStatus{
		Attempts: []v1alpha1.Attempt{{Number: 1}}, Queue: &v1alpha1.QueueStatus{Total: 9},
		Workers: []v1alpha1.WorkerStatus{{Index: 4}, {Index: 7, Retry: 2, MayHaveStarted: true}},
	}
	runners, err := RunnersOf(status, "", 1, new(int32(7)))
	if err != nil || len(runners) != 1 || runners[0].Retry != 2 || runners[0].isIn(v1alpha1.RecordedFiles{Worker: new(int32(7)), Retry: 1}) {
		t.Errorf("they are %+v: %v", runners, err)
	}
	status.Workers = nil
	if runners, err := RunnersOf(status, "", 1, nil); err == nil {
		t.Errorf("a queue that lists no worker has the runners %+v", runners)
	}
}

func TestALongQueuesRecordedLogIsFoundByItsValueInTheSpec(t *testing.T) {
	spec := &v1alpha1.RunEngineSpec{Workers: &v1alpha1.WorkersSpec{Values: []string{"acme", "globex"}}}
	status := &v1alpha1.RunEngineStatus{Run: 1, Queue: &v1alpha1.QueueStatus{Total: 2, Long: true, Values: worklist.List{Values: spec.Workers.Values}.Digest()}}
	for value, want := range map[string]bool{"acme": false, "globex": true} {
		log := &follow.RunLog{Value: value}
		expect.NoError(t, ChooseWorker(log, spec, status))
		log.AddRecord(&v1alpha1.RunRecord{Spec: v1alpha1.RunRecordSpec{Run: 1}, Logs: []v1alpha1.RecordedLog{{Role: v1alpha1.RoleRunner, Worker: new(int32(1)), Main: true}}})
		expect.Equal(t, "that there is a log of "+value, log.Exists(1), want)
	}
}
