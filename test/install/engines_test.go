//go:build e2e

package install

import (
	"errors"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	busybox = "busybox:1.36"
	// work goes on until its pod is stopped, or has the file /tmp/finish.
	work = `trap 'exit 143' TERM; echo started; until [ -e /tmp/finish ]; do sleep 0.2; done; echo finished`
)

func working(name string) enginetest.EngineBuilder {
	return enginetest.Engine(name).Image(busybox).Command("sh", "-c", work)
}

func (r reader) submit(builder enginetest.EngineBuilder) *v1alpha1.RunEngine {
	r.t.Helper()
	engine := builder.Namespace(r.namespace).Build()
	r.must(api.Create(r.t.Context(), engine))
	return engine
}

func (r reader) start(builder enginetest.EngineBuilder) *v1alpha1.RunEngine {
	r.t.Helper()
	return r.await(r.submit(builder).Name, 1, v1alpha1.PhaseRunning)
}

func (r reader) await(name string, run int32, phase v1alpha1.Phase) (engine *v1alpha1.RunEngine) {
	r.t.Helper()
	expect.Eventually(r.t, name+" to be "+string(phase), func() error {
		engine = &v1alpha1.RunEngine{}
		err := r.get(r.namespace, name, engine)
		status := engine.Status
		return errors.Join(err, expect.That(status.Run == run && status.Phase == phase, "run %d is %s: %s", status.Run, status.Phase, status.Message))
	})
	return engine
}

func (r reader) finish(engine *v1alpha1.RunEngine) {
	r.t.Helper()
	// The container may end, and take touch along, before the exec has returned.
	r.run("kubectl exec " + engine.Status.PodName + " -- touch /tmp/finish || kubectl wait --timeout=2m --for=condition=Finished runengine/" + engine.Name)
}

// wantRanOnce takes the engine as it was earlier in its first run.
func (r reader) wantRanOnce(before *v1alpha1.RunEngine, log string) {
	r.t.Helper()
	after := r.await(before.Name, 1, v1alpha1.PhaseCompleted)
	expect.Equal(r.t, "attempts", len(after.Status.Attempts), 1)
	// A second pod of the same name would have another UID.
	pods := r.run("kubectl get pods --selector runengine.dev/engine=" + before.Name +
		" --output jsonpath='{range .items[*]}{.metadata.uid} {.status.containerStatuses[0].restartCount};{end}'")
	expect.Equal(r.t, "pods and their restarts", pods, string(before.Status.Attempts[0].PodUID)+" 0;")
	expect.Equal(r.t, "log", r.run("kubectl logs "+after.Status.PodName), log)
}

func ofRun(engine *v1alpha1.RunEngine, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: engine.Namespace, Name: name, Labels: map[string]string{v1alpha1.LabelEngineUID: string(engine.UID)}}
}

// spawnJob does what a runner would. The Job's pod has no label of the run.
func (r reader) spawnJob(engine *v1alpha1.RunEngine) {
	r.t.Helper()
	job := &batchv1.Job{ObjectMeta: ofRun(engine, "spawned"), Spec: batchv1.JobSpec{Template: *working("").Build().Spec.Template}}
	job.Spec.Template.Spec.RestartPolicy = corev1.RestartPolicyNever
	r.must(api.Create(r.t.Context(), job))
	r.awaitRunningPod("batch.kubernetes.io/job-name=spawned")
}

func (r reader) awaitRunningPod(selector string) {
	r.t.Helper()
	expect.Eventually(r.t, "a running pod with "+selector, func() error {
		return expect.That(r.run("kubectl get pods --output name --field-selector status.phase=Running --selector "+selector) != "", "there is none")
	})
}

// wantNoTrace allows for the pods of finished runs, which the garbage collector takes in its own time.
func (r reader) wantNoTrace() {
	r.t.Helper()
	expect.Equal(r.t, "what is left", r.run("kubectl get jobs,controllerrevisions --output name; kubectl get pods --field-selector status.phase!=Succeeded --output name"), "")
	if finalizers := r.run("kubectl get pods --all-namespaces --output jsonpath='{.items[*].metadata.finalizers}'"); strings.Contains(finalizers, "runengine.dev") {
		r.t.Errorf("pods still have the finalizers %s", finalizers)
	}
}
