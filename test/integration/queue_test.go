package integration

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
	"github.com/runengine/runengine/pkg/runner"
)

func tenantQueue(values ...string) enginetest.EngineBuilder {
	return plain.Workers(v1alpha1.WorkersSpec{Values: values, Parallelism: 1})
}

// served lists the values of all runner pods that there ever were.
func (e *engine) served() (values []string) {
	for _, pod := range e.w.journal.runnersOf(e.UID) {
		values = append(values, variableOf(pod, v1alpha1.EnvValue))
	}
	return values
}

// nthRunner waits for the engine's nth runner pod, from 1.
func (e *engine) nthRunner(n int) *corev1.Pod {
	e.w.t.Helper()
	e.w.eventually(fmt.Sprint("runner pod number ", n), func() bool { return len(e.w.journal.runnersOf(e.UID)) >= n })
	return e.w.journal.runnersOf(e.UID)[n-1].DeepCopy()
}

// serve lets the runner pods from the nth on exit with these codes, one after the other.
func (e *engine) serve(n int, codes ...int32) {
	e.w.t.Helper()
	for i, code := range codes {
		pod := e.nthRunner(n + i)
		e.w.node.start(pod)
		e.w.node.exit(pod, exit{code: code})
	}
}

func TestValuesWaitForTheirConfigMapAndOutlastItsEdit(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.Workers(v1alpha1.WorkersSpec{Parallelism: 1, ValuesFrom: &v1alpha1.ValuesSource{ConfigMapKeyRef: &v1alpha1.ConfigMapKey{Name: "tenants", Key: "all"}}}))
	expect.Contains(t, "the message", e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForValues).Message, "ConfigMap tenants", "does not exist")

	list := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "tenants"}, Data: map[string]string{"all": "\ufeffacme\r\n\r\n globex \r\n"}}
	w.create(list)
	e.nthRunner(1)
	w.manager.whileDown(func() { w.update(list, func() { list.Data["all"] = "initech\nglobex\nacme" }) })
	e.serve(1, 0, 1)
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)

	e.setState(v1alpha1.EngineStateContinue)
	e.serve(3, 0, 0)
	e.awaitEnd(2, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "the values that ran", e.served(), []string{"acme", "globex", "initech", "globex"})
	expect.Equal(t, "the lists that are kept", len(w.revisions()), 1)
}

func TestUnderOnceANewEngineContinuesAFailedRunIDAndWaitsForWhatIsUnclear(t *testing.T) {
	w := newWorld(t)
	migration := tenantQueue("a", "b", "c").RunID("41")
	e := w.apply(migration)
	e.serve(1, 0, 1)
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	w.delete(e.RunEngine)
	w.awaitGone(e.RunEngine)

	e = w.apply(migration)
	e.serve(1, 0)
	lost := e.nthRunner(2)
	w.node.start(lost)
	w.collect(lost)
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerLost)
	expect.Equal(t, "the values that ran", e.served(), []string{"b", "c"})
	w.delete(e.RunEngine)
	w.awaitGone(e.RunEngine)

	e = w.apply(migration)
	expect.Contains(t, "the message", e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForRestart).Message, "These workers may have finished: c.")
	e.setState(v1alpha1.EngineStateContinue)
	e.serve(1, 0)
	e.awaitEnd(2, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "the values that ran", e.served(), []string{"c"})
}

func TestARequestContinuesOnlyIfItAsksToAndHasTheSameParameters(t *testing.T) {
	w := newWorld(t)
	e := w.apply(tenantQueue("a", "b").Spec(func(s *v1alpha1.RunEngineSpec) { s.Parameters = []v1alpha1.Parameter{{Name: "TO"}} }))
	ask := func(name string, to v1alpha1.ParameterValue) *v1alpha1.RunRequest {
		request := &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.RunRequestSpec{Engine: e.Name, Parameters: values{"TO": to}, Continue: name != "first"}}
		w.create(request)
		return request
	}
	first := ask("first", "v2")
	e.serve(1, 0, 1)
	w.awaitVerdict(first, v1alpha1.RequestFailed, v1alpha1.ReasonRunnerFailed)
	w.expectRefused(admin.Patch(w.ctx, first, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"continue":true}}`))), "do not change")

	w.awaitVerdict(ask("other", "v3"), v1alpha1.RequestFailed, v1alpha1.ReasonInvalidSpec)
	same := ask("same", "v2")
	e.serve(3, 0)
	w.awaitVerdict(same, v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "the values that ran", e.served(), []string{"a", "b", "b"})
}

func TestALongQueueStartsEachWorkerOnceThroughCrashesAndRecordsTheFailedOne(t *testing.T) {
	w := newWorld(t, withManagerOptions(lifecycle.Options{ShortQueue: 3}))
	w.manager.nth(3, calls("create", "pods"), after(crash))
	w.manager.nth(4, calls("delete", "pods"), crash)
	const count, fails = 20, 17
	e := w.apply(keeping(plain, 1).Workers(v1alpha1.WorkersSpec{Count: count, Parallelism: 4, TolerateFailures: 1}))
	for n := 1; n <= count; n++ {
		e.serve(n, map[bool]int32{true: 1}[runner.WorkerOf(e.nthRunner(n)) == fails])
	}
	status := e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "the entries", wordsOfWorkers(status), "failed")
	e.expectRunners(slices.Repeat([]string{"1.1"}, count)...)
	i := slices.IndexFunc(w.onlyRecord().Logs, func(log v1alpha1.RecordedLog) bool { return log.Failed && log.Problem == "" })
	expect.Equal(t, "the worker whose log is kept as a failure's", *w.onlyRecord().Logs[i].Worker, fails)
	expect.Equal(t, "the record's problem", status.Record.Message, "")
}

func TestAQueueGetsThroughAQuotaThatCountsFinishedPods(t *testing.T) {
	w := newWorld(t)
	e := w.apply(tenantQueue("a", "b"))
	first := e.nthRunner(1)
	full := w.manager.always(calls("create", "pods"), refuse(apierrors.NewForbidden(corev1.Resource("pods"), "", errors.New("exceeded quota: q, requested: count/pods=1"))))
	e.serve(1, 0)
	w.awaitGone(first)
	full.lift()
	e.serve(2, 0)
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}
