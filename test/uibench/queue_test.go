package uibench

import (
	"fmt"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/internal/plugin/cluster"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
)

const workers = 10_000

// storeQueue makes an engine halfway through its values. A thousand are running, and one in fifty has failed.
func storeQueue(b *testing.B, config *rest.Config) *v1alpha1.RunEngine {
	b.Helper()
	list, began := v1alpha1.WorkersSpec{Parallelism: 1000, TolerateFailures: workers}, new(metav1.Now())
	status := v1alpha1.RunEngineStatus{ObservedGeneration: 1, Run: 1, Attempt: 1, Phase: v1alpha1.PhaseRunning, Reason: v1alpha1.ReasonRunnerStarted, StartTime: began}
	var succeeded, failed []int32
	for i := range int32(workers) {
		list.Values = append(list.Values, fmt.Sprint("tenant-", i))
		worker := v1alpha1.WorkerStatus{Index: i, Value: list.Values[i], State: v1alpha1.WorkerRunning, PodName: fmt.Sprint("queue-1-1-w", i), StartTime: began}
		switch {
		case i >= workers/2+list.Parallelism:
		case i >= workers/2:
			status.Workers = append(status.Workers, worker)
		case i%50 == 49:
			worker.State, worker.Reason, worker.ExitCode = v1alpha1.WorkerEnded, v1alpha1.ReasonRunnerFailed, new(int32(1))
			status.Workers, failed = append(status.Workers, worker), append(failed, i)
		default:
			succeeded = append(succeeded, i)
		}
	}
	status.Queue = &v1alpha1.QueueStatus{
		Total: workers, Long: true, Values: worklist.List{Values: list.Values}.Digest(), Succeeded: int32(len(succeeded)), Failed: int32(len(failed)),
		SucceededIndexes: indexes.Of(succeeded...).String(), FailedIndexes: indexes.Of(failed...).String(),
	}
	client, err := cluster.New(config, metav1.NamespaceDefault, nil)
	expect.NoError(b, err)
	engine, err := client.Engines.Create(b.Context(), et.Engine("queue").Image("image").Workers(list).Build(), metav1.CreateOptions{})
	expect.NoError(b, err)
	engine.Status = status
	engine, err = client.Engines.UpdateStatus(b.Context(), engine, metav1.UpdateOptions{})
	expect.NoError(b, err)
	return engine
}

func BenchmarkWideQueue(b *testing.B) {
	config, kubeconfig := startPlane(b)
	engine := storeQueue(b, config)
	p, tab, times := buildPlugin(b, kubeconfig), browser.Start(b), timings{}
	for b.Loop() {
		began := time.Now()
		address, end := p.serve()
		tab.Open(address + "run?namespace=default&name=queue&run=1&uid=" + string(engine.UID))
		times.add("grid", painted(tab, "document.querySelector('#grid') && document.querySelectorAll('#failures li').length === 100", began))
		end()
	}
	times.report(b)
}
