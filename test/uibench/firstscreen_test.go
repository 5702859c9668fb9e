package uibench

import (
	"fmt"
	"os"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
)

const engines = 5000

// storeEngines makes copies of one that a manager has finished, each with five earlier runs. One in a hundred has failed.
func storeEngines(b *testing.B, config *rest.Config) {
	b.Helper()
	var stored struct{ Engine v1alpha1.RunEngine }
	text, err := os.ReadFile("../integration/testdata/stored/v2/completed-record-sealed.yaml")
	expect.NoError(b, err)
	expect.NoError(b, yaml.Unmarshal(text, &stored))
	status := &stored.Engine.Status
	for ; status.Run < 6; status.Run++ {
		status.History = append([]v1alpha1.PastRun{enginestate.PresentRun(status)}, status.History...)
	}
	client, err := cluster.New(config, metav1.NamespaceDefault, nil)
	expect.NoError(b, err)
	var writes errgroup.Group
	writes.SetLimit(8)
	for i := range engines {
		writes.Go(func() error {
			engine := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("engine-", i)}, Spec: stored.Engine.Spec}
			engine, err := client.Engines.Create(b.Context(), engine, metav1.CreateOptions{})
			if err != nil {
				return err
			}
			engine.Status = *status
			if i%100 == 99 {
				engine.Status.Phase, engine.Status.Reason = v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed
			}
			_, err = client.Engines.UpdateStatus(b.Context(), engine, metav1.UpdateOptions{})
			return err
		})
	}
	expect.NoError(b, writes.Wait())
}

// painted waits in the page, where a look costs nothing, and returns the milliseconds from since to the frame that shows it.
func painted(tab *browser.Tab, condition string, since time.Time) float64 {
	return browser.Evaluate[float64](tab, fmt.Sprintf(`new Promise(done => {
		const look = () => (%s) ? requestAnimationFrame(() => done(Date.now())) : setTimeout(look, 10);
		look();
	})`, condition)) - float64(since.UnixMilli())
}

func BenchmarkFirstScreen(b *testing.B) {
	config, kubeconfig := startPlane(b)
	storeEngines(b, config)
	p, tab, times := buildPlugin(b, kubeconfig), browser.Start(b), timings{}
	counted := func(n int) string {
		return fmt.Sprintf("document.querySelector('#counts strong')?.textContent === '%d'", n)
	}

	for b.Loop() {
		began := time.Now()
		address, end := p.serve()
		times.add("first-rows", painted(tab.Open(address), "document.querySelector('#engines tbody tr')", began))
		times.add("all-engines", painted(tab, counted(engines), began))
		began = time.Now()
		times.add("reload", painted(tab.Open(address), counted(engines), began))
		began = time.Now()
		times.add("search", painted(tab.Open(address+"?q=failed"), counted(engines/100), began))
		end()
	}
	times.report(b)
}
