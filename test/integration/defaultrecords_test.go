package integration

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
)

func TestDefaultRecordOfAShortRunIsOneWrite(t *testing.T) {
	t.Parallel()
	for _, code := range []int32{0, 1} {
		t.Run(fmt.Sprint("exit ", code), func(t *testing.T) {
			w := newWorld(t)
			writesOfEnd := func(builder enginetest.EngineBuilder) (all []string) {
				e, pod := w.running(builder)
				since := w.manager.callsFromNow()
				w.node.exit(pod, exit{code: code})
				e.await("its end", func(s v1alpha1.RunEngineStatus) bool { return s.Phase.Final() && len(e.Finalizers) == 0 })
				for _, r := range filter(since(), writes) {
					all = append(all, r.verb+" "+r.resource)
				}
				return all
			}
			expect.Equal(t, "with keep 0", writesOfEnd(keeping(enginetest.Engine("none").Image(image), 0)), []string{"update runengines/status", "patch pods", "patch runengines"})
			with := writesOfEnd(plain)
			ofRecord := func(write string) bool { return strings.HasSuffix(write, "runrecords") }
			expect.Equal(t, "to the record", filter(with, ofRecord), []string{"create runrecords"})
			expect.Equal(t, "all writes", len(with), 4)
			kept := w.onlyRecord()
			expect.Equal(t, "the record", []string{kept.Spec.Series, kept.Labels[v1alpha1.LabelSeries], w.logsOf(kept)[0]}, []string{"work", "work", kept.Logs[0].Pod + "/runner"})
		})
	}
}

func TestCrashAtAnyWriteLeavesTheDefaultRecord(t *testing.T) {
	t.Parallel()
	for n := 1; n <= 4; n++ {
		t.Run(fmt.Sprint("after write ", n), func(t *testing.T) {
			w := newWorld(t)
			e, pod := w.running(plain)
			crashed := w.manager.nth(n, writes, after(crash))
			e.succeed(1, pod)
			w.awaitHits(crashed, 1)
			expect.Equal(t, "logs", w.logsOf(w.onlyRecord()), []string{pod.Name + "/runner"})
		})
	}
}

func TestDefaultRecordsAreTenAndSmallUnlessMoreIsAskedFor(t *testing.T) {
	w := newWorld(t)
	w.manager.always(readsLog, answerWith(func(*openCall) io.Reader { return noise(200 << 10) }))
	e, _ := w.completed(plain)
	if size := len(w.onlyRecord().Logs[0].Data); size > record.DefaultLogBytes || size < record.DefaultLogBytes*8/10 {
		t.Errorf("the default record has %d bytes of log", size)
	}
	var want []string
	for run := int32(2); run <= 11; run++ {
		e.setState(v1alpha1.EngineStateRestart)
		e.complete(run)
		want = append([]string{fmt.Sprint("work ", run)}, want...)
	}
	w.awaitRecords(want...)

	e.edit(func(spec *v1alpha1.RunEngineSpec) {
		spec.Records, spec.EngineState = &v1alpha1.RecordsSpec{}, v1alpha1.EngineStateRestart
	})
	e.complete(12)
	expect.Equal(t, "the gap with spec.records", w.records()[0].Logs[0].Gap, nil)
}

func TestManagerCanBeToldToKeepNoDefaultRecords(t *testing.T) {
	w := newWorld(t, withManagerOptions(lifecycle.Options{DefaultRecords: new(int32(0))}))
	w.completed(plain)
	w.completed(keeping(enginetest.Engine("asking").Image(image), 1))
	w.awaitRecords("asking 1")
}

func deletingPods(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Policy = v1alpha1.CleanupPolicyDelete }

func (e *engine) awaitLateRecord() {
	e.w.t.Helper()
	e.await("the outcome, with a record that is late", func(s v1alpha1.RunEngineStatus) bool {
		return s.Phase == v1alpha1.PhaseCompleted && s.Record.State == v1alpha1.RecordSealing && strings.Contains(s.Message, "cannot be written yet")
	})
}

func TestRecordComesLateOnASlowAPIServerAndThePodsWaitForIt(t *testing.T) {
	w := newWorld(t, withManagerOptions(lifecycle.Options{RecordPatience: 2 * time.Second}))
	hang, resume := pause()
	defer resume()
	w.manager.always(calls("create", "runrecords"), hang)
	e := w.apply(keeping(workers(4, 0), 30).Spec(deletingPods))
	pods := e.startWorkers()
	var logs []string
	for _, pod := range pods {
		w.node.exit(pod, exit{})
		logs = append(logs, pod.Name+"/runner")
	}
	e.awaitLateRecord()
	expectCondition(t, e.Status, v1alpha1.ConditionReady, metav1.ConditionTrue)
	w.manager.restart()
	w.settle()
	for _, pod := range pods {
		expect.Equal(t, "the pod is kept", w.refresh(pod) && pod.DeletionTimestamp == nil, true)
	}

	resume()
	expect.Equal(t, "status.record", e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded).Record.State, v1alpha1.RecordSealed)
	kept := &v1alpha1.RunRecord{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: e.Status.Record.Name}}
	w.refresh(kept)
	expect.Contains(t, "logs", strings.Join(w.logsOf(kept), " "), logs...)
	for _, pod := range pods {
		w.awaitGone(pod)
	}
}

func TestLateRecordHoldsUpNothingAndStillComes(t *testing.T) {
	t.Parallel()
	locked := func(name string) enginetest.EngineBuilder {
		return enginetest.Engine(name).Image(image).Spec(deletingPods).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Lock = &v1alpha1.LockSpec{Name: "db"} })
	}
	for name, moveOn := range map[string]func(*engine, *corev1.Pod){
		"a deletion": func(e *engine, _ *corev1.Pod) {
			e.w.delete(e.RunEngine)
			e.w.awaitGone(e.RunEngine)
		},
		"a kill": func(e *engine, pod *corev1.Pod) {
			e.setState(v1alpha1.EngineStateKill)
			e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			e.w.awaitGone(pod)
		},
		"the next run": func(e *engine, _ *corev1.Pod) {
			e.setState(v1alpha1.EngineStateRestart)
			e.start(2)
		},
		"the lock's next holder": func(e *engine, _ *corev1.Pod) { e.w.running(locked("next")) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			quota := w.manager.always(calls("create", "runrecords"), refuse(errQuota))
			e, pod := w.running(locked("work"))
			w.node.exit(pod, exit{})
			e.awaitLateRecord()
			expect.Contains(t, "the event", w.awaitEvent(e, v1alpha1.EventRecordIncomplete), "exceeded quota")
			moveOn(e, pod)
			quota.lift()
			expect.Equal(t, "logs", w.logsOf(w.onlyRecord()), []string{pod.Name + "/runner"})
		})
	}
}

func TestTeardownDoesNotWaitForALateRecord(t *testing.T) {
	w := newWorld(t)
	quota := w.manager.always(calls("create", "runrecords"), refuse(errQuota))
	e, pod := w.running(plain.Spec(deletingPods).Teardown(undo))
	w.node.exit(pod, exit{})
	undone := e.tearDown(1)
	e.awaitLateRecord()
	quota.lift()
	expect.Equal(t, "logs", w.logsOf(w.onlyRecord()), []string{pod.Name + "/runner", undone.Name + "/runner"})
	w.awaitGone(pod)
	w.awaitGone(undone)
}

func TestRecordSaysThatARunWasAcknowledged(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.node.exit(pod, exit{code: 1, message: leavesAChange})
	e.await("its end", func(s v1alpha1.RunEngineStatus) bool { return s.Phase.Final() && enginestate.LeftBehind(&s) != "" })
	expect.Equal(t, "the acknowledgement", w.onlyRecord().Acknowledgement, nil)

	w.update(e.RunEngine, func() {
		metav1.SetMetaDataAnnotation(&e.ObjectMeta, v1alpha1.AnnotationAcknowledge, enginestate.AcknowledgementFor(e.RunEngine, false))
	})
	given := e.await("its release", func(s v1alpha1.RunEngineStatus) bool { return s.Acknowledgement != nil && len(e.Finalizers) == 0 }).Acknowledgement
	expect.Equal(t, "the acknowledgement", w.onlyRecord().Acknowledgement, given)
}

// submitForCronJob creates a Job as the controller of the CronJob backup does.
func (w *world) submitForCronJob(name, annotation string) *engine {
	w.t.Helper()
	j := &job{w: w, Job: &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Annotations: map[string]string{v1alpha1.AnnotationSpec: annotation},
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "CronJob", Name: "backup", UID: "cron", Controller: new(true)}},
		},
		Spec: batchv1.JobSpec{ManagedBy: new(v1alpha1.JobManager), BackoffLimit: new(int32(0)), Template: corev1.PodTemplateSpec{Spec: podSpec()}},
	}}
	w.create(j.Job)
	return j.engine()
}

func TestJobsOfACronJobShareTheirRecordsAndTheLatestFailureStays(t *testing.T) {
	w := newWorld(t).servingJobs()
	const keepTwo = "records: {keep: 2}"
	for i := range 3 {
		w.submitForCronJob(fmt.Sprint("backup-", i+1), keepTwo).complete(1)
	}
	w.awaitRecords("backup-3 1", "backup-2 1")
	for _, kept := range w.records() {
		expect.Equal(t, "the series", kept.Spec.Series, "backup")
	}

	w.submitForCronJob("backup-4", keepTwo).fail()
	w.manager.restart()
	for i := range 3 {
		w.submitForCronJob(fmt.Sprint("backup-", i+5), keepTwo).complete(1)
	}
	w.awaitRecords("backup-7 1", "backup-6 1", "backup-4 1")
}

func TestRecoveredGoesByTheSeries(t *testing.T) {
	w := newWorld(t).servingJobs()
	ops := w.addSink("ops", http.StatusOK)
	next := func(n int) *engine {
		return w.submitForCronJob(fmt.Sprint("backup-", n), "{notify: [{to: ops, when: [Recovered]}], records: {keep: 1}}")
	}
	stop := func(e *engine) {
		pod := e.start(1)
		e.setState(v1alpha1.EngineStateStop)
		w.node.terminate(pod, exit{code: sigterm})
		e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	}
	next(1).complete(1)
	next(2).fail()
	stop(next(3))
	w.manager.restart()
	next(4).complete(1)
	ops.awaitFirst(http.StatusOK)

	// The failure's record outlasts that of the recovery.
	stop(next(5))
	w.awaitRecords("backup-5 1", "backup-2 1")
	last := next(6)
	last.complete(1)
	last.awaitNothingPending()
	sent := ops.events(http.StatusOK)
	expect.Equal(t, "notifications", len(sent), 1)
	expect.Contains(t, "the notification", sent[0].Type+sent[0].Data.Message, "Recovered", "backup-4")
}
