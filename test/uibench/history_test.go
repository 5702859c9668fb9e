package uibench

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
	"github.com/runengine/runengine/test/internal/controlplane"
)

const (
	records      = 20_000
	recordedLog  = 4 << 10
	linesAScreen = 50
)

// startPlane returns the administrator's kubeconfig too.
func startPlane(b *testing.B) (*rest.Config, string) {
	b.Helper()
	plane, err := controlplane.Start(controlplane.Options{})
	expect.NoError(b, err)
	b.Cleanup(func() { expect.NoError(b, plane.Stop()) })
	kubeconfig := filepath.Join(b.TempDir(), "kubeconfig")
	expect.NoError(b, os.WriteFile(kubeconfig, plane.KubeConfig, 0o600))
	return plane.Config, kubeconfig
}

// storeRecords spreads copies of one that a manager has written over ten namespaces and six days. Each engine has ten.
func storeRecords(b *testing.B, config *rest.Config) {
	b.Helper()
	var stored struct{ Records []v1alpha1.RunRecord }
	text, err := os.ReadFile("../integration/testdata/stored/v2/completed-record-sealed.yaml")
	expect.NoError(b, err)
	expect.NoError(b, yaml.Unmarshal(text, &stored))
	scheme := runtime.NewScheme()
	expect.NoError(b, v1alpha1.AddToScheme(scheme))
	expect.NoError(b, corev1.AddToScheme(scheme))
	api, err := client.New(config, client.Options{Scheme: scheme})
	expect.NoError(b, err)
	for i := range 10 {
		expect.NoError(b, api.Create(b.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("team-", i)}}))
	}
	var writes errgroup.Group
	writes.SetLimit(8)
	for i := range records {
		writes.Go(func() error { return api.Create(b.Context(), nthRecord(stored.Records[0].DeepCopy(), i)) })
	}
	expect.NoError(b, writes.Wait())
}

func nthRecord(r *v1alpha1.RunRecord, i int) *v1alpha1.RunRecord {
	const engines = records / 10
	engine, run := fmt.Sprint("task-", i%engines), i/engines+1
	ended := metav1.NewTime(time.Now().Add(-time.Duration(records-i) * 25 * time.Second))
	r.ObjectMeta = metav1.ObjectMeta{
		Namespace: fmt.Sprint("team-", i%10), Name: fmt.Sprint(engine, "-0123abcd-", run),
		Labels:      map[string]string{v1alpha1.LabelEngine: engine, v1alpha1.LabelSeries: engine, v1alpha1.LabelRecordOf: "uid-of-" + engine, v1alpha1.LabelRun: fmt.Sprint(run)},
		Annotations: map[string]string{record.AnnotationTerms: record.Terms{Keep: 30, Written: ended.Time, Expires: ended.AddDate(0, 0, 30), Sealed: true}.String()},
	}
	r.Spec.Engine, r.Spec.Series, r.Spec.EngineUID, r.Spec.Run = engine, engine, types.UID("uid-of-"+engine), int32(run)
	r.Spec.Trigger, r.Spec.Parameters = v1alpha1.TriggerRequest, map[string]string{"TENANT": fmt.Sprint("tenant-", i)}
	r.Spec.Request = &v1alpha1.ServedRequest{Name: r.Name, UID: "request", RequestedBy: "requester", Approvals: []v1alpha1.Answer{{By: "approver"}}}
	r.Status.StartTime, r.Status.FinishTime = new(metav1.NewTime(ended.Add(-time.Minute))), &ended
	r.Logs[0].Data = make([]byte, recordedLog)
	_, _ = rand.Read(r.Logs[0].Data) // It never fails.
	return r
}

func BenchmarkHistory(b *testing.B) {
	config, kubeconfig := startPlane(b)
	storeRecords(b, config)
	p, tab, times := buildPlugin(b, kubeconfig), browser.Start(b), timings{}
	for b.Loop() {
		began, command := time.Now(), p.command("history", "-A", "--since", "7d")
		output, err := command.StdoutPipe()
		expect.NoError(b, err)
		expect.NoError(b, command.Start())
		lines := 0
		for table := bufio.NewScanner(output); table.Scan(); lines++ {
			if lines == linesAScreen {
				times.add("first-screen", float64(time.Since(began).Milliseconds()))
			}
		}
		expect.NoError(b, command.Wait())
		expect.Equal(b, "the rows", lines-1, records)
		times.add("all-runs", float64(time.Since(began).Milliseconds()))

		began = time.Now()
		address, end := p.serve()
		times.add("page", painted(tab.Open(address+"history"), "document.querySelectorAll('#history tbody tr').length === 50", began))
		began = time.Now()
		times.add("page-search", painted(tab.Open(address+"history?q=task-1999"), "document.querySelectorAll('#history tbody tr').length === 10", began))
		end()
	}
	times.report(b)
}
