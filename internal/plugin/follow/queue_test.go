package follow

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	fakerest "k8s.io/client-go/rest/fake"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// queueCluster has a queue's pods. Each has one line of log, and its stream stays open until the cluster is told to end them.
type queueCluster struct {
	corev1client.PodInterface
	gone   sets.Set[string]
	end    chan struct{}
	opened atomic.Int32
}

type heldStream struct{ cluster *queueCluster }

func (s heldStream) Read([]byte) (int, error) {
	<-s.cluster.end
	return 0, io.EOF
}

func (c *queueCluster) GetLogs(name string, _ *corev1.PodLogOptions) *rest.Request {
	client := &fakerest.RESTClient{NegotiatedSerializer: scheme.Codecs.WithoutConversion(), Client: fakerest.CreateHTTPClient(func(*http.Request) (*http.Response, error) {
		c.opened.Add(1)
		if c.gone.Has(name) {
			return &http.Response{StatusCode: http.StatusNotFound, Body: http.NoBody}, nil
		}
		line := strings.NewReader("2026-03-01T12:00:00Z in " + name + "\n")
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(io.MultiReader(line, heldStream{c}))}, nil
	})}
	return client.Request()
}

// queueListener may be called from several goroutines.
type queueListener struct {
	Listener
	mu                     sync.Mutex
	lines, notes, warnings []string
}

func (l *queueListener) add(to *[]string, said string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	*to = append(*to, said)
}

func (l *queueListener) RunnerLine(line []byte)             { l.add(&l.lines, string(line)) }
func (l *queueListener) Note(note string)                   { l.add(&l.notes, note) }
func (l *queueListener) News(_ v1alpha1.Phase, note string) { l.add(&l.notes, note) }
func (l *queueListener) Warn(warning string)                { l.add(&l.warnings, warning) }

func newQueueLog() (*RunLog, *queueCluster, *queueListener) {
	cluster, told := &queueCluster{gone: sets.New[string](), end: make(chan struct{})}, &queueListener{}
	return &RunLog{Pods: cluster, Listener: told}, cluster, told
}

func queueStatus(total int32, workers ...v1alpha1.WorkerStatus) *v1alpha1.RunEngineStatus {
	return &v1alpha1.RunEngineStatus{
		Run: 1, Attempt: 1, Attempts: []v1alpha1.Attempt{{Number: 1}}, Workers: workers,
		Queue: &v1alpha1.QueueStatus{Total: total, Long: total > enginestate.ShortQueue},
	}
}

func startedWorker(index, retry int32, value string) v1alpha1.WorkerStatus {
	return v1alpha1.WorkerStatus{Index: index, Retry: retry, Value: value, PodName: fmt.Sprintf("p-w%d-r%d", index, retry), MayHaveStarted: true}
}

// see gives the log a status, and the pods their containers' names.
func see(log *RunLog, status *v1alpha1.RunEngineStatus) {
	log.updateFromStatus(status)
	for _, l := range log.logs.all {
		l.container = "runner"
	}
}

func finishCopies(t *testing.T, log *RunLog) {
	for log.advance(t.Context(), 1, true); log.isCopying(); log.advance(t.Context(), 1, true) {
		log.finishCopy(<-log.copied)
	}
}

func countCopies(log *RunLog) int {
	var underWay copies
	for _, l := range log.logs.all {
		underWay.add(l)
	}
	return underWay.count
}

func TestAWideQueueHasFewStreamsAndRoomForAFailure(t *testing.T) {
	log, cluster, told := newQueueLog()
	status := queueStatus(20_000)
	for index := range int32(1000) {
		status.Workers = append(status.Workers, startedWorker(index, 0, ""))
	}
	see(log, status)
	log.advance(t.Context(), 1, true)
	expect.Equal(t, "streams", countCopies(log), maxCopiesOfLongQueue)

	failed := startedWorker(999, 0, "initech")
	failed.Reason = v1alpha1.ReasonRunnerFailed
	status = queueStatus(20_000, failed)
	enginestate.SetEnded(status.Queue, indexes.First(999), indexes.Of(999))
	see(log, status)
	log.advance(t.Context(), 1, true)
	expect.Equal(t, "streams after a failure", countCopies(log), maxCopiesOfLongQueue+1)
	close(cluster.end)
	finishCopies(t, log)
	if !slices.Contains(told.lines, "initech | in p-w999-r0\n") || len(told.lines) != maxCopiesOfLongQueue+1 || len(told.warnings) > 0 || len(told.notes) != 1 {
		t.Errorf("it showed %d lines, noted %q and warned %q", len(told.lines), told.notes, told.warnings)
	}
}

func TestALongQueueForgetsTheWorkersThatAreGoneAndDoesNotComplain(t *testing.T) {
	const total = 300
	log, cluster, told := newQueueLog()
	log.Records = func(context.Context, int32) (*v1alpha1.RunRecord, error) {
		t.Error("the record was read for a worker that has succeeded")
		return nil, nil
	}
	for index := range int32(total) {
		cluster.gone.Insert(startedWorker(index, 0, "").PodName)
	}
	for index := range int32(total) {
		status := queueStatus(total, startedWorker(index, 0, ""))
		status.Record = &v1alpha1.RecordStatus{State: v1alpha1.RecordOpen}
		enginestate.SetEnded(status.Queue, indexes.First(index+1), indexes.Set{})
		// The second time, it must not be taken for another pod.
		for range 2 {
			see(log, status)
			finishCopies(t, log)
		}
		expect.Equal(t, "the logs that are kept", len(log.logs.all), 0)
	}
	if cluster.opened.Load() != total || len(told.warnings) > 0 || log.Unread() || !log.Exists(1) {
		t.Errorf("it opened %d streams, and warned %q", cluster.opened.Load(), told.warnings)
	}
}

func TestAWorkersPodsAreShownInOrderAndChosenByValue(t *testing.T) {
	for value, want := range map[string]string{
		"":       "globex | in p-w7-r0\nglobex | in p-w7-r1\nhooli | in p-w9-r0\n",
		"globex": "in p-w7-r0\nin p-w7-r1\n",
	} {
		log, cluster, told := newQueueLog()
		log.Value = value
		close(cluster.end)
		see(log, queueStatus(10, startedWorker(7, 0, "globex")))
		see(log, queueStatus(10, startedWorker(7, 1, "globex"), startedWorker(9, 0, "hooli")))
		log.CopySoFar(t.Context(), nil, 1)
		expect.Equal(t, "the log", strings.Join(told.lines, ""), want)
		expect.Equal(t, "the notes", strings.Join(told.notes, "\n"), "Worker globex has another pod, p-w7-r1")
	}
}

func TestOneAttemptIsFollowedPastTheGapBetweenTwoWorkers(t *testing.T) {
	log, status := &RunLog{OnlyAttempt: 1}, queueStatus(2, startedWorker(0, 0, ""))
	log.updateFromStatus(status)
	expect.Equal(t, "known while it goes on", log.knowsAllPods(1), false)
	status.Attempts[0].FinishTime = &metav1.Time{}
	log.updateFromStatus(status)
	expect.Equal(t, "known at its end", log.knowsAllPods(1), true)
}

func TestABusyQueueTellsItsCountsRarelyAndAFailureAtOnce(t *testing.T) {
	var (
		n    newsFilter
		told toldNews
	)
	engine, began := et.At(1, 1, v1alpha1.PhaseRunning, et.Because(v1alpha1.ReasonRunnerStarted)), time.Unix(1e9, 0)
	engine.Status.Queue = &v1alpha1.QueueStatus{Total: 2000, Parallelism: 5}
	for tick := range 500 {
		engine.Status.Message = fmt.Sprint(tick)
		if tick == 400 {
			engine.Status.Queue.Failed = 1
		}
		n.announce(&told, engine, 1, &RunLog{}, began.Add(time.Duration(tick)*tickPeriod))
	}
	expect.Equal(t, "the news", told.String(), "Running     RunnerStarted: 15\nRunning     RunnerStarted: 315\nRunning     RunnerStarted: 400\n")
}
